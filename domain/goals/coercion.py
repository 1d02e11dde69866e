"""Checking a value that a model proposed for a goal."""

from datetime import date
from typing import Any

from domain.goals.reading import read_goals
from domain.goals.spec import GoalSpec, Refused
from domain.limits import MESSAGE_CHARS
from domain.text import fold, storable
from domain.values import as_moment, as_number


def coerce(goal: GoalSpec, value: Any, today: date) -> Any | None:
    """The value as it is stored, or None if it is unusable or out of range."""
    if isinstance(value, bool):
        return value if goal.type == "boolean" else None
    number = as_number(value)
    if number is not None and goal.type in ("integer", "party", "money"):
        accepted = goal.accept(number, today)
        return None if isinstance(accepted, Refused) else accepted
    if not isinstance(value, str | int) or len(text := storable(str(value)).strip()) > MESSAGE_CHARS:
        return None
    if fold(text) in ("", "null", "none", "n/a", "unknown") and text not in goal.choices:
        return None
    if goal.type == "text":
        return text
    if goal.type == "choice":
        # A model was given the values, so a place in the list or a part of one is a guess.
        return next((choice for choice, words in goal.wordings().items() if fold(text) in map(fold, words)), None)
    if moment := as_moment(text):
        text = moment.date().isoformat()
    return read_goals(text, [goal], asked=goal.name, known={}, today=today).values.get(goal.name)
