"""Dropping what a thread that has long been idle no longer needs."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from uuid import UUID

from checkpoints.retention import slimmed
from graphs.pacing import lull
from storage import slimmings
from storage.database import Database, Scope, Write

BATCH = 50
SLIMMINGS: dict[timedelta, Callable[[UUID], list[Write]]] = {
    timedelta(days=30): slimmed,
    timedelta(days=180): slimmings.logs_dropped,
}
"""By how long a thread has been idle."""


async def slim_idle(db: Database) -> None:
    for idle in SLIMMINGS:
        while behind := await slimmings.tenants_behind(db, idle):
            for tenant_id in behind:
                await db.scope(tenant_id).atomically(partial(_slim_batch, idle))
                await lull(lambda: False)


async def _slim_batch(idle: timedelta, tx: Scope) -> None:
    for thread in await slimmings.take(tx, idle, BATCH):
        await tx.write(*SLIMMINGS[idle](thread["id"]), slimmings.reached(idle, thread))
