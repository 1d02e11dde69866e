"""What turns read about a contact, kept under keys that name its version, so that nothing needs invalidating."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import orjson
from cachetools import TTLCache
from redis.asyncio import Redis

from storage.redis import Breaker

KEPT_SECONDS = 900
KEPT_HERE = 10_000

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
        value = await (self._shared(self._redis, f"lobster:context:{key}", load) if self._redis else load())
        self._here[key] = value
        return value

    async def _shared(self, redis: Redis, name: str, load: Load) -> Any:
        if kept := await self._breaker.attempt(lambda: redis.get(name)):
            return orjson.loads(kept)
        value = await load()
        await self._breaker.attempt(lambda: redis.set(name, orjson.dumps(value), ex=KEPT_SECONDS))
        return value
