"""Following a thread: its runs as they come, whoever starts them, and what staff reply."""

from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from typing import Annotated, Literal
from urllib.parse import urlencode
from uuid import UUID

from fastapi import Header, Query, Response
from pydantic import BaseModel, BeforeValidator, Field
from sse_starlette import EventSourceResponse

from domain.errors import NotFound, RunFailed
from graphs.progress import Submitted
from server.auth import AnyMember, Member
from server.protocol.shapes import error_of, listed_in_query
from server.protocol.sse import event_stream, sse
from server.protocol.state import current_state
from server.protocol.streams import END, Place, stream
from server.wire import router
from storage import results, runs, threads

routes = router("/threads", tag="threads")

Mode = Literal["run_modes", "lifecycle", "state_update"]


class Following(BaseModel):
    stream_mode: Annotated[list[Mode], BeforeValidator(listed_in_query)] = []
    after: str | None = Field(None, description="Stands in for `Last-Event-ID`, until there has been an event.")


@routes.get("/{thread_id}/stream", response_class=EventSourceResponse)
async def follow_thread(
    thread_id: UUID,
    wanted: Annotated[Following, Query()],
    member: AnyMember,
    last_event_id: Annotated[str | None, Header(description="`-` replays the whole thread.")] = None,
) -> Response:
    await threads.require(member.db, member.caller, thread_id)
    modes = wanted.stream_mode or ["run_modes"]
    seen = Place(0, END) if last_event_id == "-" else Place.parse(last_event_id or wanted.after)
    # Read before the response begins, so that a run sent right after it is not missed.
    seen = seen or Place(await results.last_settled(member.db, thread_id), END + 1)

    async def chunks() -> AsyncIterator[bytes]:
        async for run in member.engine.watch_thread(member.db, thread_id, seen.turn - (seen.within <= END)):
            await member.confirm()
            await threads.require(member.db, member.caller, thread_id)  # Its id may be another thread's by now.
            async for chunk in _turn(member, run, modes, seen.within if run.turn == seen.turn else -1):
                yield chunk

    rejoin = f"/threads/{thread_id}/stream?{urlencode({'stream_mode': modes, 'after': str(seen)}, doseq=True)}"
    return event_stream(chunks(), {"Location": rejoin})


async def _turn(member: Member, run: Submitted, modes: Collection[Mode], after: int) -> AsyncIterator[bytes]:
    options = {}
    with suppress(NotFound):  # A staff reply has no run.
        options = (await runs.get(member.db, member.caller, run.thread_id, run.run_id))["kwargs"]
    chosen = options.get("stream_mode", ["values"]) if "run_modes" in modes else []
    tells_runs, done = "run_modes" in modes or "lifecycle" in modes, {"status": "run_done", "run_id": run.run_id}
    try:
        subgraphs = options.get("stream_subgraphs", False)
        async for chunk in stream(member.caller, run.thread_id, run, chosen, subgraphs=subgraphs, after=after):
            if tells_runs:
                yield chunk
    except (RunFailed, NotFound) as error:
        done["error"] = error_of(error)
    if "state_update" in modes and after < END:
        yield sse("state_update", await current_state(member, run.thread_id), str(Place(run.turn, END)))
    if tells_runs:
        yield sse("metadata", done, str(Place(run.turn, END + 1)))
