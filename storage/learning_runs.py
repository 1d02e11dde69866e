"""The history of learning's jobs. Its unique indexes are what make a job run once across all workers."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from psycopg.types.json import Jsonb

from storage.database import Database, Row, Scope, Write
from storage.pages import Paging, page
from storage.reply_events import LEARNABLE

KEPT = 100
LEASE = timedelta(seconds=90)
# A tenant is scheduled from a little after its first turn until long after its last.
FIRST_WAIT, IDLE = timedelta(minutes=30), timedelta(days=90)

_COLUMNS = "id, job, slot AS scheduled_for, status, result, error, started_at, finished_at"
_OF_JOB = "learning_runs WHERE tenant_id = %(tenant)s AND job = %(job)s"


async def active_tenants(db: Database, job: str, now: datetime) -> list[Row]:
    """With each one's time zone, if it has set one, and the last slot that the job has served."""
    return await db.all(
        f"""SELECT id, settings ->> 'timezone' AS timezone,
               (SELECT max(slot) FROM learning_runs WHERE tenant_id = t.id AND job = %(job)s) AS slot
           FROM tenants t WHERE settings #>> '{{learning,scheduled}}' IS DISTINCT FROM 'false' AND (
               SELECT max(at) FROM {LEARNABLE} e WHERE tenant_id = t.id AND at <= %(last)s) > %(first)s
           ORDER BY seq""",
        job=job,
        first=now - IDLE,
        last=now - FIRST_WAIT,
    )


async def begin(db: Scope, job: str, slot: datetime | None, now: datetime) -> Row | None:
    """The new run, with the memo of the one before. None if the job is running, or has served the slot."""
    await db.all(
        """UPDATE learning_runs SET status = 'failed', error = 'its process stopped', finished_at = %(now)s
           WHERE tenant_id = %(tenant)s AND job = %(job)s AND status = 'running' AND alive_until < now()""",
        job=job,
        now=now,
    )
    return await db.one(
        f"""INSERT INTO learning_runs (tenant_id, id, job, slot, memo, alive_until, started_at)
            VALUES (%(tenant)s, %(id)s, %(job)s, %(slot)s,
                    coalesce((SELECT memo FROM {_OF_JOB} ORDER BY seq DESC LIMIT 1), '{{}}'),
                    now() + %(lease)s, %(now)s)
            ON CONFLICT DO NOTHING RETURNING id, memo""",
        id=uuid4(),
        job=job,
        slot=slot,
        lease=LEASE,
        now=now,
    )


def renewed(run_id: UUID) -> Write:
    return Write(
        "UPDATE learning_runs SET alive_until = now() + %(lease)s WHERE tenant_id = %(tenant)s AND id = %(id)s",
        {"id": run_id, "lease": LEASE},
    )


async def finish(
    db: Scope, run_id: UUID, job: str, now: datetime, memo: Mapping[str, object], result: Row | None, error: str | None
) -> Row:
    (row,) = await db.all(
        f"""WITH pruned AS (
                DELETE FROM {_OF_JOB} AND seq < (SELECT seq FROM {_OF_JOB} ORDER BY seq DESC OFFSET {KEPT - 1} LIMIT 1)
                    AND slot IS DISTINCT FROM (SELECT coalesce(max(slot), '-infinity') FROM {_OF_JOB}))
            UPDATE learning_runs SET status = %(status)s, result = %(result)s, error = %(error)s, memo = %(memo)s,
                finished_at = %(now)s
            WHERE tenant_id = %(tenant)s AND id = %(id)s RETURNING {_COLUMNS}""",
        id=run_id,
        job=job,
        status="failed" if error else "done",
        result=None if result is None else Jsonb(result),
        error=error,
        memo=Jsonb(memo),
        now=now,
    )
    return row


async def listed(db: Scope, paging: Paging, job: str | None) -> Row:
    select = f"SELECT seq, {_COLUMNS} FROM learning_runs WHERE tenant_id = %(tenant)s AND job = coalesce(%(job)s, job)"
    return await page(db, select, paging, job=job)
