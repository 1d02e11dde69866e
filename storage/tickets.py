"""Tickets. A thread has at most one open ticket of each kind."""

from uuid import UUID

from psycopg.types.json import Jsonb

from domain.messages import WINDOW
from domain.tickets import Pack
from storage.database import Database, Row, Scope, Write, matching
from storage.pages import Paging, page
from storage.staff import name_sql

SUMMARY_TRIES = 3

# What the customer has written since the pack was made, which staff need as much as the pack.
_SINCE = f"""ARRAY(
    SELECT m.content FROM messages m JOIN messages packed USING (tenant_id, thread_id)
    WHERE (m.tenant_id, m.thread_id) = (tickets.tenant_id, tickets.thread_id) AND tickets.status = 'open'
        AND packed.id = transcript -> -1 ->> 'id' AND m.turn > packed.turn AND m.author = 'customer'
    ORDER BY m.turn, m.part LIMIT {WINDOW})"""
HANDLING = f"""(SELECT name FROM contacts c WHERE (c.tenant_id, c.id) = (tickets.tenant_id, tickets.contact_id))
                   AS contact_name, assignee_id, {name_sql("tickets.assignee_id")} AS assignee_name, created_at,
               taken_at, answered_at, due_at, escalated_at"""
_COLUMNS = f"""id, thread_id, contact_id, kind, status, urgent, reason, summary, transcript, {_SINCE} AS since,
               {HANDLING}, closed_at"""


def opened(thread_id: UUID, contact_id: str, pack: Pack) -> Write:
    """Open a ticket, or bring the thread's open one up to date and keep its number."""
    return Write(
        """INSERT INTO tickets AS t (tenant_id, id, thread_id, contact_id, kind, urgent, reason, summary, transcript)
           VALUES (%(tenant)s, %(id)s, %(thread)s, %(contact)s, %(kind)s, %(urgent)s, %(reason)s, %(summary)s,
                   %(transcript)s)
           ON CONFLICT (tenant_id, thread_id, kind) WHERE status = 'open' DO UPDATE SET
               urgent = t.urgent OR excluded.urgent, summary = excluded.summary, transcript = excluded.transcript,
               summary_due = now(), summary_tries = 0, answered_at = NULL,
               due_at = CASE WHEN NOT excluded.urgent AND t.answered_at IS NULL THEN t.due_at END,
               escalated_at = CASE WHEN NOT excluded.urgent AND t.answered_at IS NULL THEN t.escalated_at END,
               reason = CASE WHEN position(excluded.reason IN t.reason) > 0 THEN t.reason
                             ELSE t.reason || E'\\n' || excluded.reason END
           RETURNING id""",
        {
            "id": pack.id,
            "thread": thread_id,
            "contact": contact_id,
            "kind": pack.kind,
            "urgent": pack.urgent,
            "reason": pack.reason,
            "summary": pack.summary,
            "transcript": Jsonb(pack.transcript),
        },
    )


async def open_one(db: Scope, thread_id: UUID, contact_id: str, pack: Pack) -> str:
    sql, params = opened(thread_id, contact_id, pack)
    (row,) = await db.all(sql, **params)
    return str(row["id"])


def answered(thread_id: UUID) -> Write:
    return Write(
        """UPDATE tickets SET answered_at = now()
           WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND status = 'open'""",
        {"thread": thread_id},
    )


async def lock(tx: Scope, ticket_id: str) -> Row | None:
    """Lock its thread first, if at all. None for the hand-off of a sandboxed thread, which has no row."""
    return await tx.one(
        f"""SELECT id, status, {HANDLING} FROM tickets
            WHERE tenant_id = %(tenant)s AND id = %(id)s FOR NO KEY UPDATE""",
        id=ticket_id,
    )


def taken(ticket_id: str, staff_id: UUID | None) -> Write:
    return Write(
        """UPDATE tickets SET assignee_id = coalesce(%(staff)s, assignee_id), taken_at = coalesce(taken_at, now())
           WHERE tenant_id = %(tenant)s AND id = %(id)s""",
        {"id": ticket_id, "staff": staff_id},
    )


def assigned(ticket_id: str, staff_id: UUID | None) -> Write:
    return Write(
        "UPDATE tickets SET assignee_id = %(staff)s WHERE tenant_id = %(tenant)s AND id = %(id)s",
        {"id": ticket_id, "staff": staff_id},
    )


async def needs_silence(db: Scope, ticket_id: str) -> bool:
    """Whether a person has taken the hand-off, or it is an emergency."""
    sql = "SELECT 1 FROM tickets WHERE tenant_id = %(tenant)s AND id = %(id)s AND (urgent OR taken_at IS NOT NULL)"
    return await db.one(sql, id=ticket_id) is not None


async def is_urgent(db: Scope, ticket_id: str) -> bool:
    sql = "SELECT 1 FROM tickets WHERE tenant_id = %(tenant)s AND id = %(id)s AND urgent"
    return await db.one(sql, id=ticket_id) is not None


def closed(ticket_id: str) -> Write:
    return Write(
        """UPDATE tickets SET status = 'closed', closed_at = now()
           WHERE tenant_id = %(tenant)s AND id = %(id)s AND status = 'open'""",
        {"id": ticket_id},
    )


def detached(thread_id: UUID) -> Write:
    """Tickets outlive their thread, whose id a client may use again."""
    return Write(
        "UPDATE tickets SET thread_id = NULL WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s",
        {"thread": thread_id},
    )


async def get(db: Scope, ticket_id: str) -> Row:
    return await db.found(
        "ticket", f"SELECT {_COLUMNS} FROM tickets WHERE tenant_id = %(tenant)s AND id = %(id)s", id=ticket_id
    )


async def listed(db: Scope, paging: Paging, **wanted: UUID | str | None) -> Row:
    """`wanted` can hold thread_id, contact_id, assignee_id, kind and status."""
    select = f"SELECT seq, {_COLUMNS} FROM tickets WHERE tenant_id = %(tenant)s{matching(wanted)}"
    return await page(db, select, paging, **wanted)


async def take_unsummarised(db: Database, limit: int) -> list[Row]:
    """Tickets for this process to summarise. One that it fails on comes due again in five minutes."""
    return await db.all(
        f"""UPDATE tickets SET summary_tries = summary_tries + 1,
                summary_due = CASE WHEN summary_tries + 1 < {SUMMARY_TRIES} THEN now() + interval '5 minutes' END
            WHERE (tenant_id, id) IN (
                SELECT tenant_id, id FROM tickets WHERE summary_due <= now()
                ORDER BY summary_due LIMIT %(limit)s FOR UPDATE SKIP LOCKED)
            RETURNING tenant_id, id, thread_id, transcript""",
        limit=limit,
    )


def summarised(ticket: Row, summary: str | None) -> Write:
    """Settle the summary, unless the transcript has moved on. With none, the customer's own words stay."""
    return Write(
        """UPDATE tickets SET summary = coalesce(%(summary)s, summary), summary_due = NULL
           WHERE tenant_id = %(tenant)s AND id = %(id)s AND transcript = %(transcript)s""",
        {"id": ticket["id"], "summary": summary, "transcript": Jsonb(ticket["transcript"])},
    )


async def left_by_staff(db: Database) -> list[Row]:
    """Hand-offs that staff last answered a day ago. One that nobody has answered is never among them."""
    return await db.all(
        """SELECT tenant_id, id, thread_id, contact_id FROM tickets t
           WHERE status = 'open' AND kind = 'handoff' AND answered_at < now() - interval '24 hours'
               AND thread_id IS NOT NULL"""
    )
