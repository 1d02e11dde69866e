"""A thread's state and its recent history. For staff, the history includes the thread's forks."""

from typing import Annotated, Any
from uuid import UUID

from fastapi import Query, Response
from pydantic import BaseModel, BeforeValidator, Field

from domain import limits
from domain.errors import Invalid
from graphs import branches, pauses
from graphs.branches import Point
from graphs.edits import Edit, edit
from server.auth import AnyMember, Manager, Member
from server.protocol.shapes import (
    CheckpointId,
    Limit,
    Metadata,
    Select,
    checkpoint_of,
    listed_in_query,
    selected,
    values_for,
)
from server.protocol.streams import task_of, waiting_tasks
from server.protocol.threads import interrupts_of, thread_values
from server.wire import Json, router
from storage import threads
from storage.database import Row, Scope

routes = router("/threads/{thread_id}", tag="threads")

COPY = "__copy__"


class Reading(BaseModel):
    select: Annotated[list[str], BeforeValidator(listed_in_query)] = []


class HistoryRequest(BaseModel):
    limit: Limit = 10
    before: CheckpointId = None
    checkpoint: CheckpointId = None
    metadata: Metadata = {}
    select: Select = None


class CheckpointRequest(BaseModel):
    checkpoint: CheckpointId = None
    select: Select = None


class StateUpdate(BaseModel):
    values: Edit | None = None
    as_node: str | None = Field(None, description=f"`{COPY}` forks the thread. Other names make no difference.")
    checkpoint: CheckpointId = Field(None, description="An earlier one forks the thread.")
    checkpoint_id: CheckpointId = None


@routes.get("/state")
async def get_state(thread_id: UUID, wanted: Annotated[Reading, Query()], member: AnyMember) -> Response:
    return Json(selected(await current_state(member, thread_id), wanted.select))


@routes.get("/state/{checkpoint_id}")
async def get_state_at(
    thread_id: UUID, checkpoint_id: UUID, wanted: Annotated[Reading, Query()], member: AnyMember
) -> Response:
    return Json(selected(await _state_at(member, thread_id, checkpoint_id), wanted.select))


@routes.post("/state/checkpoint")
async def get_state_by_checkpoint(thread_id: UUID, body: CheckpointRequest, member: AnyMember) -> Response:
    state = _state_at(member, thread_id, body.checkpoint) if body.checkpoint else current_state(member, thread_id)
    return Json(selected(await state, body.select))


@routes.post("/history")
async def get_history(thread_id: UUID, body: HistoryRequest, member: AnyMember) -> Response:
    limit, forks = limits.PAGE_SIZE if body.metadata else body.limit, member.caller.is_staff
    points = await branches.history(member.db, thread_id, limit, forks=forks, before=body.before, only=body.checkpoint)
    thread = await threads.get(member.db, member.caller, thread_id)
    head = None if body.before or body.checkpoint else next((p for p in points if p.thread_id == thread_id), None)
    states = [_shown(member, thread_id, point, thread if point is head else None) for point in points]
    if thread["messages"] and not (points or body.before or body.checkpoint):
        states = [_shown(member, thread_id, None, thread)]
    wanted = [state for state in states if all(state["metadata"].get(k) == v for k, v in body.metadata.items())]
    return Json([selected(state, body.select) for state in wanted[: body.limit]])


@routes.post("/state")
async def update_state(thread_id: UUID, body: StateUpdate, member: Manager) -> Response:
    """Set goals or the stage, or add to the history. Nothing is sent to the customer."""
    tenant, checkpoint_id = await member.tenant(), body.checkpoint or body.checkpoint_id

    async def work(tx: Scope) -> Point:
        await threads.lock(tx, member.caller, thread_id)
        point = next(iter(await branches.history(tx, thread_id, 1, forks=False)), None)
        if checkpoint_id:
            point = await branches.point_at(tx, thread_id, checkpoint_id, forks=True)
        if body.as_node == COPY and point is None:
            raise Invalid("the thread has no checkpoint to fork from")
        if point and (body.as_node == COPY or not await branches.is_current(tx, point)):
            point = await branches.fork(tx, thread_id, point)
            if body.values is None:
                return point
        where = point.thread_id if point else thread_id
        return await edit(member.engine.services, tenant, tx, member.caller, where, body.values or Edit())

    point = await member.db.atomically(work)
    checkpoint = checkpoint_of(thread_id, point.id)
    return Json({"checkpoint": checkpoint, "configurable": checkpoint, "checkpoint_id": point.id})


async def current_state(member: Member, thread_id: UUID) -> dict[str, Any]:
    head = next(iter(await branches.history(member.db, thread_id, 1, forks=False)), None)
    return _shown(member, thread_id, head, await threads.get(member.db, member.caller, thread_id))


async def _state_at(member: Member, thread_id: UUID, checkpoint_id: UUID) -> dict[str, Any]:
    await threads.require(member.db, member.caller, thread_id)
    point = await branches.point_at(member.db, thread_id, checkpoint_id, forks=member.caller.is_staff)
    return _shown(member, thread_id, point, None)


def _shown(member: Member, thread_id: UUID, point: Point | None, thread: Row | None) -> dict[str, Any]:
    """With the thread's row, the state as it is now: with what staff have done since, and what they must decide."""
    caller, following = member.caller, pauses.next_nodes(point.checkpoint) if point and point.paused else []
    if thread and thread["status"] == "busy":
        following = ["supervisor"]  # A page that has just loaded waits for a reply only if something is next.
    if point and (point.paused or not thread):
        values = values_for(caller, point.values["messages"], point.values["session"])
    else:
        assert thread
        values = thread_values(caller, thread)
    asking = interrupts_of(caller, thread) if thread else {}
    tasks = [task_of(task_id, each[0]["value"]["node"], each) for task_id, each in asking.items()]
    return {
        "values": values,
        "next": following,
        "tasks": (waiting_tasks(point.id, following) if point else []) + tasks,
        "interrupts": [interrupt for each in asking.values() for interrupt in each],
        "checkpoint": checkpoint_of(thread_id, point.id if point else None),
        "checkpoint_id": point and point.id,
        "parent_checkpoint": checkpoint_of(thread_id, point.parent_id) if point and point.parent_id else None,
        "parent_checkpoint_id": point and point.parent_id,
        "metadata": point.metadata if point else {},
        "created_at": point and point.checkpoint["ts"],
    }
