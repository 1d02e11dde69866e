"""How alike two messages are."""

import re
from itertools import pairwise

from domain.text import fold

_NOT_LETTERS = re.compile(r"[\W_]+")


def bigrams(text: str) -> set[tuple[str, str]]:
    return set(pairwise(_NOT_LETTERS.sub("", fold(text))))


def similarity(one: str, other: str) -> float:
    """The Jaccard index of their character bigrams, without spacing or punctuation."""
    ours, theirs = bigrams(one), bigrams(other)
    return len(ours & theirs) / len(ours | theirs) if ours or theirs else float(one == other)
