"""Runs: the accepted turns of a thread, in order."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, TypedDict
from uuid import UUID, uuid4

from psycopg.types.json import Jsonb

from domain.access import Caller
from domain.flow import Trigger
from domain.messages import Message
from domain.state import Session
from storage import threads
from storage.database import Database, Row, Scope, Write
from storage.transcript import OF_TURNS

Strategy = Literal["enqueue", "reject", "interrupt", "rollback"]

_OF_THREAD = "tenant_id = %(tenant)s AND thread_id = %(thread)s"
_JOINED = "runs r JOIN threads t ON (t.tenant_id, t.id) = (r.tenant_id, r.thread_id)"
_STATUS = """CASE WHEN r.status = 'pending' AND r.attempts > 0 AND t.lease_until > now() THEN 'running'
                  WHEN r.status = 'later' THEN 'pending' ELSE r.status END"""
_COLUMNS = f"""r.id AS run_id, r.thread_id, r.workflow_id AS assistant_id, {_STATUS} AS status, r.metadata,
    r.strategy AS multitask_strategy, r.options - 'messages' AS kwargs, r.created_at, r.updated_at, r.turn,
    (SELECT result FROM run_webhooks w WHERE (w.tenant_id, w.thread_id, w.run_id) = (r.tenant_id, r.thread_id, r.id))
        AS webhook_status"""


class Options(TypedDict, total=False):
    stream_mode: list[str]
    stream_subgraphs: bool
    interrupt_before: Literal["*"] | list[str]
    interrupt_after: Literal["*"] | list[str]
    resumes: bool
    """It brings no messages, and goes on from the turn before it if a breakpoint stopped that."""
    messages: list[Message]
    """Of a run that is not due yet."""


@dataclass(frozen=True, slots=True)
class NewRun:
    workflow_id: UUID
    strategy: Strategy = "enqueue"
    metadata: dict[str, Any] = field(default_factory=dict)
    trigger: Trigger = field(default_factory=Trigger)
    options: Options = field(default_factory=Options)
    id: UUID = field(default_factory=uuid4)
    writes: Sequence[Write] = ()
    """Stored with the run, or not at all."""


def accepted(thread_id: UUID, turn: int, run: NewRun, due_at: datetime | None = None) -> Write:
    return _inserted(thread_id, turn, run, "later" if due_at else "pending", None, due_at)


def state_set(thread_id: UUID, turn: int, workflow_id: UUID, session: Session) -> Write:
    """A turn in which nothing ran, so it is not listed."""
    return _inserted(thread_id, turn, NewRun(workflow_id), "update", Jsonb(session), None)


def _inserted(thread_id: UUID, turn: int, run: NewRun, status: str, session: Jsonb | None, due: object) -> Write:
    return Write(
        """INSERT INTO runs (tenant_id, thread_id, turn, id, workflow_id, strategy, metadata, trigger,
               options, status, session, due_at)
           VALUES (%(tenant)s, %(thread)s, %(turn)s, %(id)s, %(workflow)s, %(strategy)s, %(metadata)s, %(trigger)s,
               %(options)s, %(status)s, %(session)s, %(due)s)""",
        {
            "thread": thread_id,
            "turn": turn,
            "id": run.id,
            "workflow": run.workflow_id,
            "strategy": run.strategy,
            "metadata": Jsonb(run.metadata),
            "trigger": Jsonb(run.trigger),
            "options": Jsonb(run.options),
            "status": status,
            "session": session,
            "due": due,
        },
    )


def _changed(thread_id: UUID, turn: int, assignments: str, **params: Any) -> Write:
    return Write(
        f"UPDATE runs SET {assignments}, updated_at = now() WHERE {_OF_THREAD} AND turn = %(turn)s",
        {"thread": thread_id, "turn": turn, **params},
    )


def finished(thread_id: UUID, turn: int, session: Session, trail: Row) -> Write:
    assignments = "status = 'success', session = %(session)s, trail = %(trail)s"
    return _changed(thread_id, turn, assignments, session=Jsonb(session), trail=Jsonb(trail))


def paused(thread_id: UUID, turn: int, pause: bytes, trail: Row) -> Write:
    """LangGraph counts a run that reaches its breakpoint a success."""
    assignments = "status = 'success', pause = %(pause)s, trail = %(trail)s"
    return _changed(thread_id, turn, assignments, pause=pause, trail=Jsonb(trail))


def pause_replaced(thread_id: UUID, turn: int, pause: bytes | None) -> Write:
    return _changed(thread_id, turn, "pause = %(pause)s", pause=pause)


def failed(thread_id: UUID, turn: int, cause: str | None = None) -> Write:
    return _changed(thread_id, turn, "status = 'error', trail = %(trail)s", trail=Jsonb({"cause": cause}))


def steps_dropped(thread_id: UUID) -> Write:
    return Write(
        f"""UPDATE runs SET trail = NULL
            WHERE {_OF_THREAD} AND status = 'success' AND trail IS NOT NULL AND NOT trail ? 'next'""",
        {"thread": thread_id},
    )


def unlisted(thread_id: UUID, turn: int) -> Write:
    """Its row stays, since it holds the session and the record that its messages were answered."""
    return _changed(thread_id, turn, "status = 'update', metadata = '{}'")


async def pause_of(db: Scope, thread_id: UUID, turn: int) -> bytes | None:
    row = await db.one(f"SELECT pause FROM runs WHERE {_OF_THREAD} AND turn = %(turn)s", thread=thread_id, turn=turn)
    return row["pause"] if row else None


async def standing_pauses(db: Scope, thread_id: UUID, *, forks: bool) -> list[Row]:
    """The run, of the thread and of each fork, that stopped at a breakpoint and after which nothing has happened."""
    return await db.all(
        f"""SELECT r.thread_id, r.turn, r.workflow_id, r.trigger, r.pause FROM {_JOINED}
            WHERE t.tenant_id = %(tenant)s AND {threads.IN_FAMILY if forks else "t.id = %(thread)s"}
                AND r.turn = t.turns AND r.pause IS NOT NULL""",
        thread=thread_id,
    )


async def cancellable(tx: Scope, thread_id: UUID) -> list[Row]:
    """The unfinished runs that a client asked for, and not a timer or an event."""
    return await tx.all(
        f"""SELECT id, turn, attempts, status FROM runs r WHERE {_OF_THREAD} AND status IN ('pending', 'later') AND (
                status = 'later' OR options ? 'resumes'
                OR EXISTS (SELECT FROM messages WHERE {_OF_THREAD} AND turn = r.turn))""",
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
                    'author', author, 'content', coalesce(sent_as, content), 'turn', turn, 'run_id', r.id))
                FROM messages m LEFT JOIN runs r USING (tenant_id, thread_id, turn)
                WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND m.id = ANY(%(ids)s)) AS known""",
        thread=thread_id,
        ids=message_ids,
    )
    return row["unfinished"], row["known"] or {}


async def get(db: Scope, caller: Caller, thread_id: UUID, run_id: UUID) -> Row:
    """A run of the thread, or of one of its forks."""
    return await db.found(
        "run",
        f"""SELECT {_COLUMNS} FROM {_JOINED}
            WHERE {threads.visible(caller)} AND {threads.IN_FAMILY} AND r.id = %(id)s AND r.status <> 'update'""",
        thread=thread_id,
        id=run_id,
        key=caller.key_id,
    )


async def listed(db: Scope, thread_id: UUID, status: str | None, limit: int, offset: int) -> list[Row]:
    return await db.all(
        f"""SELECT {_COLUMNS} FROM {_JOINED}
            WHERE r.{_OF_THREAD} AND r.status <> 'update' AND {_STATUS} = coalesce(%(status)s, {_STATUS})
            ORDER BY r.turn < 0 DESC, abs(r.turn) DESC LIMIT %(limit)s OFFSET %(offset)s""",
        thread=thread_id,
        status=status,
        limit=limit,
        offset=offset,
    )


async def unfinished(db: Scope, status: str | None, thread_id: UUID | None, ids: list[UUID] | None) -> list[Row]:
    return await db.all(
        f"""SELECT r.thread_id, r.id FROM {_JOINED} WHERE r.tenant_id = %(tenant)s
                AND (r.status = 'pending' OR r.status = 'later') AND {_STATUS} = coalesce(%(status)s, {_STATUS})
                AND r.thread_id = coalesce(%(thread)s, r.thread_id) AND coalesce(r.id = ANY(%(ids)s::uuid[]), true)
            ORDER BY r.turn DESC""",
        status=status,
        thread=thread_id,
        ids=ids,
    )


async def later_ones(tx: Scope, thread_id: UUID) -> Row:
    """How many runs are `waiting` for their time, and the `turn` to give the next."""
    (row,) = await tx.all(
        f"""SELECT count(*) FILTER (WHERE status = 'later') AS waiting, coalesce(min(turn), 0) - 1 AS turn
            FROM runs WHERE {_OF_THREAD} AND turn < 0""",
        thread=thread_id,
    )
    return row


async def come_due(db: Database, now: datetime) -> list[Row]:
    return await db.all(
        "SELECT * FROM runs WHERE status = 'later' AND due_at <= %(now)s ORDER BY due_at LIMIT 200", now=now
    )


async def is_later(tx: Scope, thread_id: UUID, turn: int) -> bool:
    sql = f"SELECT turn FROM runs WHERE {_OF_THREAD} AND turn = %(turn)s AND status = 'later'"
    return await tx.one(sql, thread=thread_id, turn=turn) is not None


async def abandoned_threads(db: Database) -> list[Row]:
    """Threads with an unfinished run that no living process holds."""
    return await db.all(
        """SELECT DISTINCT r.tenant_id, r.thread_id
           FROM runs r JOIN threads t ON (t.tenant_id, t.id) = (r.tenant_id, r.thread_id)
           WHERE r.status = 'pending' AND coalesce(t.lease_until < now(), true)"""
    )


async def exists(db: Scope, thread_id: UUID, run_id: UUID) -> bool:
    sql = f"SELECT id FROM runs WHERE {_OF_THREAD} AND id = %(id)s"
    return await db.one(sql, thread=thread_id, id=run_id) is not None
