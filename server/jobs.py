"""Work that a server does between turns. Each job finds its work in the database, so a restart loses none."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from domain.errors import Unavailable
from graphs.engine import Engine
from graphs.inbox import hand_back_idle
from graphs.summaries import summarise_tickets

log = logging.getLogger(__name__)


def jobs(engine: Engine) -> list[Coroutine[Any, Any, None]]:
    return [
        _every(2, engine.sweep),
        _every(30, lambda: summarise_tickets(engine.services), sooner=engine.ticket_made),
        _every(60, lambda: hand_back_idle(engine)),
    ]


async def _every(seconds: float, job: Callable[[], Awaitable[None]], sooner: asyncio.Event | None = None) -> None:
    sooner = sooner or asyncio.Event()
    while True:
        sooner.clear()
        try:
            await job()
        except Unavailable as error:
            log.warning("A background job is waiting: %s", error)
        except Exception:
            log.exception("A background job failed, and will run again")
        with suppress(TimeoutError):
            await asyncio.wait_for(sooner.wait(), seconds)
