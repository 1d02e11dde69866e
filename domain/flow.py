"""An instance's progress, as it is stored. Waiting is state, not a suspended run, so that chat goes on."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from domain.outreach import Purpose

InstanceStatus = Literal["running", "paused", "completed", "terminated"]
LIVE = ("running", "paused")

# The names that templates, conditions and expressions can use.
VALUE_NAMES = (
    *("goals", "parties", "vars", "contact", "stage"),
    *("message", "intent", "command", "changed"),
    *("brand", "today", "now"),
)

# Events that the engine sends when an instance can move again.
HANDED_BACK = "handed_back"
RESUMED = "resumed"
ENGINE_EVENTS = (HANDED_BACK, RESUMED, "decided", "tagged", "delivered")  # Besides those with an `event.*` wording.


class Event(TypedDict):
    """Something that happened outside the chat, such as `paid`, `tagged` or `decided`."""

    name: str
    data: dict[str, Any]


class Trigger(TypedDict, total=False):
    """What a run brings besides messages."""

    variables: dict[str, Any]
    event: Event
    timer: str
    """The token of the timer that came due."""
    stopped: bool
    """The timer is a chaser that a payment or a hand-off has stopped."""
    answered: bool
    """Staff replied while the run's messages were waiting, so the assistant must not answer them as well."""
    unbound: bool
    """Its channel answers only bound contacts, and this is none. No instance begins."""
    step: str
    """Staff move the instance on by this exit, or by its default edge when empty."""


class Timer(TypedDict):
    token: str
    at: str
    purpose: Purpose
    times_out: bool
    """It is the node's `timeout`, and not a time that the node chose."""
    goes_on: NotRequired[bool]
    """Its node must be woken even when chasers are stopped."""
    stopped: NotRequired[bool]
    parked: NotRequired[bool]
    """It came due while the instance was paused or a person had the thread."""
    in_bulk: NotRequired[bool]
    """It begins one of many instances, and waits in line for room on its channel."""


class Cursor(TypedDict):
    """Where the workflow, or a side task, stands. It has not entered its node until it has a `wait`."""

    node: str
    visit: int
    rounds: int
    local: dict[str, Any]
    wait: NotRequired["Wait"]
    interrupted: NotRequired["Cursor"]
    """The side task to go back to when this one is over."""


class Wait(TypedDict):
    reply: bool
    events: dict[str, dict[str, Any]]
    """By name, with what the event's data must contain."""


class Choice(TypedDict):
    name: str
    label: str
    """All the words by which a customer may mean it."""
    value: Any


class Choices(TypedDict):
    variable: str
    options: list[Choice]
    just_picked: NotRequired[bool]


class Flow(TypedDict):
    status: InstanceStatus
    begun: bool
    cursor: Cursor | None
    timer: Timer | None
    task: Cursor | None
    asked: str | None
    """The goal that our last question was about."""
    choices: Choices | None
    variables: dict[str, Any]
    parties: dict[str, dict[str, int]]
    visits: dict[str, int]
    memos: dict[str, dict[str, Any]]
    events: list[Event]
    """Those that no node has taken yet."""


class Line(TypedDict):
    """One thing that the workflow has to say in this turn."""

    text: str
    kind: Literal["fixed", "fact", "question", "terms"]
    """A model may reword a fact if it keeps all of `must`, and a question if it still asks one. Terms go last."""
    must: list[str]


class LogEntry(TypedDict):
    node: str
    type: str
    result: str
    detail: dict[str, Any]


def new_flow(variables: dict[str, Any], timer: Timer | None = None) -> Flow:
    return {
        "status": "running",
        "begun": False,
        "cursor": None,
        "timer": timer,
        "task": None,
        "asked": None,
        "choices": None,
        "variables": variables,
        "parties": {},
        "visits": {},
        "memos": {},
        "events": [],
    }
