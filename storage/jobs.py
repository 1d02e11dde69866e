"""The job queue, on Procrastinate."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime

from procrastinate import App, PsycopgConnector
from procrastinate.schema import SchemaManager
from psycopg import Connection
from psycopg.rows import DictRow

from storage.database import Database, Row

# Short, so that a database that is away holds up neither a stop nor, once it is back, the next job.
_PATIENCE_SECONDS = 3


def set_up(connection: Connection[DictRow]) -> None:
    """Create the queue's tables. Procrastinate is pinned to one minor version, since each may need a migration."""
    with connection.transaction():
        if not connection.execute("SELECT 1 WHERE to_regclass('procrastinate_jobs') IS NOT NULL").fetchone():
            connection.execute(SchemaManager.get_schema())


@asynccontextmanager
async def open_queue(url: str) -> AsyncIterator[App]:
    """On a pool of its own, so that a flood of jobs takes no connection from live chat."""
    connector = PsycopgConnector(
        conninfo=url,
        min_size=1,
        max_size=3,
        timeout=_PATIENCE_SECONDS,
        reconnect_timeout=_PATIENCE_SECONDS,
        kwargs={"prepare_threshold": None},
    )
    async with App(connector=connector).open_async() as queue:
        yield queue


async def backlog(db: Database) -> int:
    (row,) = await db.all("SELECT count(*) FROM procrastinate_jobs WHERE status = 'todo'")
    return int(row["count"])


async def live_workers(db: Database, seconds: float) -> int:
    """How many processes have said that they do jobs, in the last so many seconds."""
    (row,) = await db.all(
        "SELECT count(*) FROM procrastinate_workers WHERE last_heartbeat > now() - make_interval(secs => %(seconds)s)",
        seconds=seconds,
    )
    return int(row["count"])


async def depths(db: Database, now: datetime) -> Row:
    """The work that is waiting or under way, in all processes together."""
    (row,) = await db.all(
        """SELECT (SELECT count(*) FROM runs WHERE status = 'pending') AS runs,
                  (SELECT count(*) FROM procrastinate_jobs WHERE status IN ('todo', 'doing')) AS jobs,
                  (SELECT count(*) FROM timers WHERE line IS NULL AND due_at <= %(now)s) AS timers""",
        now=now,
    )
    return row


async def workers(db: Database) -> list[Row]:
    return await db.all(
        """SELECT id, last_heartbeat AS heartbeat_at, extract(epoch FROM now() - last_heartbeat)::float AS silence,
               (SELECT count(*) FROM procrastinate_jobs WHERE worker_id = w.id AND status = 'doing') AS jobs
           FROM procrastinate_workers w ORDER BY id"""
    )
