"""Threads: create, read, update, search and delete."""

from typing import Any, Literal
from uuid import UUID, uuid4

from fastapi import Response
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from domain.access import Caller
from domain.errors import Conflict, Forbidden, Invalid
from domain.messages import Identifier
from domain.state import owned_by
from graphs.inbox import delete_thread
from server.auth import AnyMember, Manager, Member, Sender
from server.protocol.shapes import Metadata, Slice, bounded, values_for
from server.wire import Json, router
from storage import threads
from storage.database import Row, Scope

routes = router("/threads", tag="threads")

_FIXED = ("contact_id", "sandbox")
_CONTACT = TypeAdapter[str | None](Identifier | None)


class NewThread(BaseModel):
    thread_id: UUID | None = None
    metadata: Metadata = Field({}, description="`contact_id` names the customer, and `sandbox` makes a test chat.")
    if_exists: Literal["raise", "do_nothing"] = "raise"
    supersteps: None = Field(None, description="Not supported.")
    ttl: None = Field(None, description="Not supported.")


class ThreadChange(BaseModel):
    metadata: Metadata = {}
    ttl: None = Field(None, description="Not supported.")


class ThreadFilter(BaseModel):
    metadata: Metadata = {}
    ids: list[UUID] | None = Field(None, max_length=1000)
    status: Literal["idle", "busy", "interrupted", "error"] | None = None
    values: None = Field(None, description="Not supported.")

    def wanted(self) -> threads.Filter:
        return threads.Filter(self.metadata, self.ids, self.status)


class ThreadSearch(ThreadFilter, Slice):
    sort_by: threads.SortKey = "created_at"
    sort_order: Literal["asc", "desc"] = "desc"


async def open_thread(member: Member, thread_id: UUID, metadata: dict[str, Any]) -> bool:
    """Create a thread. False when its id is taken."""
    try:
        _CONTACT.validate_python(metadata.get("contact_id"))
    except ValidationError as error:
        raise Invalid(f"metadata.contact_id: {error.errors()[0]['msg']}") from None
    if not isinstance(metadata.get("sandbox", False), bool):
        raise Invalid("metadata.sandbox: must be true or false")
    if metadata.get("sandbox") and not member.caller.is_staff:
        raise Forbidden("only staff can open a sandboxed thread")
    return await threads.create(member.db, member.caller, thread_id, metadata)


def thread_values(caller: Caller, thread: Row) -> dict[str, Any]:
    return values_for(caller, thread["messages"], owned_by(thread["session"], thread["ticket_id"]))


def _shown(caller: Caller, thread: Row) -> dict[str, Any]:
    fields = {name: thread[name] for name in ("thread_id", "created_at", "updated_at", "metadata", "status")}
    return fields | {"values": thread_values(caller, thread), "interrupts": {}, "config": {}}


@routes.post("")
async def create_thread(body: NewThread, member: Sender) -> Response:
    thread_id = body.thread_id or uuid4()
    if not await open_thread(member, thread_id, body.metadata) and body.thread_id and body.if_exists == "raise":
        raise Conflict("a thread with this id exists already")
    return await get_thread(thread_id, member)


@routes.post("/search")
async def search_threads(body: ThreadSearch, member: AnyMember) -> Response:
    rows = await threads.search(
        member.db,
        member.caller,
        body.wanted(),
        by=body.sort_by,
        descending=body.sort_order == "desc",
        limit=body.limit,
        offset=body.offset,
    )
    return Json([_shown(member.caller, row) for row in rows])


@routes.post("/count")
async def count_threads(body: ThreadFilter, member: AnyMember) -> int:
    return await threads.count(member.db, member.caller, body.wanted())


@routes.get("/{thread_id}")
async def get_thread(thread_id: UUID, member: AnyMember) -> Response:
    return Json(_shown(member.caller, await threads.get(member.db, member.caller, thread_id)))


@routes.patch("/{thread_id}")
async def update_thread(thread_id: UUID, body: ThreadChange, member: Sender) -> Response:
    async def merge(tx: Scope) -> None:
        stored = (await threads.lock(tx, member.caller, thread_id))["metadata"]
        for name in _FIXED:
            if body.metadata.get(name, stored.get(name)) != stored.get(name):
                raise Conflict(f"metadata.{name} is fixed when a thread is created")
        await tx.write(threads.metadata_set(thread_id, bounded(stored | body.metadata)))

    await member.db.atomically(merge)
    return await get_thread(thread_id, member)


@routes.delete("/{thread_id}", status_code=204)
async def remove_thread(thread_id: UUID, member: Manager) -> None:
    """Delete a thread with its messages and checkpoints. Its tickets stay."""
    await delete_thread(member.db, member.caller, thread_id)
