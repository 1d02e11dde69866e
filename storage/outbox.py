"""Messages that the business sends first, on any channel. They are also what the daily cap counts."""

from dataclasses import asdict, dataclass, field
from datetime import datetime, time, timedelta
from typing import Literal
from uuid import UUID, uuid4

from domain.contacts import Contact
from domain.outreach import OutreachPolicy, Purpose
from storage.contacts import name_of
from storage.database import Database, Row, Scope, Write
from storage.pages import Paging, page

THREAD = "thread"

NOBODY_READS = """EXISTS (
    SELECT FROM threads t WHERE tenant_id = %(tenant)s AND id = %(thread_id)s
        AND NOT EXISTS (SELECT FROM chats WHERE (tenant_id, thread_id) = (t.tenant_id, t.id))
        AND (on_channel OR (key_id IS NULL AND EXISTS (SELECT FROM channels WHERE tenant_id = t.tenant_id)
            AND NOT EXISTS (SELECT FROM messages
                            WHERE (tenant_id, thread_id) = (t.tenant_id, t.id) AND author = 'customer'))))"""
"""The thread has lost its channel, or was opened for a contact whom none knows. With no channels, an app reads it."""
_DUE = "status = 'queued' AND channel = ANY(%(channels)s) AND due_at <= %(now)s"


@dataclass(frozen=True, slots=True, kw_only=True)
class Outgoing:
    thread_id: UUID
    contact_id: str
    channel: str
    text: str
    purpose: Purpose
    due_at: datetime
    address: str | None = None
    subject: str | None = None
    id: UUID = field(default_factory=uuid4)


def queued(message: Outgoing, born: Literal["queued", "sent"] = "queued") -> Write:
    status = f"CASE WHEN {NOBODY_READS} THEN 'todo' ELSE 'sent' END" if message.channel == THREAD else f"'{born}'"
    return Write(
        f"""INSERT INTO outbox (tenant_id, id, thread_id, contact_id, channel, address, subject, text, purpose, status,
                                due_at)
            VALUES (%(tenant)s, %(id)s, %(thread_id)s, %(contact_id)s, %(channel)s, %(address)s, %(subject)s, %(text)s,
                    %(purpose)s, {status}, %(due_at)s)""",
        asdict(message),
    )


async def earliest(
    db: Scope, policy: OutreachPolicy, contact: Contact, purpose: Purpose, now: datetime
) -> datetime | None:
    """When this contact may next be sent such a message, counting what is sent or queued for each local day."""
    while True:
        midnight = datetime.combine(now.date(), time(0), now.tzinfo)
        (row,) = await db.all(
            """SELECT count(*) FROM outbox WHERE tenant_id = %(tenant)s AND contact_id = %(contact)s
                   AND purpose <> 'service' AND status <> 'cancelled' AND due_at >= %(start)s AND due_at < %(end)s""",
            contact=contact["id"],
            start=midnight,
            end=midnight + timedelta(days=1),
        )
        allowed = policy.earliest(now, purpose, sent_today=row["count"], opted_out=contact["opted_out"])
        if allowed is None or allowed.date() == now.date():
            return allowed
        now = allowed


def marketing_cancelled(contact_id: str) -> Write:
    return Write(
        """UPDATE outbox SET status = 'cancelled'
           WHERE tenant_id = %(tenant)s AND contact_id = %(contact)s AND status = 'queued' AND purpose <> 'service'""",
        {"contact": contact_id},
    )


async def tenants_due(db: Database, channels: list[str], now: datetime) -> list[UUID]:
    select = f"SELECT DISTINCT tenant_id FROM outbox WHERE {_DUE}"
    return [row["tenant_id"] for row in await db.all(select, channels=channels, now=now)]


async def take_due(tx: Scope, channels: list[str], now: datetime, limit: int) -> list[Row]:
    """Oldest first. A second process waits for these rows, and so cannot send later ones ahead of them."""
    select = f"SELECT * FROM outbox WHERE tenant_id = %(tenant)s AND {_DUE} ORDER BY seq LIMIT %(limit)s FOR UPDATE"
    return await tx.all(select, channels=channels, now=now, limit=limit)


def became(outbox_id: UUID, status: str) -> Write:
    sql = "UPDATE outbox SET status = %(status)s WHERE tenant_id = %(tenant)s AND id = %(id)s"
    return Write(sql, {"id": outbox_id, "status": status})


async def listed(db: Scope, paging: Paging, contact_id: str | None) -> Row:
    select = f"""SELECT seq, id, thread_id, contact_id, {name_of("outbox")} AS contact_name, channel, address,
                    subject, text, purpose, status, due_at
                FROM outbox WHERE tenant_id = %(tenant)s"""
    return await page(db, select + (" AND contact_id = %(contact)s" if contact_id else ""), paging, contact=contact_id)
