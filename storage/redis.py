"""Redis, which several processes share. It holds nothing that Postgres lacks, so losing it costs only speed."""

import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from redis.asyncio import Redis
from redis.exceptions import RedisError

from domain.errors import Invalid, Unavailable

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE_SECONDS = 0.5
COOLDOWN_SECONDS = 3
# The library's own limit is 100, fewer than the turns that one tenant may run at once.
MAX_CONNECTIONS = 2_000


@asynccontextmanager
async def open_redis(url: str | None) -> AsyncIterator[Redis | None]:
    """Connects on first use, so a process can start while Redis is away."""
    if url is None:
        yield None
        return
    try:
        redis = Redis.from_url(
            url,
            socket_connect_timeout=PATIENCE_SECONDS,
            socket_timeout=PATIENCE_SECONDS,
            max_connections=MAX_CONNECTIONS,
        )
    except ValueError:
        raise Invalid("LOBSTER_REDIS_URL is not a valid redis://, rediss:// or unix:// URL") from None
    async with redis:
        yield redis


async def require_redis(url: str | None, needed_by: str) -> None:
    async with open_redis(url) as redis:
        if redis is None:
            raise Invalid(f"{needed_by} needs Redis, to share streams and rate limits; set LOBSTER_REDIS_URL")
        try:
            await redis.ping()
        except (RedisError, OSError) as error:
            raise Unavailable(f"{needed_by} needs Redis, and LOBSTER_REDIS_URL does not answer: {error}") from None


class Breaker:
    """After a failure Redis is left alone, but for one probe in each cool-down."""

    def __init__(self, purpose: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._purpose, self._clock = purpose, clock
        self._probe_at: float | None = None

    async def attempt(self, command: Callable[[], Awaitable[T]]) -> T | None:
        """None when Redis failed or was not asked."""
        if self._probe_at is not None:
            if self._clock() < self._probe_at:
                return None
            self._probe_at = self._clock() + COOLDOWN_SECONDS
        try:
            result = await command()
        except (RedisError, OSError) as error:
            if self._probe_at is None:
                log.warning("Redis failed, so this process keeps %s to itself for now: %s", self._purpose, error)
            self._probe_at = self._clock() + COOLDOWN_SECONDS
            return None
        if self._probe_at is not None:
            log.info("Redis is sharing %s again", self._purpose)
            self._probe_at = None
        return result
