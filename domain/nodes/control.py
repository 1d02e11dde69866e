"""Nodes that steer the flow."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from domain import limits
from domain.expressions import Expression
from domain.nodes.base import Node, NodeName, Part, Sets, Waiting
from domain.outreach import Purpose
from domain.tenants import Slug
from domain.times import Duration, LocalTime
from domain.wording import Template, Text


class Start(Node):
    """Where an instance begins."""

    type: Literal["start"]


class End(Node):
    """Completes the instance. Chat goes on."""

    type: Literal["end"]
    text: Text | None = None


class Judgment(Node):
    """Branches on the conditions of its edges."""

    type: Literal["judgment"]


class IntentRoute(Node):
    """Leaves by the exit named after the intent of the customer's message, or by the default edge."""

    type: Literal["intent_route"]
    intents: tuple[NodeName, ...] = Field(min_length=1, max_length=100)

    def exits(self) -> Collection[str]:
        return self.intents


class Wait(Waiting):
    """Waits for a duration, a local time, a reply or an event, whichever of those given comes first."""

    EXITS = ("elapsed", "replied", "event")

    type: Literal["wait"]
    duration: Duration | None = None
    at: LocalTime | None = Field(None, description="A time of day: the next one after `duration`, or on `date`.")
    date: Expression | None = Field(None, description="A date, such as add_days(goals.date, -1). Needs `at`.")
    reply: bool = False
    event: NodeName | Annotated[tuple[NodeName, ...], Field(max_length=20)] | None = Field(
        None, description="One or several, such as paid, expired or tagged, or one sent through the API."
    )
    matching: dict[NodeName, Expression] = Field({}, max_length=20, description="What the event's data must hold.")
    save_as: Sets | None = Field(None, description="Gets the event's data, and its name as `event`.")
    purpose: Purpose | None = Field(
        None, description="Of what follows a timer. Unset, marketing; with `reply`, chaser."
    )

    @model_validator(mode="after")
    def _waits_for_something(self) -> Self:
        if not (self.duration or self.at or self.reply or self.event):
            raise ValueError("it waits for nothing; set duration, at, reply or event")
        if self.date and (self.duration or not self.at):
            raise ValueError("date needs `at` and no `duration`")
        if self.timeout and (self.duration or self.at):
            raise ValueError("timeout is for a reply or an event; with duration or at, remove it")
        return self

    def always_waits(self) -> bool:
        return self.date is None


class Loop(Node):
    """Leaves by `each` once for every item of a list, and then by `done`. Its body leads back to it."""

    EXITS = ("done",)
    SETBACKS = ("each",)

    type: Literal["loop"]
    over: Expression
    save_as: Sets = Field(description="Gets each item in turn.")
    max_items: int = Field(limits.LOOP_ITEMS, ge=1, le=limits.LOOP_ITEMS, description="A longer list fails the node.")


class AbSplit(Node):
    """Splits contacts between arms by weight. A contact always gets the same arm."""

    type: Literal["ab_split"]
    arms: dict[NodeName, Annotated[int, Field(ge=1, le=10_000)]] = Field(min_length=2, max_length=20)
    save_as: Sets | None = None

    def exits(self) -> Collection[str]:
        return self.arms.keys()


class SubWorkflow(Node):
    """Runs another workflow's nodes, as they were when this one was published, and then goes on."""

    SETBACKS = ("stopped",)

    type: Literal["sub_workflow"]
    workflow: Slug
    document: SkipJsonSchema[dict[str, Any] | None] = None


class Touch(Part):
    day: int = Field(ge=0, le=3660, description="Days after the SOP began.")
    at: LocalTime | None = Field(None, description="Unset, the time of day at which it began.")
    text: Text
    purpose: Literal["marketing", "service"] = "marketing"


class SopExecute(Node):
    """Sends a schedule of touches over many days, and leaves by `finished`."""

    EXITS = ("finished", "replied")

    type: Literal["sop_execute"]
    touches: tuple[Touch, ...] = Field(min_length=1, max_length=200)
    stop_on_reply: bool = Field(True, description="A reply cancels the rest, and leaves by `replied`.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if [touch.day for touch in self.touches] != sorted(touch.day for touch in self.touches):
            raise ValueError("touches must be in the order of their days")
        return self

    def always_waits(self) -> bool:
        return self.touches[-1].day > 0


class Approval(Waiting):
    """Waits for staff to approve or reject. The customer can chat meanwhile."""

    EXITS = ("approved",)
    SETBACKS = ("rejected",)

    type: Literal["approval"]
    question: Template = Field(description="What staff are asked.")
    text: Text | None = Field(None, description="What the customer is told while it waits.")
    save_as: Sets | None = Field(None, description="Gets `approved` and the `note` of staff.")

    def always_waits(self) -> bool:
        return True


TYPES: tuple[type[Node], ...] = (
    Start,
    End,
    Judgment,
    IntentRoute,
    Wait,
    Loop,
    AbSplit,
    SubWorkflow,
    SopExecute,
    Approval,
)
