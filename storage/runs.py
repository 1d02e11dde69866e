"""Runs: the accepted turns of a thread, in order."""

from dataclasses import dataclass, field
from typing import Any, Literal
from uuid import UUID, uuid4

from psycopg.types.json import Jsonb

from domain.errors import NotFound
from domain.flow import Trigger
from domain.state import Session
from storage.database import Database, Row, Scope, Write
from storage.transcript import OF_TURNS, window_sql

Strategy = Literal["enqueue", "reject", "interrupt", "rollback"]

_FROM = """FROM runs r JOIN threads t ON (t.tenant_id, t.id) = (r.tenant_id, r.thread_id)
           WHERE r.tenant_id = %(tenant)s AND r.thread_id = %(thread)s"""
_STATUS = """CASE WHEN r.status = 'pending' AND r.attempts > 0 AND t.lease_until > now() THEN 'running'
                  ELSE r.status END"""
_COLUMNS = f"""r.id AS run_id, r.thread_id, r.workflow_id AS assistant_id, {_STATUS} AS status, r.metadata,
               r.strategy AS multitask_strategy, r.created_at, r.updated_at"""


@dataclass(frozen=True, slots=True)
class NewRun:
    workflow_id: UUID
    strategy: Strategy = "enqueue"
    metadata: dict[str, Any] = field(default_factory=dict)
    trigger: Trigger = field(default_factory=Trigger)
    id: UUID = field(default_factory=uuid4)


def accepted(thread_id: UUID, turn: int, run: NewRun) -> Write:
    return Write(
        """INSERT INTO runs (tenant_id, thread_id, turn, id, workflow_id, strategy, metadata, trigger)
           VALUES (%(tenant)s, %(thread)s, %(turn)s, %(id)s, %(workflow)s, %(strategy)s, %(metadata)s, %(trigger)s)""",
        {
            "thread": thread_id,
            "turn": turn,
            "id": run.id,
            "workflow": run.workflow_id,
            "strategy": run.strategy,
            "metadata": Jsonb(run.metadata),
            "trigger": Jsonb(run.trigger),
        },
    )


def finished(thread_id: UUID, turn: int, session: Session | None) -> Write:
    """With no session, the run failed."""
    return Write(
        """UPDATE runs SET status = %(status)s, session = %(session)s, updated_at = now()
           WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND turn = %(turn)s""",
        {
            "thread": thread_id,
            "turn": turn,
            "status": "success" if session else "error",
            "session": Jsonb(session) if session else None,
        },
    )


async def answering(tx: Scope, thread_id: UUID) -> list[Row]:
    """The unfinished runs that a customer's messages caused."""
    return await tx.all(
        """SELECT id, turn, attempts FROM runs r
           WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND status = 'pending' AND EXISTS (
               SELECT FROM messages WHERE tenant_id = r.tenant_id AND thread_id = r.thread_id AND turn = r.turn)""",
        thread=thread_id,
    )


def interrupted(thread_id: UUID, turns: list[int]) -> Write:
    return Write(
        f"UPDATE runs SET status = 'interrupted', updated_at = now() WHERE {OF_TURNS}",
        {"thread": thread_id, "turns": turns},
    )


def removed(thread_id: UUID, turns: list[int]) -> Write:
    return Write(f"DELETE FROM runs WHERE {OF_TURNS}", {"thread": thread_id, "turns": turns})


def answered_by_staff(thread_id: UUID) -> Write:
    return Write(
        """UPDATE runs SET trigger = trigger || '{"answered": true}'
           WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND status = 'pending'""",
        {"thread": thread_id},
    )


async def before_accepting(tx: Scope, thread_id: UUID, message_ids: list[str]) -> tuple[int, dict[str, Row]]:
    """How many runs are unfinished, and which of these messages the thread has already, each with its run."""
    (row,) = await tx.all(
        """SELECT
               (SELECT count(*) FROM runs
                WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND status = 'pending') AS unfinished,
               (SELECT json_object_agg(m.id, json_build_object(
                    'author', author, 'content', content, 'turn', turn, 'run_id', r.id))
                FROM messages m LEFT JOIN runs r USING (tenant_id, thread_id, turn)
                WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND m.id = ANY(%(ids)s)) AS known""",
        thread=thread_id,
        ids=message_ids,
    )
    return row["unfinished"], row["known"] or {}


async def _one(db: Scope, columns: str, thread_id: UUID, run_id: UUID) -> Row:
    row = await db.one(f"SELECT {columns} {_FROM} AND r.id = %(id)s", thread=thread_id, id=run_id)
    if row is None:
        raise NotFound("no such run")
    return row


async def get(db: Scope, thread_id: UUID, run_id: UUID) -> Row:
    return await _one(db, _COLUMNS, thread_id, run_id)


async def result(db: Scope, thread_id: UUID, run_id: UUID) -> Row:
    """The run's status, and the thread as the run left it."""
    session = """(SELECT session FROM runs WHERE tenant_id = t.tenant_id AND thread_id = t.id AND turn <= r.turn
                  AND status = 'success' ORDER BY turn DESC LIMIT 1)"""
    return await _one(db, f"r.status, {session} AS session, {window_sql('r.turn')} AS messages", thread_id, run_id)


async def listed(db: Scope, thread_id: UUID, status: str | None, limit: int, offset: int) -> list[Row]:
    return await db.all(
        f"""SELECT {_COLUMNS} {_FROM} AND {_STATUS} = coalesce(%(status)s, {_STATUS})
            ORDER BY r.turn DESC LIMIT %(limit)s OFFSET %(offset)s""",
        thread=thread_id,
        status=status,
        limit=limit,
        offset=offset,
    )


async def abandoned_threads(db: Database) -> list[Row]:
    """Threads with an unfinished run that no living process holds."""
    return await db.all(
        """SELECT DISTINCT r.tenant_id, r.thread_id
           FROM runs r JOIN threads t ON (t.tenant_id, t.id) = (r.tenant_id, r.thread_id)
           WHERE r.status = 'pending' AND coalesce(t.lease_until < now(), true)"""
    )


async def exists(db: Scope, thread_id: UUID, run_id: UUID) -> bool:
    return await db.one(f"SELECT r.id {_FROM} AND r.id = %(id)s", thread=thread_id, id=run_id) is not None
