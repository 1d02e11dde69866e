"""Text on its way into a prompt: about how many tokens it costs, and how it is quoted."""

import re
from typing import Any

import orjson

_TAG_START = re.compile(r"<(?=/|[\s/|｜]{0,20}[A-Za-z])")


def tokens_in(text: str) -> int:
    """One for each Chinese character, and one for four letters. No tokeniser is right for every provider."""
    wide = (len(text.encode(errors="replace")) - len(text)) // 2
    return wide + (len(text) - wide + 3) // 4


def as_data(value: Any) -> str:
    """One line of JSON in which no stored text can open or close a tag."""
    return _TAG_START.sub(r"\\u003c", orjson.dumps(value).decode())
