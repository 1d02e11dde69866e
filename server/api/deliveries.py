"""What channels have been asked to send, their dead letters, and the files that customers have sent."""

from typing import Annotated
from urllib.parse import quote
from uuid import UUID

from fastapi import Query, Response

from channels.errors import Failure
from domain import limits
from domain.deliveries import DEAD_LETTERS, Status
from domain.errors import NotFound
from graphs.media import fetch
from llm.media import AUDIO_SUFFIXES, IMAGE_TYPES
from server.auth import Manager, Staff
from server.paging import Page
from server.wire import router
from storage import channels, deliveries, media, threads
from storage.database import Row

routes = router("/api", tag="channels")


@routes.get("/deliveries")
async def list_deliveries(
    paging: Page,
    member: Staff,
    status: Annotated[list[Status] | None, Query()] = None,
    channel_id: UUID | None = None,
    thread_id: UUID | None = None,
    contact_id: str | None = None,
) -> Row:
    wanted: Row = {"channel_id": channel_id, "thread_id": thread_id, "contact_id": contact_id}
    return await deliveries.listed(member.db, paging, status or (), **wanted)


@routes.get("/dead-letters")
async def list_dead_letters(paging: Page, member: Staff, channel_id: UUID | None = None) -> Row:
    """Those that could not be sent, and those of which nobody knows whether they arrived."""
    return await deliveries.listed(member.db, paging, DEAD_LETTERS, channel_id=channel_id)


@routes.post("/deliveries/{delivery_id}/retry")
async def retry_delivery(delivery_id: UUID, member: Staff) -> Row:
    """Queue a dead letter again. Parts of it that have arrived are not repeated."""
    return await deliveries.retry(member.db, delivery_id, member.engine.services.clock())


@routes.post("/deliveries/{delivery_id}/discard")
async def discard_delivery(delivery_id: UUID, member: Staff) -> Row:
    return await deliveries.discard(member.db, delivery_id)


@routes.post("/channels/{channel_id}/retry")
async def retry_channel(channel_id: UUID, member: Manager) -> Row:
    """Queue again all of the channel's dead letters that are known not to have arrived."""
    await channels.get(member.db, channel_id)
    return {"queued": await deliveries.retry_all(member.db, channel_id, member.engine.services.clock())}


@routes.get("/threads/{thread_id}/media")
async def list_media(thread_id: UUID, paging: Page, member: Staff) -> Row:
    await threads.require(member.db, member.caller, thread_id)
    return await media.listed(member.db, paging, thread_id)


@routes.get("/threads/{thread_id}/media/{media_id}", response_class=Response)
async def download_media(thread_id: UUID, media_id: UUID, member: Staff) -> Response:
    """From the platform, for as long as it keeps the file."""
    await threads.require(member.db, member.caller, thread_id)
    attached = await media.get(member.db, thread_id, media_id)
    try:
        file = await fetch(member.engine.services, member.db.tenant_id, attached, limits.DOWNLOAD_BYTES)
    except Failure as failure:
        raise NotFound(f"the file cannot be fetched: {failure}") from None
    # A customer chose these bytes, so a browser must never run them.
    is_inert = file.mime in IMAGE_TYPES or file.mime in AUDIO_SUFFIXES
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(attached.name or attached.kind, safe='')}",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(file.data, media_type=file.mime if is_inert else "application/octet-stream", headers=headers)
