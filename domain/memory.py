"""What is remembered of a contact and a thread: the tenant's settings, and the limits."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator

from domain.goals import GoalSpec
from domain.messages import ROUNDS, WINDOW
from domain.values import repeated

SUMMARY_CHARS = 800
LEARNED_CHARS = 200
# A thread with this much unsummarised is summarised without a pause, while a draft can still see all of it.
CROWDED_ROUNDS = ROUNDS - 2
CROWDED_MESSAGES = WINDOW - 10
EARLIER_THREADS = 2
EARLIER_MESSAGES = 2 * CROWDED_ROUNDS
EARLIER_MESSAGE_CHARS = 200

Origin = Literal["workflow", "memory"]
Names = Annotated[tuple[Annotated[str, StringConstraints(min_length=1, max_length=100)], ...], Field(max_length=50)]


class LearnedField(GoalSpec):
    future: bool = Field(False, description="Refuse a past date. If false, a date with no year is the latest such.")

    @field_validator("name")
    @classmethod
    def _is_no_identity(cls, name: str) -> str:
        # Messages are sent to these, so a number that a customer merely mentions must not become one.
        if name in ("name", "phone", "email", "wecom_id"):
            raise ValueError(f"`{name}` is not learned from chat; ask for it with a user_profile node")
        return name


class MemoryPolicy(BaseModel):
    model_config = ConfigDict(extra="forbid")

    enabled: bool = Field(True, description="Off, nothing is summarised, learned or recalled.")
    context_tokens: int = Field(8_000, ge=1_000, le=200_000, description="The budget of a draft's request.")
    pause_seconds: int = Field(300, ge=0, le=86_400, description="How long a thread is quiet before it is summarised.")
    half_life_days: int = Field(90, ge=1, le=3_650, description="A fact's confidence halves in this time.")
    profile_fields: tuple[LearnedField, ...] = Field(
        (), max_length=30, description="Profile fields that are learned from chat. Drafts see them."
    )
    shown_fields: Names = Field((), description="Other profile fields that drafts see, and so a customer may hear.")
    shown_variables: Names = Field((), description="Workflow variables that drafts see, and so a customer may hear.")

    @field_validator("profile_fields")
    @classmethod
    def _are_distinct(cls, fields: tuple[LearnedField, ...]) -> tuple[LearnedField, ...]:
        if twice := repeated(field.name for field in fields):
            raise ValueError(f"the name `{twice[0]}` is used twice")
        return fields

    def shown(self, profile: dict[str, Any]) -> dict[str, Any]:
        """Any other field may be a note for staff alone."""
        names = (*(field.name for field in self.profile_fields), *self.shown_fields)
        return {name: profile[name] for name in names if name in profile}
