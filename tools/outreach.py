"""Queueing a message for another channel, within the tenant's limits on marketing."""

from domain.contacts import Contact, address_of
from domain.outreach import Purpose
from domain.state import Outcome
from storage import contacts, held_replies, outbox, reviews
from storage.database import Scope
from tools.base import Run

NAME = "send_message"


async def send(
    tx: Scope, run: Run, contact: Contact, channel: str, purpose: Purpose, text: str, subject: str | None
) -> Outcome:
    """`not_found` with no address, and `refused` when the message is not to go."""
    if (address := address_of(contact, channel)) is None:
        return {"task": NAME, "status": "not_found", "data": {"reason": f"the contact has no {channel} address"}}
    # Under the lock, another thread's message is counted and an opt-out since the turn began is seen.
    current = await contacts.lock(tx, contact["id"])
    recent = await reviews.recently_said(tx, contact["id"], run.thread_id, everywhere=True)
    if text in (said["text"] for said in recent):
        return {"task": NAME, "status": "refused", "data": {"reason": "it repeats a recent message"}}
    if (due_at := await outbox.earliest(tx, run.settings.outreach, current, purpose, run.now)) is None:
        reason = "the contact has opted out" if current["opted_out"] else "marketing is stopped"
        return {"task": NAME, "status": "refused", "data": {"reason": reason}}
    message = outbox.Outgoing(
        thread_id=run.thread_id,
        contact_id=contact["id"],
        channel=channel,
        address=address,
        subject=subject,
        text=text,
        purpose=purpose,
        due_at=due_at,
    )
    await tx.write(held_replies.held_outgoing(message) if run.settings.inbox.pilot else outbox.queued(message))
    return {"task": NAME, "status": "done", "data": {"channel": channel, "due_at": due_at.isoformat()}}
