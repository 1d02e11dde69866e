"""Accepting messages: from this transaction on they cannot be lost, and cannot be answered twice."""

from collections.abc import Mapping, Sequence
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


class Accepted(NamedTuple):
    run_id: UUID
    """The run that answers the messages, which for a repeat is an earlier one."""
    claim: Claim | None
    """When the thread was free."""
    cancelled: list[UUID]


async def accept(db: Scope, caller: Caller, thread_id: UUID, run: NewRun, messages: Sequence[Message]) -> Accepted:
    async def store(tx: Scope) -> Accepted:
        thread = await threads.lock(tx, caller, thread_id)
        unfinished, known = await runs.before_accepting(tx, thread_id, [message["id"] for message in messages])
        new = _unseen(messages, known)
        if not new:
            return Accepted(UUID(max(known.values(), key=lambda row: row["turn"])["run_id"]), None, [])
        if unfinished and run.strategy == "reject":
            raise Conflict("the thread is busy with another run")
        cancelled = await cancel(tx, thread_id, run.strategy) if run.strategy in ("interrupt", "rollback") else []
        if unfinished - len(cancelled) >= limits.WAITING_RUNS_PER_THREAD:
            raise Overloaded(f"{limits.WAITING_RUNS_PER_THREAD} runs are waiting on this thread already")
        turn = thread["turns"] + 1
        await tx.write(
            threads.turn_taken(thread_id, turn),
            runs.accepted(thread_id, turn, run),
            transcript.appended(thread_id, turn, "customer", new),
        )
        return Accepted(run.id, await leases.claim(tx, thread_id), cancelled)

    return await db.atomically(store)


def _unseen(messages: Sequence[Message], known: Mapping[str, Row]) -> list[Message]:
    new: dict[str, Message] = {}
    for message in messages:
        seen = known.get(message["id"]) or {"author": "customer", **new.setdefault(message["id"], message)}
        if (seen["author"], seen["content"]) != ("customer", message["content"]):
            raise Conflict(f"the message id `{message['id']}` is in use for a different message")
    return list(new.values())
