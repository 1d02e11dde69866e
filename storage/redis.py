"""Redis, which several processes share. It holds nothing that Postgres lacks, so losing it costs only speed."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from redis.asyncio import Redis

PATIENCE_SECONDS = 0.5


@asynccontextmanager
async def open_redis(url: str | None) -> AsyncIterator[Redis | None]:
    if url is None:
        yield None
        return
    async with Redis.from_url(url, socket_connect_timeout=PATIENCE_SECONDS, socket_timeout=PATIENCE_SECONDS) as redis:
        yield redis
