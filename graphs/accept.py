"""Accepting messages: from this transaction on they cannot be lost, and cannot be answered twice."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from checkpoints import leases
from checkpoints.leases import Claim
from domain import limits
from domain.access import Caller
from domain.errors import Conflict, Overloaded
from domain.messages import Message
from graphs.cancel import cancel
from storage import runs, threads, transcript
from storage.database import Row, Scope
from storage.runs import NewRun


class Sending(NamedTuple):
    thread_id: UUID
    run: NewRun
    messages: Sequence[Message]
    due_at: datetime | None = None


class Accepted(NamedTuple):
    run_id: UUID
    """The run that answers the messages, which for a repeat is an earlier one."""
    turn: int
    claim: Claim | None = None
    """When the thread was free."""


async def accept(tx: Scope, thread: Row, run: NewRun, messages: Sequence[Message], slug: str) -> Accepted:
    """Put a run in line on a locked thread."""
    thread_id = thread["id"]
    unfinished, known = await runs.before_accepting(tx, thread_id, [message["id"] for message in messages])
    new = _unseen(messages, known)
    if known and not new:
        last = max(known.values(), key=lambda row: row["turn"])
        if last["run_id"]:
            return Accepted(UUID(last["run_id"]), last["turn"])
    if unfinished and run.strategy == "reject":
        raise Conflict("the thread is busy with another run")
    if run.strategy in ("interrupt", "rollback"):
        unfinished -= len(await cancel(tx, thread_id, run.strategy))
    if known and run.strategy == "rollback":  # A message that this run repeats may have gone with its first run.
        new = _unseen(messages, (await runs.before_accepting(tx, thread_id, [*known]))[1])
    _require_room(unfinished)
    turn = thread["turns"] + 1
    await tx.write(
        # Studio and chat pages find an assistant's threads by these.
        threads.turn_taken(thread_id, turn, {"graph_id": slug, "assistant_id": str(run.workflow_id)}),
        runs.accepted(thread_id, turn, run),
        transcript.appended(thread_id, turn, "customer", new),
        *run.writes,
    )
    return Accepted(run.id, turn, await leases.claim(tx, thread_id))


async def postpone(tx: Scope, thread: Row, run: NewRun, messages: Sequence[Message], due_at: datetime) -> Accepted:
    """Keep a run out of line, with its messages, until it is due."""
    later = await runs.later_ones(tx, thread["id"])
    _require_room(later["waiting"])
    kept = replace(run, options={**run.options, "messages": list(messages)})
    await tx.write(runs.accepted(thread["id"], later["turn"], kept, due_at), *run.writes)
    return Accepted(run.id, later["turn"])


async def accept_postponed(tx: Scope, kept: Row, slug: str) -> Accepted | None:
    """None when another process has done it, or when it is refused, which its run then says."""
    thread_id, turn = kept["thread_id"], kept["turn"]
    thread = await threads.lock(tx, Caller(tx.tenant_id, "admin"), thread_id)
    if not await runs.is_later(tx, thread_id, turn):
        return None
    options = kept["options"].copy()
    messages = options.pop("messages")
    run = NewRun(kept["workflow_id"], kept["strategy"], kept["metadata"], kept["trigger"], options, kept["id"])

    async def put_in_line(tx: Scope) -> Accepted:
        await tx.write(runs.removed(thread_id, [turn]))
        if (accepted := await accept(tx, thread, run, messages, slug)).run_id != run.id:
            raise Conflict(f"its messages were sent already, and the run {accepted.run_id} answers them")
        return accepted

    try:
        return await tx.atomically(put_in_line)
    except (Conflict, Overloaded) as error:
        await tx.write(runs.failed(thread_id, turn, str(error)), threads.touched(thread_id))
        return None


def _require_room(waiting: int) -> None:
    if waiting >= limits.WAITING_RUNS_PER_THREAD:
        raise Overloaded(f"{limits.WAITING_RUNS_PER_THREAD} runs are waiting on this thread already")


def _unseen(messages: Sequence[Message], known: Mapping[str, Row]) -> list[Message]:
    new: dict[str, Message] = {}
    for message in messages:
        seen = known.get(message["id"]) or {"author": "customer", **new.setdefault(message["id"], message)}
        if (seen["author"], seen["content"]) != ("customer", message["content"]):
            raise Conflict(f"the message id `{message['id']}` is in use for a different message")
    return list(new.values())
