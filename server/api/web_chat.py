"""What the chat widget calls. Messages come in as on any channel, and replies are read from the thread."""

import hashlib
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated, Self
from uuid import UUID

from fastapi import Request, Response
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from domain import limits
from domain.channels import Media, Message, Party
from domain.errors import NotFound, RunFailed, Unauthorized
from domain.media import MARKS, from_block
from graphs.channels import arrivals
from graphs.channels.meeting import chat_of
from graphs.progress import Started, Stepped
from server.paging import Page
from server.protocol.feedback import Thumb
from server.protocol.sse import event_stream, sse
from server.visitors import AtSite, Visiting, Visitor, Vouched, address_of
from server.wire import Json, router
from storage import results, thumbs, web_chats
from storage.database import Row
from storage.pages import Paging

routes = router("/chat/{channel_id}", tag="channels")
routes.include_in_schema = False

_LATEST = Paging(50, None)
_PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
# What the visitor is told once a step is done. A workflow's own node names are not theirs to see.
_AFTER = {"supervisor": "looking", "lookup": "writing"}


class Arrival(BaseModel):
    model_config = ConfigDict(extra="forbid")

    customer: Vouched | None = None
    token: str | None = Field(None, description="An anonymous visitor's, to be renewed.")


class Sent(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: str = Field(pattern=r"^[A-Za-z0-9_-]{1,64}$", description="The same when it is sent again.")
    text: Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.MESSAGE_CHARS)] = ""
    picture: str | None = Field(None, pattern=r"^data:image/(jpeg|png|webp);base64,[A-Za-z0-9+/=]+$")

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.picture:
            from_block({"type": "image", "url": self.picture})
        elif not self.text:
            raise ValueError("a message needs `text` or a `picture`")
        return self


@routes.post("/visitors")
async def admit_visitor(body: Arrival, site: AtSite, request: Request) -> Row:
    if body.customer:
        return {"token": site.named(body.customer)}
    if body.token:
        party = site.admit(body.token).party
        if site.web.contact_named(party):
            raise Unauthorized("only the site can renew a customer's token, by signing again")
        return {"token": site.anonymous(party)}
    await site.count("new visitors from one address", address_of(request), limits.VISITORS_PER_ADDRESS)
    await site.count("new visitors", "", limits.VISITORS_PER_CHANNEL)
    return {"token": site.anonymous()}


@routes.post("/messages", status_code=202)
async def take_message(body: Sent, visitor: Visiting, request: Request) -> Row:
    site = visitor.site
    await site.count("messages", visitor.party, limits.MESSAGES_PER_VISITOR)
    await site.count("messages from one address", address_of(request), limits.MESSAGES_PER_ADDRESS)
    if body.picture:
        await site.count("pictures from one address", address_of(request), limits.PICTURES_PER_ADDRESS)
    media = (Media(kind="image", inline=body.picture),) if body.picture else ()
    event = Message(id=_prefix(visitor) + body.id, party=Party(id=visitor.party), text=body.text, media=media)
    await chat_of(site.line, event, with_thread=True)  # So that they can follow it at once.
    await arrivals.store(site.engine, site.line, [event])
    return {"id": body.id}


@routes.get("/messages")
async def list_messages(paging: Page, visitor: Visiting) -> Response:
    return Json(await _history(visitor, paging), headers=_PRIVATE)


@routes.get("/pictures/{message}")
async def get_picture(message: str, visitor: Visiting) -> Response:
    line = visitor.site.line
    found = await web_chats.picture(line.db, line.id, visitor.party, _prefix(visitor) + message)
    return Response(found["data"], media_type=found["mime"], headers=_PRIVATE)


@routes.post("/feedback", status_code=204)
async def take_thumb(body: Thumb, visitor: Visiting) -> None:
    if (thread_id := await visitor.thread_id()) is None:
        raise NotFound("there is no reply to rate")
    line = visitor.site.line
    await thumbs.give(line.db, thread_id, body.message_id, body.rating == "up", body.comment, line.services.clock())


@routes.get("/stream")
async def follow_chat(visitor: Visiting) -> Response:
    """It begins with the latest messages, so a visitor who reconnects has missed nothing."""
    if (thread_id := await visitor.thread_id()) is None:
        return Response(status_code=204, headers=_PRIVATE)
    return event_stream(_news(visitor, thread_id), {})


async def _news(visitor: Visitor, thread_id: UUID) -> AsyncIterator[bytes]:
    async def latest() -> bytes:
        return sse("messages", await _history(await visitor.confirmed(), _LATEST))

    db = visitor.site.line.db
    seen = await results.last_settled(db, thread_id)
    yield await latest()
    async for run in visitor.site.engine.watch_thread(db, thread_id, seen):
        is_awaited = False
        with suppress(RunFailed, NotFound):
            async for event in run.events:
                if isinstance(event, Started):
                    is_awaited = [each["type"] for each in event.values["messages"][-1:]] == ["human"]
                    if is_awaited:
                        yield await latest() + sse("progress", "reading")
                elif is_awaited and isinstance(event, Stepped) and event.node in _AFTER:
                    yield sse("progress", _AFTER[event.node])
        yield await latest() + sse("progress", None)


def _prefix(visitor: Visitor) -> str:
    """A visitor chooses their messages' ids, and none may clash with one of ours."""
    return f"{hashlib.sha256(visitor.party.encode()).hexdigest()[:24]}."


async def _history(visitor: Visitor, paging: Paging) -> Row:
    site = visitor.site
    listed = await web_chats.messages(site.line.db, paging, site.line.id, visitor.party)
    for item in listed["items"]:
        item["id"] = item["id"].removeprefix(_prefix(visitor))
        if item["author"] == "assistant":
            item["text"] = site.web.render(item["text"])
        elif item["has_picture"]:
            item["text"] = item["text"].removesuffix(MARKS["image"]).strip()
    return listed
