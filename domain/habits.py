"""How a contact writes and when, counted by rule."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from domain.text import Language, language_of
from domain.tokens import tokens_in

ENOUGH_MESSAGES = 3
# Past this, every count is halved, so that a change of habit shows.
REMEMBERED_MESSAGES = 200
_LENGTHS = {"short": 15, "medium": 60}
_EMOJI = re.compile("[\u2600-\u27bf\U0001f300-\U0001faff]")


def counted(counts: Mapping[str, int], texts: Sequence[str], hour: int, language: Language) -> dict[str, int]:
    """The counts with a stretch of the customer's messages added."""
    total = Counter(counts)
    for text in texts:
        language = language_of(text, language)
        total.update({"messages": 1, "tokens": tokens_in(text), language: 1, f"hour {hour}": 1})
        total["emoji"] += bool(_EMOJI.search(text))
    divisor = 2 if total["messages"] > REMEMBERED_MESSAGES else 1
    return {name: count // divisor for name, count in total.items() if count >= divisor}


def described(counts: Mapping[str, int]) -> dict[str, Any]:
    if (messages := counts.get("messages", 0)) < ENOUGH_MESSAGES:
        return {}
    length = counts.get("tokens", 0) / messages
    return {
        "language": "en" if counts.get("en", 0) > counts.get("zh", 0) else "zh",
        "message_length": next((name for name, most in _LENGTHS.items() if length <= most), "long"),
        "uses_emoji": 4 * counts.get("emoji", 0) >= messages,
        "active_hours": [hour for hour in range(24) if 6 * counts.get(f"hour {hour}", 0) >= messages],
    }
