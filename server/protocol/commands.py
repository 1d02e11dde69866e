"""The commands of the protocol that `@langchain/react` and the SDKs' `threads.stream` speak."""

from collections.abc import Awaitable, Callable
from typing import Any
from uuid import UUID

from fastapi import Response
from pydantic import BaseModel, Field, ValidationError

from domain.documents import findings
from domain.errors import Forbidden, Invalid
from domain.messages import Identifier
from graphs import branches
from server.auth import Member, Sender
from server.protocol.events import PLACES
from server.protocol.run_requests import RunRequest
from server.protocol.state import current_state
from server.protocol.submit import submit
from server.wire import SHOWN_FINDINGS, Json, router
from storage import commands, threads
from storage.database import Row

routes = router("/threads/{thread_id}", tag="commands")

_SUBSCRIBE = "open a stream with `POST /threads/{thread_id}/stream/events`"
_INSTEAD = {
    "input.inject": "send the message with `run.start`, and it waits its turn",
    "state.fork": "send a run with a `checkpoint` to `POST /threads/{thread_id}/runs/stream`",
    "state.listCheckpoints": "use `POST /threads/{thread_id}/history`",
    "subscription.subscribe": _SUBSCRIBE,
    "subscription.unsubscribe": _SUBSCRIBE,
    "subscription.reconnect": _SUBSCRIBE,
}
_STATUSES = {"busy": "running", "idle": "completed", "error": "failed", "interrupted": "interrupted"}


class Command(BaseModel):
    id: int = Field(ge=0, lt=2**53)
    method: Identifier
    params: dict[str, Any] = {}


class Answer(BaseModel):
    interrupt_id: UUID
    response: Any


class Answers(BaseModel):
    responses: list[Answer] = Field(min_length=1, max_length=1, description="A command decides one approval.")


class StateRequest(BaseModel):
    namespace: list[str] = Field([], max_length=0, description="A subgraph keeps no state between turns.")
    keys: list[str] | None = None


@routes.post("/commands")
async def send_command(thread_id: UUID, body: Command, member: Sender) -> Response:
    """A malformed command is answered in the protocol's envelope. Other refusals have their usual status."""

    def refusal(code: str, message: str) -> Response:
        return Json({"type": "error", "id": body.id, "error": code, "message": message})

    if body.method != "run.start":
        await threads.require(member.db, member.caller, thread_id)
    if body.method in _INSTEAD:
        return refusal("not_supported", f"`{body.method}` is not supported: {_INSTEAD[body.method]}")
    if body.method not in _COMMANDS:
        return refusal("unknown_command", f"there is no command `{body.method}`; there are: {', '.join(_COMMANDS)}")
    try:
        return Json({"type": "success", "id": body.id, **await _COMMANDS[body.method](member, thread_id, body.params)})
    except ValidationError as error:
        return refusal("invalid_argument", "; ".join(findings(error.errors()[:SHOWN_FINDINGS])))
    except Invalid as error:
        return refusal("invalid_argument", str(error))


async def _start(member: Member, thread_id: UUID, params: Row) -> Row:
    strategy = params.get("multitask_strategy") or params.get("multitaskStrategy")
    body = RunRequest.model_validate(params | {"multitask_strategy": strategy, "if_not_exists": "create"})
    body.require_allowed(member.caller)
    if body.after_seconds:
        raise Invalid("`after_seconds` is not supported here: use `POST /threads/{thread_id}/runs`")
    # A fork is a thread of its own, so its events would never reach this thread's stream.
    if member.caller.is_staff and (checkpoint_id := body.checkpoint or body.checkpoint_id):
        point = await branches.point_at(member.db, thread_id, checkpoint_id, forks=True)
        replays = body.input is None and not point.paused
        if replays or point.thread_id != thread_id or not await branches.is_current(member.db, point):
            raise Invalid(f"forking is not supported here: {_INSTEAD['state.fork']}")
    return await _run(member, thread_id, body)


async def _respond(member: Member, thread_id: UUID, params: Row) -> Row:
    if not member.caller.is_staff:
        raise Forbidden(f"a {member.caller.role} key can send messages, but not `input.respond`")
    if params.get("update") or params.get("goto"):
        raise Invalid("`update` and `goto` are not supported: an approval takes only its decision")
    (answer,) = Answers.model_validate(params if "responses" in params else {"responses": [params]}).responses
    # The approval names its own assistant.
    body = RunRequest(assistant_id="-", command={"resume": {str(answer.interrupt_id): answer.response}})
    return await _run(member, thread_id, body)


async def _run(member: Member, thread_id: UUID, body: RunRequest) -> Row:
    run = await submit(member, thread_id, body)
    await member.db.write(commands.sent(thread_id, run.turn))
    return {"result": {"run_id": run.run_id}, "meta": {"applied_through_seq": run.turn * PLACES}}


async def _state(member: Member, thread_id: UUID, params: Row) -> Row:
    keys, state = StateRequest.model_validate(params).keys, await current_state(member, thread_id)
    values = {name: value for name, value in state["values"].items() if keys is None or name in keys}
    checkpoint = {"checkpoint": {"id": state["checkpoint_id"], "ns": ""}} if state["checkpoint_id"] else {}
    return {"result": {"values": values, **checkpoint}}


async def _tree(member: Member, thread_id: UUID, _params: Row) -> Row:
    thread = await threads.get(member.db, member.caller, thread_id)
    root = {
        "namespace": [],
        "status": _STATUSES[thread["status"]],
        "graph_name": thread["metadata"].get("graph_id", ""),
    }
    return {"result": {"tree": root}}


_COMMANDS: dict[str, Callable[[Member, UUID, Row], Awaitable[Row]]] = {
    "run.start": _start,
    "input.respond": _respond,
    "state.get": _state,
    "agent.getTree": _tree,
}
