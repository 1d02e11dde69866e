"""Threads: create, read, update, search, copy and delete."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Annotated, Any, Literal
from uuid import UUID, uuid4

import jmespath
from fastapi import Header, Response
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter, ValidationError

from checkpoints import retention
from domain import limits
from domain.access import Caller
from domain.errors import Conflict, Forbidden, Invalid, NotFound
from domain.messages import Identifier
from domain.state import owned_by
from graphs import branches
from graphs.deleting import delete_thread
from graphs.edits import Edit, edit
from server.auth import AnyMember, Manager, Member, Sender
from server.protocol.shapes import Metadata, Select, Slice, bounded, selected, values_for
from server.wire import Json, router
from storage import threads
from storage.database import Row, Scope, Write

routes = router("/threads", tag="threads")

Path = Annotated[str, StringConstraints(max_length=200, pattern=r"^[a-z]+(\.[A-Za-z_][A-Za-z0-9_]*|\[-?[0-9]+\])*$")]

_FIXED = ("contact_id", "sandbox")
_CONTACT = TypeAdapter[str | None](Identifier | None)


class Ttl(BaseModel):
    ttl: float = Field(gt=0, le=10**8, description="Minutes after its last change at which the thread is deleted.")
    strategy: Literal["delete"] = "delete"


class Update(BaseModel):
    values: Edit | None = None
    command: None = Field(None, description="Not supported.")


class Superstep(BaseModel):
    updates: list[Update] = Field(max_length=10)


class NewThread(BaseModel):
    thread_id: UUID | None = None
    metadata: Metadata = Field({}, description="`contact_id` names the customer, and `sandbox` makes a test chat.")
    if_exists: Literal["raise", "do_nothing"] = "raise"
    supersteps: list[Superstep] | None = Field(None, max_length=100, description="State to begin with.")
    ttl: Ttl | None = None


class ThreadChange(BaseModel):
    metadata: Metadata = {}
    ttl: Ttl | None = None


class WantedValues(BaseModel):
    model_config = ConfigDict(extra="forbid")

    session: Metadata = {}


class ThreadFilter(BaseModel):
    metadata: Metadata = {}
    ids: list[UUID] | None = Field(None, max_length=limits.PAGE_SIZE)
    status: Literal["idle", "busy", "interrupted", "error"] | None = None
    values: WantedValues | None = None

    def wanted(self, caller: Caller) -> threads.Filter:
        session = self.values.session if self.values else {}
        if not caller.is_staff and session.keys() & {"reason", "outcomes"}:
            raise Forbidden(f"a {caller.role} key cannot search by `reason` or `outcomes`")
        return threads.Filter(self.metadata, self.ids, self.status, session)


class ThreadSearch(ThreadFilter, Slice):
    sort_by: threads.SortKey = "created_at"
    sort_order: Literal["asc", "desc"] = "desc"
    select: Select = None
    extract: dict[Identifier, Path] | None = Field(None, max_length=10, description="Such as `values.messages[-1]`.")


class Pruning(BaseModel):
    thread_ids: list[UUID] = Field(max_length=limits.PAGE_SIZE)
    strategy: Literal["delete", "keep_latest"] = "delete"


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


def interrupts_of(caller: Caller, thread: Row) -> dict[str, list[dict[str, Any]]]:
    """The approvals that are waiting, by task, as LangGraph shows interrupts. Customers never see them."""
    waiting = thread["approvals"] if caller.is_staff else []
    return {each["id"]: [{"id": each["id"], "value": {k: each[k] for k in ("node", "question")}}] for each in waiting}


def _shown(caller: Caller, thread: Row) -> dict[str, Any]:
    fields = {name: thread[name] for name in ("thread_id", "created_at", "updated_at", "metadata", "status")}
    state = {"values": thread_values(caller, thread), "interrupts": interrupts_of(caller, thread)}
    return fields | state | {"state_updated_at": thread["updated_at"], "config": {}, "context": {}}


def _lifetime(caller: Caller, thread_id: UUID, ttl: Ttl | None) -> list[Write]:
    if ttl and not caller.is_staff:
        raise Forbidden(f"a {caller.role} key cannot set `ttl`, which deletes the thread")
    return [threads.ttl_set(thread_id, timedelta(minutes=ttl.ttl))] if ttl else []


@routes.post("")
async def create_thread(body: NewThread, member: Sender) -> Response:
    thread_id, caller = body.thread_id or uuid4(), member.caller
    if body.supersteps and not caller.is_staff:
        raise Forbidden(f"a {caller.role} key cannot write state with `supersteps`")
    lifetime, tenant = _lifetime(caller, thread_id, body.ttl), await member.tenant()

    async def work(tx: Scope) -> bool:
        if not await open_thread(replace(member, db=tx), thread_id, body.metadata):
            return False
        for change in (update.values for step in body.supersteps or () for update in step.updates if update.values):
            await edit(member.engine.services, tenant, tx, caller, thread_id, change)
        for write in lifetime:
            await tx.write(write)
        return True

    is_new = await (member.db.atomically(work) if body.supersteps or lifetime else work(member.db))
    if not is_new and body.thread_id and body.if_exists == "raise":
        raise Conflict("a thread with this id exists already")
    return await get_thread(thread_id, member)


@routes.post("/{thread_id}/copy")
async def copy_thread(thread_id: UUID, member: Manager) -> Response:
    """The copy is a test chat: it sends nothing to the customer, and its actions leave nothing behind."""

    async def work(tx: Scope) -> UUID:
        return await branches.copy(tx, await threads.lock(tx, member.caller, thread_id))

    return await get_thread(await member.db.atomically(work), member)


@routes.post("/prune")
async def prune_threads(body: Pruning, member: Manager) -> dict[str, int]:
    """Delete threads, or with `keep_latest` all but the last checkpoint of each."""

    async def keep_latest(tx: Scope, thread_id: UUID) -> None:
        await threads.lock(tx, member.caller, thread_id)
        await tx.write(*retention.pruned(thread_id, kept=1))

    pruned = 0
    for thread_id in dict.fromkeys(body.thread_ids):
        with suppress(NotFound):
            if body.strategy == "delete":
                await delete_thread(member.db, member.caller, thread_id)
            else:
                await member.db.atomically(partial(keep_latest, thread_id=thread_id))
            pruned += 1
    return {"pruned_count": pruned}


@routes.post("/search")
async def search_threads(body: ThreadSearch, member: AnyMember) -> Response:
    rows = await threads.search(
        member.db,
        member.caller,
        body.wanted(member.caller),
        by=body.sort_by,
        descending=body.sort_order == "desc",
        limit=body.limit,
        offset=body.offset,
    )

    def listed(fields: dict[str, Any]) -> dict[str, Any]:
        extracted = {alias: jmespath.search(path, fields) for alias, path in (body.extract or {}).items()}
        return selected(fields, body.select) | ({"extracted": extracted} if extracted else {})

    return Json([listed(_shown(member.caller, row)) for row in rows])


@routes.post("/count")
async def count_threads(body: ThreadFilter, member: AnyMember) -> int:
    return await threads.count(member.db, member.caller, body.wanted(member.caller))


@routes.get("/{thread_id}")
async def get_thread(thread_id: UUID, member: AnyMember, include: str = "") -> Response:
    thread = await threads.get(member.db, member.caller, thread_id)
    shown = _shown(member.caller, thread)
    if (ttl := thread["ttl"]) and "ttl" in include:
        minutes = ttl / timedelta(minutes=1)
        shown["ttl"] = {"strategy": "delete", "ttl_minutes": minutes, "expires_at": thread["updated_at"] + ttl}
    return Json(shown)


@routes.patch("/{thread_id}")
async def update_thread(
    thread_id: UUID, body: ThreadChange, member: Sender, prefer: Annotated[str, Header()] = ""
) -> Response:
    lifetime = _lifetime(member.caller, thread_id, body.ttl)

    async def merge(tx: Scope) -> None:
        stored = (await threads.lock(tx, member.caller, thread_id))["metadata"]
        for name in _FIXED:
            if body.metadata.get(name, stored.get(name)) != stored.get(name):
                raise Conflict(f"metadata.{name} is fixed when a thread is created")
        for write in (threads.metadata_set(thread_id, bounded(stored | body.metadata)), *lifetime):
            await tx.write(write)

    await member.db.atomically(merge)
    return Response(status_code=204) if "return=minimal" in prefer else await get_thread(thread_id, member)


@routes.delete("/{thread_id}", status_code=204)
async def remove_thread(thread_id: UUID, member: Manager) -> None:
    """Delete a thread with its messages and checkpoints. Its tickets stay."""
    await delete_thread(member.db, member.caller, thread_id)
