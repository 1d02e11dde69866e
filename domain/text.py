"""Making text safe to store, and comparable however it was typed."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Literal

from opencc import OpenCC

Language = Literal["zh", "en"]

CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160)])
"""For `str.translate`: what a terminal would obey, and not show."""

# PostgreSQL stores neither a NUL nor half of a surrogate pair.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufe0f\ufeff]")
_HAN = re.compile("[\u3400-\u9fff]")
_LATIN_WORD = re.compile(r"(?<![\w-])[A-Za-z]{2,}(?![\w-])")
_NEUTRAL_WORDS = frozenset({"ok", "okay"})


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", text)


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")


@lru_cache(maxsize=512)
def fold(text: str) -> str:
    """The text in half width, lower case and simplified characters, without invisible marks."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", storable(text))).casefold()
    return text if text.isascii() else str(_simplifier().convert(text))


def language_of(text: str, otherwise: Language) -> Language:
    """The language to answer in. Codes, digits and "ok" belong to neither language."""
    han = len(_HAN.findall(text))
    words = sum(word.lower() not in _NEUTRAL_WORDS for word in _LATIN_WORD.findall(text))
    if han == words == 0:
        return otherwise
    return "zh" if han >= words else "en"
