"""What every platform's double does. A double shares no code with the channel that it checks.

async with double_for("wechat_kf") as platform:
    ...  # Make a channel from `platform.config`, and set `platform.webhook_url` to its webhook.
    await platform.deliver(platform.says("alice", "你好"))
    await platform.until_delivered("alice", 1)
"""

import asyncio
import secrets
import time
import zlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, Self
from urllib.parse import urlencode

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer
from aiohttp.typedefs import Handler
from yarl import URL

from channels.base import Webhook
from domain.times import Clock
from evals.doubles.mishaps import Mishap, answered

Json = dict[str, Any]


@dataclass(frozen=True)
class Call:
    """A request that the platform makes to a webhook."""

    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)
    query: dict[str, str] = field(default_factory=dict)
    method: str = "POST"
    tail: str = ""

    def url(self, base: str) -> str:
        return base + (f"/{self.tail}" if self.tail else "") + (f"?{urlencode(self.query)}" if self.query else "")

    def webhook(self, base: str) -> Webhook:
        headers = {name.lower(): value for name, value in self.headers.items()}
        return Webhook(self.method, self.url(base), headers, self.body, self.tail)


class Double:
    """Its secrets are random, so a second double of the same kind is a forger."""

    type: str
    id_form = "{name}"
    features = frozenset[str]()
    """Which of the conformance suite's optional parts apply:

    webhooks, signed_body, timestamps, handshake, media, stickers, staff, echoes, identity,
    sending (to this server), tokens, credentials (a wrong one fails `check`), blocking,
    dated (only the event's time is signed), notices (nothing comes in, and only approved texts go out).
    """

    def __init__(self) -> None:
        self.webhook_url = "https://lobster.example/webhook"
        self.clock: Clock = lambda: datetime.now(UTC)
        """For message times and windows. Signatures always use the real clock."""
        self.down = False
        self.throttled = False
        self.luck: Callable[[], Mishap | None] = lambda: None
        """Asked at each request."""
        self.blocked = set[str]()
        self.delivered = defaultdict[str, list[str]](list)
        """The texts that reached each customer."""
        self.files: dict[str, bytes] = {}
        self.issued: list[str] = []
        """Every access token that was ever made."""
        self._customers: dict[str, str] = {}
        self._answering = asyncio.Event()
        self._answering.set()
        self._changed = asyncio.Event()

    @property
    def config(self) -> Json:
        raise NotImplementedError

    def address(self, customer: str) -> str:
        """The platform's id for the customer whom a test calls by name."""
        self._customers[id := self.id_form.format(name=customer, number=zlib.crc32(customer.encode()))] = customer
        return id

    def customer_at(self, id: object) -> str:
        return self._customers.get(str(id), str(id))

    def now(self) -> int:
        return int(self.clock().timestamp())

    def moved_to(self, url: str) -> Json:
        """The config that points elsewhere."""
        return {name: url for name in self.config if name.endswith("_url")}

    def routes(self) -> list[web.RouteDef]:
        return []

    def says(self, customer: str, text: str, *, age: int = 0) -> Call:
        """The call that reports it, signed `age` seconds ago. None from a platform that is only polled."""
        raise NotImplementedError

    # With the matching feature, a double also has:
    #   handshake() -> (Call, the body expected)      sends_image(customer, data) -> Call
    #   sends_sticker(customer) -> Call               staff_says(customer, text) -> Call
    #   echoes(customer, text) -> Call                knows(customer, name, unionid)
    #   expire_tokens()

    def is_acknowledged(self, body: bytes) -> bool:
        return True

    def tampered(self, call: Call) -> Call:
        middle = len(call.body) // 2
        other = b"B" if call.body[middle : middle + 1] == b"A" else b"A"
        return replace(call, body=call.body[:middle] + other + call.body[middle + 1 :])

    def slow(self, on: bool = True) -> None:
        """While it is slow, it acts on each request but holds back the answer."""
        self._answering.clear() if on else self._answering.set()

    def reaches(self, customer: str, text: str) -> None:
        self.delivered[customer].append(text)
        self._changed.set()

    async def until_delivered(self, customer: str, count: int, seconds: float = 20) -> list[str]:
        async with asyncio.timeout(seconds):
            while len(self.delivered[customer]) < count:
                self._changed.clear()
                await self._changed.wait()
        return self.delivered[customer]

    async def deliver(self, call: Call) -> tuple[int, bytes]:
        """Make the call to a real server. Returns its status and body."""
        url = URL(call.url(self.webhook_url), encoded=True)
        async with aiohttp.request(call.method, url, headers=call.headers, data=call.body or None) as response:
            return response.status, await response.read()

    def keep(self, data: bytes) -> str:
        self.files[name := new_id()] = data
        return name

    def file(self, name: str) -> web.Response:
        data = self.files.get(name)
        return web.Response(status=404) if data is None else web.Response(body=data, content_type="image/jpeg")

    async def __aenter__(self) -> Self:
        @web.middleware
        async def weather(request: web.Request, handler: Handler) -> web.StreamResponse:
            response = await answered(request, handler, "down" if self.down else self.luck())
            if not self.down:
                await self._answering.wait()
            return response

        app = web.Application(middlewares=[weather])
        app.add_routes(self.routes())
        self._server = TestServer(app, host="127.0.0.1")
        await self._server.start_server(access_log=None)
        self.url = f"http://127.0.0.1:{self._server.port}"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.slow(False)
        await self._server.close()


def new_id() -> str:
    return secrets.token_hex(12)


def signed_at(age: int) -> str:
    return str(int(time.time() - age))


def utf16_units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
