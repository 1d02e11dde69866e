"""One model's circuit breaker."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from llm.exchange import Cause, ModelFailure

THRESHOLD = 3
COOLDOWN = 15.0


class Breaker:
    """Opens after THRESHOLD outages in a row. While it is open, one request at a time may probe the model."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._outages = 0
        self._cause: Cause = "down"
        self._failed_at = 0.0
        self._probe: asyncio.Event | None = None

    @property
    def closed(self) -> bool:
        return self._outages < THRESHOLD

    @asynccontextmanager
    async def guard(self, insist: bool = False) -> AsyncIterator[None]:
        """Let one request through and record how it ends, or raise ModelFailure.

        A request with no other model to turn to insists: it probes without waiting for the cool-down, or shares
        the verdict of the probe under way. A cancelled request gives no verdict, and a waiting one takes its place.
        """
        seen = self._outages
        while insist and not self.closed and self._probe:
            await self._probe.wait()
            if not self.closed and self._outages != seen:
                raise ModelFailure(self._cause, "its probe failed")
        probe = None
        if not self.closed:
            if self._probe or not (insist or self._clock() - self._failed_at >= COOLDOWN):
                raise ModelFailure(self._cause, "skipped, its breaker is open")
            probe = self._probe = asyncio.Event()
        try:
            yield
        except ModelFailure as failure:
            # Any other failure shows that the model is there.
            self._outages = self._outages + 1 if failure.outage else 0
            self._cause, self._failed_at = failure.cause, self._clock()
            raise
        else:
            self._outages = 0
        finally:
            if probe:
                self._probe = None
                probe.set()
