"""Runs: sending a customer's messages, and waiting for or streaming the turn."""

from typing import Annotated, Any, Literal
from uuid import UUID, uuid4

from fastapi import Query, Response
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from sse_starlette import EventSourceResponse

from domain import limits
from domain.documents import findings
from domain.errors import Conflict, Forbidden, Invalid
from domain.flow import Trigger
from domain.messages import CustomerMessage, Identifier
from graphs.cancel import Action
from graphs.engine import Submitted
from server.api.approvals import Decision
from server.auth import AnyMember, Member, Sender
from server.protocol.responses import located, streamed, waited
from server.protocol.shapes import Metadata, Slice
from server.protocol.streams import StreamMode
from server.protocol.threads import open_thread
from server.wire import Json, router
from storage import approvals, runs, threads
from storage.runs import NewRun, Strategy

routes = router(tag="runs")

_UNSUPPORTED = (
    "checkpoint",
    "checkpoint_id",
    "interrupt_before",
    "interrupt_after",
    "webhook",
    "after_seconds",
)
_STAFF_ONLY = (*_UNSUPPORTED, "command", "config", "context")

_AsList = BeforeValidator(lambda value: value if isinstance(value, list) else [value])


class RunInput(BaseModel):
    model_config = ConfigDict(extra="forbid")

    messages: Annotated[list[CustomerMessage], _AsList, Field(min_length=1, max_length=limits.MESSAGES_PER_RUN)]
    variables: Metadata = Field({}, description="Only those that the workflow declares as inputs.")


class RunCommand(BaseModel):
    model_config = ConfigDict(extra="forbid")

    resume: Annotated[Decision, BeforeValidator(lambda value: {"approved": value} if type(value) is bool else value)]


class RunRequest(BaseModel):
    model_config = ConfigDict(extra="allow")

    assistant_id: Identifier = Field(description="An assistant's UUID, or its workflow's slug.")
    input: RunInput | None = None
    metadata: Metadata = {}
    stream_mode: Annotated[list[StreamMode], _AsList] = ["values"]
    multitask_strategy: Strategy = "enqueue"
    on_disconnect: Literal["continue", "cancel"] = "continue"
    if_not_exists: Literal["create", "reject"] = "reject"


class RunFilter(Slice):
    status: Literal["pending", "running", "error", "success", "timeout", "interrupted"] | None = None


async def _submit(member: Member, thread_id: UUID, body: RunRequest) -> Submitted:
    extra = body.model_extra or {}
    for name in filter(extra.get, _STAFF_ONLY):
        if not member.caller.is_staff:
            raise Forbidden(f"a {member.caller.role} key can send messages, but not `{name}`")
        if name in _UNSUPPORTED:
            raise Invalid(f"`{name}` is not supported")
    _require_may(member, body.multitask_strategy)
    if extra.get("command"):
        return await _resume(member, thread_id, body, extra["command"])
    if body.input is None:
        raise Invalid("input.messages: a run needs at least one message")
    tenant = await member.tenant()
    published, variables = tenant.assistant(body.assistant_id), body.input.variables
    trigger = Trigger(variables=published.workflow.inputs(variables)) if variables else Trigger()
    run = NewRun(published.id, body.multitask_strategy, body.metadata, trigger)
    if body.if_not_exists == "create":
        await open_thread(member, thread_id, body.metadata)
    messages = [message.stored() for message in body.input.messages]
    return await member.engine.submit(member.caller, tenant, thread_id, run, messages)


async def _resume(member: Member, thread_id: UUID, body: RunRequest, command: Any) -> Submitted:
    """`command.resume` decides the approval that the thread is waiting for."""
    if body.input:
        raise Invalid("send `input` or `command`, not both")
    try:
        decision = RunCommand.model_validate(command).resume
    except ValidationError as error:
        raise Invalid("; ".join(f"command.{finding}" for finding in findings(error.errors()))) from None
    await threads.require(member.db, member.caller, thread_id)
    run_id = await approvals.decide(member.db, thread_id, None, decision.approved, decision.note)
    return member.engine.follow(member.db, thread_id, run_id)


@routes.post("/threads/{thread_id}/runs/wait")
async def wait_for_run(thread_id: UUID, body: RunRequest, member: Sender) -> Response:
    """Send messages, and answer with the thread's values once the turn is committed."""
    run = await _submit(member, thread_id, body)
    return await waited(member, thread_id, run, cancel_on_leaving=body.on_disconnect == "cancel")


@routes.post("/threads/{thread_id}/runs/stream", response_class=EventSourceResponse)
async def stream_run(thread_id: UUID, body: RunRequest, member: Sender) -> Response:
    """Send messages, and stream the turn."""
    run = await _submit(member, thread_id, body)
    return streamed(member, thread_id, run, body.stream_mode, cancel_on_leaving=body.on_disconnect == "cancel")


@routes.post("/runs/wait")
async def wait_on_new_thread(body: RunRequest, member: Sender) -> Response:
    return await wait_for_run(uuid4(), body.model_copy(update={"if_not_exists": "create"}), member)


@routes.post("/runs/stream", response_class=EventSourceResponse)
async def stream_on_new_thread(body: RunRequest, member: Sender) -> Response:
    return await stream_run(uuid4(), body.model_copy(update={"if_not_exists": "create"}), member)


@routes.post("/threads/{thread_id}/runs")
async def create_run(thread_id: UUID, body: RunRequest, member: Sender) -> Response:
    """Send messages without waiting."""
    run_id = (await _submit(member, thread_id, body)).run_id
    return Json(await runs.get(member.db, thread_id, run_id), headers=located(thread_id, run_id))


@routes.get("/threads/{thread_id}/runs")
async def list_runs(thread_id: UUID, wanted: Annotated[RunFilter, Query()], member: AnyMember) -> Response:
    await threads.require(member.db, member.caller, thread_id)
    return Json(await runs.listed(member.db, thread_id, wanted.status, wanted.limit, wanted.offset))


@routes.get("/threads/{thread_id}/runs/{run_id}")
async def get_run(thread_id: UUID, run_id: UUID, member: AnyMember) -> Response:
    await threads.require(member.db, member.caller, thread_id)
    return Json(await runs.get(member.db, thread_id, run_id))


@routes.get("/threads/{thread_id}/runs/{run_id}/join")
async def join_run(thread_id: UUID, run_id: UUID, member: AnyMember) -> Response:
    return await waited(member, thread_id, await _watched(member, thread_id, run_id))


@routes.get("/threads/{thread_id}/runs/{run_id}/stream", response_class=EventSourceResponse)
async def join_stream(
    thread_id: UUID,
    run_id: UUID,
    member: AnyMember,
    stream_mode: Annotated[tuple[StreamMode | Literal[""], ...], Query()] = (),
) -> Response:
    """The rest of a run, ending with its values. A watcher that leaves never cancels it."""
    modes: list[StreamMode] = [mode for mode in stream_mode if mode] or ["values"]
    return streamed(member, thread_id, await _watched(member, thread_id, run_id), modes)


@routes.post("/threads/{thread_id}/runs/{run_id}/cancel", status_code=204)
async def cancel_run(thread_id: UUID, run_id: UUID, member: Sender, action: Action = "interrupt") -> None:
    _require_may(member, action)
    await get_run(thread_id, run_id, member)
    if not await member.engine.cancel(member.db, thread_id, run_id, action):
        raise Conflict("the run is over, or is a timer or an event, which cannot be cancelled")


async def _watched(member: Member, thread_id: UUID, run_id: UUID) -> Submitted:
    await get_run(thread_id, run_id, member)
    return Submitted(run_id, member.engine.watch(member.db, thread_id, run_id))


def _require_may(member: Member, action: str) -> None:
    if action == "rollback" and member.caller.role == "client":
        raise Forbidden("a client key cannot take back what was said; use `interrupt`")
