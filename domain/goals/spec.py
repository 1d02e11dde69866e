"""What a goal is, and which values it accepts."""

from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, model_validator

from domain.money import CENT
from domain.rules import Phrase
from domain.values import plain_number

GoalType = Literal["date", "integer", "party", "money", "phone", "email", "choice", "boolean", "text"]
Rejection = Literal["past", "range", "invalid"]
GoalName = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$", max_length=40)]
# YAML reads a choice such as 128 as a number.
Label = Annotated[Phrase, BeforeValidator(lambda label: str(label) if type(label) is int else label)]

_HUGE = 10**12
_NATURAL_RANGE = {"party": (1, 999), "integer": (0, _HUGE), "money": (0, _HUGE)}


class Refused(NamedTuple):
    """In place of a value that the customer gave and the goal cannot accept."""

    reason: Rejection


class GoalSpec(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: GoalName
    type: GoalType
    description: str | None = Field(None, max_length=1000, description="What the goal means, for a model.")
    cues: tuple[Phrase, ...] = Field((), max_length=50, description="Words that mark a value as this goal's.")
    choices: dict[Label, tuple[Label, ...]] | tuple[Label, ...] = Field(
        (), description="A choice goal's values: a list, or each value with its synonyms."
    )
    minimum: int | Decimal | None = None
    maximum: int | Decimal | None = None
    per: GoalName | None = Field(None, description="For money per head: the goal that counts the heads.")
    future: bool = Field(True, description="Refuse a past date. If false, a date with no year is the latest such.")

    @model_validator(mode="after")
    def _settings_suit_the_type(self) -> Self:
        low, high = self._range()
        faults = {
            "a choice goal needs `choices`, and no other type takes them": (self.type == "choice")
            != bool(self.choices),
            "only a money goal takes `per`, which names another goal": self.per
            and (self.type != "money" or self.per == self.name),
            "only integer, party and money goals take `minimum` and `maximum`": self.type not in _NATURAL_RANGE
            and (self.minimum, self.maximum) != (None, None),
            f"the minimum, {low}, is above the maximum, {high}": low > high,
        }
        for message, found in faults.items():
            if found:
                raise ValueError(f"goal `{self.name}`: {message}")
        return self

    def wordings(self) -> dict[str, tuple[str, ...]]:
        """Each choice with every way to say it, itself first."""
        synonyms = self.choices if isinstance(self.choices, dict) else dict.fromkeys(self.choices, ())
        return {value: (value, *others) for value, others in synonyms.items()}

    def accept(self, value: Any, today: date) -> Any:
        """A number or date in the form that is stored, or Refused. Other values pass as they are."""
        if isinstance(value, date):
            return Refused("past") if self.future and value < today else value.isoformat()
        if not isinstance(value, Decimal):
            return value
        low, high = self._range()
        if not low <= value <= high or abs(value) > _HUGE:
            return Refused("range")
        if self.type == "money":
            return plain_number(value.quantize(CENT, ROUND_HALF_UP))
        return int(value) if value == int(value) else Refused("invalid")

    def _range(self) -> tuple[int | Decimal, int | Decimal]:
        low, high = _NATURAL_RANGE.get(self.type, (0, 0))
        return low if self.minimum is None else self.minimum, high if self.maximum is None else self.maximum
