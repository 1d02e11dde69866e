"""Deciding on a reply that pilot mode holds. Only here does one enter the transcript or the outbox."""

from datetime import datetime
from uuid import UUID

from domain.access import Caller
from domain.errors import Conflict
from domain.messages import Message
from graphs import touches
from graphs.engine import Engine
from graphs.snapshot import Snapshot
from storage import contacts, deliveries, held_replies, outbox, threads, transcript
from storage.database import Row, Scope, Write


async def decide(
    engine: Engine, tenant: Snapshot, caller: Caller, reply_id: UUID, *, approved: bool, edited: str | None = None
) -> Row:
    """The first decision counts. The same one again changes nothing."""
    db = engine.services.db.scope(tenant.id)
    now = engine.services.clock().astimezone(tenant.settings.zone)
    thread_id = (await held_replies.get(db, reply_id))["thread_id"]

    async def work(tx: Scope) -> None:
        thread, held = await threads.lock(tx, caller, thread_id), await held_replies.get(tx, reply_id)
        text = (edited or held["text"]) if approved else None
        if held["status"] == "pending":
            sending = await _sending(tx, tenant, thread, held, text, now) if text else []
            await tx.write(held_replies.decided(reply_id, text, caller.staff_id), *sending)
        elif held["sent_text"] != text:
            raise Conflict(f"this reply is {held['status']} already")

    await db.atomically(work)
    engine.wake(db, thread_id)
    return await held_replies.get(db, reply_id)


async def _sending(tx: Scope, tenant: Snapshot, thread: Row, held: Row, text: str, now: datetime) -> list[Write]:
    outgoing = await _outgoing(tx, tenant, held, text, now) if held["is_outreach"] else None
    writes = touches.recorded(tenant, outgoing) if outgoing else []
    if held["channel"] != outbox.THREAD:
        return writes
    message: Message = {"type": "ai", "content": text, "id": str(held["id"])}
    thread_id, turn = thread["id"], thread["turns"] + 1
    return [
        *writes,
        threads.turn_taken(thread_id, turn),
        transcript.appended(thread_id, turn, "assistant" if text == held["text"] else "staff", [message]),
        deliveries.queued(thread_id, [("touch" if outgoing else "reply", message)], now, outgoing),
    ]


async def _outgoing(tx: Scope, tenant: Snapshot, held: Row, text: str, now: datetime) -> outbox.Outgoing:
    """The limits on marketing hold at the time of sending, which may be long after the message was written."""
    contact = await contacts.lock(tx, held["contact_id"])
    due_at = await outbox.earliest(tx, tenant.settings.outreach, contact, held["purpose"], now)
    if due_at is None:
        raise Conflict("the contact has opted out, or marketing is stopped; reject this message")
    if due_at > now and held["channel"] == outbox.THREAD:
        raise Conflict(f"quiet hours or the daily cap forbid this until {due_at:%Y-%m-%d %H:%M}; approve it then")
    addressed = {name: held[name] for name in ("thread_id", "contact_id", "channel", "address", "subject", "purpose")}
    return outbox.Outgoing(text=text, due_at=due_at, **addressed)
