"""The time that each waiting instance wakes at."""

from datetime import datetime
from uuid import UUID

from domain.flow import Timer
from storage import channel_work
from storage.database import Database, Row, Write

_OF_INSTANCE = "tenant_id = %(tenant)s AND thread_id = %(thread)s AND workflow_id = %(workflow)s"
_LINE = "coalesce((SELECT channel_id FROM chats WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s), %(tenant)s)"


def replaced(thread_id: UUID, workflow_id: UUID, contact_id: str, timer: Timer | None) -> Write:
    instance = {"thread": thread_id, "workflow": workflow_id}
    if timer is None:
        return Write(f"DELETE FROM timers WHERE {_OF_INSTANCE}", instance)
    return Write(
        f"""INSERT INTO timers VALUES (%(tenant)s, %(thread)s, %(workflow)s, %(contact)s, %(token)s, %(at)s,
                                       %(purpose)s, {_LINE if timer.get("in_bulk") else "NULL"})
            ON CONFLICT (tenant_id, thread_id, workflow_id) DO UPDATE
            SET token = excluded.token, due_at = excluded.due_at, purpose = excluded.purpose, line = excluded.line""",
        instance
        | {
            "contact": contact_id,
            "token": UUID(timer["token"]),
            "at": datetime.fromisoformat(timer["at"]),
            "purpose": timer["purpose"],
        },
    )


def chasers_stopped(contact_id: str, other_than: tuple[UUID, UUID] | None = None) -> Write:
    """After a payment or a hand-off. A turn leaves out its own instance, whose timer it writes itself."""
    thread_id, workflow_id = other_than or (None, None)
    return Write(
        """UPDATE timers SET purpose = 'stopped'
           WHERE tenant_id = %(tenant)s AND contact_id = %(contact)s AND purpose = 'chaser'
               AND (thread_id, workflow_id) IS DISTINCT FROM (%(thread)s::uuid, %(workflow)s::uuid)""",
        {"contact": contact_id, "thread": thread_id, "workflow": workflow_id},
    )


async def any_due(db: Database, now: datetime) -> bool:
    sql = "SELECT due_at FROM timers WHERE line IS NULL AND due_at <= %(now)s ORDER BY due_at LIMIT 1"
    return await db.one(sql, now=now) is not None


async def lines_due(db: Database, now: datetime) -> list[Row]:
    """Each `line` that has a timer due, the longest waiting first, with the `room` on its channel if it has one."""
    return await db.all(
        f"""WITH RECURSIVE heads AS (
                (SELECT line, due_at FROM timers WHERE line IS NOT NULL ORDER BY line, due_at LIMIT 1)
                UNION ALL SELECT following.* FROM heads, LATERAL (
                    SELECT line, due_at FROM timers WHERE line > heads.line ORDER BY line, due_at LIMIT 1) following)
            SELECT line, (SELECT {channel_work.ROOM} FROM channels c WHERE id = line) AS room
            FROM heads WHERE due_at <= %(now)s ORDER BY due_at""",
        now=now,
    )


async def take_due(tx: Database, now: datetime, limit: int, line: UUID | None = None) -> list[Row]:
    """Those of one line, or else those that wait in none."""
    return await tx.all(
        f"""DELETE FROM timers WHERE (tenant_id, thread_id, workflow_id) IN (
                SELECT tenant_id, thread_id, workflow_id FROM timers
                WHERE {"line = %(line)s" if line else "line IS NULL"} AND due_at <= %(now)s
                ORDER BY due_at LIMIT %(limit)s FOR UPDATE SKIP LOCKED)
            RETURNING tenant_id, thread_id, workflow_id, token, purpose""",
        now=now,
        limit=limit,
        line=line,
    )
