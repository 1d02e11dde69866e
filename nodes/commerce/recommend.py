"""The node that lists what is on sale."""

from datetime import date
from typing import Any

from domain.catalogue import Option, Party, shortlist
from domain.money import exact, shown
from domain.nodes.commerce import Recommend
from domain.values import as_number
from nodes.commerce import inputs
from nodes.visit import Leave, Next, Visit
from storage import catalogue


async def run(node: Recommend, visit: Visit) -> Next:
    since, party = inputs.day(visit, node.date), inputs.party(visit, node.party)
    products = await catalogue.search(visit.run.db, visit.render(node.query) if node.query else "", node.tags)
    budget = as_number(inputs.goal(visit, node.budget))
    found, within_budget = shortlist(products, party, visit.run.now.date(), since, budget)
    found = found[: node.limit]
    options = [_described(option, party, since) for option in found]
    visit.set(node.save_as, options[0]["sku"] if options else None)
    visit.set(node.options_as, options)
    visit.offer(node.save_as, [{"name": o["name"], "label": o["label"], "value": o["sku"]} for o in options])
    if not options:
        visit.record({"task": node.id, "status": "unknown", "data": {"options": []}})
        if node.tell_none:
            visit.say(visit.phrase("recommend.none", date=since and since.isoformat()))
        return Leave("none")
    briefs = [{"name": each["name"], "date": each["date"], "total": each["shown"]["total"]} for each in options]
    visit.record({"task": node.id, "status": "done", "data": {"options": briefs, "within_budget": within_budget}})
    text = visit.phrase("recommend.options", options=options, within_budget=within_budget, heads=sum(party.values()))
    # The customer will pick by number. Over budget it goes word for word, since a rewording could leave that out.
    must = [f"{n}. {each['name']}" for n, each in enumerate(options, 1)] + [shown(option.total) for option in found]
    visit.say(text, must=must if within_budget else ())
    return Leave()


def _described(option: Option, party: Party, since: date | None) -> dict[str, Any]:
    product, variant = option.stocked.product, option.variant
    day = f"{variant.date.month}月{variant.date.day}日" if variant.date else ""
    return {
        "sku": product.sku,
        "label": f"{product.title(variant)} {day} {product.sku if product.sku.isalpha() else ''}".strip(),
        "variant": variant.code,
        "name": product.title(variant),
        "date": variant.date and variant.date.isoformat(),
        "wanted_date": since and since.isoformat(),
        "fares": [
            {"fare": fare, "quantity": count, "price": shown(variant.price(fare), product.currency)}
            for fare, count in sorted(party.items())
        ],
        "total": exact(option.total),
        "shown": {"total": shown(option.total, product.currency)},
    }
