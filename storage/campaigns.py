"""Campaigns: the starts of a workflow that still wait in line."""

from functools import partial
from uuid import UUID

from storage import threads
from storage.database import Row, Scope, Write

COUNTED = 100_000
BATCH = 500

_IN_LINE = "timers.tenant_id = %(tenant)s AND line IS NOT NULL"


async def waiting(db: Scope) -> list[Row]:
    """By workflow. Counting stops at `COUNTED` starts in all, and `more` then says that each count is only a floor."""
    return await db.all(
        f"""SELECT workflow_id AS assistant_id, count(*) AS waiting, min(due_at) AS due_at,
                sum(count(*)) OVER () = %(most)s AS more
            FROM (SELECT workflow_id, due_at FROM timers WHERE {_IN_LINE} LIMIT %(most)s) counted
            GROUP BY workflow_id ORDER BY workflow_id""",
        most=COUNTED,
    )


async def end(db: Scope, workflow_id: UUID) -> int:
    """Terminate the instances that have not begun, and count them."""
    ended = 0
    while (some := await db.atomically(partial(_end_some, workflow_id))) is not None:
        ended += some
    return ended


async def _end_some(workflow_id: UUID, tx: Scope) -> int | None:
    """None when the line is empty. Threads are locked before their timers, as a turn's commit locks them."""
    mine = f"{_IN_LINE} AND workflow_id = %(workflow)s"
    locked = await tx.all(
        f"""SELECT id FROM threads WHERE tenant_id = %(tenant)s
                AND id = ANY(ARRAY(SELECT thread_id FROM timers WHERE {mine} LIMIT %(most)s))
            ORDER BY id FOR NO KEY UPDATE""",
        workflow=workflow_id,
        most=BATCH,
    )
    if not locked:
        return None
    taken = await tx.all(
        f"DELETE FROM timers WHERE {mine} AND thread_id = ANY(%(ids)s) RETURNING thread_id",
        workflow=workflow_id,
        ids=[row["id"] for row in locked],
    )
    ids = [row["thread_id"] for row in taken]
    terminated = Write(
        """UPDATE instances SET status = 'terminated', updated_at = now()
           WHERE tenant_id = %(tenant)s AND workflow_id = %(workflow)s AND thread_id = ANY(%(ids)s)""",
        {"workflow": workflow_id, "ids": ids},
    )
    await tx.write(terminated, threads.interrupted(*ids))
    return len(ids)
