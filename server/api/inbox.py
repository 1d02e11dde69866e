"""Tickets, and what staff do on a thread."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from domain import limits
from domain.messages import Identifier, Message
from graphs import inbox
from server.auth import Staff
from server.paging import Page
from server.wire import router
from storage import threads, tickets, transcript
from storage.database import Row

routes = router("/api", tag="inbox")


class StaffReply(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.MESSAGE_CHARS)]
    id: Identifier | None = Field(None, description="An idempotency key: a repeat adds no second message.")


@routes.get("/tickets")
async def list_tickets(
    paging: Page, member: Staff, thread_id: UUID | None = None, status: Literal["open", "closed"] | None = None
) -> Row:
    return await tickets.listed(member.db, paging, thread_id, status)


@routes.get("/tickets/{ticket_id}")
async def get_ticket(ticket_id: str, member: Staff) -> Row:
    return await tickets.get(member.db, ticket_id)


@routes.post("/tickets/{ticket_id}/close")
async def close_ticket(ticket_id: str, member: Staff) -> Row:
    """Closing a hand-off's ticket hands its thread back."""
    return await inbox.close_ticket(member.engine, member.caller, ticket_id)


@routes.get("/threads/{thread_id}/messages")
async def list_messages(thread_id: UUID, paging: Page, member: Staff) -> Row:
    """The whole transcript, newest first."""
    await threads.require(member.db, member.caller, thread_id)
    return await transcript.listed(member.db, paging, thread_id)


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
