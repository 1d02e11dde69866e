"""Runs: sending a customer's messages, and waiting for, streaming or cancelling the turn."""

from typing import Annotated, Any, Literal
from uuid import UUID

from fastapi import Body, Header, Query, Response
from pydantic import BaseModel, BeforeValidator, Field
from sse_starlette import EventSourceResponse

from domain import access, limits
from domain.errors import Conflict, Forbidden, Invalid
from graphs.cancel import Action
from graphs.progress import Submitted
from server.auth import AnyMember, Manager, Member, Sender
from server.protocol.responses import located, streamed, waited
from server.protocol.run_requests import RunRequest, require_may_cancel
from server.protocol.shapes import Select, Slice, listed_in_query, selected
from server.protocol.streams import StreamMode
from server.protocol.submit import submit, submit_batch
from server.wire import Json, router
from storage import runs, threads
from storage.database import Row

routes = router(tag="runs")

_RUN = "/threads/{thread_id}/runs/{run_id}"


class RunFilter(Slice):
    status: Literal["pending", "running", "error", "success", "timeout", "interrupted"] | None = None
    select: Select = None


class Joining(BaseModel):
    stream_mode: Annotated[list[StreamMode], BeforeValidator(listed_in_query)] = Field(
        [], description="Or the run's own."
    )
    stream_subgraphs: bool = False
    cancel_on_disconnect: bool = False


class Cancelling(BaseModel):
    thread_id: UUID | None = None
    run_ids: list[UUID] | None = Field(None, max_length=limits.PAGE_SIZE)
    status: Literal["pending", "running", "all"] | None = None


@routes.post("/threads/{thread_id}/runs/wait")
async def wait_for_run(thread_id: UUID, body: RunRequest, member: Sender) -> Response:
    """Send messages, and answer with the thread's values once the turn is committed."""
    return await _wait(member, thread_id, body)


@routes.post("/threads/{thread_id}/runs/stream", response_class=EventSourceResponse)
async def stream_run(thread_id: UUID, body: RunRequest, member: Sender) -> Response:
    """Send messages, and stream the turn."""
    return await _stream(member, thread_id, body)


@routes.post("/threads/{thread_id}/runs")
async def create_run(thread_id: UUID, body: RunRequest, member: Sender) -> Response:
    """Send messages without waiting."""
    return await _create(member, thread_id, body)


@routes.post("/runs/wait")
async def wait_on_new_thread(body: RunRequest, member: Sender) -> Response:
    return await _wait(member, None, body)


@routes.post("/runs/stream", response_class=EventSourceResponse)
async def stream_on_new_thread(body: RunRequest, member: Sender) -> Response:
    return await _stream(member, None, body)


@routes.post("/runs")
async def create_on_new_thread(body: RunRequest, member: Sender) -> Response:
    return await _create(member, None, body)


@routes.post("/runs/batch")
async def create_batch(
    bodies: Annotated[list[RunRequest], Body(min_length=1, max_length=limits.RUNS_PER_BATCH)], member: Sender
) -> Response:
    """Each run gets a new thread. All are accepted, or none."""
    return Json([await _described(member, run.thread_id, run.run_id) for run in await submit_batch(member, bodies)])


@routes.post("/runs/cancel", status_code=204)
async def cancel_runs(body: Cancelling, member: Manager, action: Action = "interrupt") -> None:
    if not (body.status or body.run_ids):
        raise Invalid("give `status`, or `thread_id` and `run_ids`")
    if body.thread_id:
        await threads.require(member.db, member.caller, body.thread_id)
    status = None if body.status == "all" else body.status
    for run in await runs.unfinished(member.db, status, body.thread_id, body.run_ids):
        await member.engine.cancel(member.db, run["thread_id"], run["id"], action)


@routes.get("/threads/{thread_id}/runs")
async def list_runs(thread_id: UUID, wanted: Annotated[RunFilter, Query()], member: AnyMember) -> Response:
    await threads.require(member.db, member.caller, thread_id)
    rows = await runs.listed(member.db, thread_id, wanted.status, wanted.limit, wanted.offset)
    return Json([selected(_shown(member, thread_id, row), wanted.select) for row in rows])


@routes.get(_RUN)
async def get_run(thread_id: UUID, run_id: UUID, member: AnyMember) -> Response:
    return Json(await _described(member, thread_id, run_id))


@routes.delete(_RUN, status_code=204)
async def delete_run(thread_id: UUID, run_id: UUID, member: Manager) -> None:
    """What was said in the run stays on its thread."""
    run = await runs.get(member.db, member.caller, thread_id, run_id)
    if run["status"] in ("pending", "running"):
        raise Conflict("the run is not over; cancel it first")
    await member.db.write(runs.unlisted(run["thread_id"], run["turn"]))


@routes.get(f"{_RUN}/join")
async def join_run(thread_id: UUID, run_id: UUID, member: AnyMember) -> Response:
    run = await runs.get(member.db, member.caller, thread_id, run_id)
    return await waited(member, thread_id, _watched(member, run))


@routes.get(f"{_RUN}/stream", response_class=EventSourceResponse)
async def join_stream(
    thread_id: UUID,
    run_id: UUID,
    wanted: Annotated[Joining, Query()],
    member: AnyMember,
    last_event_id: Annotated[str | None, Header()] = None,
) -> Response:
    """A run from its start, or from after `Last-Event-ID`, in any process and at any time."""
    run = await runs.get(member.db, member.caller, thread_id, run_id)
    if wanted.cancel_on_disconnect and member.caller.role not in access.SENDERS:
        raise Forbidden(f"a key with the role {member.caller.role} cannot cancel runs")
    if wanted.cancel_on_disconnect:
        _require_in_line(member, run)
    return streamed(
        member,
        thread_id,
        _watched(member, run),
        wanted.stream_mode or run["kwargs"].get("stream_mode", ["values"]),
        subgraphs=wanted.stream_subgraphs or run["kwargs"].get("stream_subgraphs", False),
        cancel_on_leaving=wanted.cancel_on_disconnect,
        last_event_id=last_event_id,
    )


@routes.post(f"{_RUN}/cancel", status_code=204)
async def cancel_run(thread_id: UUID, run_id: UUID, member: Sender, action: Action = "interrupt") -> None:
    require_may_cancel(member.caller, action)
    run = await runs.get(member.db, member.caller, thread_id, run_id)
    _require_in_line(member, run)
    if not await member.engine.cancel(member.db, run["thread_id"], run_id, action):
        raise Conflict("the run is over, or is a timer or an event, which cannot be cancelled")


def _require_in_line(member: Member, run: Row) -> None:
    """Only staff can delay a run, and until it is due its turn is below zero."""
    if run["turn"] < 0 and not member.caller.is_staff:
        raise Forbidden(f"a {member.caller.role} key cannot cancel a run that staff have set for later")


async def _wait(member: Member, thread_id: UUID | None, body: RunRequest) -> Response:
    run = await submit(member, thread_id, body)
    return await waited(member, thread_id or run.thread_id, run, cancel_on_leaving=body.on_disconnect == "cancel")


async def _stream(member: Member, thread_id: UUID | None, body: RunRequest) -> Response:
    run, leaving = await submit(member, thread_id, body), body.on_disconnect == "cancel"
    return streamed(
        member,
        thread_id or run.thread_id,
        run,
        body.stream_mode,
        subgraphs=body.stream_subgraphs,
        cancel_on_leaving=leaving,
    )


async def _create(member: Member, thread_id: UUID | None, body: RunRequest) -> Response:
    run = await submit(member, thread_id, body)
    thread_id = thread_id or run.thread_id
    return Json(await _described(member, thread_id, run.run_id), headers=located(thread_id, run.run_id))


async def _described(member: Member, thread_id: UUID, run_id: UUID) -> dict[str, Any]:
    return _shown(member, thread_id, await runs.get(member.db, member.caller, thread_id, run_id))


def _shown(member: Member, thread_id: UUID, run: Row) -> dict[str, Any]:
    fields = {name: value for name, value in run.items() if name != "turn"}
    hidden = {} if member.caller.is_staff else {"webhook_status": None}
    return fields | {"thread_id": thread_id, "cancel_reason": None} | hidden


def _watched(member: Member, run: Row) -> Submitted:
    return member.engine.watch(member.db, run["thread_id"], run["run_id"], run["turn"])
