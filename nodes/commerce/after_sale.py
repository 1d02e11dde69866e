"""The nodes that speak of past orders."""

from domain.nodes.commerce import Logistics, Repurchase
from nodes.visit import Leave, Next, Visit
from storage import orders as stored
from tools import orders
from tools.base import Situation


async def logistics(node: Logistics, visit: Visit) -> Next:
    number = visit.evaluate(node.order) if node.order else None
    text = visit.heard["text"] if visit.heard else ""
    situation = Situation(visit.run, text, visit.messages, visit.state["memory"], ())
    outcome = await orders.lookup(situation, orders.Arguments(order_no=None if number is None else str(number)[:200]))
    wording, found = outcome.pop("wording"), outcome["data"]["orders"]
    visit.record(outcome)
    visit.say(visit.phrase(wording, **outcome["data"]))
    visit.set(node.save_as, found[0] if found else None)
    return Leave(found[0]["status"] if found else "not_found")


async def repurchase(node: Repurchase, visit: Visit) -> Next:
    run = visit.run
    order = await stored.last_paid(run.db, run.contact_id)
    if order is None or run.now - order["placed_at"] < node.after or visit.memo.get("order_no") == order["order_no"]:
        return Leave("not_due")
    visit.memo["order_no"] = order["order_no"]
    data = {
        "order_no": order["order_no"],
        "sku": order["sku"],
        "names": list(dict.fromkeys(item["name"] for item in order["items"] if not item.get("gift"))),
        "days": (run.now - order["placed_at"]).days,
    }
    visit.set(node.save_as, data)
    visit.record({"task": node.id, "status": "done", "data": data})
    visit.say(visit.render(node.text) if node.text else visit.phrase("repurchase.reminder", **data))
    return Leave("reminded")
