"""Hints between processes, over Redis. One may be lost or replaced by a newer, so none is the only record."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress

from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.exceptions import RedisError

RETRY_SECONDS = 1
_PREFIX = "lobster:thread:"


class Relay:
    def __init__(self, redis: Redis, heard: Callable[[str, bytes], None]) -> None:
        self._redis, self._heard = redis, heard
        self._unsent: dict[str, Callable[[], bytes]] = {}
        self._wanted: set[str] = set()
        self._has_unsent, self._wants_change = asyncio.Event(), asyncio.Event()

    def tell(self, topic: str, hint: Callable[[], bytes]) -> None:
        self._unsent[topic] = hint
        self._has_unsent.set()

    def listen(self, topic: str) -> None:
        if topic not in self._wanted:
            self._wanted.add(topic)
            self._wants_change.set()

    def keep_only(self, topics: Collection[str]) -> None:
        if left := {topic for topic in self._wanted if topic not in topics}:
            self._wanted -= left
            self._wants_change.set()

    async def keep_telling(self) -> None:
        while await self._has_unsent.wait():
            self._has_unsent.clear()
            hints, self._unsent = self._unsent, {}
            try:
                async with self._redis.pipeline(transaction=False) as pipeline:
                    for topic, hint in hints.items():
                        pipeline.publish(_PREFIX + topic, hint())
                    await pipeline.execute()
            except (RedisError, OSError):
                await asyncio.sleep(RETRY_SECONDS)

    async def keep_listening(self) -> None:
        while True:
            with suppress(RedisError, OSError, ExceptionGroup):
                async with self._redis.pubsub(ignore_subscribe_messages=True) as pubsub:
                    await pubsub.subscribe(_PREFIX)  # There is nothing to read from until there is a subscription.
                    async with asyncio.TaskGroup() as both:
                        both.create_task(self._subscribe(pubsub))
                        both.create_task(self._read(pubsub))
            await asyncio.sleep(RETRY_SECONDS)

    async def _subscribe(self, pubsub: PubSub) -> None:
        held: set[str] = set()
        while True:
            self._wants_change.clear()
            new, old, held = self._wanted - held, held - self._wanted, set(self._wanted)
            if new:
                await pubsub.subscribe(*(_PREFIX + topic for topic in new))
            if old:
                await pubsub.unsubscribe(*(_PREFIX + topic for topic in old))
            await self._wants_change.wait()

    async def _read(self, pubsub: PubSub) -> None:
        while True:
            if message := await pubsub.get_message(timeout=30):
                self._heard(message["channel"].decode().removeprefix(_PREFIX), message["data"])
