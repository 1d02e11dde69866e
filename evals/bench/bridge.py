"""The far side of a bridge channel: it writes as customers, and notes what they are sent."""

import asyncio
import base64
import secrets
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple
from uuid import uuid4

import aiohttp
import orjson
from aiohttp import web
from aiohttp.test_utils import TestServer
from pydantic import SecretStr

from channels.signed import signature_headers

ALLOWED = {"LOBSTER_ALLOW_HOSTS": "127.0.0.1"}


class Sent(NamedTuple):
    id: str
    party: str
    text: str
    at: float


class FarSide:
    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session = session
        self._secret = SecretStr("whsec_" + base64.b64encode(secrets.token_bytes(24)).decode())
        self._unread: defaultdict[str, asyncio.Queue[Sent]] = defaultdict(asyncio.Queue)
        self.config = {"secret": self._secret.get_secret_value()}
        self.webhook = ""
        self.sent: list[Sent] = []
        self.picture = b""
        """Served at the callback URL, for a message's media to name."""

    async def write(self, party: str, text: str, **fields: object) -> None:
        """Returns once the webhook is acknowledged."""
        body = orjson.dumps({"id": (message_id := str(uuid4())), "contact_id": party, "text": text, **fields})
        headers = signature_headers(self._secret, message_id, body)
        async with self._session.post(self.webhook, data=body, headers=headers) as answer:
            answer.raise_for_status()

    async def read(self, party: str) -> str:
        return (await self._unread[party].get()).text

    async def take(self, request: web.Request) -> web.Response:
        body = orjson.loads(await request.read())
        self.sent.append(sent := Sent(body["id"], body["contact_id"], body["text"], time.perf_counter()))
        self._unread[sent.party].put_nowait(sent)
        return web.Response(status=204)

    async def give(self, _request: web.Request) -> web.Response:
        return web.Response(body=self.picture, content_type="image/png")


@asynccontextmanager
async def far_side() -> AsyncIterator[FarSide]:
    """Give its `config` to a channel, and it that channel's `webhook`."""
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        side, app = FarSide(session), web.Application()
        app.add_routes([web.post("/", side.take), web.get("/", side.give)])
        async with TestServer(app, host="127.0.0.1") as callback:
            side.config["callback_url"] = str(callback.make_url("/"))
            yield side
