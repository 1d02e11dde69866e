"""News of a thread, for those who watch it in this process, whichever process makes it.

Steps come at once: directly, or through Redis. Results are always read from Postgres, or from the commit that wrote
them, and one statement polls for all watched threads, so that a watcher misses nothing when Redis is absent or down.
"""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any
from uuid import UUID, uuid4
from weakref import WeakValueDictionary

import orjson
from redis.asyncio import Redis

from domain.errors import Unavailable
from graphs.progress import Trail, packed, unpacked
from storage import threads
from storage.database import Database
from storage.relay import Relay

POLL_SECONDS = 0.5


class Feed:
    """It lasts as long as someone refers to it, so a watcher that leaves cleans up nothing."""

    def __init__(self, tenant_id: UUID, thread_id: UUID, relay: Relay | None, origin: str) -> None:
        self.key, self.topic = (tenant_id, thread_id), f"{tenant_id}:{thread_id}"
        self.trail: Trail | None = None
        self.writes = 0
        """It grows when the thread's rows may have changed."""
        self.drivers = 0
        """How many tasks of this process are doing, or about to do, the thread's runs."""
        self.news = asyncio.Event()
        """Take it before looking, and wait for it afterwards."""
        self.polled: object = NotImplemented
        self._relay, self._origin, self._wrote = relay, origin, False

    async def wait(self, news: asyncio.Event, *, hurried: bool) -> None:
        """A watcher is hurried when it could not read the database, and so must look again without any news."""
        if self._relay and not self.drivers:
            self._relay.listen(self.topic)
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_SECONDS if hurried else None):
                await news.wait()

    def announce(self, *, wrote: bool = False) -> None:
        """Tell every process that the trail has grown, or that something was stored."""
        self.notice(wrote=wrote)
        if self._relay:
            self._wrote |= wrote
            self._relay.tell(self.topic, self._hint)

    def notice(self, *, wrote: bool) -> None:
        self.writes += wrote
        self.news.set()
        self.news = asyncio.Event()

    def hear(self, hint: bytes) -> None:
        origin, wrote, run_id, steps = orjson.loads(hint)
        if origin != self._origin:
            if run_id and not self.drivers:
                self.trail = Trail(UUID(run_id), steps=unpacked(steps, {}))
            self.notice(wrote=wrote)

    def _hint(self) -> bytes:
        """It holds the whole trail, so a listener that comes late catches up. It holds no message."""
        trail, wrote, self._wrote = self.trail, self._wrote, False
        shown = [trail.run_id, packed(trail.steps, {})] if trail and not trail.ending else [None, []]
        return orjson.dumps([self._origin, wrote, *shown])


class Feeds:
    def __init__(self, db: Database, redis: Redis | None) -> None:
        self._db, self._origin = db, uuid4().hex
        self._relay = Relay(redis, self._heard) if redis else None
        self._feeds = WeakValueDictionary[str, Feed]()

    def of(self, tenant_id: UUID, thread_id: UUID) -> Feed:
        feed = Feed(tenant_id, thread_id, self._relay, self._origin)
        return self._feeds.setdefault(feed.topic, feed)

    def forever(self) -> list[Coroutine[Any, Any, None]]:
        relaying = [self._relay.keep_telling(), self._relay.keep_listening()] if self._relay else []
        return [self._keep_polling(), *relaying]

    def _heard(self, topic: str, hint: bytes) -> None:
        if feed := self._feeds.get(topic):
            feed.hear(hint)

    async def _keep_polling(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(Unavailable):
                await self._poll()
            if self._relay:
                self._relay.keep_only(self._feeds)

    async def _poll(self) -> None:
        if elsewhere := [feed for feed in self._feeds.values() if not feed.drivers]:
            changed = await threads.changed_at(self._db, [feed.key for feed in elsewhere])
            for feed in elsewhere:
                if feed.polled != changed.get(feed.key):
                    feed.polled = changed.get(feed.key)
                    feed.notice(wrote=True)
