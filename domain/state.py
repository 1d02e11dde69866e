"""The state of a thread's graph. Everything in it is plain JSON, so any later release can read it."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NotRequired

from typing_extensions import TypedDict

from domain.flow import Event, Flow, Line, Timer
from domain.messages import WINDOW, CustomerMessage, Message
from domain.models import Tier
from domain.outreach import Purpose
from domain.text import Language

HUMAN = "human"
KEPT_ACTIONS = 20

DecidedBy = Literal["rule", "model", "fallback"]
Act = Literal[
    "ordered", "refunded", "booked", "transferred", "ticketed", "cancelled", "shipped", "delivered", "paid", "granted",
    "changed",
]  # fmt: skip
"""`changed` is anything else that is done for a customer, such as a new address or an invoice."""


class Outcome(TypedDict):
    """The recorded result of a tool call, a node or a side task. One with a `key` changed something, exactly once."""

    task: str
    status: Literal["done", "not_found", "unknown", "refused", "failed", "pending"]
    data: dict[str, Any]
    key: NotRequired[str]
    acts: NotRequired[list[Act]]
    """What a reply may then say has happened."""
    wording: NotRequired[str]
    """The catalogue entry that tells the customer of it, from `data`."""
    must: NotRequired[list[str]]
    """What a model's own wording of it has to contain."""
    private: NotRequired[bool]
    """Kept from `bridge` and `client` keys."""


class Handoff(TypedDict):
    ticket_id: str


class Session(TypedDict):
    """The layer that all nodes and workers share, and that clients read."""

    route: str | None
    decided_by: DecidedBy | None
    reason: str
    stage: str
    goals: dict[str, Any]
    outcomes: list[Outcome]
    handoff: Handoff | None
    private_goals: NotRequired[list[str]]
    """Those whose values hold a listed word, kept from `bridge` and `client` keys."""


class Memory(TypedDict, total=False):
    """Bookkeeping from one turn to the next, which clients never see."""

    rounds: int
    read_to: str
    language: Language
    unresolved: int
    handoffs: int
    # A provider that refused a message would refuse every later prompt that repeats it.
    withheld_to: str
    offered: list[str]
    # A lookup that found nothing, after which the reply asked for more, and the worker that made it.
    asked: Outcome | None
    asked_by: str | None
    # The latest message asks or greets, and requests nothing. Tools read this.
    only_asks: bool
    # What became of orders during an emergency, to be told when staff hand the thread back.
    news: list[Event]


class Escalation(TypedDict):
    """Why a round ends with a person. `notice` is a key of the prompt catalogue."""

    decided_by: DecidedBy
    reason: str
    notice: str
    urgent: NotRequired[bool]
    withhold: NotRequired[bool]


class Heard(TypedDict):
    """What a customer's message means to the workflow."""

    text: str
    intent: str | None
    command: str | None
    """confirm, deny, cancel or skip."""
    changed: list[str]
    """The goals that it set or corrected."""
    is_question: bool
    done: bool
    """The model judges the current node's aim reached."""
    jump: str | None


class Round(TypedDict, total=False):
    """The working notes of one turn. They are cleared before it is committed."""

    text: str
    frustrated: bool
    small_talk: str | None
    command: str | None
    """The repair command that the whole message is."""
    lost: list[str]
    """The ids of our messages that the channel did not deliver."""
    is_blind: bool
    """A yes, written without our last message in front of the customer."""
    currency: str
    """The tenant's, when the message names a sum in another."""
    tier: Tier
    heard: Heard
    aside: str
    """The part of the message that is left for a worker to answer."""
    lines: list[Line]
    aims: list[str]
    fallback: str
    """What to say when nothing else is said."""
    timer: Timer
    step: str
    purpose: Purpose
    muted: bool
    """The flow moves on, but may not speak."""
    outcomes: list[Outcome]
    draft: str | None
    is_decisive: bool
    """The model read an objection, or a readiness to buy."""
    is_request: bool
    """The model read a wish to have something done."""
    is_approved: bool
    """An approved answer is among the outcomes."""
    dropped: bool
    """Something that was to be said held a word of severity 3."""
    escalation: Escalation


def add_to_window(window: list[Message], new: Sequence[Any]) -> list[Message]:
    """Append messages that are not there yet, and keep only the recent ones."""
    known = {message["id"] for message in window}
    added = (_as_message(message) for message in new)
    return [*window, *(message for message in added if message["id"] not in known)][-WINDOW:]


def _as_message(message: Any) -> Message:
    # Under `langgraph dev` input reaches the graph as the client wrote it.
    match message:
        case {"type": "human" | "ai" as kind, "content": str(content), "id": str(id_)}:
            return {"type": kind, "content": content, "id": id_}
    return CustomerMessage.model_validate(message).stored()


class Input(TypedDict):
    messages: Annotated[list[Message], add_to_window]


class Values(Input):
    session: Session


class State(Values):
    memory: Memory
    flow: Flow
    round: Round


def new_session() -> Session:
    return {
        "route": None,
        "decided_by": None,
        "reason": "",
        "stage": "discover",
        "goals": {},
        "outcomes": [],
        "handoff": None,
    }


def owned_by(session: Session | None, ticket_id: str | None) -> Session:
    """The session with the thread row's word on who owns the thread laid over it."""
    return {**(session or new_session()), "handoff": {"ticket_id": ticket_id} if ticket_id else None}


def customer_view(session: Session) -> Session:
    """What a customer may see. Reasons and refused calls can hold a model's unreviewed words."""
    shown = [o for o in session["outcomes"] if o["status"] != "refused" and not o.get("private")]
    view: Session = {**session, "reason": "", "outcomes": shown}
    private = view.pop("private_goals", [])
    return {**view, "goals": {name: value for name, value in view["goals"].items() if name not in private}}
