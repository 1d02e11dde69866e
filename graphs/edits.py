"""Changes that staff make to a thread's state by hand: its goals, its stage, and what it counts as said."""

from dataclasses import replace
from datetime import date
from itertools import takewhile
from typing import Annotated, Any, cast
from uuid import UUID, uuid4

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator

from domain import limits
from domain.access import Caller
from domain.errors import Conflict, Invalid
from domain.goals.coercion import coerce
from domain.messages import WINDOW, CustomerMessage, Message
from domain.state import Session, owned_by
from domain.workflow import Workflow
from graphs import branches
from graphs.branches import Point
from graphs.commit import about
from graphs.compiler import compiled
from graphs.pauses import Pause
from graphs.services import Services
from graphs.snapshot import Snapshot
from storage import instances, runs, threads, transcript
from storage.database import Row, Scope

_SIDES = {"human": "human", "user": "human", "ai": "ai", "assistant": "ai"}


class EditedMessage(CustomerMessage):
    @field_validator("type")
    @classmethod
    def _on_a_side(cls, value: str) -> str:
        if value not in _SIDES:
            raise ValueError("a thread holds only `human` and `ai` messages")
        return _SIDES[value]

    def stored(self) -> Message:
        return cast(Message, {"type": self.type, "content": self.content, "id": self.id or str(uuid4())})


class Edit(BaseModel):
    model_config = ConfigDict(extra="forbid")

    messages: Annotated[
        list[EditedMessage],
        BeforeValidator(lambda value: value if isinstance(value, list) else [value]),
        Field(max_length=WINDOW + limits.MESSAGES_PER_RUN),
    ] = []
    session: dict[str, Any] = Field({}, description="`goals` are merged, and null clears one. `stage` is replaced.")


async def edit(services: Services, tenant: Snapshot, tx: Scope, caller: Caller, thread_id: UUID, change: Edit) -> Point:
    """Apply an edit to where a thread stands now."""
    await threads.lock(tx, caller, thread_id)
    thread = await threads.get(tx, caller, thread_id)
    if thread["status"] == "busy":
        raise Conflict("the thread is busy with a run; try again when it is over")
    head = next(iter(await branches.history(tx, thread_id, 1, forks=False)), None)
    named = thread["metadata"].get("assistant_id") or thread["metadata"].get("graph_id")
    if not (head or named):
        raise Invalid("the thread has had no run, so give it the metadata `graph_id` first")
    workflow_id = tenant.assistant(head.metadata["assistant_id"] if head else str(named)).id
    instance = await instances.held_by(tx, thread_id, workflow_id)
    published = await services.running_on(tenant, tx, thread_id, workflow_id, instance["version"] if instance else None)
    today = services.clock().astimezone(tenant.settings.zone).date()
    workflow, messages = compiled(published).plan.workflow, [message.stored() for message in change.messages]
    new = await _record(tx, thread, messages)
    if head and head.paused and not new:
        pause = Pause.loaded(head.paused["pause"])
        _apply(pause.checkpoint["channel_values"], change.session, workflow, today)
        await tx.write(runs.pause_replaced(thread_id, head.paused["turn"], pause.dumped()), threads.touched(thread_id))
        return replace(head, checkpoint=pause.checkpoint)

    turn, last = thread["turns"] + len(new) + 1, next(iter(await branches.committed(tx, thread_id)), None)
    await tx.write(threads.turn_taken(thread_id, turn))
    point = branches.successor(
        tx,
        last or branches.first_point(thread_id, {}),
        "update",
        messages=(await threads.get(tx, caller, thread_id))["messages"],
        session=owned_by(thread["session"], thread["ticket_id"]),
        flow=instance and instance["flow"],
    )
    _apply(point.values, change.session, workflow, today)
    point.values["memory"] = {**point.values["memory"], "read_to": _last_answered(point.values, new)}
    point = replace(point, metadata=point.metadata | about(published, turn), parent_id=last.id if last else None)
    await tx.write(*branches.stored(tx, point, thread["contact_id"]))
    return point


async def _record(tx: Scope, thread: Row, messages: list[Message]) -> list[Message]:
    """Write the messages to the transcript, and return those that are new or reworded. Each takes a turn."""
    changed: list[Message] = []
    for message in messages:
        seen = await transcript.find(tx, thread["id"], message["id"])
        if seen and seen["content"] == message["content"]:
            continue
        if seen and not thread["sandboxed"]:
            raise Conflict("what was said on a live thread cannot be changed; edit a fork or a copy of it")
        changed.append(message)
        author: transcript.Author = "customer" if message["type"] == "human" else "assistant"
        added = transcript.appended(thread["id"], thread["turns"] + len(changed), author, [message])
        await tx.write(transcript.reworded(thread["id"], message) if seen else added)
    return changed


def _last_answered(values: dict[str, Any], changed: list[Message]) -> str | None:
    """Customer messages that end an edit are left for the next run to answer."""
    ids = [None, *(message["id"] for message in values["messages"])]
    if not changed:
        return cast(str | None, values["memory"].get("read_to"))
    asked = [*takewhile(lambda message: message["type"] == "human", reversed(changed))]
    if not asked:
        return ids[-1]
    return ids[ids.index(asked[-1]["id"]) - 1] if asked[-1]["id"] in ids else None


def _apply(values: dict[str, Any], given: dict[str, Any], workflow: Workflow, today: date) -> None:
    session: Session = values["session"]
    for name, value in given.items():
        if name not in ("goals", "stage") and value != session.get(name):
            raise Invalid(f"values.session.{name}: only `goals` and `stage` can be set")
    stage, proposed = given.get("stage", session["stage"]), given.get("goals", {})
    if stage not in (session["stage"], *workflow.stages):
        raise Invalid(f"values.session.stage: the workflow has {', '.join(workflow.stages)}")
    if not isinstance(proposed, dict):
        raise Invalid("values.session.goals: must be an object")
    specs, goals = {goal.name: goal for goal in workflow.goals}, dict(session["goals"])
    for name, value in proposed.items():
        if value == goals.get(name):
            continue
        if name not in specs:
            raise Invalid(f"values.session.goals.{name}: the workflow has no such goal")
        goals[name] = None if value is None else coerce(specs[name], value, today)
        if value is not None and goals[name] is None:
            raise Invalid(f"values.session.goals.{name}: this is not a valid {specs[name].type}")
        if values.get("flow") and specs[name].type == "party":
            values["flow"]["parties"][name] = {"adult": goals[name]} if goals[name] else {}
    known = {name: value for name, value in goals.items() if value is not None}
    values["session"] = {**session, "stage": stage, "goals": known}
