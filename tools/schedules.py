"""Starting workflows on a schedule."""

from datetime import datetime
from zoneinfo import ZoneInfo

from storage import contacts, schedules, starts
from storage.database import Database, Row, Scope
from storage.pages import Paging

BATCH = 100
BATCHES_A_CALL = 20


async def start_scheduled(db: Database, now: datetime) -> None:
    """Work through what is due, one transaction a batch. Any process can go on where another stopped."""

    async def one_batch(tx: Database) -> bool:
        if (schedule := await schedules.take(tx, now)) is None:
            return False
        scope = tx.scope(schedule["tenant_id"])
        place = await _start_batch(scope, schedule, now) if schedule["next_at"] <= now else None
        await scope.write(
            schedules.planned(schedule["id"], schedule["cron"], now.astimezone(ZoneInfo(schedule["zone"])))
            if place is None
            else schedules.progressed(schedule["id"], place)
        )
        return True

    for _ in range(BATCHES_A_CALL):
        if not await db.atomically(one_batch):
            return


async def _start_batch(tx: Scope, schedule: Row, now: datetime) -> int | None:
    """Where the next batch begins, if there is one."""
    paging = Paging(BATCH, schedule["place"])
    batch = await contacts.listed(tx, paging, tag=schedule["tag"], segment=schedule["segment"])
    # In the order in which a save of many contacts locks them.
    for contact in sorted(batch["items"], key=lambda contact: contact["id"]):
        if schedule["purpose"] == "service" or not contact["opted_out"]:
            await starts.start(
                tx, schedule["workflow_id"], contact["id"], now, purpose=schedule["purpose"], in_bulk=True
            )
    return int(batch["next"]) if batch["next"] else None
