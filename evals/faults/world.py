"""What stands around the two servers: a load balancer's choice, the platforms and providers, and the next fault."""

import asyncio
import random
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import httpx

from evals.doubles.base import Double
from evals.doubles.mishaps import Mishap
from evals.doubles.payments import Platform

T = TypeVar("T")

# A refund that is not done at once is first looked up a minute later.
GIVE_UP_SECONDS = 150
_RETRIED = (429, 503)
_RETRY_PAUSE = 0.3
_LONGEST_PAUSE = 3
_LOOK_PAUSE = 0.2
_ODDS: dict[Mishap | None, int] = {None: 90, "down": 3, "mute": 3, "garbled": 3, "hung": 1}


class GaveUp(Exception):
    """A server answered in a way that no retry can mend, or nothing came for too long."""


class Cut(Exception):
    """A response had begun, and ended without the reply."""


@dataclass
class World:
    servers: Sequence[httpx.AsyncClient]
    chance: random.Random
    mishaps: bool
    """Whether calls to platforms and providers sometimes fail."""
    platforms: dict[tuple[str, str], Double] = field(default_factory=dict)
    """By channel type and assistant."""
    providers: dict[str, Platform] = field(default_factory=dict)
    resent: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """By thread."""
    counts: Counter[str] = field(default_factory=Counter)
    striking: asyncio.Event = field(default_factory=asyncio.Event)
    """Set for a moment before each fault, and for good after the last."""
    slowest_delivery: float = 0
    """Seconds from a customer's message on a channel to its answer there."""
    _moved_at: float = 0

    def luck_of(self, name: str) -> Callable[[], Mishap | None]:
        def luck() -> Mishap | None:
            mishap = self.chance.choices([*_ODDS], [*_ODDS.values()])[0] if self.mishaps else None
            if mishap:
                self.counts.update(("failed outside calls", f"{name} {mishap}"))
            return mishap

        return luck

    async def insist(self, request: Callable[[httpx.AsyncClient], Awaitable[T]]) -> T:
        """As a client should: on any failure, make the same request again, of either server."""
        begun, pause = time.monotonic(), _RETRY_PAUSE
        while True:
            try:
                return await request(self.chance.choice(self.servers))
            except (httpx.HTTPError, Cut) as error:
                refused = isinstance(error, httpx.HTTPStatusError) and error.response.status_code not in _RETRIED
                if refused or self._is_stuck(begun):
                    raise GaveUp(repr(error)) from None
            self.counts["client retries"] += 1
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    async def call(self, method: str, path: str, **options: Any) -> Any:
        async def request(http: httpx.AsyncClient) -> Any:
            response = (await http.request(method, path, **options)).raise_for_status()
            return response.json() if response.content else None

        return await self.insist(request)

    async def listed(self, path: str, **params: str) -> list[dict[str, Any]]:
        """Oldest first."""
        return [*reversed((await self.call("GET", path, params=params))["items"])]

    async def redeliver(self, post: Callable[[httpx.AsyncClient], Awaitable[bool]], pauses: Sequence[float]) -> None:
        """As a platform does: until it is acknowledged, or the pauses run out. The balancer alternates servers."""
        first = self.chance.randrange(len(self.servers))
        for number, pause in enumerate((0, *pauses), first):
            await asyncio.sleep(pause)
            try:
                if await post(self.servers[number % len(self.servers)]):
                    return
            except httpx.TransportError:
                pass
            self.counts["unacknowledged webhooks"] += 1

    async def until(self, holds: Callable[[], Awaitable[bool]], what: str, pause: float = _LOOK_PAUSE) -> None:
        begun = time.monotonic()
        while not await holds():
            if self._is_stuck(begun):
                raise GaveUp(f"all stood still for {GIVE_UP_SECONDS} s, without {what}")
            await asyncio.sleep(pause)
        self._moved_at = time.monotonic()

    def _is_stuck(self, begun: float) -> bool:
        """While other waits still end, the machine is only slow."""
        return time.monotonic() - max(begun, self._moved_at) > GIVE_UP_SECONDS
