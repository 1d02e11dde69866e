"""Subjects that are closed by default: money back, a person stepping in, something free, a day of arrival.

The patterns of claims.py name the ways to assert an act, and there is always another way. This names the harmless ways
to raise its subject instead, so that more of the wordings that nobody foresaw are stopped.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from domain.state import Act
from guards.figures import pattern, periods_in, plain
from guards.phrases import load_data

# Of a clause's pairs of words or characters, the share that a source must have for the clause to be its rewording.
GENERAL, PARTICULAR = 0.3, 0.5


class Subject(NamedTuple):
    act: Act
    backed_by: list[Act]
    words: re.Pattern[str]
    asked: re.Pattern[str]
    """What a customer says to ask for it."""
    answered: re.Pattern[str]
    """What raises it once they have asked."""


@cache
def _table() -> tuple[list[Subject], re.Pattern[str]]:
    data = load_data("subjects.yaml")

    def either(*lists: list[str]) -> re.Pattern[str]:
        return re.compile("|".join(chain(*lists)) or "(?!)")

    subjects = []
    for act, each in data["subjects"].items():
        words, answered = each["words"], either(each["words"], each.get("once_asked", []), data["settled"])
        subjects.append(Subject(act, each["backed_by"], either(words), either(each.get("asked", [])), answered))
    return subjects, either(data["harmless"])


def unbacked(text: str, message: str, done: Collection[Act], sources: Sequence[str]) -> Iterator[tuple[Act, str]]:
    """The clauses of a folded reply to `message` that raise a subject with nothing behind them."""
    subjects, harmless = _table()
    closed = [
        (
            each.act,
            each.answered if {*done} <= {"shipped", "delivered", "paid"} and each.asked.search(message) else each.words,
        )
        for each in subjects
        if not any(act in done for act in each.backed_by)
    ]
    for sentence in pattern("sentence").findall(text):
        raised = [(act, words) for act, words in closed if words.search(sentence)]
        if not raised or pattern("condition").search(pattern("sign_off").sub("", sentence)):
            continue
        is_cited = bool(pattern("citation").search(text))
        for clause in map(str.strip, pattern("clause_end").split(sentence)):
            if not (pattern("question").search(clause) or harmless.search(clause)):
                for act, words in raised:
                    if words.search(clause) and not _rewords(clause, words, sources, is_cited=is_cited):
                        yield act, clause


def _rewords(clause: str, subject: re.Pattern[str], sources: Sequence[str], *, is_cited: bool) -> bool:
    """A source on the same subject backs a general statement. One about this case must keep close to its words."""
    relevant = [source for source in map(_folded, sources) if subject.search(source)]
    is_general = not pattern("particular").search(clause)
    if is_general and (any(periods_in(clause)) or (is_cited and relevant)):  # A period needs its own source.
        return True
    ours = _pairs(pattern("citation").sub("", clause))
    return any(len(ours & _pairs(each)) >= (GENERAL if is_general else PARTICULAR) * len(ours) for each in relevant)


_folded = lru_cache(maxsize=256)(plain)


@lru_cache(maxsize=256)
def _pairs(text: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(pattern("word").findall(text)))
