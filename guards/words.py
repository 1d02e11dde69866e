"""Finding listed words in what we are about to say, however they are typed, and replacing them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import re2
from ahocorasick_rs import AhoCorasick, Implementation

from domain.words import (
    DROPPED,
    MASK,
    REPLACED,
    Hit,
    ListName,
    Screened,
    pattern_of,
    plain_char,
    plain_pattern,
)
from guards.denials import denied
from guards.figures import figures_in

# A phrase this long does not straddle two clauses by accident.
UNMISTAKABLE = 4
RECENT_TEXTS = 16
WORDS_A_PART = 5_000
BYTES_A_STEP = 256  # With less room for its states, RE2 refuses to compile a set of patterns.

_SPELLED = r"[^\W_\u2e80-\U0010ffff]"  # A letter or digit of a script that puts spaces between words.
_LETTERS = re.compile(r"[^\W_]+")
_VISIBLE = re.compile(r"\S+")
_UNSPACED = re.compile(r"(?:[^ \t*_]|(?<=[!-~])[ \t*_](?=[!-~]))+")
_BETWEEN_WORDS = re.compile(rf"(?<={_SPELLED})(?![*_]+[^\W_])[\W_]+(?={_SPELLED})")
_SAME_WORD = re.compile(rf"\d\d|(?!.?\d){_SPELLED}{{2}}")
_STOP = re.compile(r"[,;:!?。\n]")
_CODE = re.compile(r"(?<![a-z0-9])(?=[a-z_-]{0,20}\d[a-z_-]{0,20}\d)[a-z0-9]++(?:[-_][a-z0-9]++)*+")
_RUNS_ON = re.compile(r"[0-9A-Za-z.,一二两三四五六七八九十百千万-]")
_MOBILE = re.compile(r"1[3-9]\d{9}")

Span = tuple[int, int]


class Entry(NamedTuple):
    word: str
    severity: int
    replacement: str | None = None
    is_regex: bool = False
    rule: str | None = None
    may_deny: bool = False


class _Text:
    """A text folded, with the way back to each character's place in the original."""

    def __init__(self, original: str) -> None:
        self.original, self._chars = original, list(map(plain_char, original))
        self.folded = "".join(self._chars)

    @cached_property
    def _origins(self) -> list[int]:
        return [at for at, char in enumerate(self._chars) for _ in char]

    def place(self, start: int, end: int) -> Span:
        return self._origins[start], self._origins[end - 1] + 1

    def only(self, wanted: re.Pattern[str]) -> str:
        return "".join(wanted.findall(self.folded))

    def places(self, wanted: re.Pattern[str]) -> list[int]:
        """Where each character of `only(wanted)` is in the folded text."""
        return [at for run in wanted.finditer(self.folded) for at in range(*run.span())]

    @cached_property
    def codes(self) -> list[Span]:
        return [self.place(*code.span()) for code in _CODE.finditer(self.folded) if not _MOBILE.fullmatch(code[0])]

    @cached_property
    def figures(self) -> list[Span]:
        """Where its reference numbers, prices and links are."""
        stated = (
            match.span(next((part for part in ("labelled", "priced", "offered") if match[part]), 0))
            for figure, match in figures_in(self.folded)
            if figure.kind in ("price", "link") or match["labelled"]
        )
        return [*self.codes, *(self.place(*span) for span in stated)]

    def fixed(self, start: int, end: int) -> set[int]:
        """Its places in figures that the span cuts into. Half of one, rewritten, is wrong. A whole one can go."""
        cut = {*self._figures_around[start], *self._figures_around[end]}
        return {at for first, last in cut for at in range(max(first, start), min(last, end))}

    @cached_property
    def _figures_around(self) -> defaultdict[int, list[Span]]:
        around = defaultdict[int, list[Span]](list)
        for first, last in self.figures:
            for at in range(first + 1, last):
                around[at].append((first, last))
        return around


def _gaps(text: str) -> set[int]:
    """After how many letters each break between two spelled words comes."""
    return set(accumulate(len("".join(_LETTERS.findall(part))) for part in _BETWEEN_WORDS.split(text)[:-1]))


def _is_meant(word: str, text: str, start: int, end: int) -> bool:
    """Whether letters that match the word's are that word: not within another, nor made of the ends of two."""
    if any(at and _SAME_WORD.fullmatch(text[at - 1 : at + 1]) for at in (start, end)):
        return False
    found = text[start:end]
    gaps, letters = _gaps(found), len("".join(_LETTERS.findall(found)))
    if not (gaps <= _gaps(word) or len(gaps) == letters - 1 > 1):
        return False
    stands_alone = not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum())
    return not _STOP.search(found) or bool(_STOP.search(word)) or stands_alone or (letters >= UNMISTAKABLE and not gaps)


class _Part:
    """Some of a list's literal words. Building an automaton stops every thread, so each is kept small."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        needles: dict[re.Pattern[str], list[str]] = defaultdict(list)
        self._entries: dict[re.Pattern[str], list[Entry]] = defaultdict(list)
        for entry in entries:
            word = _Text(entry.word)
            # "100%" and an emoji are nothing without their symbols.
            ends = word.folded.strip(" ,.;:!?。") or word.folded
            reading = _LETTERS if ends[0].isalnum() and ends[-1].isalnum() else _VISIBLE
            needles[reading].append(word.only(reading))
            self._entries[reading].append(entry)
        self.automata = {r: AhoCorasick(n, implementation=Implementation.ContiguousNFA) for r, n in needles.items()}

    def matches(self, reading: re.Pattern[str], text: str) -> list[tuple[int, int, Entry]]:
        automaton = self.automata.get(reading)
        found = automaton.find_matches_as_indexes(text, overlapping=True) if automaton else []
        return [(first, last, self._entries[reading][number]) for number, first, last in found]


_parts_in_use = WeakValueDictionary[tuple[Entry, ...], _Part]()


def _part_of(entries: tuple[Entry, ...]) -> _Part:
    """A list that has gained a word shares all but its last part with the version before."""
    return _parts_in_use.get(entries) or _parts_in_use.setdefault(entries, _Part(entries))


class WordList:
    """One list, compiled. That takes a while for a long one, so do it in a thread."""

    def __init__(self, name: ListName, words: Iterable[Mapping[str, Any]], rules: Sequence[Mapping[str, Any]] = ()):
        self.name = name
        self.guidance: list[str] = [rule["guidance"] for rule in rules if rule["guidance"]]
        entries = [Entry(**word) for word in words]
        entries += [
            Entry(**word, rule=rule["name"], may_deny=rule.get("allow_denials", False))
            for rule in rules
            for word in rule["words"]
        ]
        literal = tuple(entry for entry in entries if not entry.is_regex)
        self._parts = [_part_of(literal[at : at + WORDS_A_PART]) for at in range(0, len(literal), WORDS_A_PART)]
        self._readings = list(dict.fromkeys(reading for part in self._parts for reading in part.automata))
        self._patterns = [(pattern_of(entry.word), entry) for entry in entries if entry.is_regex]
        options = re2.Options()
        options.max_mem += BYTES_A_STEP * sum(pattern.programsize for pattern, _ in self._patterns)
        self._any = re2.Set.SearchSet(options)
        for _, entry in self._patterns:
            self._any.Add(plain_pattern(entry.word))
        self._any.Compile()

    def find(self, text: _Text) -> list[tuple[Span, Entry]]:
        found = list(self._occurrences(text))
        excused = denied(text.original, [span for span, entry in found if entry.may_deny])
        return [(span, entry) for span, entry in found if not (entry.may_deny and span in excused)]

    def _occurrences(self, text: _Text) -> Iterator[tuple[Span, Entry]]:
        for reading in self._readings:
            read = text.only(reading)
            matches = [match for part in self._parts for match in part.matches(reading, read)]
            places = text.places(reading) if matches else []
            for first, last, entry in sorted(matches, key=lambda match: (match[1], match[0])):
                start, end = places[first], places[last - 1] + 1
                if _is_meant(_Text(entry.word).folded, text.folded, start, end):
                    yield text.place(start, end), entry
        if self._patterns:
            yield from self._matches(text.folded, range(len(text.folded)), text)
            if (unspaced := text.only(_UNSPACED)) != text.folded:
                yield from self._matches(unspaced, text.places(_UNSPACED), text)

    def _matches(self, reading: str, places: Sequence[int], text: _Text) -> Iterator[tuple[Span, Entry]]:
        for pattern, entry in (self._patterns[number] for number in self._any.Match(reading) or ()):
            spans = (match.span() for match in pattern.finditer(reading))
            yield from ((text.place(places[start], places[end - 1] + 1), entry) for start, end in spans if end > start)


class _Found(NamedTuple):
    hit: Hit
    places: list[int]
    """Those that may be written over."""
    replacement: str


class Screen:
    """All the lists that bind a tenant. Where two name a word the graver counts, and then the later."""

    def __init__(self, lists: Sequence[WordList] = ()) -> None:
        self.lists = lists
        self._recent = lru_cache(maxsize=RECENT_TEXTS)(self._check)  # A reply is checked as a draft, and as sent.

    def check(self, text: str) -> Screened:
        return self._recent(text) if self.lists else Screened(text)

    def _check(self, text: str) -> Screened:
        if not (found := self._find(text)):
            return Screened(text)
        result, written = _rewritten(text, found)
        if result != text:
            # Taking a word out can join its neighbours into another, and a replacement can be forbidden itself.
            made = [
                each
                for each in self._find(result)
                if each.places and (each.hit.severity == DROPPED or not written.issuperset(each.places))
            ]
            found, result = found + made, _rewritten(result, [each._replace(replacement=MASK) for each in made])[0]
        return Screened(result, tuple(dict.fromkeys(each.hit for each in found)))

    def _find(self, original: str) -> list[_Found]:
        text, found = _Text(original), []
        for words in reversed(self.lists):
            for (start, end), entry in words.find(text):
                places = list(range(start, end)) if entry.severity >= REPLACED else []
                if entry.severity == REPLACED:
                    places = sorted(set(places) - text.fixed(start, end))
                    places = places if any(not original[at].isspace() for at in places) else []
                elif any(first <= start and end <= last and end - start < last - first for first, last in text.codes):
                    places = []  # Reference numbers are random, and spell things by chance.
                kept = entry.severity >= REPLACED and not places
                hit = Hit(entry.word, entry.severity, words.name, entry.rule, original[start:end], kept)
                is_worded = entry.severity == REPLACED and entry.replacement is not None
                found.append(_Found(hit, places, str(entry.replacement) if is_worded else MASK))
        return found


def _rewritten(text: str, found: Sequence[_Found]) -> tuple[str, set[int]]:
    """The text with its replacements, and their places in it. Of overlapping words, the longest gives the wording."""
    pieces, taken = list(text), set[int]()
    for each in sorted(found, key=lambda each: (-each.hit.severity, -len(each.places))):
        if free := [at for at in each.places if at not in taken]:
            for at in free:
                pieces[at] = ""
            pieces[free[0]] = each.replacement if len(free) == len(each.places) else ""
            taken.update(free)
    # A replacement must not run into a figure: 8 before 500 元 is another price.
    fixed = {at for span in _Text(text).figures for at in range(*span)} - taken if taken else set()
    for at in sorted(taken):
        if at - 1 in fixed and pieces[at][:1].isascii():
            pieces[at] = f" {pieces[at]}"
        if at + 1 in fixed and _RUNS_ON.search(next((pieces[n][-1] for n in range(at, -1, -1) if pieces[n]), "")):
            pieces[at] += " "
    starts = [0, *accumulate(map(len, pieces))]
    return "".join(pieces), {n for at in taken for n in range(starts[at], starts[at + 1])}
