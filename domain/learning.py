"""A tenant's say in learning, and what learning knows of a turn."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field

PatchStatus = Literal["pending", "testing", "published", "rejected", "lost", "stale", "rolled_back"]
OPEN: tuple[PatchStatus, ...] = ("pending", "testing")

TurnOutcome = Literal["replied", "silent", "unresolved", "handoff", "complaint", "transferred", "failed"]
"""The last four fetch a person: for the customer, on a complaint, by the workflow's plan, or after a fault."""

Percent = Annotated[int, Field(ge=5, le=95, description="Of contacts, who get an A/B test's variant.")]


class LearningPolicy(BaseModel):
    model_config = ConfigDict(extra="forbid")

    scheduled: bool = Field(True, description="Off, learning runs only when it is asked to.")
    auto_apply: bool = Field(False, description="Publish a patch that passes every check, with no approval.")
    auto_test: bool = Field(False, description="Start an A/B test of suggested wording, with no approval.")
    variant_percent: Percent = 50
    skill_writing: Literal["staged", "auto", "disabled"] = Field(
        "staged", description="Whether the skills that learning writes wait for approval, or it writes none."
    )
    gepa_tokens: int = Field(400_000, ge=0, le=10_000_000, description="What GEPA may spend in a run. 0 turns it off.")
    sharing: bool = Field(False, description="Offer skills to the tenants of your industry, and see theirs.")


@dataclass(frozen=True, slots=True, kw_only=True)
class ReplyEvent:
    thread_id: UUID
    turn: int
    workflow_id: UUID
    version: int
    contact_id: str
    at: datetime
    message_id: str | None
    """The reply, if there was one."""
    heard: bool
    """A customer's message caused the turn."""
    awaits: bool
    """The workflow now waits for the customer to answer."""
    outcome: TurnOutcome
    route: str | None
    stage: str
    segments: list[str]
    nodes: list[str]
    arms: list[str]
    entry: str | None = None
    """The title of the knowledge entry that answered it."""
