"""The inbox's queue, its chats, and live word of changes to them."""

import asyncio
from collections.abc import AsyncIterator
from itertools import count
from typing import Annotated
from uuid import UUID

from fastapi import Query, Response
from sse_starlette import EventSourceResponse

from domain import limits
from domain.tickets import TicketKind
from server.auth import Staff
from server.paging import Page
from server.protocol.sse import event_stream, sse
from server.wire import router
from storage import inbox_changes, queue
from storage.database import Row

routes = router("/api/inbox", tag="inbox")

POLL_SECONDS = 1
IDLE_POLLS_PER_CHECK = 10


@routes.get("")
async def list_queue(
    paging: Page,
    member: Staff,
    view: queue.View = "all",
    kind: TicketKind | None = None,
    assignee_id: UUID | None = None,
) -> Row:
    """Open tickets in the order to take them: unanswered, then urgent, then hand-offs, then the oldest."""
    return await queue.waiting(member.db, paging, view, member.caller.staff_id, kind=kind, assignee_id=assignee_id)


@routes.get("/counts")
async def count_queue(member: Staff) -> Row:
    """The size of each view, and how many to-dos, approvals and held replies wait."""
    return await queue.counts(member.db, member.caller.staff_id)


@routes.get("/chats")
async def list_chats(
    paging: Page,
    member: Staff,
    q: Annotated[str | None, Query(max_length=limits.ID_CHARS)] = None,
    thread_id: UUID | None = None,
    contact_id: str | None = None,
    owner_id: UUID | None = None,
    with_staff: bool | None = None,
) -> Row:
    """`q` is looked for, as it is typed, in messages and in the contact's id, name, phone and email.

    One search reads a bounded stretch of chats. Follow `next` until it is null, past empty pages too.
    """
    q = (q or "").strip() or None
    return await queue.chats(
        member.db, paging, q, thread_id=thread_id, contact_id=contact_id, owner_id=owner_id, with_staff=with_staff
    )


@routes.get("/events", response_class=EventSourceResponse)
async def follow_inbox(member: Staff) -> Response:
    """Load the lists at `ready`. Each later event names something to load again, and holds none of its text."""
    start, _ = await inbox_changes.since(member.db, None)

    async def chunks(seen: str) -> AsyncIterator[bytes]:
        yield sse("ready", {})
        for poll in count(1):
            await asyncio.sleep(POLL_SECONDS)
            seen, changes = await inbox_changes.since(member.db, seen)
            if changes or poll % IDLE_POLLS_PER_CHECK == 0:
                await member.confirm()
            for change in changes:
                yield sse(change.pop("kind"), change)

    return event_stream(chunks(start), {})
