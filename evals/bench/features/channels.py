"""From a customer's message to the delivered reply. `burst_seconds` is 0, except where a burst is what is timed."""

import asyncio
import base64
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import orjson
from aiohttp import web
from aiohttp.test_utils import TestServer
from pydantic import SecretStr

from channels.signed import signature_headers
from evals.bench.features.data import ANSWER, QUESTION
from evals.bench.features.trial import PATIENCE_SECONDS, Feature, Trial, require

_PNG = b"\x89PNG\r\n\x1a\n"
_PART = 100


@dataclass(slots=True)
class Bridge:
    """The far side of a bridge channel."""

    trial: Trial
    secret: SecretStr = field(default_factory=lambda: SecretStr(f"whsec_{secrets.token_hex(16)}"))
    replies: asyncio.Queue[Any] = field(default_factory=asyncio.Queue)
    picture: bytes = b""
    path: str = ""
    url: str = ""

    @asynccontextmanager
    async def opened(self, burst_seconds: float = 0, **config: Any) -> AsyncIterator["Bridge"]:
        async def take(request: web.Request) -> web.Response:
            self.replies.put_nowait(await request.json())
            return web.Response(status=204)

        async def give(_request: web.Request) -> web.Response:
            return web.Response(body=self.picture, content_type="image/png")

        app = web.Application()
        app.add_routes([web.post("/", take), web.get("/", give)])
        async with TestServer(app, host="127.0.0.1") as server:
            self.url = str(server.make_url("/"))
            config |= {"secret": self.secret.get_secret_value(), "callback_url": self.url}
            channel = {"type": "bridge", "assistant_id": "support", "burst_seconds": burst_seconds, "config": config}
            self.path = (await self.trial.post("/api/channels", channel))["webhook_path"]
            await self.write("first", QUESTION)
            await self.reply()
            yield self

    async def write(self, contact: str, text: str, **more: Any) -> None:
        body = orjson.dumps({"id": (message_id := uuid4().hex), "contact_id": contact, "text": text} | more)
        await self.trial.post(self.path, content=body, headers=signature_headers(self.secret, message_id, body))

    async def reply(self) -> Any:
        return await asyncio.wait_for(self.replies.get(), PATIENCE_SECONDS)


async def bridge(trial: Trial, size: int) -> None:
    async with Bridge(trial).opened() as far, trial.timed("all answered"):
        await asyncio.gather(*(far.write(f"c{n}", QUESTION) for n in range(size)))
        replies = [await far.reply() for _ in range(size)]
    require(len({each["contact_id"] for each in replies if ANSWER in each["text"]}) == size, replies)


async def burst(trial: Trial, size: int) -> None:
    async with Bridge(trial).opened(1.5) as far, trial.timed("with its 1.5 s pause"):
        for _ in range(size):
            await far.write("c", QUESTION)
        require(ANSWER in (reply := await far.reply())["text"], reply)


async def long_reply(trial: Trial, size: int) -> None:
    text = trial.data.prose(size // 10)[:size].rpartition("。")[0] + "。"
    await trial.post("/api/knowledge/entries", [{"title": "会员章程", "text": text, "approved": True}])
    async with Bridge(trial).opened(max_characters=_PART) as far, trial.timed(f"in parts of {_PART}"):
        await far.write("c", "会员章程")
        received = ""
        while len(received) < len(text):
            received += (await far.reply())["text"]
            require(text.startswith(received[: len(text)]), received)


async def image(trial: Trial, size: int) -> None:
    picture = _PNG + trial.data.dice.randbytes(1_000 * size)
    async with Bridge(trial, picture=picture).opened() as far, trial.timed("read and answered"):
        await far.write("c", QUESTION, media=[{"type": "image", "url": far.url}])
        await far.reply()
    require("vision" in {line["scene"] for line in (await trial.get("/api/usage"))["lines"]}, "it was not looked at")


async def widget(trial: Trial, size: int) -> None:
    channel = await trial.post("/api/channels", {"type": "web", "assistant_id": "support", "burst_seconds": 0})
    path = f"/chat/{channel['id']}"

    async def visit(picture: bytes = b"") -> None:
        headers = {"x-visitor-token": (await trial.post(f"{path}/visitors", {}))["token"]}
        inline = {"picture": f"data:image/png;base64,{base64.b64encode(picture).decode()}"} if picture else {}
        await trial.post(f"{path}/messages", {"id": "1", "text": QUESTION} | inline, headers=headers)
        async with trial.http.stream("GET", f"{path}/stream", headers=headers) as stream:
            async for line in stream.aiter_lines():
                if '"assistant"' in line:
                    require(picture or ANSWER in line, line)
                    return
        require(False, "the stream ended with no reply")

    await visit()
    async with trial.timed("all answered"):
        await asyncio.gather(*(visit() for _ in range(size)))
    async with trial.timed("a picture"):
        await visit(_PNG + trial.data.dice.randbytes(20_000 * size))


FEATURES = [
    Feature("The bridge", "Channel", 10, "customers", bridge),
    Feature("The web widget", "Channel", 2, "visitors", widget),
    Feature("A burst", "Channel", 3, "messages", burst),
    Feature("A long reply", "Channel", 500, "characters", long_reply),
    Feature("An image", "Channel", 400, "kB", image),
]
