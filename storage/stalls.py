"""Work that should have been done by now, in all tenants."""

from domain.deliveries import DEAD_LETTERS
from storage.database import Database, Row
from storage.dumps import other_connections
from storage.migrate import connection_to

LATE_MINUTES = 5

_LONG_AGO = f"now() - interval '{LATE_MINUTES} minutes'"
_LATE = {
    "runs": f"""runs r
        WHERE (status = 'pending' AND updated_at < {_LONG_AGO} OR status = 'later' AND due_at < {_LONG_AGO})
        AND NOT EXISTS (SELECT FROM threads WHERE (tenant_id, id) = (r.tenant_id, r.thread_id)
                        AND lease_until > now())""",
    "timers": f"timers WHERE line IS NULL AND due_at < {_LONG_AGO}",
    "jobs": f"""procrastinate_jobs j WHERE status IN ('todo', 'doing')
        AND EXISTS (SELECT FROM procrastinate_events WHERE job_id = j.id AND at < {_LONG_AGO})""",
    "channel tasks": f"""channel_work w WHERE (rank = 0 AND due_at < {_LONG_AGO} OR held_until < {_LONG_AGO})
        AND (SELECT enabled FROM channels WHERE id = w.channel_id)""",
    "payment checks": f"trades WHERE check_at < {_LONG_AGO}",
    "refund checks": f"refunds WHERE check_at < {_LONG_AGO}",
}


async def late(db: Database) -> Row:
    """How many of each kind, for the kinds that have any."""
    (row,) = await db.all("SELECT " + ", ".join(f'(SELECT count(*) FROM {of}) AS "{n}"' for n, of in _LATE.items()))
    return {kind: count for kind, count in row.items() if count}


def is_stalled(url: str, seconds: float) -> bool:
    """Whether the processes have stopped reporting. So has one that was killed, but it leaves no connections."""
    sql = "SELECT max(last_heartbeat) < now() - make_interval(secs => %s) FROM procrastinate_workers"
    with connection_to(url) as connection:
        is_silent = connection.execute(sql, [seconds]).fetchone() == (True,)
    return is_silent and other_connections(url) > 0


async def dead_letters(db: Database) -> Row:
    """How many, by tenant."""
    rows = await db.all(
        """SELECT slug, (SELECT count(*) FROM deliveries WHERE tenant_id = t.id AND status = ANY(%(dead)s))
           FROM tenants t ORDER BY slug""",
        dead=list(DEAD_LETTERS),
    )
    return {row["slug"]: row["count"] for row in rows if row["count"]}
