"""Work that repeats, one module for each feature, listed in its `CHORES`.

Every process that does jobs runs every chore, so each takes its work from rows, with `SKIP LOCKED` or the like.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from graphs.engine import Engine


@dataclass(frozen=True, slots=True)
class Chore:
    seconds: float
    run: Callable[[Engine], Awaitable[None]]
    sooner: Callable[[Engine], asyncio.Event] | None = None
    """Setting this event starts the next round at once."""
