"""What turns read about a contact, kept under keys that name its version, so that nothing needs invalidating."""

import re
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any

import orjson
from cachetools import TTLCache
from redis.asyncio import Redis

from storage.redis import Breaker

KEPT_SECONDS = 900
KEPT_HERE = 2_000
_PREFIX = "lobster:context:"

Load = Callable[[], Awaitable[Any]]


class ContextCache:
    """In this process first, then in Redis, where another process may have left it."""

    def __init__(self, redis: Redis | None) -> None:
        self._redis = redis
        self._breaker = Breaker("the context cache")
        self._here: TTLCache[str, Any] = TTLCache(KEPT_HERE, KEPT_SECONDS)

    async def get(self, key: str, load: Load) -> Any:
        """Plain JSON, which the caller must not change. The key starts with the tenant and ends with a version."""
        with suppress(KeyError):
            return self._here[key]
        value = await (self._shared(self._redis, _PREFIX + key, load) if self._redis else load())
        self._here[key] = value
        return value

    def forget_here(self, start: str) -> None:
        self._here.expire()
        for key in [key for key in self._here if key.startswith(start)]:
            self._here.pop(key, None)

    async def forget_shared(self, starts: Iterable[str]) -> None:
        """While Redis is away they stay there until they expire, and no turn asks for them."""

        async def delete(redis: Redis) -> None:
            for start in starts:
                pattern = re.sub(r"[][*?\\]", r"\\\g<0>", _PREFIX + start) + "*"
                async for name in redis.scan_iter(pattern, count=5_000):
                    await redis.delete(name)

        if redis := self._redis:
            await self._breaker.attempt(lambda: delete(redis))

    async def _shared(self, redis: Redis, name: str, load: Load) -> Any:
        if kept := await self._breaker.attempt(lambda: redis.get(name)):
            return orjson.loads(kept)
        value = await load()
        await self._breaker.attempt(lambda: redis.set(name, orjson.dumps(value), ex=KEPT_SECONDS))
        return value
