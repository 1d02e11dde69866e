"""Doing one lane of channel work: many customers at once, and one thing at a time for each."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from domain.errors import NotFound, Unavailable
from graphs.engine import Engine
from storage import channel_work
from storage.channel_work import Lane, Work

log = logging.getLogger(__name__)

POLL_SECONDS = 0.5
DRAIN_SECONDS = 12
AFTER_AN_ERROR = timedelta(seconds=10)


@dataclass(frozen=True, slots=True)
class Crew:
    lane: Lane
    do: Callable[[Engine, Work], Awaitable[datetime | None]]
    """Returns when there will be more to do."""
    most: int
    per_channel: int
    """A channel with this much under way is passed over, so that a slow platform holds up no other."""
    is_paced: bool = False
    """It does the lane's outreach, and so takes no place from replies."""

    async def work(self, engine: Engine, *, until_idle: bool = False) -> None:
        db, bell = engine.services.db, asyncio.Event() if self.is_paced else engine.bells[self.lane]
        take = channel_work.take_paced if self.is_paced else channel_work.take
        held: dict[asyncio.Task[None], Work] = {}
        renewed = time.monotonic()

        def ended(task: asyncio.Task[None]) -> None:
            del held[task]
            bell.set()

        try:
            while True:
                bell.clear()
                was_idle, counts = not held, Counter(work.channel_id for work in held.values())
                full = [channel_id for channel_id, count in counts.items() if count >= self.per_channel]
                room = min(self.most - len(held), self.per_channel)
                taken = await take(db, self.lane, engine.services.clock(), room, full) if room else []
                for work in taken:
                    held[task := asyncio.create_task(self._do(engine, work))] = work
                    task.add_done_callback(ended)
                if until_idle and was_idle and not taken:
                    return
                if held and time.monotonic() - renewed > channel_work.HOLD_SECONDS / 4:
                    await channel_work.renew(db, list(held.values()))
                    renewed = time.monotonic()
                if not room or len(taken) < room:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(POLL_SECONDS):
                            await bell.wait()
        finally:
            # A call that is cut short leaves nobody knowing whether its message arrived.
            if held:
                _, late = await asyncio.wait(list(held), timeout=DRAIN_SECONDS)
                for task in late:
                    task.cancel()

    async def _do(self, engine: Engine, work: Work) -> None:
        try:
            again = await self.do(engine, work)
        except (Unavailable, NotFound):  # The database, or the channel, has gone.
            again = engine.services.clock() + AFTER_AN_ERROR
        except Exception:
            log.exception("Channel %s could not %s, and will try again", work.channel_id, self.lane)
            again = engine.services.clock() + AFTER_AN_ERROR
        with suppress(Unavailable):
            await channel_work.finish(engine.services.db, work, again)
