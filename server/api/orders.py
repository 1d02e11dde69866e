"""The orders that the order worker looks up."""

from typing import Annotated
from uuid import UUID

from fastapi import Body

from domain import limits
from domain.orders import Order
from server.api.paging import Page
from server.auth import Manager, Staff
from server.wire import router
from storage import orders
from storage.database import Row

routes = router("/api/orders", tag="orders")


@routes.post("")
async def save_orders(body: Annotated[list[Order], Body(max_length=limits.ROWS_PER_REQUEST)], member: Manager) -> Row:
    """Add orders, or replace those whose numbers exist."""
    await orders.save(member.db, body)
    return {"saved": len(body)}


@routes.get("")
async def list_orders(paging: Page, member: Staff, thread_id: UUID | None = None) -> Row:
    """All orders, or those of a thread's contact."""
    return await orders.listed(member.db, paging, thread_id)
