"""What turns read about a contact, kept under keys that name its version, so that nothing needs invalidating."""

from collections.abc import Awaitable, Callable
from typing import Any

from cachetools import TTLCache
from redis.asyncio import Redis

KEPT_SECONDS = 900
KEPT_HERE = 10_000


class ContextCache:
    def __init__(self, redis: Redis | None) -> None:
        self._redis = redis
        self._here: TTLCache[str, Any] = TTLCache(KEPT_HERE, KEPT_SECONDS)

    async def get(self, key: str, load: Callable[[], Awaitable[Any]]) -> Any:
        """Plain JSON, which the caller must not change. The key starts with the tenant and ends with a version."""
        if key not in self._here:
            self._here[key] = await load()
        return self._here[key]
