"""Quoting a basket and placing its order."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from domain.money import exact, shown
from domain.quotes import Item, Quote, Unsellable, quote
from domain.state import Outcome
from domain.tenants import TenantSettings
from domain.times import later
from storage import catalogue, perks, sales
from storage.database import Row, Scope
from tools.base import Action, Run
from tools.payments.till import link_for

NAME = "place_order"


class Customer(NamedTuple):
    """What pricing needs of a turn, for when staff sell outside one."""

    contact_id: str
    now: datetime
    settings: TenantSettings


async def priced(db: Scope, run: Run | Customer, basket: Sequence[Item], *, lock: bool = False) -> Quote:
    """At today's prices, stock and discount limit. Raises Unsellable."""
    products = await catalogue.get(db, {item.sku for item in basket}, lock=lock)
    wallet = await perks.wallet(db, run.contact_id, run.now, lock=lock)
    return quote(basket, products, wallet, run.settings.max_discount_percent, run.now.date())


async def ordered(
    tx: Scope,
    run: Run | Customer,
    quote: Quote,
    thread_id: UUID | None,
    workflow_id: UUID | None,
    pay_within: timedelta,
) -> Row:
    """For a quote that was priced under lock in this transaction."""
    order = await sales.add(tx, quote, thread_id, workflow_id, run.contact_id, run.now, later(run.now, pay_within))
    await tx.write(catalogue.taken([line.item for line in quote.lines]), perks.used(quote.grants, order["order_no"]))
    return order


def placing(run: Run, basket: Sequence[Item], agreed: Mapping[str, Any], pay_within: timedelta) -> Action:
    """Order the basket if its quote is still the one agreed to. Otherwise the outcome is `refused`."""

    async def place(tx: Scope) -> Outcome:
        if order := sales.same(await sales.unpaid(tx, run.thread_id), basket):
            return {**await placed(tx, run, order), "wording": "order.exists"}
        try:
            current = await priced(tx, run, basket, lock=True)
        except Unsellable as problem:
            return {"task": NAME, "status": "refused", "data": problem.data}
        if current.terms() != agreed:
            return {"task": NAME, "status": "refused", "data": {"reason": "changed"}}
        order = await ordered(tx, run, current, run.thread_id, run.workflow_id, pay_within)
        return {**await placed(tx, run, order), "wording": "order.placed"}

    return place


async def placed(db: Scope, run: Run, order: Row) -> Outcome:
    sums = {name: shown(order[name], order["currency"]) for name in ("total", "deposit") if order[name] is not None}
    is_due = order["status"] == "unpaid"
    data = {
        "order_no": order["order_no"],
        "total": exact(order["total"]),
        "shown": sums,
        "pay_by": f"{order['expires_at'].astimezone(run.now.tzinfo):%Y-%m-%d %H:%M}" if is_due else None,
        "needs_confirmation": order["unconfirmed"],
    }
    must = [order["order_no"], *(shown(order[name]) for name in sums)]
    # A sandbox's order is rolled back, so its page would not open.
    if link := await link_for(db, None if run.sandboxed else run.public_url, order):
        data["link"] = link
        must.append(link)
    return {"task": NAME, "status": "done", "data": data, "acts": ["ordered"], "must": must}
