"""A small catalogue, and workflows that sell from it."""

from decimal import Decimal

from tests.harness import ok

GOALS = [
    {"name": "date", "type": "date", "ask": "哪天出发？"},
    {"name": "travellers", "type": "party", "ask": "几位？"},
    {"name": "budget", "type": "money", "per": "travellers", "ask": "人均预算？"},
]
TRIP = {"date": "date", "party": "travellers"}
RECOMMEND = {"id": "suggest", "type": "recommend", **TRIP, "budget": "budget", "tags": ["旅游"]}
RECOMMEND |= {"save_as": "tour", "options_as": "tours"}
ORDER_TOUR = {"type": "order_success", **TRIP, "product": "vars.tour", "options": "vars.tours", "pay_within": "2h"}
LISTEN = {"id": "listen", "type": "wait", "reply": True}


def departure(day, adult, child=None, **fields):
    prices = {"adult": adult} | ({"child": child} if child else {})
    return {"code": day[5:], "date": day, "prices": prices, **fields}


def sanya(adult="3999", **fields):
    variants = [departure("2027-05-01", adult, "2499.50", **{"stock": 10} | fields), departure("2027-05-08", "3599")]
    return {"sku": "sanya", "name": "三亚五日游", "tags": ["旅游", "海岛"], "variants": variants}


def dali():
    return {
        "sku": "dali",
        "name": "大理六日游",
        "tags": ["旅游"],
        "variants": [departure("2027-05-03", "4200", "3000")],
    }


def tea(price="100", **fields):
    return {"sku": "tea", "name": "龙井茶", "variants": [{"code": "box", "prices": {"adult": price}, **fields}]}


async def stock(shop, *products):
    return ok(await shop.http.post("/api/products", json=list(products)))


async def left(shop, sku):
    products = ok(await shop.http.get("/api/products"))["items"]
    return next(iter(next(product["left"] for product in products if product["sku"] == sku).values()))


async def orders_on(thread):
    return ok(await thread.tenant.http.get("/api/orders", params={"thread_id": thread.id}))["items"]


async def staff(shop, order, action, **body):
    response = await shop.http.post(f"/api/orders/{order['order_no']}/{action}", json=body)
    await shop.server.settle()
    return response


def tasks(**actions):
    """Side tasks by name, each as (its trigger phrases, its action)."""
    return {
        "intents": [{"name": f"wants_{n}", "description": n, "phrases": a[0].split("|")} for n, a in actions.items()],
        "side_tasks": [{"name": n, "intents": [f"wants_{n}"], "action": a[1]} for n, a in actions.items()],
    }


async def travel_agency(shop, *products):
    """It asks for the trip, recommends, and orders by a side task."""
    await stock(shop, *(products or (sanya(), dali())))
    ask = {"id": "ask", "type": "collect_info", "goals": ["date", "travellers", "budget"]}
    await shop.publish([ask, RECOMMEND], goals=GOALS, **tasks(place_order=("就订", ORDER_TOUR)))


async def tea_shop(shop, *products, **actions):
    """It sells one box of tea on 下单, and has these other side tasks."""
    await stock(shop, *(products or (tea(),)))
    order = ("下单", {"type": "order_success", "product": "'tea'", "pay_within": "2h"})
    await shop.publish([LISTEN], **tasks(**{"place_order": order} | actions))


async def buy(thread, text="下单"):
    await thread.say(text)
    await thread.say("确认")
    return (await orders_on(thread))[0]


def total(order):
    return Decimal(order["total"])


async def crowd(shop, *texts, size=4):
    """Threads of different contacts that have each said these."""
    threads = [await shop.thread(f"customer-{n}") for n in range(size)]
    for thread in threads:
        for text in texts:
            await thread.say(text)
    return threads
