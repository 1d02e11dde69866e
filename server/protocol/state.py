"""A thread's state and its recent history."""

from typing import Annotated, Any
from uuid import UUID

from fastapi import Response
from langgraph.checkpoint.base import CheckpointTuple
from pydantic import BaseModel, BeforeValidator

from checkpoints.saver import HeldSaver
from domain.errors import NotFound
from server.auth import AnyMember, Member
from server.protocol.shapes import Limit, values_for
from server.protocol.threads import thread_values
from server.wire import Json, router
from storage import threads

routes = router("/threads/{thread_id}", tag="threads")


def _checkpoint_id(value: Any) -> Any:
    """Clients name a checkpoint by its id, by a checkpoint object, or by a config that holds one."""
    while isinstance(value, dict):
        value = value.get("configurable") or value.get("checkpoint_id")
    return value


CheckpointId = Annotated[UUID | None, BeforeValidator(_checkpoint_id)]


class HistoryRequest(BaseModel):
    limit: Limit = 10
    before: CheckpointId = None


class CheckpointRequest(BaseModel):
    checkpoint: CheckpointId = None


@routes.get("/state")
async def get_state(thread_id: UUID, member: AnyMember) -> Response:
    return Json((await _states(member, thread_id, 1))[0])


@routes.get("/state/{checkpoint_id}")
async def get_state_at(thread_id: UUID, checkpoint_id: UUID, member: AnyMember) -> Response:
    states = await _states(member, thread_id, 1, only=checkpoint_id)
    if not states:
        raise NotFound("no such checkpoint; a thread keeps only its recent ones")
    return Json(states[0])


@routes.post("/state/checkpoint")
async def get_state_by_checkpoint(thread_id: UUID, body: CheckpointRequest, member: AnyMember) -> Response:
    if body.checkpoint is None:
        return await get_state(thread_id, member)
    return await get_state_at(thread_id, body.checkpoint, member)


@routes.post("/history")
async def get_history(thread_id: UUID, body: HistoryRequest, member: AnyMember) -> Response:
    states = await _states(member, thread_id, body.limit, before=body.before)
    return Json([state for state in states if state["checkpoint"]["checkpoint_id"] or state["values"]["messages"]])


async def _states(
    member: Member, thread_id: UUID, limit: int, *, before: UUID | None = None, only: UUID | None = None
) -> list[dict[str, Any]]:
    """States, newest first. The newest of all shows the thread as it is now, with what staff have done since."""
    stored = await HeldSaver(member.db, thread_id).read(member.db, limit, before=before, only=only)
    now = thread_values(member.caller, await threads.get(member.db, member.caller, thread_id))
    states = [_state(thread_id, each, _values(member, each)) for each in stored]
    if before is None and only is None:
        states[:1] = [_state(thread_id, stored[0] if stored else None, now)]
    return states


def _values(member: Member, stored: CheckpointTuple) -> dict[str, Any]:
    values = stored.checkpoint["channel_values"]
    return values_for(member.caller, values["messages"], values["session"])


def _state(thread_id: UUID, stored: CheckpointTuple | None, values: dict[str, Any]) -> dict[str, Any]:
    def checkpoint(checkpoint_id: str | None) -> dict[str, Any]:
        return {"thread_id": thread_id, "checkpoint_ns": "", "checkpoint_id": checkpoint_id}

    parent = stored and stored.parent_config
    return {
        "values": values,
        "next": [],
        "tasks": [],
        "interrupts": [],
        "checkpoint": checkpoint(stored.checkpoint["id"] if stored else None),
        "parent_checkpoint": checkpoint(parent["configurable"]["checkpoint_id"]) if parent else None,
        "metadata": stored.metadata if stored else {},
        "created_at": stored.checkpoint["ts"] if stored else None,
    }
