"""The node that quotes, orders once the customer confirms, and waits for payment."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from domain.carts import read_quantity
from domain.catalogue import UNNAMED, Party, Variant
from domain.nodes.commerce import OrderSuccess
from domain.quotes import Item, Unsellable, items_for
from domain.state import Outcome
from nodes.commerce import inputs
from nodes.commerce.choosing import ask_about_stray_pick, ask_which, choose_product, choose_variant, unavailable
from nodes.visit import Leave, Next, Stay, Visit
from storage import catalogue, sales
from tools import checkout

_EXITS = {"paid": "paid", "expired": "expired", "order_cancelled": "cancelled"}


async def run(node: OrderSuccess, visit: Visit) -> Next:
    if "order_no" in visit.local:
        return Leave(_EXITS[visit.event["name"]]) if visit.event else _await_payment(visit)
    if not node.cart and (question := await ask_about_stray_pick(node, visit)):
        return question
    sku = None if node.cart else choose_product(node, visit)
    result = await _sell(node, visit, sku)
    if sku and result == Leave("sold_out") and await _move_to_next_date(node, visit, sku):
        return await _sell(node, visit, sku)
    return result


async def _sell(node: OrderSuccess, visit: Visit, sku: str | None) -> Next:
    try:
        basket = await _basket(node, visit, sku)
        return await _deal(node, visit, basket) if isinstance(basket, list) else basket
    except Unsellable as problem:
        return unavailable(visit, problem.data)


async def _move_to_next_date(node: OrderSuccess, visit: Visit, sku: str) -> bool:
    """Choose the next departure that has room. Its quote needs a yes of its own."""
    stocked = (await catalogue.get(visit.run.db, [sku])).get(sku)
    if not (stocked and (gone := stocked.product.variant(visit.local.get("variant"))) and gone.date):
        return False
    heads = sum(_party(node, visit, stocked.product.name).values())
    on_sale = stocked.on_sale(heads, visit.run.now.date(), gone.date + timedelta(days=1))
    if not (later := [variant for variant in on_sale if variant.date and variant.name == gone.name]):
        return False
    visit.local.update(variant=later[0].code, basket=None)
    return True


async def _basket(node: OrderSuccess, visit: Visit, sku: str | None) -> list[Item] | Next:
    """What the customer wants now, or a question about it."""
    if node.cart:
        return inputs.cart(visit.evaluate(node.cart))
    if sku is None:
        raise Unsellable("unchosen")
    run = visit.run
    if (stocked := (await catalogue.get(run.db, [sku])).get(sku)) is None:
        raise Unsellable("closed", sku)
    party, unpaid = _party(node, visit, stocked.product.name), await sales.unpaid(run.db, run.thread_id)

    def usable(variant: Variant) -> bool:
        # The stock of what was quoted, or ordered here already, may be held by this very customer.
        wanted = items_for(sku, variant.code, party)
        if _as_json(wanted) == visit.local.get("basket") or sales.same(unpaid, wanted):
            return True
        return stocked.can_sell(variant, sum(party.values()), run.now.date())

    variants = choose_variant(node, visit, stocked, usable)
    return items_for(sku, variants[0].code, party) if len(variants) == 1 else ask_which(visit, stocked, variants)


def _party(node: OrderSuccess, visit: Visit, name: str) -> Party:
    if node.party:
        return inputs.party(visit, node.party)
    if node.quantity:
        return {UNNAMED: inputs.count(visit.evaluate(node.quantity), "quantity")}
    visit.local["quantity"] = read_quantity(inputs.message(visit), [name]) or visit.local.get("quantity", 1)
    return {UNNAMED: visit.local["quantity"]}


async def _deal(node: OrderSuccess, visit: Visit, basket: list[Item]) -> Next:
    run, local = visit.run, visit.local
    was_quoted = local.get("basket") == _as_json(basket)
    if was_quoted and (agreed := await visit.confirmed()):
        outcome = await visit.once(checkout.placing(run, basket, agreed["quote"], node.pay_within))
        if outcome["status"] == "done":
            return _ordered(node, visit, outcome)
        if outcome["data"]["reason"] != "changed":
            return unavailable(visit, outcome["data"])
        # That refusal is on record, so the next confirmation must count as a new one even if the price changes back.
        local["refusals"] = local.get("refusals", 0) + 1
    unpaid = await sales.unpaid(run.db, run.thread_id)
    if order := sales.same(unpaid, basket):
        outcome = visit.record(await checkout.placed(run.db, run, order))
        visit.say(visit.phrase("order.exists", **outcome["data"]), must=outcome["must"])
        return _ordered(node, visit, outcome)

    quote = (await checkout.priced(run.db, run, basket)).terms()
    was = local["total"] if was_quoted and local["total"] != quote["shown"]["total"] else None
    local.update(basket=_as_json(basket), total=quote["shown"]["total"])
    visit.record({"task": node.id, "status": "pending", "data": {"quote": quote}})
    question = visit.phrase("order.quote", quote=quote, was=was, wanted_date=local.get("wanted_date"))
    if unpaid:
        question = f"{visit.phrase('order.another', order_nos=[each['order_no'] for each in unpaid])}\n{question}"
    return visit.confirm({"quote": quote, "basket": local["basket"], "refusals": local.get("refusals", 0)}, question)


def _ordered(node: OrderSuccess, visit: Visit, outcome: Outcome) -> Next:
    data = outcome["data"]
    visit.set(node.save_as, {name: data[name] for name in ("order_no", "total", "link") if name in data})
    visit.local["order_no"] = data["order_no"]
    return _await_payment(visit) if data["pay_by"] else Leave("paid")


def _await_payment(visit: Visit) -> Next:
    return Stay(events={name: {"order_no": visit.local["order_no"]} for name in _EXITS})


def _as_json(basket: Sequence[Item]) -> list[dict[str, Any]]:
    return [item.model_dump() for item in basket]
