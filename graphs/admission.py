"""Each tenant's share of a process: which runs are accepted, and when their requests and turns may begin."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from functools import partial
from uuid import UUID

from limits import RateLimitItemPerMinute
from limits.aio.storage import MemoryStorage, RedisStorage
from limits.aio.strategies import MovingWindowRateLimiter
from redis.asyncio import Redis

from domain import limits
from domain.errors import Overloaded
from graphs.pacing import Pacer, lull
from graphs.services import Services
from graphs.snapshot import Snapshot
from storage.redis import Breaker

# Fewer connections than this in use, and the database is not what a busy tenant's work is waiting for.
BUSY_CONNECTIONS = 3

# A request's wait also covers the first turn that it starts, whose task inherits this.
_passes: ContextVar[set[UUID] | None] = ContextVar("passes", default=None)


class Admission:
    def __init__(self, services: Services) -> None:
        self._pool = services.db.pool
        self.rates = Rates(services.redis)
        self._pacer = Pacer(partial(lull, self._database_is_busy))
        self._slots = defaultdict[UUID, asyncio.Semaphore](lambda: asyncio.Semaphore(limits.RUNNING_TURNS_PER_TENANT))

    async def admit(self, tenant: Snapshot, busy_threads: int) -> None:
        """Raises Overloaded before anything is stored."""
        if busy_threads >= limits.WAITING_THREADS_PER_TENANT:
            raise Overloaded(f"{limits.WAITING_THREADS_PER_TENANT:,} conversations are waiting already; retry shortly")
        rate = tenant.limits.turns_per_minute
        if rate is not None and not await self.rates.allow(tenant.id, rate):
            raise Overloaded(f"this tenant is limited to {rate:,} turns a minute")

    @asynccontextmanager
    async def request(self, tenant_id: UUID) -> AsyncIterator[None]:
        """Held while a request is handled. Raises Overloaded before any of it is."""
        await self._pacer.wait(tenant_id, may_refuse=True)
        _passes.set({tenant_id})
        async with self._pacer.counted(tenant_id):
            yield

    @asynccontextmanager
    async def slot(self, tenant_id: UUID) -> AsyncIterator[None]:
        """Held while a turn runs."""
        async with self._slots[tenant_id]:
            if tenant_id in (passes := _passes.get() or set()):
                passes.clear()
            else:
                await self._pacer.wait(tenant_id)
            async with self._pacer.counted(tenant_id):
                yield

    def _database_is_busy(self) -> bool:
        pool = self._pool.get_stats()
        return pool["pool_size"] - pool["pool_available"] >= BUSY_CONNECTIONS


class Rates:
    """Uses a minute, counted in Redis for all processes. Without it, each process counts its own."""

    def __init__(self, redis: Redis | None) -> None:
        self._here = MovingWindowRateLimiter(MemoryStorage())
        self._breaker = Breaker("rate limits")
        self._shared = redis and MovingWindowRateLimiter(
            RedisStorage(
                "async+redis://",
                implementation="redispy",
                key_prefix="lobster:rate",
                connection_pool=redis.connection_pool,  # type: ignore[arg-type]
            )
        )

    async def allow(self, whose: UUID | str, per_minute: int) -> bool:
        turn = RateLimitItemPerMinute(per_minute), str(whose)
        if self._shared and await self._breaker.attempt(partial(self._shared.hit, *turn)) is False:
            return False
        # Always counted here too, so that losing Redis does not open a fresh minute.
        return await self._here.hit(*turn)
