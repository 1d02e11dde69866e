"""What the check reports."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from typing import Literal

SHOWN_NAMES = 12
MOST_FINDINGS = 100


@dataclass(frozen=True, slots=True)
class Finding:
    level: Literal["error", "warning"]
    node: str | None
    """A node's id or a side task's name. An edge belongs to the node that it leaves."""
    field: str
    problem: str
    mend: str

    def __str__(self) -> str:
        place = ", ".join(f"{kind} `{name}`" for kind, name in (("node", self.node), ("field", self.field)) if name)
        return " ".join(f"{self.level}: {place or 'document'}: {self.problem}; {self.mend}".split())


def error(node: str | None, field: str, problem: str, mend: str) -> Finding:
    return Finding("error", node, field, problem, mend)


def warning(node: str | None, field: str, problem: str, mend: str) -> Finding:
    return Finding("warning", node, field, problem, mend)


def suggestion(name: str, known: Collection[str], otherwise: str = "remove it") -> str:
    if close := get_close_matches(name[:100], known, 1):
        return f"did you mean `{close[0]}`?"
    if not known:
        return otherwise
    more = " and so on" if len(known) > SHOWN_NAMES else ""
    return f"use one of {', '.join(islice(known, SHOWN_NAMES))}{more}, or {otherwise}"


def unknown(node: str | None, field: str, kind: str, name: str, known: Collection[str], otherwise: str) -> Finding:
    return error(node, field, f"there is no {kind} `{name}`", suggestion(name, known, otherwise))


def first(findings: Iterable[Finding]) -> list[Finding]:
    """Suggestions are slow to make, so a document with thousands of faults gets only its first findings."""
    return list(dict.fromkeys(islice(findings, MOST_FINDINGS)))


def errors(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.level == "error"]
