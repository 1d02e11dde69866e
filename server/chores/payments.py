"""Asking providers about trades and refunds whose end is not known yet."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping

from graphs.engine import Engine
from server.chores import Chore
from server.tills import till_of
from storage import trades
from storage.database import Row
from tools.payments import collecting, refunding
from tools.payments.till import Till

log = logging.getLogger(__name__)

BATCH = 20

_CHECKS: Mapping[trades.Table, Callable[[Till, Row], Awaitable[None]]] = {
    "trades": collecting.check,
    "refunds": refunding.pursue,
}


async def reconcile(engine: Engine) -> None:
    services = engine.services

    async def check(table: trades.Table, row: Row) -> None:
        try:
            await _CHECKS[table](await till_of(services, row["tenant_id"]), row)
        except Exception:
            log.exception("The check of %s failed, and will be made again", row["id"])

    for table in _CHECKS:
        # One reading of the clock, or slow providers would keep the first table's rows coming due for ever.
        now = services.clock()
        while due := await trades.take_due(services.db, table, now, BATCH):
            await asyncio.gather(*(check(table, row) for row in due))


CHORES = [Chore(5, reconcile)]
