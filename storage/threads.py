"""Threads. The row is the truth about who owns a thread, and its lock puts everything on the thread in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal
from uuid import UUID

from psycopg.types.json import Jsonb

from domain.access import Caller
from storage import scopes
from storage.database import Database, Replanned, Row, Scope, Write
from storage.transcript import window_sql

SortKey = Literal["thread_id", "status", "created_at", "updated_at", "state_updated_at"]

_RUNS = "FROM runs r WHERE r.tenant_id = t.tenant_id AND r.thread_id = t.id"
_STATUS = f"""CASE WHEN EXISTS (SELECT {_RUNS} AND r.status = 'pending') THEN 'busy'
    ELSE coalesce((SELECT CASE WHEN r.pause IS NOT NULL THEN 'interrupted' WHEN r.status = 'error' THEN 'error' END
                   {_RUNS} AND r.turn = t.turns), 'idle') END"""
# By these, an index finds the few threads that can have a status.
_RARE_RUNS = {"busy": "status = 'pending'", "error": "status = 'error'", "interrupted": "pause IS NOT NULL"}
_SESSION = f"(SELECT session {_RUNS} AND session IS NOT NULL ORDER BY turn DESC LIMIT 1)"
_APPROVALS = """(
    SELECT coalesce(json_agg(json_build_object('id', id, 'node', node, 'question', question) ORDER BY seq), '[]')
    FROM approvals a WHERE a.tenant_id = t.tenant_id AND a.thread_id = t.id AND status = 'pending')"""
_WITH_VALUES = f"""t.*, t.id AS thread_id, {_STATUS} AS status, {window_sql("t.turns")} AS messages,
                   {_SESSION} AS session, {_APPROVALS} AS approvals"""

_FORKS = "SELECT id FROM threads WHERE tenant_id = %(tenant)s AND fork_of = %(thread)s"
FAMILY = f"(ARRAY({_FORKS}) || %(thread)s::uuid)"
"""An array of a thread and its forks."""
IN_FAMILY = f"t.id = ANY({FAMILY})"
NOT_A_TEST = "NOT EXISTS (SELECT FROM threads s WHERE s.tenant_id = %(tenant)s AND s.id = thread_id AND s.sandboxed)"
"""Keeps what belongs to test chats, copies and forks out of a list of real work."""


@dataclass(frozen=True, slots=True)
class Filter:
    metadata: dict[str, Any]
    ids: Sequence[UUID] | None
    status: str | None
    session: dict[str, Any]


def visible(caller: Caller) -> str:
    """A client key sees the threads that it made, an agent those in their data scope, and only staff test chats."""
    condition = "t.tenant_id = %(tenant)s"
    if caller.role == "client":
        condition += " AND t.key_id = %(key)s"
    if caller.is_narrowed:
        condition += f" AND t.contact_id IN {scopes.reached('(SELECT staff_id FROM api_keys WHERE id = %(key)s)')}"
    return condition if caller.is_staff else f"{condition} AND NOT t.sandboxed"


async def _one(db: Scope, caller: Caller, thread_id: UUID, columns: str, locking: str = "") -> Row:
    sql = f"SELECT {columns} FROM threads t WHERE {visible(caller)} AND t.id = %(id)s {locking}"
    return await db.found("thread", sql, id=thread_id, key=caller.key_id)


async def create(db: Scope, caller: Caller, thread_id: UUID, metadata: dict[str, Any]) -> bool:
    """False when the id is taken. `contact_id` and `sandbox` in the metadata hold for good."""
    contact_id = caller.contact_for(metadata.get("contact_id"))
    row = await db.one(
        """WITH made AS (
               INSERT INTO threads (tenant_id, id, contact_id, key_id, sandboxed, metadata)
               VALUES (%(tenant)s, %(id)s, %(contact)s, %(key)s, %(sandboxed)s, %(metadata)s)
               ON CONFLICT DO NOTHING RETURNING id
           ), contact AS (
               INSERT INTO contacts (tenant_id, id) SELECT %(tenant)s, %(contact)s FROM made WHERE NOT %(sandboxed)s
               ON CONFLICT DO NOTHING)
           TABLE made""",
        id=thread_id,
        contact=contact_id,
        key=caller.key_id,
        sandboxed=metadata.get("sandbox") is True,
        metadata=Jsonb(metadata | {"contact_id": contact_id}),
    )
    return row is not None


def branched(
    source: UUID, thread_id: UUID, *, is_fork: bool, turns: int, ticket_id: str | None, handoffs: int
) -> Write:
    """A sandboxed thread of the same contact."""
    return Write(
        """INSERT INTO threads (tenant_id, id, contact_id, sandboxed, metadata, fork_of, turns, ticket_id, handoffs)
           SELECT tenant_id, %(id)s, contact_id, true, metadata || '{"sandbox": true}',
               CASE WHEN %(is_fork)s THEN coalesce(fork_of, id) END, %(turns)s, %(ticket)s, %(handoffs)s
           FROM threads WHERE tenant_id = %(tenant)s AND id = %(source)s""",
        {
            "source": source,
            "id": thread_id,
            "is_fork": is_fork,
            "turns": turns,
            "ticket": ticket_id,
            "handoffs": handoffs,
        },
    )


async def get(db: Scope, caller: Caller, thread_id: UUID) -> Row:
    """The thread with its status, recent messages and last session."""
    return await _one(db, caller, thread_id, _WITH_VALUES)


async def require(db: Scope, caller: Caller, thread_id: UUID) -> None:
    await _one(db, caller, thread_id, "t.id")


async def lock(tx: Scope, caller: Caller, thread_id: UUID) -> Row:
    """Statements after this one see all that was committed on the thread, and nothing changes under them."""
    return await _one(tx, caller, thread_id, "t.*", "FOR NO KEY UPDATE")


async def last_turn(tx: Scope, thread_id: UUID) -> int | None:
    """Lock the thread, whoever it belongs to. None when it is gone."""
    sql = "SELECT turns FROM threads WHERE tenant_id = %(tenant)s AND id = %(id)s FOR NO KEY UPDATE"
    row = await tx.one(sql, id=thread_id)
    return row["turns"] if row else None


async def contact_of(db: Scope, thread_id: UUID) -> str:
    return str((await _one(db, Caller(db.tenant_id, "admin"), thread_id, "t.contact_id"))["contact_id"])


def _matching(caller: Caller, wanted: Filter) -> tuple[str, dict[str, Any]]:
    contact_id = wanted.metadata.get("contact_id")
    rare = _RARE_RUNS.get(wanted.status or "")
    conditions = {
        f"{visible(caller)} AND t.fork_of IS NULL": True,
        f"{_SESSION} @> %(session)s": wanted.session,
        "t.metadata @> %(metadata)s": wanted.metadata,
        "t.contact_id = %(contact)s": isinstance(contact_id, str),
        "t.id = ANY(%(ids)s)": wanted.ids,
        f"{_STATUS} = %(status)s": wanted.status,
        f"t.id IN (SELECT thread_id FROM runs WHERE tenant_id = %(tenant)s AND {rare})": rare,
    }
    params = {
        "key": caller.key_id,
        "metadata": Jsonb(wanted.metadata),
        "contact": contact_id,
        "ids": wanted.ids,
        "session": Jsonb(wanted.session),
        "status": wanted.status,
    }
    return " AND ".join(condition for condition, applies in conditions.items() if applies), params


async def search(
    db: Scope, caller: Caller, wanted: Filter, *, by: SortKey, descending: bool, limit: int, offset: int
) -> list[Row]:
    where, params = _matching(caller, wanted)
    column = {"thread_id": "t.id", "status": _STATUS, "state_updated_at": "t.updated_at"}.get(by, f"t.{by}")
    order = f"ORDER BY {column} {'DESC' if descending else 'ASC'}, t.id"
    chosen = f"SELECT * FROM threads t WHERE {where} {order} LIMIT %(limit)s OFFSET %(offset)s"
    sql = Replanned(f"SELECT {_WITH_VALUES} FROM ({chosen}) t {order}")
    return await db.all(sql, limit=limit, offset=offset, **params)


async def count(db: Scope, caller: Caller, wanted: Filter) -> int:
    where, params = _matching(caller, wanted)
    (row,) = await db.all(Replanned(f"SELECT count(*) FROM threads t WHERE {where}"), **params)
    return int(row["count"])


def _changed(thread_id: UUID, assignments: str, **params: Any) -> Write:
    return Write(
        f"UPDATE threads SET {assignments}, updated_at = now() WHERE tenant_id = %(tenant)s AND id = %(id)s",
        {"id": thread_id, **params},
    )


def metadata_set(thread_id: UUID, metadata: dict[str, Any]) -> Write:
    return _changed(thread_id, "metadata = %(metadata)s", metadata=Jsonb(metadata))


def turn_taken(thread_id: UUID, turn: int, metadata: dict[str, Any] | None = None) -> Write:
    assignments = "turns = %(turn)s, metadata = metadata || %(metadata)s"
    return _changed(thread_id, assignments, turn=turn, metadata=Jsonb(metadata or {}))


def ttl_set(thread_id: UUID, ttl: timedelta) -> Write:
    return _changed(thread_id, "ttl = %(ttl)s", ttl=ttl)


async def expired(db: Database) -> list[Row]:
    """Threads past their `ttl`, on which nothing is waiting: no person, run, webhook, timer or cron."""
    waiting = {
        "runs": "status IN ('pending', 'later')",
        "run_webhooks": "due_at IS NOT NULL",
        "timers": "true",
        "crons": "true",
    }
    idle = " AND ".join(
        f"NOT EXISTS (SELECT FROM {table} WHERE tenant_id = t.tenant_id AND thread_id = t.id AND {condition})"
        for table, condition in waiting.items()
    )
    return await db.all(
        f"""SELECT tenant_id, id, updated_at FROM threads t
            WHERE ttl IS NOT NULL AND updated_at + ttl < now() AND ticket_id IS NULL AND {idle} LIMIT 500"""
    )


def touched(thread_id: UUID) -> Write:
    return _changed(thread_id, "turns = turns")


async def changed_at(db: Database, keys: Sequence[tuple[UUID, UUID]]) -> dict[tuple[UUID, UUID], datetime]:
    """By tenant and thread."""
    rows = await db.all(
        """SELECT tenant_id, id, updated_at FROM threads
           WHERE (tenant_id, id) IN (SELECT * FROM unnest(%(tenants)s::uuid[], %(threads)s::uuid[]))""",
        tenants=[tenant_id for tenant_id, _ in keys],
        threads=[thread_id for _, thread_id in keys],
    )
    return {(row["tenant_id"], row["id"]): row["updated_at"] for row in rows}


async def forks(db: Scope, thread_id: UUID) -> list[UUID]:
    """Newest first."""
    return [row["id"] for row in await db.all(f"{_FORKS} ORDER BY created_at DESC", thread=thread_id)]


def owner_changed(thread_id: UUID, ticket_id: str | None) -> Write:
    """Give the thread to a person, or back. Dropping the lease discards any draft under way."""
    return _changed(
        thread_id,
        """ticket_id = %(ticket)s, handoffs = handoffs + (ticket_id IS NULL)::int,
           lease_token = NULL, lease_until = NULL""",
        ticket=ticket_id,
    )


def interrupted(*thread_ids: UUID) -> Write:
    """Drop the lease, so that a turn under way is done again and cannot overwrite what staff have just changed."""
    return Write(
        """UPDATE threads SET lease_token = NULL, lease_until = NULL, updated_at = now()
           WHERE tenant_id = %(tenant)s AND id = ANY(%(ids)s)""",
        {"ids": list(thread_ids)},
    )


def deleted(thread_id: UUID) -> Write:
    return Write("DELETE FROM threads WHERE tenant_id = %(tenant)s AND id = %(id)s", {"id": thread_id})
