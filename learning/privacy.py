"""Keeping customers out of what is learned from them: out of what a model reads, and out of what it writes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from domain.names import names_in
from domain.planted import planted_at, texts_in
from domain.proposals import BLANK, CITATION, impersonal
from domain.skills import has_phrase, whole
from domain.text import fold
from storage.database import Row

LINE_CHARS = 300
LINES = 30
# So many Chinese characters in a row, or half as many words, are a quotation and no accident.
COPIED = 10

_UNIT = re.compile(r"[a-z0-9']+|[^\W_]")


@dataclass(frozen=True, slots=True)
class Talk:
    """A stretch of one customer's conversation."""

    who: str
    lines: Sequence[tuple[str, str]]
    """Each is from the `customer` or the `seller`."""
    details: Sequence[str]
    """What is known to be this customer's own, such as a name, which no pattern could recognise."""

    @classmethod
    def replayed(cls, row: Row) -> "Talk":
        lines = [("customer", row["question"]), ("seller", CITATION.sub("", row["reply"]))]
        return cls._of(row["contact_id"], lines, texts_in(row["details"]))

    @classmethod
    def imported(cls, row: Row) -> "Talk":
        return cls._of(row["key"], [(line["from"], line["text"]) for line in row["lines"]], row["names"])

    @classmethod
    def _of(cls, who: str, lines: Sequence[tuple[str, str]], known: Iterable[str]) -> "Talk":
        return cls(who, lines, _telling([*known, *(name for _, text in lines for name in names_in(text))]))

    @property
    def said(self) -> list[str]:
        return [text for speaker, text in self.lines if speaker == "customer"]

    @property
    def gives_orders(self) -> bool:
        return any(planted_at(text, outside=False) is not None for _, text in self.lines)

    def blanked(self, text: str) -> str:
        return without(text, self.details)[:LINE_CHARS]

    def shown(self) -> list[Row]:
        """Of a long one, how it opens and how it closes."""
        lines = self.lines if len(self.lines) <= LINES else [*self.lines[: LINES // 2], *self.lines[-LINES // 2 :]]
        return [{"from": speaker, "text": self.blanked(text)} for speaker, text in lines]


def without(text: str, details: Iterable[str]) -> str:
    """With these details blanked, and all that a pattern can recognise."""
    text = impersonal(text, [])
    for detail in _telling(details):
        text = re.sub(whole(detail), BLANK, text, flags=re.IGNORECASE)
    return text


def leak_in(text: str, talks: Iterable[Talk], old: str = "") -> str | None:
    """What the text has from these customers, beyond what the `old` text had."""
    new, before = fold(text), fold(old)
    runs = _runs(new) - _runs(before)
    for talk in talks:
        if any(has_phrase(new, detail) and not has_phrase(before, detail) for detail in map(fold, talk.details)):
            return "a customer's personal details"
        if any(runs & _runs(fold(line)) for line in talk.said):
            return "a customer's own words"
    return None


def _telling(details: Iterable[str]) -> list[str]:
    """Longest first, so that none is left half blanked. One character tells nothing, and is in every text."""
    return sorted({text for detail in details if len(text := detail.strip()) > 1}, key=len, reverse=True)


def _runs(text: str) -> set[tuple[str, ...]]:
    units = [part for unit in _UNIT.findall(text) for part in ([unit, ""] if unit.isascii() else [unit])]
    return {tuple(units[at : at + COPIED]) for at in range(len(units) - COPIED + 1) if units[at]}
