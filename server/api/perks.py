"""Coupons and gifts."""

from typing import Annotated

from fastapi import Body

from domain import limits
from domain.perks import Coupon, Gift
from server.auth import Manager, Staff
from server.paging import Page
from server.wire import router
from storage import perks
from storage.database import Row

routes = router("/api", tag="coupons and gifts")


@routes.post("/coupons")
async def save_coupons(body: Annotated[list[Coupon], Body(max_length=limits.ROWS_PER_REQUEST)], member: Manager) -> Row:
    await perks.save(member.db, "coupon", body)
    return {"saved": len(body)}


@routes.get("/coupons")
async def list_coupons(paging: Page, member: Staff) -> Row:
    return await perks.listed(member.db, "coupon", paging)


@routes.delete("/coupons/{coupon_id}", status_code=204)
async def remove_coupon(coupon_id: str, member: Manager) -> None:
    await perks.remove(member.db, "coupon", coupon_id)


@routes.post("/gifts")
async def save_gifts(body: Annotated[list[Gift], Body(max_length=limits.ROWS_PER_REQUEST)], member: Manager) -> Row:
    await perks.save(member.db, "gift", body)
    return {"saved": len(body)}


@routes.get("/gifts")
async def list_gifts(paging: Page, member: Staff) -> Row:
    return await perks.listed(member.db, "gift", paging)


@routes.delete("/gifts/{gift_id}", status_code=204)
async def remove_gift(gift_id: str, member: Manager) -> None:
    await perks.remove(member.db, "gift", gift_id)
