"""Schedules. A firing's place in its audience is committed with the instances that it has started."""

from datetime import datetime
from uuid import UUID, uuid4

from psycopg.errors import ForeignKeyViolation

from domain.audiences import SCHEDULES_PER_TENANT, Schedule, next_firing
from domain.errors import Invalid
from domain.tenants import TenantSettings
from storage import tenants
from storage.database import Database, Row, Scope, Write
from storage.pages import Paging, page

_COLUMNS = "id, workflow_id AS assistant_id, cron, tag, segment, purpose, next_at"
_ONE = "tenant_id = %(tenant)s AND id = %(id)s"


async def create(db: Scope, workflow_id: UUID, schedule: Schedule, now: datetime) -> Row:
    """`now` is in the tenant's time zone."""
    values = {"id": uuid4(), "workflow": workflow_id, "next": next_firing(schedule.cron, now), "zone": str(now.tzinfo)}

    async def work(tx: Scope) -> Row:
        await tx.write(tenants.CONFIG_CHANGED)  # Its row lock makes the count below true.
        (others,) = await tx.all(
            "SELECT count(*) FROM schedules WHERE tenant_id = %(tenant)s AND id <> %(id)s", **values
        )
        if others["count"] >= SCHEDULES_PER_TENANT:
            raise Invalid(f"a tenant can have at most {SCHEDULES_PER_TENANT} schedules; remove one first")
        (row,) = await tx.all(
            f"""INSERT INTO schedules (tenant_id, id, workflow_id, cron, tag, segment, purpose, next_at, timezone)
                VALUES (%(tenant)s, %(id)s, %(workflow)s, %(cron)s, %(tag)s, %(segment)s, %(purpose)s,
                        %(next)s, %(zone)s)
                ON CONFLICT (tenant_id, id) DO UPDATE SET cron = excluded.cron RETURNING {_COLUMNS}""",
            **values,
            **schedule.model_dump(),
        )
        return row

    try:
        return await db.atomically(work)
    except ForeignKeyViolation:
        raise Invalid(f"there is no segment `{schedule.segment}`; define it first") from None


async def listed(db: Scope, paging: Paging) -> Row:
    return await page(db, f"SELECT seq, {_COLUMNS} FROM schedules WHERE tenant_id = %(tenant)s", paging)


async def remove(db: Scope, schedule_id: UUID) -> None:
    await db.found("schedule", f"DELETE FROM schedules WHERE {_ONE} RETURNING id", id=schedule_id)


async def take(tx: Database, now: datetime) -> Row | None:
    """Lock one schedule that is due, or whose tenant has moved to another `zone`. Long firings go last."""
    return await tx.one(
        """SELECT s.*, zone FROM schedules s JOIN tenants t ON t.id = s.tenant_id,
               coalesce(t.settings ->> 'timezone', %(default)s) AS zone
           WHERE s.next_at <= %(now)s OR s.timezone <> zone
           ORDER BY s.batches, s.next_at LIMIT 1 FOR UPDATE OF s SKIP LOCKED""",
        now=now,
        default=TenantSettings().timezone,
    )


def progressed(schedule_id: UUID, place: int) -> Write:
    return Write(
        f"UPDATE schedules SET place = %(place)s, batches = batches + 1 WHERE {_ONE}",
        {"id": schedule_id, "place": place},
    )


def planned(schedule_id: UUID, cron: str, now: datetime) -> Write:
    """`now` is in the tenant's time zone. Counting from it passes over any firings that were missed."""
    return Write(
        f"UPDATE schedules SET next_at = %(next)s, timezone = %(zone)s, place = NULL, batches = 0 WHERE {_ONE}",
        {"id": schedule_id, "next": next_firing(cron, now), "zone": str(now.tzinfo)},
    )
