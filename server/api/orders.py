"""Orders: importing them from outside, and what staff do to those that Lobster made."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Literal
from uuid import UUID

from fastapi import Body
from pydantic import BaseModel, ConfigDict

from domain import limits
from domain.orders import Code, Label, Order, OrderStatus
from server.auth import Manager, Member, Staff
from server.paging import Page
from server.wire import router
from storage import orders, sales
from storage.database import Row, Scope
from tools import fulfilment

routes = router("/api/orders", tag="orders")


class Parcel(BaseModel):
    model_config = ConfigDict(extra="forbid")

    carrier: Label | None = None
    tracking_no: Code | None = None
    shipment: Label | None = None


@routes.post("")
async def save_orders(body: Annotated[list[Order], Body(max_length=limits.ROWS_PER_REQUEST)], member: Manager) -> Row:
    """Import orders, or replace imported ones whose numbers exist."""
    await orders.save(member.db, body)
    return {"saved": len(body)}


@routes.get("")
async def list_orders(
    paging: Page,
    member: Staff,
    thread_id: UUID | None = None,
    contact_id: str | None = None,
    status: Literal[OrderStatus, "deposit_paid", "expired"] | None = None,
    number: str | None = None,
) -> Row:
    """All orders, those made on a thread, or those of a contact. `number` is an order's or its parcel's."""
    return await orders.listed(member.db, paging, thread_id, contact_id, status, number)


@routes.post("/{order_id}/confirm")
async def confirm_order(order_id: str, member: Staff) -> Row:
    return await _act(member, order_id, partial(fulfilment.move, step="confirm"))


@routes.post("/{order_id}/ship")
async def ship_order(order_id: str, body: Parcel, member: Staff) -> Row:
    """Call it again to record later news of the parcel."""
    return await _act(
        member, order_id, partial(fulfilment.move, step="ship", parcel=body.model_dump(exclude_none=True))
    )


@routes.post("/{order_id}/deliver")
async def deliver_order(order_id: str, member: Staff) -> Row:
    return await _act(member, order_id, partial(fulfilment.move, step="deliver"))


@routes.post("/{order_id}/cancel")
async def cancel_order(order_id: str, member: Staff) -> Row:
    return await _act(member, order_id, partial(fulfilment.move, step="cancel"))


async def _act(member: Member, order_no: str, action: Callable[[Scope, Row], Awaitable[None]]) -> Row:
    async def work(tx: Scope) -> Row:
        await action(tx, await sales.lock(tx, order_no))
        return await orders.get(tx, order_no)

    order = await member.db.atomically(work)
    if order["thread_id"]:
        member.engine.wake(member.db, order["thread_id"])
    return order
