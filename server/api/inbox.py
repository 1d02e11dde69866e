"""Tickets, what staff do on a thread, and the replies that pilot mode holds."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from domain import limits
from domain.messages import Identifier, Message
from domain.tickets import TicketKind
from graphs import inbox, pilot
from graphs.suggestions import suggest
from server.auth import Staff
from server.paging import Page
from server.wire import router
from storage import deliveries, held_replies, threads, tickets, transcript
from storage.database import Row

routes = router("/api", tag="inbox")

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.MESSAGE_CHARS)]


class StaffReply(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: Text
    id: Identifier | None = Field(None, description="An idempotency key: a repeat adds no second message.")


class Transfer(BaseModel):
    model_config = ConfigDict(extra="forbid")

    to: UUID | None = Field(None, description="A member of staff. With none, it goes back to the queue.")


class Asked(BaseModel):
    model_config = ConfigDict(extra="forbid")

    question: Text | None = Field(None, description="Unset, the customer's last one since staff answered.")


class Edit(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: Text | None = Field(None, description="Sent in place of the assistant's words.")


@routes.get("/tickets")
async def list_tickets(
    paging: Page,
    member: Staff,
    thread_id: UUID | None = None,
    status: Literal["open", "closed"] | None = None,
    contact_id: str | None = None,
    assignee_id: UUID | None = None,
    kind: TicketKind | None = None,
) -> Row:
    return await tickets.listed(
        member.db, paging, thread_id=thread_id, status=status, contact_id=contact_id, assignee_id=assignee_id, kind=kind
    )


@routes.get("/tickets/{ticket_id}")
async def get_ticket(ticket_id: str, member: Staff) -> Row:
    return await tickets.get(member.db, ticket_id)


@routes.post("/tickets/{ticket_id}/claim")
async def claim_ticket(ticket_id: str, member: Staff) -> Row:
    """Make it yours. If a colleague has taken it, this is a 409."""
    return await inbox.claim(member.engine, member.caller, ticket_id)


@routes.post("/tickets/{ticket_id}/transfer")
async def transfer_ticket(ticket_id: str, body: Transfer, member: Staff) -> Row:
    return await inbox.transfer(member.engine, member.caller, ticket_id, body.to)


@routes.post("/tickets/{ticket_id}/close")
async def close_ticket(ticket_id: str, member: Staff) -> Row:
    """Closing a hand-off's ticket hands its thread back."""
    return await inbox.close_ticket(member.engine, member.caller, ticket_id)


@routes.get("/threads/{thread_id}/messages")
async def list_messages(thread_id: UUID, paging: Page, member: Staff) -> Row:
    """The whole transcript, newest first. On a channel, `delivery` says whether each of our messages went."""
    await threads.require(member.db, member.caller, thread_id)
    listed = await transcript.listed(member.db, paging, thread_id)
    fates = await deliveries.of_messages(member.db, thread_id, [item["id"] for item in listed["items"]])
    return listed | {"items": [item | {"delivery": fates.get(item["id"])} for item in listed["items"]]}


@routes.post("/threads/{thread_id}/takeover")
async def take_over(thread_id: UUID, member: Staff) -> Row:
    """Silence the assistant. A draft under way is discarded."""
    return {
        "handoff": {"ticket_id": await inbox.take_over(member.engine, await member.tenant(), member.caller, thread_id)}
    }


@routes.post("/threads/{thread_id}/reply")
async def reply(thread_id: UUID, body: StaffReply, member: Staff) -> Message:
    """Answer the customer. This takes the thread over."""
    return await inbox.reply(member.engine, await member.tenant(), member.caller, thread_id, body.text, body.id)


@routes.post("/threads/{thread_id}/handback")
async def hand_back(thread_id: UUID, member: Staff) -> Row:
    """Close the hand-off's ticket, and let the assistant answer again."""
    await inbox.hand_back(member.engine, member.caller, thread_id)
    return {"handoff": None}


@routes.post("/threads/{thread_id}/suggestion")
async def suggest_reply(thread_id: UUID, body: Asked, member: Staff) -> Row:
    """A reviewed draft, or a null `text`. It sends nothing and changes nothing."""
    return await suggest(member.engine.services, await member.tenant(), member.caller, thread_id, body.question)


@routes.get("/held-replies")
async def list_held_replies(
    paging: Page,
    member: Staff,
    thread_id: UUID | None = None,
    status: Literal["pending", "approved", "rejected", "lapsed"] | None = None,
) -> Row:
    return await held_replies.listed(member.db, paging, thread_id=thread_id, status=status)


@routes.post("/held-replies/{reply_id}/approve")
async def approve_reply(reply_id: UUID, body: Edit, member: Staff) -> Row:
    """Send it, as it is or edited. The assistant keeps the thread."""
    tenant = await member.tenant()
    return await pilot.decide(member.engine, tenant, member.caller, reply_id, approved=True, edited=body.text)


@routes.post("/held-replies/{reply_id}/reject")
async def reject_reply(reply_id: UUID, member: Staff) -> Row:
    return await pilot.decide(member.engine, await member.tenant(), member.caller, reply_id, approved=False)
