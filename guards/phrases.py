"""Finding the phrases that a message really says, however it was typed.

Matching works on a reading of the message: folded, one clause a line, with single spaces between
English words and nothing between Chinese characters.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

import yaml

from domain.text import fold

_STOPS = ",.;:!?。\n\r"
_STOP = re.compile(f"[{_STOPS}]")
_GAP = re.compile(r"([\W_]+)")
_APOSTROPHE = re.compile("['’‘`]")
_TERM = re.compile(r"<([a-z_]+)>")
_FIRST_HAN = "\u3400"
# Chinese chat often ends a clause with a space. A shorter run is more likely half of a phrase.
_SHORTEST_CLAUSE = 3
# How far a negation reaches. The bound keeps matching linear in the length of the message.
_REACH = 64


class Hit(NamedTuple):
    """Where in which reading of a message an entry of a list occurs."""

    entry: str
    reading: str
    start: int
    end: int


def load_data(name: str) -> dict[str, Any]:
    """A YAML file of this package."""
    data: dict[str, Any] = yaml.load((files("guards") / name).read_bytes(), yaml.CSafeLoader)
    return data


def expand(pattern: str | list[str], terms: dict[str, str | list[str]]) -> str:
    """One regular expression from a data file's: a list means any of, and <name> stands for a term."""
    joined = pattern if isinstance(pattern, str) else "|".join(pattern)
    return f"(?:{_TERM.sub(lambda term: expand(terms[term[1]], terms), joined)})"


def _spelled(char: str) -> bool:
    """Whether the character is part of a word in a script that puts spaces between words."""
    return char.isalnum() and char < _FIRST_HAN


def _bridges(left: str, gap: str, right: str) -> tuple[str, str]:
    """What a gap between two runs of letters becomes: as written, and if it only breaks up a phrase."""
    stop = gap != " " and _STOP.search(gap)
    if _spelled(left[-1]) and _spelled(right[0]):
        written = "\n" if stop else " "
        return written, "" if len(left) == len(right) == 1 else written
    shorter = min(len(left), len(right))
    if stop and gap != ".":
        return "\n", "" if shorter == 1 else "\n"
    return "\n" if shorter >= _SHORTEST_CLAUSE else "", ""


@lru_cache(maxsize=512)
def readings(text: str) -> tuple[str, ...]:
    """The text as written and, if that differs, with broken-up phrases (转，人，工) put together again."""
    parts = _GAP.split(f" {_APOSTROPHE.sub('', fold(text))} ")[2:-2]
    written, rejoined = parts[:], parts[:]
    for at in range(1, len(parts), 2):
        written[at], rejoined[at] = _bridges(parts[at - 1], parts[at], parts[at + 1])
    return tuple(dict.fromkeys(("".join(written), "".join(rejoined))))


@cache
def _grammar() -> dict[str, re.Pattern[str]]:
    data = load_data("phrases.yaml")
    return {name: re.compile(expand(pattern, data["terms"])) for name, pattern in data["patterns"].items()}


def _clause(hit: Hit) -> str:
    before = hit.reading[max(0, hit.start - _REACH) : hit.start].rpartition("\n")[2]
    after = hit.reading[hit.end : hit.end + _REACH].partition("\n")[0]
    # Folding removes NUL, so it can stand for the phrase.
    return f"{before}\0{after}"


def negated(hit: Hit) -> bool:
    """Whether the hit's own clause says that the writer does not mean it."""
    grammar, clause = _grammar(), _clause(hit)
    return bool(grammar["denial"].search(clause)) and not grammar["look_alike"].search(clause)


def supposed(hit: Hit) -> bool:
    """Whether the writer only supposes it: 我要订的话要身份证吗."""
    return bool(_grammar()["supposition"].search(_clause(hit)))


def _occurrences(entry: str, needle: str, reading: str) -> Iterator[Hit]:
    start = reading.find(needle)
    while start >= 0:
        end = start + len(needle)
        starts_inside_word = _spelled(needle[0]) and _spelled(reading[start - 1 : start])
        ends_inside_word = _spelled(needle[-1]) and _spelled(reading[end : end + 1])
        if not (starts_inside_word or ends_inside_word):
            yield Hit(entry, reading, start, end)
        start = reading.find(needle, start + 1)


class Phrases:
    """A list of literal phrases. Nothing in a phrase has a special meaning."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._needles: list[tuple[str, str, bool]] = []
        for phrase in phrases:
            typed = fold(phrase).strip(_STOPS + " \t") or fold(phrase).strip()
            if typed[:1].isalnum() and typed[-1].isalnum():
                self._needles += [(phrase, needle, False) for needle in readings(phrase) if needle]
            elif typed:
                # Readings drop symbols, and "C++" or an emoji is nothing without them.
                self._needles.append((phrase, typed, True))

    def hits(self, text: str) -> Iterator[Hit]:
        """Every occurrence, negated or not, in the order of the list."""
        read, typed = readings(text), (fold(text),)
        for phrase, needle, verbatim in self._needles:
            for reading in typed if verbatim else read:
                if needle in reading:
                    yield from _occurrences(phrase, needle, reading)

    def find(self, text: str) -> str | None:
        """The first listed phrase that the text says without negating it."""
        return next((hit.entry for hit in self.hits(text) if not negated(hit)), None)

    def asks_for(self, text: str) -> str | None:
        """The same, where it is not merely supposed either."""
        return next((hit.entry for hit in self.hits(text) if not (negated(hit) or supposed(hit))), None)
