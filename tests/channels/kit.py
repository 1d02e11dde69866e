"""The doubles, found by their files, and as much of a server as a channel needs."""

import asyncio
from collections import defaultdict
from contextlib import asynccontextmanager
from importlib import import_module
from uuid import uuid4

from channels.base import Wiring
from channels.errors import unanswered
from channels.registry import channel_type
from domain.channels import Message, News, Outbound, Party
from domain.discovery import modules_in
from tests.outside import HOSTS
from tools.outside import http

_MODULES = [module for name in ("evals", "tests.channels") for module in modules_in(import_module(f"{name}.doubles"))]
DOUBLES = {module.DOUBLE.type: module.DOUBLE for module in _MODULES if hasattr(module, "DOUBLE")}


def double_for(name):
    return DOUBLES[name]()


def guarded(allowed_hosts):
    @asynccontextmanager
    async def opened(request):
        try:
            async with http.opened(request, allowed_hosts) as response:
                yield response
        except http.Unanswered as error:
            raise unanswered(str(error), may_have_arrived=error.may_have_arrived) from None

    return opened


class MemoryTokens:
    def __init__(self):
        self.stored = {}
        self._locks = defaultdict(asyncio.Lock)

    async def read(self, key):
        return self.stored.get(key)

    async def update(self, key, renew):
        async with self._locks[key]:
            self.stored[key] = await renew(self.stored.get(key))
            return self.stored[key]


class Line:
    """A channel connected to its double."""

    def __init__(self, platform):
        self.platform = platform
        self.tokens = MemoryTokens()
        self.cursors = defaultdict(str)
        self.channel = self.another()

    def another(self, type=None, allowed_hosts=HOSTS, **config):
        """The same channel as another process would have it, with any change to its config."""
        wiring = Wiring(guarded(allowed_hosts), self.tokens, allowed_hosts)
        return channel_type(type or self.platform.type).open(self.platform.config | config, wiring)

    def receive(self, call):
        return self.channel.receive(call.webhook(self.platform.webhook_url))

    async def events(self, call):
        """All that a call leads to. With no call, every stream is polled."""
        pending = self.receive(call).events if call else [News(stream=name) for name in await self.channel.streams()]
        events = []
        for event in pending:
            events += await self._pulled(event) if isinstance(event, News) else [event]
        return events

    async def _pulled(self, news):
        page = await self.channel.pull(news.stream, self.cursors[news.stream], news.hint)
        self.cursors[news.stream] = page.cursor
        return [*page.events, *(await self._pulled(news) if page.more else [])]

    async def hears(self, text="你好", customer="alice"):
        if "notices" in self.platform.features:
            return Message(id=str(uuid4()), party=Party(id=self.platform.address(customer)))
        (event,) = await self.events(self.platform.says(customer, text))
        return event


def answer(event, text="好的", **more):
    return Outbound(**{"id": str(uuid4()), "to": event.party, "text": text, "reply": event.reply} | more)
