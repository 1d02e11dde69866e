"""Cancelling runs. What a cancelled turn has done already stays done, and is told in the next."""

from typing import Literal
from uuid import UUID

from storage import runs, threads, transcript
from storage.database import Scope

Action = Literal["interrupt", "rollback"]


async def cancel(tx: Scope, thread_id: UUID, action: Action, only: UUID | None = None) -> list[UUID]:
    """Cancel a locked thread's unfinished answers to messages. Timers and events are never cancelled.

    After `interrupt` the messages stay, for the next turn to read. After `rollback` they are gone with their run.
    """
    unfinished = [run for run in await runs.answering(tx, thread_id) if only in (None, run["id"])]
    if unfinished:
        turns = [run["turn"] for run in unfinished]
        removed = [runs.removed(thread_id, turns), transcript.removed(thread_id, turns)]
        discarded = [threads.interrupted(thread_id)] if any(run["attempts"] for run in unfinished) else []
        await tx.write(*(removed if action == "rollback" else [runs.interrupted(thread_id, turns)]), *discarded)
    return [run["id"] for run in unfinished]
