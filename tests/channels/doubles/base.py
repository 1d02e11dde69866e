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
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from urllib.parse import urlencode

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer
from yarl import URL

from channels.base import Webhook


@dataclass(frozen=True)
class Call:
    """A request that the platform makes to a webhook."""

    body: bytes = b""
    headers: dict = field(default_factory=dict)
    query: dict = field(default_factory=dict)
    method: str = "POST"
    tail: str = ""

    def url(self, base):
        return base + (f"/{self.tail}" if self.tail else "") + (f"?{urlencode(self.query)}" if self.query else "")

    def webhook(self, base):
        headers = {name.lower(): value for name, value in self.headers.items()}
        return Webhook(self.method, self.url(base), headers, self.body, self.tail)


class Double:
    """Its secrets are random, so a second double of the same kind is a forger."""

    type = None
    id_form = "{name}"
    features = frozenset()
    """Which of the conformance suite's optional parts apply:

    webhooks, signed_body, timestamps, handshake, media, stickers, staff, echoes, identity,
    sending (to this server), tokens, credentials (a wrong one fails `check`), blocking,
    dated (only the event's time is signed), notices (nothing comes in, and only approved texts go out).
    """

    def __init__(self):
        self.webhook_url = "https://lobster.example/webhook"
        self.clock = lambda: datetime.now(UTC)
        """For message times and windows. Signatures always use the real clock."""
        self.down = False
        self.throttled = False
        self.blocked = set()
        self.delivered = defaultdict(list)
        """The texts that reached each customer."""
        self.files = {}
        self.issued = []
        """Every access token that was ever made."""
        self._customers = {}
        self._answering = asyncio.Event()
        self._answering.set()
        self._changed = asyncio.Event()

    @property
    def config(self):
        raise NotImplementedError

    def address(self, customer):
        """The platform's id for the customer whom a test calls by name."""
        self._customers[id := self.id_form.format(name=customer, number=zlib.crc32(customer.encode()))] = customer
        return id

    def customer_at(self, id):
        return self._customers.get(str(id), str(id))

    def now(self):
        return int(self.clock().timestamp())

    def moved_to(self, url):
        """The config that points elsewhere."""
        return {name: url for name in self.config if name.endswith("_url")}

    def routes(self):
        return []

    def says(self, customer, text, *, age=0):
        """The call that reports it, signed `age` seconds ago. None from a platform that is only polled."""
        raise NotImplementedError

    # With the matching feature, a double also has:
    #   handshake() -> (Call, the body expected)      sends_image(customer, data) -> Call
    #   sends_sticker(customer) -> Call               staff_says(customer, text) -> Call
    #   echoes(customer, text) -> Call                knows(customer, name, unionid)
    #   expire_tokens()

    def is_acknowledged(self, body):
        return True

    def tampered(self, call):
        middle = len(call.body) // 2
        other = b"B" if call.body[middle : middle + 1] == b"A" else b"A"
        return replace(call, body=call.body[:middle] + other + call.body[middle + 1 :])

    def slow(self, on=True):
        """While it is slow, it acts on each request but holds back the answer."""
        self._answering.clear() if on else self._answering.set()

    def reaches(self, customer, text):
        self.delivered[customer].append(text)
        self._changed.set()

    async def until_delivered(self, customer, count, seconds=20):
        async with asyncio.timeout(seconds):
            while len(self.delivered[customer]) < count:
                self._changed.clear()
                await self._changed.wait()
        return self.delivered[customer]

    async def deliver(self, call):
        """Make the call to a real server. Returns its status and body."""
        url = URL(call.url(self.webhook_url), encoded=True)
        async with aiohttp.request(call.method, url, headers=call.headers, data=call.body or None) as response:
            return response.status, await response.read()

    def keep(self, data):
        self.files[name := new_id()] = data
        return name

    def file(self, name):
        data = self.files.get(name)
        return web.Response(status=404) if data is None else web.Response(body=data, content_type="image/jpeg")

    async def __aenter__(self):
        @web.middleware
        async def weather(request, handler):
            if self.down:
                return web.Response(status=503)
            response = await handler(request)
            await self._answering.wait()
            return response

        app = web.Application(middlewares=[weather])
        app.add_routes(self.routes())
        self._server = TestServer(app, host="127.0.0.1")
        await self._server.start_server(access_log=None)
        self.url = f"http://127.0.0.1:{self._server.port}"
        return self

    async def __aexit__(self, *_):
        self.slow(False)
        await self._server.close()


def new_id():
    return secrets.token_hex(12)


def signed_at(age):
    return str(int(time.time() - age))


def utf16_units(text):
    return len(text.encode("utf-16-le")) // 2
