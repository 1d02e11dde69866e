"""What staff do with a thread. They write to the thread row and the transcript, never to the checkpoint."""

from uuid import UUID, uuid4

from domain.access import Caller
from domain.errors import Conflict
from domain.flow import HANDED_BACK
from domain.messages import STAFF_NAME, Message
from domain.tickets import new_pack
from graphs.engine import Engine
from graphs.snapshot import Snapshot
from storage import deliveries, runs, signals, threads, tickets, timers, transcript
from storage.database import Row, Scope


async def take_over(engine: Engine, tenant: Snapshot, caller: Caller, thread_id: UUID) -> str:
    """Silence the assistant, discarding any draft. Returns the hand-off's ticket."""
    db = engine.services.db.scope(tenant.id)

    async def work(tx: Scope) -> str:
        return await _own(tx, tenant, caller, await threads.lock(tx, caller, thread_id))

    ticket_id = await db.atomically(work)
    _owner_changed(engine, db, thread_id)
    return ticket_id


async def reply(
    engine: Engine,
    tenant: Snapshot,
    caller: Caller,
    thread_id: UUID,
    text: str,
    message_id: str | None,
    *,
    on_platform: bool = False,
) -> Message:
    """Answer as staff, which takes the thread over. A repeat of `message_id` adds nothing.

    What was typed `on_platform` has reached the customer already.
    """
    db, now = engine.services.db.scope(tenant.id), engine.services.clock()
    message: Message = {"type": "ai", "content": text, "id": message_id or str(uuid4()), "name": STAFF_NAME}

    async def work(tx: Scope) -> None:
        thread = await threads.lock(tx, caller, thread_id)
        if seen := await transcript.find(tx, thread_id, message["id"]):
            if (seen["author"], seen["content"]) != ("staff", text):
                raise Conflict(f"the message id `{message['id']}` is in use for a different message")
            return
        ticket_id, turn = await _own(tx, tenant, caller, thread), thread["turns"] + 1
        await tx.write(
            threads.turn_taken(thread_id, turn),
            transcript.appended(thread_id, turn, "staff", [message]),
            tickets.answered(ticket_id),
            runs.answered_by_staff(thread_id),
            *([] if on_platform else [deliveries.staff_replied(thread_id, message, now)]),
        )

    await db.atomically(work)
    _owner_changed(engine, db, thread_id)
    return message


async def hand_back(engine: Engine, caller: Caller, thread_id: UUID, *, only_ticket: str | None = None) -> None:
    """Close the hand-off's ticket and let the assistant answer again."""
    db = engine.services.db.scope(caller.tenant_id)

    async def work(tx: Scope) -> None:
        ticket_id = (await threads.lock(tx, caller, thread_id))["ticket_id"]
        if ticket_id and only_ticket in (None, ticket_id):
            on_platform = deliveries.handed_back(thread_id, engine.services.clock())
            await tx.write(threads.owner_changed(thread_id, None), tickets.closed(ticket_id), on_platform)
            await signals.send_to_thread(tx, thread_id, {"name": HANDED_BACK, "data": {}})

    await db.atomically(work)
    _owner_changed(engine, db, thread_id)


async def close_ticket(engine: Engine, caller: Caller, ticket_id: str) -> Row:
    db = engine.services.db.scope(caller.tenant_id)
    ticket = await tickets.get(db, ticket_id)
    if ticket["kind"] == "handoff" and ticket["thread_id"]:
        await hand_back(engine, caller, ticket["thread_id"], only_ticket=ticket_id)
    else:
        await db.write(tickets.closed(ticket_id))
    return await tickets.get(db, ticket_id)


async def hand_back_idle(engine: Engine) -> None:
    for ticket in await tickets.left_by_staff(engine.services.db):
        await hand_back(engine, Caller(ticket["tenant_id"], "admin"), ticket["thread_id"], only_ticket=ticket["id"])


async def _own(tx: Scope, tenant: Snapshot, caller: Caller, thread: Row) -> str:
    if thread["ticket_id"]:
        return str(thread["ticket_id"])
    reason = tenant.prompts.render("reason.takeover", tenant.settings.language, brand=tenant.name)
    pack = new_pack("handoff", reason, (await threads.get(tx, caller, thread["id"]))["messages"])
    contact_id = thread["contact_id"]
    live = [tickets.opened(thread["id"], contact_id, pack), timers.chasers_stopped(contact_id)]
    await tx.write(threads.owner_changed(thread["id"], pack.id), *([] if thread["sandboxed"] else live))
    return pack.id


def _owner_changed(engine: Engine, db: Scope, thread_id: UUID) -> None:
    engine.wake(db, thread_id)  # A run whose draft was discarded is done again, under the new owner.
    engine.ticket_made.set()
