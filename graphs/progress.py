"""What a run tells those who watch it."""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, cast
from uuid import UUID

from domain.messages import Message
from domain.models import Usage
from domain.state import Session, Values


@dataclass(frozen=True, slots=True)
class Started:
    values: Values


@dataclass(frozen=True, slots=True)
class Stepped:
    """A node has run. Only the closing step has messages, and it is told after the commit."""

    node: str
    seconds: float
    session: Session | None = None
    messages: list[Message] = field(default_factory=list)
    parent: str | None = None
    """The worker in whose subgraph it ran."""
    closes: bool = False


@dataclass(frozen=True, slots=True)
class Finished:
    values: Values
    usage: list[Usage] = field(default_factory=list)
    """Known only in the process that did the turn."""
    checkpoint_id: str | None = None
    parent_checkpoint_id: str | None = None
    next: Sequence[str] = ()
    """The nodes before which a breakpoint has stopped it."""


Event = Started | Stepped | Finished


@dataclass(frozen=True, slots=True)
class Submitted:
    thread_id: UUID
    run_id: UUID
    turn: int
    events: AsyncIterator[Event]
    """From `Started` to `Finished`. The run goes on whether or not anyone reads this."""


@dataclass(slots=True)
class Trail:
    """One attempt at a run, as far as it has come."""

    run_id: UUID
    started: Started | None = None
    steps: list[Stepped] = field(default_factory=list)
    ending: list[Event] = field(default_factory=list)
    """The closing step, if there is one, and `Finished`."""


def packed(steps: Sequence[Stepped], base: Mapping[str, Any]) -> list[Any]:
    """Steps as JSON, without messages, and with only what each changed in the session. `base` is known to both ends."""
    rows = []
    for step in steps:
        changes = step.session and {
            name: value for name, value in step.session.items() if (name, value) not in base.items()
        }
        rows.append([step.node, round(step.seconds, 4), step.parent, changes, step.closes])
        base = step.session or base
    return rows


def unpacked(rows: Sequence[Any], base: Mapping[str, Any], replies: Sequence[Message] = ()) -> list[Stepped]:
    steps = []
    for node, seconds, parent, changes, closes in rows:
        base = {**base, **(changes or {})}
        session = None if changes is None else cast(Session, base)
        steps.append(Stepped(node, seconds, session, list(replies) if closes else [], parent, closes))
    return steps
