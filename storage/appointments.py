"""Slots and their bookings."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from psycopg.types.json import Jsonb

from domain.appointments import Slot
from domain.catalogue import require_distinct
from domain.errors import Conflict, NotFound
from storage import threads
from storage.contacts import name_of
from storage.database import Row, Scope
from storage.pages import Paging, page

_BOOKINGS = "FROM bookings WHERE tenant_id = s.tenant_id AND slot = s.code AND status = 'booked'"
_BOOKED = f"(SELECT count(*) {_BOOKINGS})"
_SLOT = "slots s WHERE tenant_id = %(tenant)s AND code = %(code)s"
_LISTED = f"""SELECT b.seq, id, slot, service, starts_at, contact_id, {name_of("b")} AS contact_name, thread_id,
                 workflow_id, status FROM bookings b
             JOIN slots s ON (s.tenant_id, s.code) = (b.tenant_id, b.slot) WHERE b.tenant_id = %(tenant)s"""


async def save(db: Scope, slots: Sequence[Slot]) -> None:
    require_distinct("slot", (slot.code for slot in slots))
    rows = Jsonb([slot.model_dump(mode="json") for slot in slots])

    async def work(tx: Scope) -> None:
        await _lock(tx, [slot.code for slot in slots])
        if clash := await tx.one(
            f"""SELECT code FROM slots s JOIN jsonb_populate_recordset(NULL::slots, %(rows)s) given USING (code)
                WHERE s.tenant_id = %(tenant)s AND {_BOOKED} > CASE
                    WHEN (s.service, s.starts_at) = (given.service, given.starts_at) THEN given.capacity ELSE 0 END""",
            rows=rows,
        ):
            raise Conflict(f"the slot `{clash['code']}` has bookings that this would move or drop; cancel them first")
        await tx.all(
            """INSERT INTO slots (tenant_id, code, service, starts_at, capacity)
               SELECT %(tenant)s, code, service, starts_at, capacity
               FROM jsonb_populate_recordset(NULL::slots, %(rows)s)
               ON CONFLICT (tenant_id, code) DO UPDATE SET
                   service = excluded.service, starts_at = excluded.starts_at, capacity = excluded.capacity""",
            rows=rows,
        )

    await db.atomically(work)


async def listed(db: Scope, paging: Paging) -> Row:
    columns = f"seq, code, service, starts_at, capacity, {_BOOKED} AS booked"
    return await page(db, f"SELECT {columns} FROM slots s WHERE tenant_id = %(tenant)s", paging)


async def remove(db: Scope, code: str) -> None:
    async def work(tx: Scope) -> None:
        if not await _lock(tx, [code]):
            raise NotFound("no such slot")
        if not await tx.one(f"DELETE FROM {_SLOT} AND {_BOOKED} = 0 RETURNING code", code=code):
            raise Conflict("the slot has bookings; cancel them first")

    await db.atomically(work)


async def free(db: Scope, service: str | None, since: datetime, limit: int) -> list[Row]:
    return await db.all(
        f"""SELECT code, service, starts_at FROM slots s
            WHERE tenant_id = %(tenant)s AND starts_at >= %(since)s AND service = coalesce(%(service)s, service)
                AND {_BOOKED} < capacity ORDER BY starts_at, code LIMIT %(limit)s""",
        service=service,
        since=since,
        limit=limit,
    )


async def book(tx: Scope, code: str, contact_id: str, thread_id: UUID, workflow_id: UUID, now: datetime) -> Row | None:
    """The slot with the `id` of the contact's one booking of it. None when it is full, past or gone."""
    await _lock(tx, [code])
    slot = await tx.one(
        f"""SELECT code, service, starts_at, {_BOOKED} < capacity AS has_room,
                (SELECT id {_BOOKINGS} AND contact_id = %(contact)s) AS id FROM {_SLOT} AND starts_at >= %(now)s""",
        code=code,
        contact=contact_id,
        now=now,
    )
    if slot is None or slot["id"]:
        return slot
    if not slot["has_room"]:
        return None
    (booking,) = await tx.all(
        """INSERT INTO bookings (tenant_id, slot, contact_id, thread_id, workflow_id)
           VALUES (%(tenant)s, %(code)s, %(contact)s, %(thread)s, %(workflow)s) RETURNING id""",
        code=code,
        contact=contact_id,
        thread=thread_id,
        workflow=workflow_id,
    )
    return slot | booking


async def bookings(db: Scope, paging: Paging, thread_id: UUID | None) -> Row:
    return await page(db, _LISTED + (" AND thread_id = %(thread)s" if thread_id else ""), paging, thread=thread_id)


async def cancel(tx: Scope, booking_id: UUID) -> Row | None:
    """The booking, unless it was cancelled already."""
    booking = await tx.found("booking", f"{_LISTED} AND id = %(id)s", id=booking_id)
    if booking["thread_id"]:
        await threads.last_turn(tx, booking["thread_id"])
    cancelled = await tx.one(
        """UPDATE bookings SET status = 'cancelled'
           WHERE tenant_id = %(tenant)s AND id = %(id)s AND status = 'booked' RETURNING id""",
        id=booking_id,
    )
    return cancelled and booking


async def _lock(tx: Scope, codes: list[str]) -> list[Row]:
    """Count bookings in a later statement: one that had waited for the lock would miss the newest."""
    return await tx.all(
        "SELECT code FROM slots WHERE tenant_id = %(tenant)s AND code = ANY(%(codes)s) ORDER BY code FOR NO KEY UPDATE",
        codes=codes,
    )
