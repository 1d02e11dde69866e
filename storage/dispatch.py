"""The tickets that the dispatcher must look at, and whom it can give them to."""

from datetime import datetime
from uuid import UUID

from storage.database import Database, Row, Scope, Write
from storage.staff import IS_PRESENT

_IS_LATE = "coalesce(t.answered_at IS NULL AND t.escalated_at IS NULL AND t.due_at <= %(now)s, false)"


async def needing_attention(db: Database, now: datetime, per_tenant: int) -> list[Row]:
    """New ones, overdue ones, and those that have nobody while somebody is there."""
    return await db.all(
        f"""SELECT tenant_id, id, (SELECT config_version FROM tenants WHERE id = tenant_id) FROM (
                SELECT tenant_id, id, row_number() OVER (PARTITION BY tenant_id ORDER BY urgent DESC, seq) AS place
                FROM tickets t WHERE status = 'open' AND (due_at IS NULL OR {_IS_LATE}
                    OR assignee_id IS NULL AND tenant_id IN (SELECT tenant_id FROM staff s WHERE {IS_PRESENT}))
            ) found WHERE place <= %(most)s ORDER BY place""",
        now=now,
        most=per_tenant,
    )


async def lock(tx: Scope, ticket_id: str, now: datetime) -> Row | None:
    """None when it has closed, or someone else is at it."""
    return await tx.one(
        f"""SELECT id, contact_id, kind, urgent, assignee_id, taken_at, due_at, {_IS_LATE} AS is_late FROM tickets t
            WHERE tenant_id = %(tenant)s AND id = %(id)s AND status = 'open' FOR NO KEY UPDATE SKIP LOCKED""",
        id=ticket_id,
        now=now,
    )


async def best_for(tx: Scope, ticket: Row) -> UUID | None:
    """Of those present, but for its assignee: the contact's owner, or else whoever has the fewest open tickets."""
    row = await tx.one(
        f"""SELECT s.id FROM staff s
            WHERE s.tenant_id = %(tenant)s AND {IS_PRESENT} AND s.id IS DISTINCT FROM %(assignee)s
            ORDER BY s.id IN (SELECT owner_id FROM contacts
                              WHERE tenant_id = %(tenant)s AND id = %(contact)s AND owner_id IS NOT NULL) DESC,
                (SELECT count(*) FROM tickets WHERE tenant_id = %(tenant)s AND assignee_id = s.id AND status = 'open'),
                random()
            LIMIT 1 FOR SHARE OF s""",
        assignee=ticket["assignee_id"],
        contact=ticket["contact_id"],
    )
    return row["id"] if row else None


def dispatched(ticket_id: str, assignee_id: UUID | None, due_at: datetime, escalated_at: datetime | None) -> Write:
    return Write(
        """UPDATE tickets SET assignee_id = %(assignee)s, due_at = %(due)s,
               escalated_at = coalesce(%(escalated)s, escalated_at) WHERE tenant_id = %(tenant)s AND id = %(id)s""",
        {"id": ticket_id, "assignee": assignee_id, "due": due_at, "escalated": escalated_at},
    )
