"""Sharing one event loop between tenants.

Work that has begun cannot be pre-empted, and each step of a turn waits behind every other step that is ready. So a
quiet tenant is served quickly only while few steps are ready. A cap on a busy tenant's turns cannot see to that: a cap
low enough for a quick model would starve the tenant on a slow one. Instead its work begins one piece at a time, each
when the process is seen to have nothing to do.
"""

import asyncio
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from uuid import UUID

from domain.errors import Overloaded

# A tenant with fewer requests and turns than this under way is never held back.
BUSY = 8
# Nor is one that has had the process to itself for this long.
ALONE_SECONDS = 10
WAITING_PER_TENANT = 1_000

_GLANCE_SECONDS = 0.002
# Tenants that are not busy can fill a process between them. The busy ones then still move this often.
_LONGEST_PAUSE = 0.1


class Pacer:
    def __init__(self, lull: Callable[[], Awaitable[None]], clock: Callable[[], float] = time.monotonic) -> None:
        self._lull, self._clock = lull, clock
        self._under_way = Counter[UUID]()
        self._waiting: dict[UUID, deque[asyncio.Future[None]]] = {}
        self._latest: tuple[UUID, float] | None = None
        self._shared_until = 0.0
        self._releasing: asyncio.Task[None] | None = None

    async def wait(self, tenant_id: UUID, *, may_refuse: bool = False) -> None:
        """Return when the tenant's next piece of work may begin."""
        shared = self._is_shared(tenant_id)
        if tenant_id not in self._waiting and not (shared and self._under_way[tenant_id] >= BUSY):
            return
        queue = self._waiting.setdefault(tenant_id, deque())
        if may_refuse and len(queue) >= WAITING_PER_TENANT:
            raise Overloaded(f"{WAITING_PER_TENANT:,} of this tenant's requests are waiting already; retry shortly")
        queue.append(place := asyncio.get_running_loop().create_future())
        if self._releasing is None or self._releasing.done():
            self._releasing = asyncio.create_task(self._release())
        await place

    @asynccontextmanager
    async def counted(self, tenant_id: UUID) -> AsyncIterator[None]:
        self._under_way[tenant_id] += 1
        try:
            yield
        finally:
            self._under_way[tenant_id] -= 1

    def _is_shared(self, tenant_id: UUID) -> bool:
        now = self._clock()
        if self._latest and self._latest[0] != tenant_id:
            self._shared_until = self._latest[1] + ALONE_SECONDS
        self._latest = tenant_id, now
        return now < self._shared_until

    async def _release(self) -> None:
        """One piece in each lull, taking the tenants in turn."""
        while self._waiting:
            if len(self._waiting) > 1 or self._clock() < self._shared_until:
                await self._lull()
            tenant_id = next(iter(self._waiting))
            queue = self._waiting.pop(tenant_id)
            if not (place := queue.popleft()).cancelled():
                place.set_result(None)
            if queue:
                self._waiting[tenant_id] = queue


async def lull(database_is_busy: Callable[[], bool]) -> None:
    """Return once the event loop has been nearly idle for a moment, and not for want of the database."""
    deadline = time.monotonic() + _LONGEST_PAUSE
    while time.monotonic() < deadline:
        before = time.thread_time()
        await asyncio.sleep(_GLANCE_SECONDS)
        if time.thread_time() - before < _GLANCE_SECONDS / 4 and not database_is_busy():
            return
