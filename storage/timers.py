"""The time that each waiting instance wakes at."""

from datetime import datetime
from uuid import UUID

from domain.flow import Timer
from storage.database import Database, Row, Write

_OF_INSTANCE = "tenant_id = %(tenant)s AND thread_id = %(thread)s AND workflow_id = %(workflow)s"


def replaced(thread_id: UUID, workflow_id: UUID, contact_id: str, timer: Timer | None) -> Write:
    instance = {"thread": thread_id, "workflow": workflow_id}
    if timer is None:
        return Write(f"DELETE FROM timers WHERE {_OF_INSTANCE}", instance)
    return Write(
        """INSERT INTO timers VALUES (%(tenant)s, %(thread)s, %(workflow)s, %(contact)s, %(token)s, %(at)s, %(purpose)s)
           ON CONFLICT (tenant_id, thread_id, workflow_id)
           DO UPDATE SET token = excluded.token, due_at = excluded.due_at, purpose = excluded.purpose""",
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
    return (
        await db.one("SELECT due_at FROM timers WHERE due_at <= %(now)s ORDER BY due_at LIMIT 1", now=now) is not None
    )


async def take_due(tx: Database, now: datetime, limit: int) -> list[Row]:
    return await tx.all(
        """DELETE FROM timers WHERE (tenant_id, thread_id, workflow_id) IN (
               SELECT tenant_id, thread_id, workflow_id FROM timers WHERE due_at <= %(now)s
               ORDER BY due_at LIMIT %(limit)s FOR UPDATE SKIP LOCKED)
           RETURNING tenant_id, thread_id, workflow_id, token, purpose""",
        now=now,
        limit=limit,
    )
