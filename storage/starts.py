"""Starting an instance for a contact who has not written: by a tag, a schedule or the API."""

from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from domain.access import Caller
from domain.flow import Timer, new_flow
from domain.outreach import Purpose
from storage import contacts, instances, threads, timers
from storage.database import Scope


async def start(
    tx: Scope,
    workflow_id: UUID,
    contact_id: str,
    now: datetime,
    variables: dict[str, Any] | None = None,
    purpose: Purpose = "marketing",
) -> UUID | None:
    """Open a thread with an instance that begins as soon as outreach is allowed. Returns the thread's id.

    None when the contact is in that workflow already.
    """
    thread_id = uuid4()
    await contacts.lock(tx, contact_id)
    (row,) = await tx.all(
        f"""SELECT version, EXISTS (
                SELECT FROM instances i JOIN threads t ON (t.tenant_id, t.id) = (i.tenant_id, i.thread_id)
                WHERE i.tenant_id = %(tenant)s AND i.contact_id = %(contact)s AND workflow_id = %(workflow)s
                    AND {instances.LIVE} AND NOT t.sandboxed) AS busy
            FROM workflows WHERE tenant_id = %(tenant)s AND id = %(workflow)s""",
        workflow=workflow_id,
        contact=contact_id,
    )
    if row["busy"]:
        return None
    timer: Timer = {"token": str(uuid4()), "at": now.isoformat(), "purpose": purpose, "times_out": False}
    await threads.create(tx, Caller(tx.tenant_id, "admin"), thread_id, {"contact_id": contact_id})
    await tx.write(
        instances.saved(thread_id, workflow_id, contact_id, row["version"], new_flow(variables or {}, timer)),
        timers.replaced(thread_id, workflow_id, contact_id, timer),
    )
    return thread_id
