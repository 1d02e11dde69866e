"""Quoting a basket and placing its order."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from domain.money import exact, shown
from domain.quotes import Item, Quote, Unsellable, quote
from domain.state import Outcome
from domain.times import later
from storage import catalogue, perks, sales
from storage.database import Row, Scope
from tools.base import Action, Run

NAME = "place_order"


async def priced(db: Scope, run: Run, basket: Sequence[Item], *, lock: bool = False) -> Quote:
    """At today's prices, stock and discount limit. Raises Unsellable."""
    products = await catalogue.get(db, {item.sku for item in basket}, lock=lock)
    wallet = await perks.wallet(db, run.contact_id, run.now, lock=lock)
    return quote(basket, products, wallet, run.settings.max_discount_percent, run.now.date())


def placing(run: Run, basket: Sequence[Item], agreed: Mapping[str, Any], pay_within: timedelta) -> Action:
    """Order the basket if its quote is still the one agreed to. Otherwise the outcome is `refused`."""

    async def place(tx: Scope) -> Outcome:
        if order := sales.same(await sales.unpaid(tx, run.thread_id), basket):
            return {**placed(run, order), "wording": "order.exists"}
        try:
            current = await priced(tx, run, basket, lock=True)
        except Unsellable as problem:
            return {"task": NAME, "status": "refused", "data": problem.data}
        if current.terms() != agreed:
            return {"task": NAME, "status": "refused", "data": {"reason": "changed"}}
        due = later(run.now, pay_within)
        order = await sales.add(tx, current, run.thread_id, run.workflow_id, run.contact_id, run.now, due)
        await tx.write(catalogue.taken(basket), perks.used(current.grants, order["order_no"]))
        return {**placed(run, order), "wording": "order.placed"}

    return place


def placed(run: Run, order: Row) -> Outcome:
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
    return {"task": NAME, "status": "done", "data": data, "acts": ["ordered"], "must": must}
