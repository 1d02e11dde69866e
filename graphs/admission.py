"""Each tenant's share of a process: which runs are accepted, and when their turns may run."""

import asyncio
from collections import defaultdict
from contextlib import AbstractAsyncContextManager
from uuid import UUID

from limits import RateLimitItemPerMinute
from limits.aio.storage import MemoryStorage
from limits.aio.strategies import MovingWindowRateLimiter

from domain import limits
from domain.errors import Overloaded
from graphs.services import Services
from graphs.snapshot import Snapshot


class Admission:
    def __init__(self, services: Services) -> None:
        self._rates = MovingWindowRateLimiter(MemoryStorage())
        self._slots = defaultdict[UUID, asyncio.Semaphore](lambda: asyncio.Semaphore(limits.RUNNING_TURNS_PER_TENANT))

    async def admit(self, tenant: Snapshot, busy_threads: int) -> None:
        """Raises Overloaded before anything is stored."""
        if busy_threads >= limits.WAITING_THREADS_PER_TENANT:
            raise Overloaded(f"{limits.WAITING_THREADS_PER_TENANT:,} conversations are waiting already; retry shortly")
        rate = tenant.limits.turns_per_minute
        if rate is not None and not await self._rates.hit(RateLimitItemPerMinute(rate), str(tenant.id)):
            raise Overloaded(f"this tenant is limited to {rate:,} turns a minute")

    def slot(self, tenant_id: UUID) -> AbstractAsyncContextManager[object]:
        """Held while a turn runs."""
        return self._slots[tenant_id]
