"""Cancelling runs. What a cancelled turn has done already stays done, and is told in the next."""

from typing import Literal
from uuid import UUID

from storage import runs, threads, transcript
from storage.database import Scope

Action = Literal["interrupt", "rollback"]


async def cancel(tx: Scope, thread_id: UUID, action: Action, only: UUID | None = None) -> list[UUID]:
    """Cancel one run of a locked thread, or all that are in line. Timers and events are never cancelled.

    After `interrupt` the messages stay, for the next turn to read. After `rollback` they are gone with their run.
    """
    unfinished = [r for r in await runs.cancellable(tx, thread_id) if (r["id"] == only if only else r["turn"] > 0)]
    if unfinished:
        turns = [run["turn"] for run in unfinished]
        removed = [runs.removed(thread_id, turns), transcript.removed(thread_id, turns)]
        discarded = threads.interrupted if any(run["attempts"] for run in unfinished) else threads.touched
        await tx.write(
            *(removed if action == "rollback" else [runs.interrupted(thread_id, turns)]), discarded(thread_id)
        )
    return [run["id"] for run in unfinished]
