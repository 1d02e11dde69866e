"""Notices to staff, queued in the transaction of their cause."""

from datetime import datetime, timedelta
from typing import Literal

from domain.notices import NoticeEvent, NoticeTarget
from storage.database import Database, Row, Scope, Write
from storage.pages import Paging, page

Status = Literal["queued", "sent", "failed", "dropped"]

KEPT = timedelta(days=30)


def queued(ticket_id: str, event: NoticeEvent, now: datetime) -> Write:
    """One for each of the tenant's targets that wants the event."""
    return Write(
        """INSERT INTO staff_notices (tenant_id, ticket_id, target, event, due_at)
           SELECT tenant_id, %(ticket)s, name, %(event)s::text, %(now)s FROM integrations
           WHERE tenant_id = %(tenant)s AND kind = %(kind)s AND shown -> 'events' ? %(event)s::text""",
        {"ticket": ticket_id, "event": event, "now": now, "kind": NoticeTarget.KIND},
    )


async def take_due(db: Database, now: datetime, hold: timedelta, *, per_target: int) -> list[Row]:
    """If this process dies, another takes them after `hold`."""
    return await db.all(
        """UPDATE staff_notices SET due_at = %(until)s, tries = tries + 1
           WHERE status = 'queued' AND due_at <= %(now)s AND (tenant_id, id) IN (
               SELECT tenant_id, id FROM (
                   SELECT *, row_number() OVER (PARTITION BY tenant_id, target ORDER BY seq) AS place FROM staff_notices
                   WHERE status = 'queued' AND due_at <= %(now)s) due WHERE place <= %(most)s)
           RETURNING *""",
        now=now,
        until=now + hold,
        most=per_target,
    )


def settled(notice: Row, status: Status, problem: str | None, due_at: datetime) -> Write:
    return Write(
        """UPDATE staff_notices SET status = %(status)s, problem = %(problem)s, due_at = %(due)s
           WHERE tenant_id = %(tenant)s AND id = %(id)s""",
        {"id": notice["id"], "status": status, "problem": problem, "due": due_at},
    )


async def listed(db: Scope, paging: Paging, status: Status | None) -> Row:
    select = """SELECT seq, id, ticket_id, target, event, status, problem, tries, created_at FROM staff_notices
                WHERE tenant_id = %(tenant)s AND status = coalesce(%(status)s, status)"""
    return await page(db, select, paging, status=status)


async def prune(db: Database) -> None:
    await db.all("DELETE FROM staff_notices WHERE status <> 'queued' AND created_at < now() - %(kept)s", kept=KEPT)
