"""A colleague who works the dead letters, and can look at the customer's phone to see what has arrived."""

import asyncio
from dataclasses import dataclass, field
from typing import get_args

from evals.doubles.base import Double
from evals.doubles.mishaps import Mishap
from evals.faults.checks import gist
from evals.faults.world import GaveUp, World

WITHOUT_KEYS = "telegram"
"""The one channel here that cannot tell a repeat from a new message."""
# Long enough for a server that sends again by itself to be caught at it.
_ROUND_SECONDS = 3


@dataclass
class Staff:
    world: World
    channels: dict[str, Double]
    """By the channel's id."""
    found: list[str] = field(default_factory=list)

    async def work(self) -> None:
        while True:
            letters = await self.world.listed("/api/dead-letters")
            await asyncio.sleep(_ROUND_SECONDS)
            for letter in letters:
                await self._decide(letter)

    def violations(self) -> list[str]:
        counts = self.world.counts
        unanswered = sum(counts[f"{WITHOUT_KEYS} {mishap}"] for mishap in get_args(Mishap) if mishap != "down")
        hidden = unanswered - counts["sends in doubt"]
        return self.found + [f"{hidden} sends got no answer, and staff never saw them"] * (hidden > 0)

    async def _decide(self, letter: dict[str, str]) -> None:
        platform, text, thread = self.channels[letter["channel_id"]], gist(letter["text"]), letter["thread_id"]
        customer = platform.customer_at(letter["party"])
        if (platform.type, letter["status"]) != (WITHOUT_KEYS, "unknown"):
            self.found.append(f"{customer}: a message that could have gone is {letter['status']}: {letter['reason']}")
        self.world.counts["sends in doubt"] += 1
        deliveries = await self.world.listed("/api/deliveries", thread_id=thread)
        due = sum(gist(each["text"]) == text and each["status"] != "queued" for each in deliveries)
        has_arrived = [*map(gist, platform.delivered[customer])].count(text) >= due
        if not has_arrived:
            self.world.resent[thread].append(letter["text"])
        try:
            await self.world.call("POST", f"/api/deliveries/{letter['id']}/{'discard' if has_arrived else 'retry'}")
        except GaveUp as error:
            if "409" not in str(error):  # Which says that a try whose answer was lost has done it.
                raise
