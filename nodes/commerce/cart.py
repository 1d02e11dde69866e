"""The node that keeps a cart in a workflow variable."""

from collections.abc import Sequence
from typing import Literal

from domain.carts import count_after, count_of, read_quantity, with_count
from domain.catalogue import Stocked, Variant
from domain.goals import read_choice
from domain.nodes.commerce import Cart
from domain.quotes import Item, Unsellable, line_for
from nodes.commerce import inputs
from nodes.commerce.choosing import ask_which, choose_product, choose_variant, unavailable
from nodes.visit import Leave, Next, Visit
from storage import catalogue
from tools import checkout


async def run(node: Cart, visit: Visit) -> Next:
    cart = [] if node.action == "clear" else inputs.cart(visit.flow["variables"].get(node.variable))
    try:
        if node.action in ("show", "clear"):
            return await _keep(node, visit, cart)
        changed = await _change(node, visit, node.action, cart)
        return await _keep(node, visit, changed) if isinstance(changed, list) else changed
    except Unsellable as problem:
        return unavailable(visit, problem.data)


async def _change(
    node: Cart, visit: Visit, action: Literal["add", "remove", "set"], cart: list[Item]
) -> list[Item] | Next:
    if (stocked := await _product(node, visit, cart)) is None:
        visit.say(visit.phrase("cart.not_found"))
        return Leave("not_found")
    product, local, today = stocked.product, visit.local, visit.run.now.date()
    if "quantity" not in local:
        local["quantity"] = read_quantity(inputs.message(visit), [product.name])
        if node.quantity and (given := visit.evaluate(node.quantity)) is not None:
            local["quantity"] = inputs.count(given, "quantity", least=0)
    held = {item.variant for item in cart if item.sku == product.sku}
    if action == "set" and len(held) == 1:
        local.setdefault("variant", *held)

    def after(variant: Variant) -> int:
        return count_after(action, count_of(cart, product.sku, variant.code), local["quantity"])

    def usable(variant: Variant) -> bool:
        if action == "remove":
            return variant.code in held
        return after(variant) == 0 or stocked.can_sell(variant, after(variant), today)

    try:
        variants = choose_variant(node, visit, stocked, usable)
    except Unsellable:
        if action == "remove":
            return cart
        raise
    if len(variants) > 1:
        return ask_which(visit, stocked, variants)
    return with_count(cart, product.sku, variants[0].code, after(variants[0]))


async def _product(node: Cart, visit: Visit, cart: Sequence[Item]) -> Stocked | None:
    db, text = visit.run.db, inputs.message(visit)
    if sku := choose_product(node, visit):
        return (await catalogue.get(db, [sku])).get(sku)
    in_cart = {item.sku for item in cart}
    found = [each for each in await catalogue.search(db, text) if each.relevance >= catalogue.NAME_WEIGHT]
    if node.action != "add":
        found = [each for each in found if each.product.sku in in_cart] or found
    if node.action == "set" and not found and len(in_cart) == 1:
        # 改成三件 needs no name when the cart holds one product.
        found = list((await catalogue.get(db, in_cart)).values())
    best = [each for each in found if each.relevance == found[0].relevance]
    at = 0 if len(best) == 1 else read_choice(text, [each.product.name for each in best])
    if at is None:
        return None
    visit.local["sku"] = best[at].product.sku
    return best[at]


async def _keep(node: Cart, visit: Visit, cart: Sequence[Item]) -> Next:
    """Save and show the cart at today's prices, without whatever can no longer be sold."""
    run = visit.run
    products, kept = await catalogue.get(run.db, {item.sku for item in cart}), []
    for item in cart:
        try:
            kept.append(line_for(item, products, item.quantity, run.now.date()).item)
        except Unsellable as problem:
            visit.say(visit.phrase("cart.dropped", name=problem.data["name"], left=problem.data["left"]))
    quote = (await checkout.priced(run.db, run, kept)).terms() if kept else None
    visit.set(node.variable, [item.model_dump() for item in kept])
    visit.record({"task": node.id, "status": "done", "data": {"cart": quote}})
    visit.say(visit.phrase("cart.shown", cart=quote))
    return Leave()
