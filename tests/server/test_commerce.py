"""The catalogue, and what staff do to orders."""

import asyncio

import pytest

from tests.commerce import buy, left, orders_on, sanya, staff, stock, tasks, tea, tea_shop
from tests.harness import ok


async def ordered(shop, **variant):
    await tea_shop(shop, tea(stock=2, **variant))
    thread = await shop.thread()
    return thread, await buy(thread)


async def test_a_price_edit_lists_the_knowledge_that_mentions_the_old_price(shop, monkeypatch):
    monkeypatch.setattr("storage.knowledge.READ_AT_ONCE", 2)
    texts = {"团费": "每人 3,999 元", "儿童": "儿童 2499.5 元", "别的": "13999 元，已有3999人参加"}
    ok(await shop.http.post("/api/knowledge/entries", json=[{"title": t, "text": x} for t, x in texts.items()]))
    assert (await stock(shop, sanya()))["outdated"] == []
    (entry,) = (await stock(shop, sanya("4299")))["outdated"]
    assert (entry["title"], entry["sku"], entry["old_price"]) == ("团费", "sanya", "3999.00")


async def test_saving_or_removing_a_product_does_not_free_held_stock(shop):
    await ordered(shop)
    await stock(shop, tea(stock=2))
    assert await left(shop, "tea") == 1
    ok(await shop.http.delete("/api/products/tea"))
    await stock(shop, tea(stock=2))
    assert await left(shop, "tea") == 1


@pytest.mark.parametrize(
    ("products", "cause"),
    [
        ([tea("1.005")], "decimal places"),
        ([tea("-1")], "greater than"),
        ([tea("NaN")], "finite"),
        ([tea(prices={"child": "1"})], "adult"),
        ([tea(date="2027-05-01", cutoff="2027-05-02")], "cutoff"),
        ([tea(), tea()], "twice"),
    ],
)
async def test_a_bad_product_is_refused_with_its_cause(shop, products, cause):
    response = await shop.http.post("/api/products", json=products)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


async def test_a_deposit_and_an_equal_balance_each_count_once(shop):
    thread, order = await ordered(shop, deposit_percent=50)
    assert (await staff(shop, order, "pay", amount="50", part="balance")).status_code == 409
    assert "50.00, not 49.99" in (await staff(shop, order, "pay", amount="49.99", part="deposit")).text
    repeats = await asyncio.gather(*(staff(shop, order, "pay", amount="50", part="deposit") for _ in range(3)))
    assert {ok(response)["status"] for response in repeats} == {"deposit_paid"}
    await shop.server.advance(days=2)
    assert (await staff(shop, order, "pay", amount="100")).status_code == 409
    paid = ok(await staff(shop, order, "pay", amount="50", part="balance"))
    assert (paid["status"], paid["payments"]) == ("paid", {"deposit": "50.00", "balance": "50.00"})
    assert sum("已收到" in reply for reply in await thread.replies()) == 2


async def test_an_order_is_confirmed_shipped_looked_up_and_refunded(shop):
    thread, order = await ordered(shop, needs_confirmation=True)
    assert (await staff(shop, order, "refund")).status_code == 409
    ok(await staff(shop, order, "pay", amount="100"))
    assert "confirm the order first" in (await staff(shop, order, "ship")).text
    ok(await staff(shop, order, "confirm"))
    ok(await staff(shop, order, "ship", tracking_no="SF900123"))
    ok(await staff(shop, order, "ship", shipment="到达杭州"))
    assert "到达杭州" in (await thread.say("快递 SF900123 到哪了")).reply
    assert (await staff(await shop.as_role("agent"), order, "refund")).status_code == 403
    assert ok(await staff(shop, order, "refund"))["status"] == "refunded"
    assert (await thread.replies())[-1].endswith("已退款 ¥100。")
    assert await left(shop, "tea") == 1


async def test_money_that_arrives_after_expiry_raises_one_ticket_and_revives_nothing(shop):
    thread, order = await ordered(shop)
    await shop.server.advance(hours=2)
    for _ in range(2):
        assert ok(await staff(shop, order, "pay", amount="100"))["status"] == "expired"
    (ticket,) = await thread.tickets()
    assert order["order_no"] in ticket["reason"]
    ok(await staff(shop, order, "refund"))
    assert await left(shop, "tea") == 2


async def test_payment_stops_chasers(shop):
    await stock(shop, tea())
    nodes = [
        {"id": "quiet", "type": "wait", "reply": True, "timeout": "1h"},
        {"id": "chase", "type": "message", "text": "还在吗"},
    ]
    edges = [{"from": "start", "to": "quiet"}, {"from": "quiet", "to": "quiet", "exit": "replied"}]
    edges += [{"from": "quiet", "to": "chase", "exit": "timeout"}]
    await shop.publish(nodes, edges, **tasks(place=("下单", {"type": "order_success", "product": "'tea'"})))
    payer, other = await shop.thread("payer"), await shop.thread("other")
    await buy(other)
    ok(await staff(shop, await buy(payer), "pay", amount="100"))
    await shop.server.advance(hours=2)
    assert ["还在吗" in await thread.replies() for thread in (payer, other)] == [False, True]


async def test_imports_and_lobsters_own_orders_keep_apart(shop):
    thread, order = await ordered(shop)
    batch = [{"order_no": "X-1", "status": "paid"}, {"order_no": order["order_no"], "status": "paid"}]
    assert (await shop.http.post("/api/orders", json=batch)).status_code == 409
    assert await orders_on(thread) == [order]
    assert len(ok(await shop.http.get("/api/orders", params={"contact_id": "demo"}))["items"]) == 2
    assert (await staff(shop, {"order_no": "X-1"}, "cancel")).status_code == 404
    assert (await staff(shop, {"order_no": "A-1024"}, "cancel")).status_code == 409
    assert (await staff(await shop.server.shop(), order, "cancel")).status_code == 404


async def test_an_order_outlives_its_thread(shop):
    thread, order = await ordered(shop)
    await shop.sdk.threads.delete(thread.id)
    assert ok(await staff(shop, order, "pay", amount="100"))["thread_id"] is None
