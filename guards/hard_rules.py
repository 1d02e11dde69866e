"""The rules that send a conversation to a person before any model is asked."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Literal, get_args

import re2

from domain.rules import ListEdit, RuleList
from guards.phrases import Hit, Phrases, expand, load_data, negated, readings

UNRESOLVED_LIMIT = 2

EMERGENCIES: tuple[RuleList, ...] = ("self_harm", "medical")
_RISKS: tuple[RuleList, ...] = ("high_risk", "tenant_words", "anger", "legal", "competitor", "child_safety")
_COMPLAINTS: tuple[RuleList, ...] = ("high_risk", "anger", "legal")
_WORD = re.compile("[a-z]+")
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
# Below this length, a changed or missing letter usually makes another real word.
_LONG_WORD = 5


@dataclass(frozen=True)
class Verdict:
    """Why a person takes over. `phrase` is the entry of the list `category` that matched."""

    rule: Literal["emergency", "handed_off", "unresolved", "person", "risk"]
    category: RuleList | None = None
    phrase: str | None = None


def _slips(word: str) -> Iterator[str]:
    """The word after one slip of the fingers."""
    for at, letter in enumerate(word):
        head, tail = word[:at], word[at + 1 :]
        yield head + tail[:1] + letter + tail[1:]
        yield head + letter * 2 + tail
        if len(word) >= _LONG_WORD:
            yield head + tail
            row = next(row for row in _KEYBOARD if letter in row)
            for key in row[max(0, row.index(letter) - 1) : row.index(letter) + 2]:
                yield from (head + key + tail, head + key + letter + tail, head + letter + key + tail)


def _corrections(words: list[str], glued: list[str], real: list[str]) -> dict[str, str]:
    """What was meant by each mistyping of the words, a lost space next to a short word included."""
    meant = {slip: word for word in words for slip in _slips(word)}
    for word in words:
        for short in glued:
            meant |= {short + word: f"{short} {word}", word + short: f"{word} {short}"}
    return {typed: word for typed, word in meant.items() if typed not in words and typed not in real}


class _BuiltIn:
    """Every built-in entry of every list, searched in one pass and shared by all tenants."""

    def __init__(self) -> None:
        data = load_data("hard_rules.yaml")
        self._corrections = _corrections(**data["typos"])
        self._any = re2.Set.SearchSet()
        self._entries = []
        self.names: dict[RuleList, list[str]] = {}
        for category in get_args(RuleList):
            listed = data["lists"][category]
            patterns = {phrase: readings(phrase)[0] for phrase in listed.get("phrases", "").split()}
            patterns |= {name: expand(pattern, data["terms"]) for name, pattern in listed.get("patterns", {}).items()}
            self.names[category] = list(patterns)
            for name, pattern in patterns.items():
                source = rf"(?m)\b{pattern}\b" if pattern.isascii() else f"(?m){pattern}"
                self._any.Add(source)
                self._entries.append((category, name, re2.compile(source)))
        self._any.Compile()

    def _correct(self, word: re.Match[str]) -> str:
        return self._corrections.get(word[0], word[0])

    def hits(self, text: str) -> Iterator[tuple[RuleList, Hit]]:
        for typed in readings(text):
            for reading in dict.fromkeys((typed, _WORD.sub(self._correct, typed))):
                for index in sorted(self._any.Match(reading) or ()):
                    category, name, pattern = self._entries[index]
                    for match in pattern.finditer(reading):
                        yield category, Hit(name, reading, *match.span(match.lastindex or 0))


@cache
def _built_in() -> _BuiltIn:
    return _BuiltIn()


class HardRules:
    """The built-in lists with one tenant's edits."""

    def __init__(self, edits: Mapping[RuleList, ListEdit]) -> None:
        self._built_in = _built_in()
        self._additions = {category: edit.add for category, edit in edits.items() if edit.add}
        self._added = {category: Phrases(phrases) for category, phrases in self._additions.items()}
        self._removed: set[tuple[RuleList, str]] = set()
        for category, edit in edits.items():
            unwanted = {readings(phrase)[-1] for phrase in edit.remove}
            self._removed |= {
                (category, name) for name in self._built_in.names[category] if readings(name)[-1] in unwanted
            }

    def lists(self) -> dict[RuleList, list[str]]:
        """The entries in force. A built-in pattern appears under its name, which also removes it."""
        lists = {}
        for category, names in self._built_in.names.items():
            kept = [name for name in names if (category, name) not in self._removed]
            lists[category] = list(dict.fromkeys((*kept, *self._additions.get(category, ()))))
        return lists

    def frustrated(self, text: str) -> bool:
        """Whether the message signals that the last answer did not help."""
        return "frustration" in self._said(text)

    def complains(self, text: str) -> bool:
        return not self._said(text).keys().isdisjoint(_COMPLAINTS)

    def check(self, text: str, *, handed_off: bool, unresolved: int) -> Verdict | None:
        """The first rule that the message meets. `unresolved` counts the rounds before this message."""
        said = self._said(text)
        for category in EMERGENCIES:
            if category in said:
                return Verdict("emergency", category, said[category])
        if handed_off:
            return Verdict("handed_off")
        if unresolved >= UNRESOLVED_LIMIT:
            return Verdict("unresolved")
        if "frustration" in said and unresolved + 1 >= UNRESOLVED_LIMIT:
            return Verdict("unresolved", "frustration", said["frustration"])
        if "person" in said:
            return Verdict("person", "person", said["person"])
        return next((Verdict("risk", category, said[category]) for category in _RISKS if category in said), None)

    def _said(self, text: str) -> dict[RuleList, str]:
        """For each list, the first entry that occurs neither negated nor in an innocent compound."""
        built_in = (found for found in self._built_in.hits(text) if (found[0], found[1].entry) not in self._removed)
        added = ((category, hit) for category, phrases in self._added.items() for hit in phrases.hits(text))
        hits = list(chain(built_in, added))

        innocents: dict[tuple[str, int], list[Hit]] = defaultdict(list)
        for category, hit in hits:
            if category == "innocent":
                for at in range(hit.start, hit.end):
                    innocents[hit.reading, at].append(hit)

        said: dict[RuleList, str] = {}
        for category, hit in hits:
            if category != "innocent" and category not in said:
                overlapping = (each for at in range(hit.start, hit.end) for each in innocents[hit.reading, at])
                if not any(self._masks(each, hit) for each in overlapping) and not negated(hit):
                    said[category] = hit.entry
        return said

    def _masks(self, innocent: Hit, hit: Hit) -> bool:
        """A built-in compound yields to a hit that includes all of it, so a tenant can list 社交媒体 as a risk."""
        includes = hit.start <= innocent.start and innocent.end <= hit.end
        return not includes or innocent.entry in self._additions.get("innocent", ())
