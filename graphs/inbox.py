"""What staff do with a thread. They write to the thread row and the transcript, never to the checkpoint."""

from uuid import UUID, uuid4, uuid5

from domain.access import MANAGERS, Caller
from domain.errors import Conflict, Invalid, NotFound
from domain.flow import HANDED_BACK
from domain.messages import STAFF_NAME, Message
from domain.tickets import new_pack
from graphs.engine import Engine
from graphs.services import Services
from graphs.snapshot import Snapshot
from guards.cues import small_talk
from storage import (
    chats,
    deliveries,
    held_replies,
    notices,
    runs,
    signals,
    staff,
    threads,
    tickets,
    timers,
    todos,
    transcript,
)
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
        if thread["on_channel"] and not await chats.has_one(tx, thread_id):
            raise Conflict("this thread's channel has been deleted, so a reply would not reach the customer")
        await _own(tx, tenant, caller, thread)
        turn = thread["turns"] + 1
        await tx.write(
            threads.turn_taken(thread_id, turn),
            transcript.appended(thread_id, turn, "staff", [message]),
            tickets.answered(thread_id),
            runs.answered_by_staff(thread_id),
            *([] if on_platform else [deliveries.staff_replied(thread_id, message, now)]),
        )

    await db.atomically(work)
    _owner_changed(engine, db, thread_id)
    return message


async def hand_back(
    engine: Engine, caller: Caller, thread_id: UUID, *, only_ticket: str | None = None, on_platform: bool = False
) -> None:
    """Close the hand-off's ticket and let the assistant answer again. Done `on_platform`, that need not be told."""
    db = engine.services.db.scope(caller.tenant_id)

    async def work(tx: Scope) -> None:
        ticket_id = (await threads.lock(tx, caller, thread_id))["ticket_id"]
        if ticket_id and only_ticket in (None, ticket_id):
            _require_theirs(caller, await tickets.lock(tx, ticket_id), or_manager=True)
            told = [] if on_platform else [deliveries.handed_back(thread_id, engine.services.clock())]
            silenced = deliveries.kept_superseded(thread_id)
            await tx.write(silenced, threads.owner_changed(thread_id, None), tickets.closed(ticket_id), *told)
            await signals.send_to_thread(tx, thread_id, {"name": HANDED_BACK, "data": {}})

    await db.atomically(work)
    _owner_changed(engine, db, thread_id)


async def close_ticket(engine: Engine, caller: Caller, ticket_id: str) -> Row:
    db = engine.services.db.scope(caller.tenant_id)
    ticket = await tickets.get(db, ticket_id)

    async def close(tx: Scope) -> None:
        _require_theirs(caller, await tickets.lock(tx, ticket_id), or_manager=True)
        await tx.write(tickets.closed(ticket_id))

    if ticket["kind"] == "handoff" and ticket["thread_id"]:
        await hand_back(engine, caller, ticket["thread_id"], only_ticket=ticket_id)
    else:
        await db.atomically(close)
    return await tickets.get(db, ticket_id)


async def claim(engine: Engine, caller: Caller, ticket_id: str) -> Row:
    """Make a ticket one's own. Claiming a hand-off takes its thread over."""
    db = engine.services.db.scope(caller.tenant_id)
    ticket = await tickets.get(db, ticket_id)
    if caller.staff_id is None:
        raise Invalid("a key cannot hold a ticket; sign in, or take the thread over")
    thread_id = ticket["thread_id"] if ticket["kind"] == "handoff" else None

    async def work(tx: Scope) -> None:
        if thread_id:
            await threads.last_turn(tx, thread_id)
        await _take(tx, caller, await _open(tx, ticket_id), thread_id)

    await db.atomically(work)
    if thread_id:
        _owner_changed(engine, db, thread_id)
    return await tickets.get(db, ticket_id)


async def transfer(engine: Engine, caller: Caller, ticket_id: str, staff_id: UUID | None) -> Row:
    """Give a ticket to a colleague, or with none back to the queue. A thread that was taken over stays silent."""
    db = engine.services.db.scope(caller.tenant_id)

    async def work(tx: Scope) -> None:
        ticket = await _open(tx, ticket_id)
        await staff.hold_active(tx, staff_id)
        if ticket["assignee_id"] != staff_id:
            _require_theirs(caller, ticket, or_manager=True)
            told = [notices.queued(ticket_id, "assigned", engine.services.clock())]
            await tx.write(
                tickets.assigned(ticket_id, staff_id), *(told if staff_id not in (None, caller.staff_id) else [])
            )

    await db.atomically(work)
    return await tickets.get(db, ticket_id)


async def hand_back_idle(engine: Engine) -> None:
    for ticket in await tickets.left_by_staff(engine.services.db):
        await _keep_what_is_unanswered(engine.services, ticket)
        await hand_back(engine, Caller(ticket["tenant_id"], "admin"), ticket["thread_id"], only_ticket=ticket["id"])


async def _keep_what_is_unanswered(services: Services, ticket: Row) -> None:
    """The ticket is about to close, and the assistant reads only what is said after that."""
    db, thread_id = services.db.scope(ticket["tenant_id"]), ticket["thread_id"]
    if said := [text for text in await transcript.unanswered(db, thread_id) if not small_talk(text)]:
        tenant = await services.snapshot(db.tenant_id)
        reason = tenant.prompts.render("todo.unanswered", tenant.settings.language, ticket_id=ticket["id"])
        todo = todos.Todo(
            id=uuid5(thread_id, ticket["id"]),
            contact_id=ticket["contact_id"],
            thread_id=thread_id,
            kind="message",
            text="\n".join(said),
            reason=reason,
            due_at=services.clock(),
        )
        await db.write(todos.added(todo))


async def _open(tx: Scope, ticket_id: str) -> Row:
    ticket = await tickets.lock(tx, ticket_id)
    if ticket is None:
        raise NotFound("no such ticket")
    if ticket["status"] != "open":
        raise Conflict("the ticket is closed")
    return ticket


def _require_theirs(caller: Caller, ticket: Row | None, *, or_manager: bool = False) -> None:
    """A key stands for no one person, so it is not held to this."""
    if ticket is None or caller.staff_id is None or (or_manager and caller.role in MANAGERS):
        return
    if ticket["taken_at"] and ticket["assignee_id"] not in (None, caller.staff_id):
        raise Conflict(f"{ticket['assignee_name']} has taken this ticket; they or a manager can transfer it")


async def _take(tx: Scope, caller: Caller, ticket: Row, thread_id: UUID | None) -> None:
    """With the locked thread of a hand-off, this also discards what the assistant was about to say."""
    _require_theirs(caller, ticket)
    is_first = thread_id and not ticket["taken_at"]
    drafts = [threads.interrupted(thread_id), held_replies.lapsed(thread_id)] if thread_id and is_first else []
    await tx.write(tickets.taken(ticket["id"], caller.staff_id), *drafts)


async def _own(tx: Scope, tenant: Snapshot, caller: Caller, thread: Row) -> str:
    ticket_id: str = thread["ticket_id"] or await _hand_off(tx, tenant, caller, thread)
    if not thread["sandboxed"] and (ticket := await tickets.lock(tx, ticket_id)):
        await _take(tx, caller, ticket, thread["id"])
    return ticket_id


async def _hand_off(tx: Scope, tenant: Snapshot, caller: Caller, thread: Row) -> str:
    reason = tenant.prompts.render("reason.takeover", tenant.settings.language, brand=tenant.name)
    pack = new_pack("handoff", reason, (await threads.get(tx, caller, thread["id"]))["messages"])
    contact_id = thread["contact_id"]
    live = [tickets.opened(thread["id"], contact_id, pack), timers.chasers_stopped(contact_id)]
    await tx.write(threads.owner_changed(thread["id"], pack.id), *([] if thread["sandboxed"] else live))
    return pack.id


def _owner_changed(engine: Engine, db: Scope, thread_id: UUID) -> None:
    engine.wake(db, thread_id)  # A run whose draft was discarded is done again, under the new owner.
    engine.ticket_made.set()
