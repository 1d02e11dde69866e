"""Appointment slots and their bookings."""

from typing import Annotated
from uuid import UUID

from fastapi import Body

from domain import limits
from domain.appointments import Slot, described
from domain.flow import Event
from server.auth import Manager, Staff
from server.paging import Page
from server.wire import router
from storage import appointments, signals
from storage.database import Row, Scope

routes = router("/api", tag="appointments")


@routes.post("/slots")
async def save_slots(body: Annotated[list[Slot], Body(max_length=limits.ROWS_PER_REQUEST)], member: Manager) -> Row:
    await appointments.save(member.db, body)
    return {"saved": len(body)}


@routes.get("/slots")
async def list_slots(paging: Page, member: Staff) -> Row:
    return await appointments.listed(member.db, paging)


@routes.delete("/slots/{slot_id}", status_code=204)
async def remove_slot(slot_id: str, member: Manager) -> None:
    await appointments.remove(member.db, slot_id)


@routes.get("/bookings")
async def list_bookings(paging: Page, member: Staff, thread_id: UUID | None = None) -> Row:
    return await appointments.bookings(member.db, paging, thread_id)


@routes.post("/bookings/{booking_id}/cancel", status_code=204)
async def cancel_booking(booking_id: UUID, member: Staff) -> None:
    """Free the place, and tell the customer."""
    zone = (await member.tenant()).settings.zone

    async def work(tx: Scope) -> UUID | None:
        booking = await appointments.cancel(tx, booking_id)
        thread_id: UUID | None = booking["thread_id"] if booking else None
        if booking and thread_id:
            event = Event(name="booking_cancelled", data={"booking_id": str(booking_id), **described(booking, zone)})
            await signals.send(tx, thread_id, booking["workflow_id"], event)
        return thread_id

    if thread_id := await member.db.atomically(work):
        member.engine.wake(member.db, thread_id)
