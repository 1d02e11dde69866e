"""Runs: sending a customer's messages, and waiting for or streaming the turn."""

from collections.abc import AsyncIterator
from typing import Annotated, Any, Literal
from uuid import UUID, uuid4

from fastapi import Query, Response
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from sse_starlette import EventSourceResponse

from domain import limits
from domain.documents import findings
from domain.errors import Forbidden, Invalid
from domain.flow import Trigger
from domain.messages import CustomerMessage, Identifier
from graphs.engine import DRAIN_SECONDS, Submitted
from graphs.progress import Event, Finished
from server.api.approvals import Decision
from server.auth import AnyMember, Member, Sender
from server.protocol.shapes import Metadata, Slice, values_for
from server.protocol.streams import StreamMode, stream
from server.protocol.threads import open_thread
from server.wire import Json, router
from storage import approvals, runs, threads
from storage.runs import NewRun, Strategy

routes = router(tag="runs")

HEARTBEAT_SECONDS = 5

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
    if_not_exists: Literal["create", "reject"] = "reject"


class RunFilter(Slice):
    status: Literal["pending", "running", "error", "success", "timeout", "interrupted"] | None = None


async def _submit(member: Member, thread_id: UUID, body: RunRequest, *, create: bool = False) -> Submitted:
    extra = body.model_extra or {}
    for name in filter(extra.get, _STAFF_ONLY):
        if not member.caller.is_staff:
            raise Forbidden(f"a {member.caller.role} key can send messages, but not `{name}`")
        if name in _UNSUPPORTED:
            raise Invalid(f"`{name}` is not supported")
    if extra.get("command"):
        return await _resume(member, thread_id, body, extra["command"])
    if body.input is None:
        raise Invalid("input.messages: a run needs at least one message")
    tenant = await member.tenant()
    published, variables = tenant.assistant(body.assistant_id), body.input.variables
    trigger = Trigger(variables=published.workflow.inputs(variables)) if variables else Trigger()
    run = NewRun(published.id, body.multitask_strategy, body.metadata, trigger)
    if create or body.if_not_exists == "create":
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


def _located(thread_id: UUID, run_id: UUID) -> dict[str, str]:
    return {"Content-Location": f"/threads/{thread_id}/runs/{run_id}"}


async def _final_values(member: Member, events: AsyncIterator[Event]) -> dict[str, Any]:
    (finished,) = [event async for event in events if isinstance(event, Finished)]
    return values_for(member.caller, **finished.values)


async def _waited(member: Member, thread_id: UUID, run: Submitted) -> Response:
    return Json(await _final_values(member, run.events), headers=_located(thread_id, run.run_id))


def _streamed(member: Member, thread_id: UUID, run: Submitted, modes: list[StreamMode]) -> Response:
    return EventSourceResponse(
        stream(member.caller, thread_id, run, modes),
        headers=_located(thread_id, run.run_id),
        ping=HEARTBEAT_SECONDS,
        shutdown_grace_period=DRAIN_SECONDS,
    )


@routes.post("/threads/{thread_id}/runs/wait")
async def wait_for_run(thread_id: UUID, body: RunRequest, member: Sender) -> Response:
    """Send messages, and answer with the thread's values once the turn is committed."""
    return await _waited(member, thread_id, await _submit(member, thread_id, body))


@routes.post("/threads/{thread_id}/runs/stream", response_class=EventSourceResponse)
async def stream_run(thread_id: UUID, body: RunRequest, member: Sender) -> Response:
    """Send messages, and stream the turn. Leaving does not cancel it."""
    return _streamed(member, thread_id, await _submit(member, thread_id, body), body.stream_mode)


@routes.post("/runs/wait")
async def wait_on_new_thread(body: RunRequest, member: Sender) -> Response:
    thread_id = uuid4()
    return await _waited(member, thread_id, await _submit(member, thread_id, body, create=True))


@routes.post("/runs/stream", response_class=EventSourceResponse)
async def stream_on_new_thread(body: RunRequest, member: Sender) -> Response:
    thread_id = uuid4()
    return _streamed(member, thread_id, await _submit(member, thread_id, body, create=True), body.stream_mode)


@routes.post("/threads/{thread_id}/runs")
async def create_run(thread_id: UUID, body: RunRequest, member: Sender) -> Response:
    """Send messages without waiting."""
    run_id = (await _submit(member, thread_id, body)).run_id
    return Json(await runs.get(member.db, thread_id, run_id), headers=_located(thread_id, run_id))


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
    await threads.require(member.db, member.caller, thread_id)
    return Json(await _final_values(member, member.engine.watch(member.db, thread_id, run_id)))
