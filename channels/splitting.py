"""Cutting a reply into parts that a platform accepts."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import regex

Unit = Literal["bytes", "utf16", "characters"]

_SIZES: dict[Unit, Callable[[str], int]] = {
    "bytes": lambda text: len(text.encode()),
    "utf16": lambda text: len(text.encode("utf-16-le")) // 2,
    "characters": len,
}
_BOUNDARIES = [
    re.compile(pattern) for pattern in (r"\n\n", r"\n", r"[。！？…]+[”’）」]*|[.!?]\s", r"[，；、]|[,;]\s", r"\s")
]
# Chinese after a link may be its path or the next words, so it is kept with the link only if it fits.
_LINKS = [re.compile(r"https?://[^\s，。！？；：、（）“”]+"), re.compile(r"https?://[!-~]+")]
_CHARACTER = regex.compile(r"\X")


@dataclass(frozen=True, slots=True)
class Limit:
    most: int
    unit: Unit

    def size(self, text: str) -> int:
        return _SIZES[self.unit](text)


def split(text: str, limit: Limit) -> list[str]:
    """Only white space between parts is lost. A link or an emoji is cut only if it is longer than a whole part."""
    parts = []
    text = text.strip()
    while text:
        cut = len(text) if limit.size(text) <= limit.most else _cut(text, limit)
        parts.append(text[:cut].rstrip())
        text = text[cut:].lstrip()
    return parts


def _cut(text: str, limit: Limit) -> int:
    fits = max(1, bisect_right(range(1, limit.most + 1), limit.most, key=lambda end: limit.size(text[:end])))
    head = text[: fits + 1]
    between = {match.end() for match in _CHARACTER.finditer(head) if match.end() <= fits}
    choices = (between - _inside(links, text, fits) for links in _LINKS)
    allowed = next(filter(None, choices), between or {fits})
    for boundary in _BOUNDARIES:
        # Parts count against a quota, so a good boundary is not worth half of one.
        ends = {match.start() + len(match[0].rstrip()) for match in boundary.finditer(head, fits // 2)}
        if ends & allowed:
            return max(ends & allowed)
    return max(allowed)


def _inside(links: re.Pattern[str], text: str, fits: int) -> set[int]:
    found = links.finditer(text, 0, fits + len("https://x"))
    return {place for link in found for place in range(link.start() + 1, link.end())}
