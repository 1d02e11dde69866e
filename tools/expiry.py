"""Letting unpaid orders lapse."""

from datetime import datetime
from functools import partial

from storage import sales
from storage.database import Database, Scope
from tools import fulfilment

BATCH = 100


async def expire_orders(db: Database, now: datetime) -> None:
    while due := await sales.overdue(db, now, BATCH):
        for row in due:
            await db.scope(row["tenant_id"]).atomically(partial(_expire, row["order_no"]))


async def _expire(order_no: str, tx: Scope) -> None:
    order = await sales.lock(tx, order_no)
    # A payment, or another process, may have got there first.
    if order["status"] == "unpaid":
        await fulfilment.move(tx, order, "expire")
