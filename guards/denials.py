"""Telling "we cannot guarantee a cure" from the promise that it holds."""

import re
from collections.abc import Collection
from functools import cache

from domain.text import fold
from guards.phrases import expand, load_data

# How far a denial reaches. The bound keeps matching linear in the length of the text.
_REACH = 80

Span = tuple[int, int]


@cache
def _denial() -> re.Pattern[str]:
    data = load_data("denials.yaml")
    return re.compile(expand(data["denial"], data["terms"]).replace("$", r"\Z"))


def denied(text: str, claims: Collection[Span]) -> set[Span]:
    """Those claims that a denial stands right before."""
    found: list[Span] = []
    for start, end in sorted(claims):
        since = max(0, start - _REACH)
        # Only the last few can be within reach. A claim that begins inside a denied one is a part of it.
        earlier = [(first, last) for first, last in found[-8:] if last > since]
        pieces, at = list[str](), since
        for first, last in earlier:
            if not pieces or first >= at:  # Two rules can find the same words, which are still one claim.
                pieces.append(fold(text[at : max(at, first)]))
            at = max(at, last)
        if at > start or _denial().search("\0".join([*pieces, fold(text[at:start])])):
            found.append((start, end))
    return set(found)
