"""Starting an instance for a contact who has not written: by a tag, a schedule or the API."""

from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from domain.access import Caller
from domain.flow import Timer, new_flow
from domain.outreach import Purpose
from storage import chats, contacts, instances, threads, timers
from storage.database import Scope


async def start(
    tx: Scope,
    workflow_id: UUID,
    contact_id: str,
    now: datetime,
    variables: dict[str, Any] | None = None,
    purpose: Purpose = "marketing",
    *,
    in_bulk: bool = False,
) -> UUID | None:
    """Make an instance that begins as soon as outreach is allowed. Returns its thread's id.

    That is the thread of the channel on which the contact last wrote, or else a new one.
    None when the contact is in that workflow already.
    """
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
    timer = first_timer(now, purpose)
    if in_bulk:
        timer["in_bulk"] = True
    flow, chat = new_flow(variables or {}, timer), next(iter(await chats.of_contact(tx, contact_id)), None)
    if chat is None:
        await threads.create(tx, Caller(tx.tenant_id, "admin"), thread_id := uuid4(), {"contact_id": contact_id})
    else:
        thread_id = chat.thread_id or await chats.give_thread(tx, chat, reachable=False)
        flow["visits"] = await _make_way(tx, thread_id, workflow_id)
    await tx.write(
        instances.saved(thread_id, workflow_id, contact_id, row["version"], flow),
        timers.replaced(thread_id, workflow_id, contact_id, timer),
    )
    return thread_id


def first_timer(now: datetime, purpose: Purpose) -> Timer:
    return {"token": str(uuid4()), "at": now.isoformat(), "purpose": purpose, "times_out": False}


async def _make_way(tx: Scope, thread_id: UUID, workflow_id: UUID) -> dict[str, int]:
    """A turn of that workflow which is under way would overwrite the new instance, so it is done again.

    Returns the visits of any earlier instance. Actions are keyed by them, so the count has to go on.
    """
    await threads.last_turn(tx, thread_id)
    of_workflow = "tenant_id = %(tenant)s AND thread_id = %(thread)s AND workflow_id = %(workflow)s"
    (row,) = await tx.all(
        f"""SELECT (SELECT flow -> 'visits' FROM instances WHERE {of_workflow}) AS visits,
                EXISTS (SELECT FROM runs WHERE {of_workflow} AND status = 'pending' AND attempts > 0) AS running""",
        thread=thread_id,
        workflow=workflow_id,
    )
    if row["running"]:
        await tx.write(threads.interrupted(thread_id))
    return dict(row["visits"] or {})
