"""Answering a client that waits for a run, or streams it, for as long as that takes."""

import asyncio
from collections.abc import AsyncIterator, Collection
from typing import Any
from uuid import UUID

import orjson
from fastapi import Response
from fastapi.responses import StreamingResponse
from sse_starlette import EventSourceResponse

from domain.errors import LobsterError
from graphs.engine import DRAIN_SECONDS, Submitted
from graphs.progress import Finished
from server.auth import Member
from server.protocol.shapes import error_of, values_for
from server.protocol.streams import StreamMode, stream
from server.wire import Json

# Well inside the idle limit of any usual proxy, which would otherwise take a slow model for a dead connection.
HEARTBEAT_SECONDS = 5


def located(thread_id: UUID, run_id: UUID) -> dict[str, str]:
    return {"Content-Location": f"/threads/{thread_id}/runs/{run_id}"}


async def waited(member: Member, thread_id: UUID, run: Submitted, *, cancel_on_leaving: bool = False) -> Response:
    """Plain JSON when the run is quick. Otherwise the same JSON, after a line break for each heartbeat."""

    async def final_values() -> dict[str, Any]:
        (finished,) = [event async for event in run.events if isinstance(event, Finished)]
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

    values, headers = asyncio.create_task(final_values()), located(thread_id, run.run_id)
    # Only a response that has begun can notice its client leaving.
    if not cancel_on_leaving and (await asyncio.wait([values], timeout=HEARTBEAT_SECONDS))[0]:
        return Json(values.result(), headers=headers)
    chunks = _cancelling(body(), member, thread_id, run) if cancel_on_leaving else body()
    return StreamingResponse(chunks, headers=headers, media_type=Json.media_type)


def streamed(
    member: Member, thread_id: UUID, run: Submitted, modes: Collection[StreamMode], *, cancel_on_leaving: bool = False
) -> Response:
    events = stream(member.caller, thread_id, run, modes)
    return EventSourceResponse(
        _cancelling(events, member, thread_id, run) if cancel_on_leaving else events,
        headers=located(thread_id, run.run_id),
        ping=HEARTBEAT_SECONDS,
        shutdown_grace_period=DRAIN_SECONDS,
    )


async def _cancelling(
    chunks: AsyncIterator[bytes], member: Member, thread_id: UUID, run: Submitted
) -> AsyncIterator[bytes]:
    try:
        async for chunk in chunks:
            yield chunk
    except (asyncio.CancelledError, GeneratorExit):
        member.engine.cancel_soon(member.db, thread_id, run.run_id)
        raise
