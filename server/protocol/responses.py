"""Answering a client that waits for a run, or streams it, for as long as that takes."""

import asyncio
from collections.abc import AsyncIterator, Collection
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

import orjson
from fastapi import Response
from fastapi.responses import StreamingResponse

from domain.errors import LobsterError, RunFailed
from graphs.engine import DRAIN_SECONDS
from graphs.progress import Finished, Submitted
from server.auth import Member
from server.protocol.shapes import error_of, values_for
from server.protocol.sse import HEARTBEAT_SECONDS, event_stream, is_stopping, sse
from server.protocol.streams import Place, stream
from server.wire import Json


def located(thread_id: UUID, run_id: UUID, rejoin: str | None = None) -> dict[str, str]:
    """The SDKs go to `Location` when their connection breaks."""
    path = f"/threads/{thread_id}/runs/{run_id}"
    return {"Content-Location": path} | ({"Location": f"{path}/{rejoin}"} if rejoin else {})


async def waited(member: Member, thread_id: UUID, run: Submitted, *, cancel_on_leaving: bool = False) -> Response:
    """Plain JSON when the run is quick. Otherwise the same JSON, after a line break for each heartbeat."""

    async def final_values() -> dict[str, Any]:
        try:
            (finished,) = [event async for event in run.events if isinstance(event, Finished)]
        except RunFailed as error:  # As LangGraph answers. A 500 would have the SDKs send the messages again.
            return {"__error__": error_of(error)}
        return values_for(member.caller, **finished.values)

    async def body() -> AsyncIterator[bytes]:
        try:
            while not values.done():
                yield b"\n"
                await asyncio.wait([values], timeout=HEARTBEAT_SECONDS)
            yield orjson.dumps(values.result())
        except LobsterError as error:
            yield orjson.dumps({"__error__": error_of(error)})
        finally:
            values.cancel()

    values, headers = asyncio.create_task(final_values()), located(thread_id, run.run_id, "join")
    # Only a response that has begun can notice its client leaving.
    if not cancel_on_leaving and (await asyncio.wait([values], timeout=HEARTBEAT_SECONDS))[0]:
        return Json(values.result(), headers=headers)
    chunks = _cancelling(body(), member, run) if cancel_on_leaving else body()
    return StreamingResponse(chunks, headers=headers, media_type=Json.media_type)


def streamed(
    member: Member,
    thread_id: UUID,
    run: Submitted,
    modes: Collection[str],
    *,
    subgraphs: bool,
    cancel_on_leaving: bool,
    last_event_id: str | None = None,
) -> Response:
    seen = Place.parse(last_event_id)
    events = stream(member.caller, thread_id, run, modes, subgraphs=subgraphs, after=seen.within if seen else -1)
    # A client that reconnects sends no options but those in this URL.
    rejoin = "stream?" + urlencode([*(("stream_mode", mode) for mode in modes), ("stream_subgraphs", subgraphs)])
    chunks = _cancelling(events, member, run) if cancel_on_leaving else events
    return event_stream(_ended(chunks), located(thread_id, run.run_id, rejoin), grace_seconds=DRAIN_SECONDS)


async def _ended(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """With no `end`, the SDKs ask whether the run is over, and a server that is stopping would not answer.

    It is not sent otherwise, since callers take the last event for the result.
    """
    async for chunk in chunks:
        yield chunk
    if is_stopping():
        yield sse("end", None)


async def _cancelling(chunks: AsyncIterator[bytes], member: Member, run: Submitted) -> AsyncIterator[bytes]:
    try:
        async for chunk in chunks:
            yield chunk
    except (asyncio.CancelledError, GeneratorExit):
        if not is_stopping():  # Then it is the server that leaves, and the run must still be finished.
            member.engine.cancel_soon(member.db, run.thread_id, run.run_id)
        raise
