"""Crons. An occurrence stays due until it has been sent, and is taken by one process at a time."""

from datetime import datetime
from typing import Any, Literal, NamedTuple
from uuid import UUID

from psycopg.errors import ForeignKeyViolation
from psycopg.types.json import Jsonb

from domain.crons import CRONS_PER_TENANT, RETRY_AFTER
from domain.errors import Invalid, NotFound
from storage import tenants
from storage.database import Database, Row, Scope, Write, assigned

SortKey = Literal["cron_id", "assistant_id", "thread_id", "created_at", "updated_at", "next_run_date", "end_time"]

TIMING = ("schedule", "timezone", "end_time", "enabled")
_SETTINGS = (*TIMING, "on_run_completed", "metadata", "payload", "encrypted_webhook", "next_run_date")
_COLUMNS = f"""id AS cron_id, workflow_id AS assistant_id, thread_id, key_id AS user_id, {", ".join(_SETTINGS)},
    last_run, created_at, updated_at"""
_ONE = "tenant_id = %(tenant)s AND id = %(cron_id)s"
_MATCHING = """crons WHERE tenant_id = %(tenant)s AND workflow_id = coalesce(%(assistant_id)s, workflow_id)
    AND (%(thread_id)s::uuid IS NULL OR thread_id = %(thread_id)s) AND enabled = coalesce(%(enabled)s, enabled)
    AND metadata @> %(metadata)s"""


class Filter(NamedTuple):
    assistant_id: UUID | None
    thread_id: UUID | None
    enabled: bool | None
    metadata: dict[str, Any]

    def params(self) -> Row:
        return self._asdict() | {"metadata": Jsonb(self.metadata)}


def _params(cron: Row) -> Row:
    return cron | {name: Jsonb(cron[name]) for name in ("metadata", "payload")}


async def create(db: Scope, cron: Row) -> Row:
    async def work(tx: Scope) -> Row:
        await tenants.lock(tx)  # It makes the count true.
        (others,) = await tx.all(
            "SELECT count(*) FROM crons WHERE tenant_id = %(tenant)s AND id <> %(id)s", id=cron["cron_id"]
        )
        if others["count"] >= CRONS_PER_TENANT:
            raise Invalid(f"a tenant can have at most {CRONS_PER_TENANT} crons; delete one first")
        await tx.all(
            f"""INSERT INTO crons (tenant_id, id, workflow_id, thread_id, key_id, {", ".join(_SETTINGS)})
                VALUES (%(tenant)s, %(cron_id)s, %(assistant_id)s, %(thread_id)s, %(user_id)s,
                        {", ".join(f"%({name})s" for name in _SETTINGS)})
                ON CONFLICT DO NOTHING""",
            **_params(cron),
        )
        return await get(tx, cron["cron_id"])

    try:
        return await db.atomically(work)
    except ForeignKeyViolation:
        raise NotFound("the assistant or the thread has been deleted") from None


async def get(db: Scope, cron_id: UUID, *, lock: bool = False) -> Row:
    sql = f"SELECT {_COLUMNS} FROM crons WHERE {_ONE} {'FOR UPDATE' if lock else ''}"
    return await db.found("cron", sql, cron_id=cron_id)


def changed(cron: Row) -> Write:
    params = {name: value for name, value in _params(cron).items() if name in (*_SETTINGS, "cron_id")}
    return Write(f"UPDATE crons SET {assigned(_SETTINGS)}, updated_at = now() WHERE {_ONE}", params)


async def remove(db: Scope, cron_id: UUID) -> None:
    await db.found("cron", f"DELETE FROM crons WHERE {_ONE} RETURNING id", cron_id=cron_id)


async def search(db: Scope, wanted: Filter, by: SortKey, *, descending: bool, limit: int, offset: int) -> list[Row]:
    return await db.all(
        f"""SELECT {_COLUMNS} FROM {_MATCHING}
            ORDER BY {by} {"DESC" if descending else "ASC"} NULLS LAST, id LIMIT %(limit)s OFFSET %(offset)s""",
        limit=limit,
        offset=offset,
        **wanted.params(),
    )


async def count(db: Scope, wanted: Filter) -> int:
    (row,) = await db.all(f"SELECT count(*) FROM {_MATCHING}", **wanted.params())
    return int(row["count"])


async def take(db: Database, now: datetime) -> Row | None:
    """One cron that is due. No lock is kept while it is sent, since deleting its thread would deadlock on that."""
    return await db.one(
        f"""UPDATE crons SET taken_until = %(until)s WHERE (tenant_id, id) = (
                SELECT tenant_id, id FROM crons
                WHERE next_run_date <= %(now)s AND (taken_until IS NULL OR taken_until <= %(now)s)
                ORDER BY next_run_date LIMIT 1 FOR UPDATE SKIP LOCKED)
            RETURNING tenant_id, {_COLUMNS}""",
        now=now,
        until=now + RETRY_AFTER,
    )


def noted(cron: Row, last_run: Row) -> Write:
    """The occurrence stays due."""
    return Write(
        f"UPDATE crons SET last_run = %(last)s WHERE {_ONE}", {"cron_id": cron["cron_id"], "last": Jsonb(last_run)}
    )


def advanced(cron: Row, last_run: Row, next_run: datetime | None) -> Write:
    """A cron that was given another time meanwhile keeps that."""
    return Write(
        f"""UPDATE crons SET last_run = %(last)s, taken_until = NULL,
                next_run_date = CASE WHEN next_run_date = %(due)s THEN %(next)s::timestamptz ELSE next_run_date END
            WHERE {_ONE}""",
        {"cron_id": cron["cron_id"], "last": Jsonb(last_run), "due": cron["next_run_date"], "next": next_run},
    )
