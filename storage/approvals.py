"""Decisions that a workflow waits for staff to make."""

from uuid import UUID

from domain.errors import Conflict
from domain.flow import Event, Trigger
from storage import contacts, signals, threads
from storage.database import Row, Scope, Write
from storage.pages import Paging, page
from storage.runs import NewRun

EVENT = "decided"

_CONTACT = "(SELECT contact_id FROM threads t WHERE (t.tenant_id, t.id) = (approvals.tenant_id, approvals.thread_id))"
_SELECT = f"""SELECT seq, id, thread_id, workflow_id AS assistant_id, node, question, status, note,
                 created_at, decided_at, {_CONTACT} AS contact_id, {contacts.name_sql(_CONTACT)} AS contact_name
             FROM approvals WHERE tenant_id = %(tenant)s"""


def asked(approval_id: UUID, thread_id: UUID, workflow_id: UUID, node: str, question: str) -> Write:
    return Write(
        """INSERT INTO approvals (tenant_id, id, thread_id, workflow_id, node, question)
           VALUES (%(tenant)s, %(id)s, %(thread)s, %(workflow)s, %(node)s, %(question)s)""",
        {"id": approval_id, "thread": thread_id, "workflow": workflow_id, "node": node, "question": question},
    )


def lapsed(thread_id: UUID, workflow_id: UUID) -> Write:
    """The instance has stopped waiting."""
    return Write(
        """UPDATE approvals SET status = 'lapsed' WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s
               AND workflow_id = %(workflow)s AND status = 'pending'""",
        {"thread": thread_id, "workflow": workflow_id},
    )


async def get(db: Scope, approval_id: UUID) -> Row:
    row = await db.found("approval", f"{_SELECT} AND id = %(id)s", id=approval_id)
    del row["seq"]
    return row


async def listed(db: Scope, paging: Paging, thread_id: UUID | None, status: str | None) -> Row:
    whose = "thread_id = %(thread)s" if thread_id else threads.NOT_A_TEST
    select = f"{_SELECT} AND {whose}" + (" AND status = %(status)s" if status else "")
    return await page(db, select, paging, thread=thread_id, status=status)


async def decide(db: Scope, thread_id: UUID, approval_id: UUID | None, approved: bool, note: str | None) -> UUID:
    """Decide an approval, or with no id the thread's oldest. Returns the run that acts on the decision."""

    async def work(tx: Scope) -> UUID:
        await threads.last_turn(tx, thread_id)
        row = await tx.one(
            """UPDATE approvals SET status = %(status)s, note = %(note)s, decided_at = now()
               WHERE tenant_id = %(tenant)s AND id = (
                   SELECT id FROM approvals WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s
                       AND status = 'pending' AND id = coalesce(%(id)s, id) ORDER BY seq LIMIT 1)
               RETURNING id, workflow_id""",
            thread=thread_id,
            id=approval_id,
            status="approved" if approved else "rejected",
            note=note,
        )
        if row is None:
            raise Conflict("nothing is waiting for this decision: it has been made already, or the flow has moved on")
        event: Event = {"name": EVENT, "data": {"id": str(row["id"]), "approved": approved, "note": note}}
        run = NewRun(row["workflow_id"], trigger=Trigger(event=event))
        await signals.trigger(tx, thread_id, run)
        return run.id

    return await db.atomically(work)
