import asyncio

import pytest

from tests.commerce import buy, crowd, left, orders_on, sanya, staff, stock, tea, tea_shop, travel_agency
from tests.harness import ok

TRIP = "5月1日出发，两大一小，人均预算5000"


async def quoted(shop, *products):
    await travel_agency(shop, *products)
    thread = await shop.thread()
    await thread.say(TRIP)
    return thread, await thread.say("就订这个")


async def test_two_adults_and_a_child_are_quoted_exactly_and_ordered_on_confirmation(either_shop):
    thread, quote = await quoted(either_shop, sanya(deposit_percent="30"))
    assert "三亚五日游（2027-05-01）：成人 ¥3999 × 2 = ¥7998\n" in quote.reply
    assert "儿童 ¥2499.50 × 1 = ¥2499.50\n合计 ¥10497.50，可先付定金 ¥3149.25，尾款 ¥7348.25" in quote.reply
    assert await orders_on(thread) == []
    placed = await thread.say("确认")
    (order,) = await orders_on(thread)
    assert (order["status"], order["total"], order["deposit"]) == ("unpaid", "10497.50", "3149.25")
    assert order["order_no"] in placed.reply
    (outcome,) = [o for o in placed.outcomes if o["task"] == "place_order" and o["status"] == "done"]
    assert (outcome["data"]["order_no"], outcome["data"]["total"]) == (order["order_no"], "10497.50")
    assert await left(either_shop, "sanya") == 7


async def test_a_total_that_changed_is_confirmed_again(shop):
    thread, _ = await quoted(shop)
    await stock(shop, sanya("4299"))
    assert "总价有变化，原来是 ¥10497.50，现在是 ¥11097.50" in (await thread.say("确认")).reply
    assert await orders_on(thread) == []
    await thread.say("确认")
    assert [order["total"] for order in await orders_on(thread)] == ["11097.50"]


@pytest.mark.parametrize(
    ("correction", "expected"),
    [("不对，是三个大人", "11997.00"), ("改成5月8日", "10797.00"), ("好的，换第二个", "11400.00")],
)
async def test_a_correction_is_quoted_again_before_anything_is_ordered(shop, correction, expected):
    thread, _ = await quoted(shop)
    reply = (await thread.say(correction)).reply
    assert f"合计 ¥{expected[:-3]}" in reply
    assert "总价有变化" not in reply
    assert await orders_on(thread) == []
    await thread.say("确认")
    assert [order["total"] for order in await orders_on(thread)] == [expected]


@pytest.mark.parametrize("pick", ["就订第二个", "就订大理那个"])
async def test_a_message_picks_among_the_options(shop, pick):
    await travel_agency(shop)
    thread = await shop.thread()
    await thread.say(TRIP)
    assert (await buy(thread, pick))["items"][0]["name"] == "大理六日游"
    assert "大理" not in (await thread.say("就订第一个")).reply


@pytest.mark.parametrize("answer", ["不要", "算了"])
async def test_a_refusal_orders_nothing(shop, answer):
    thread, _ = await quoted(shop)
    await thread.say(answer)
    await thread.say("确认")
    assert await orders_on(thread) == []


async def test_the_same_unpaid_order_is_pointed_to_even_when_it_holds_the_last_seats(shop):
    thread, _ = await quoted(shop, sanya(stock=3))
    await thread.say("确认")
    again = await thread.say("就订这个")
    await thread.say("确认")
    (order,) = await orders_on(thread)
    assert f"相同的订单 {order['order_no']}" in again.reply


async def test_a_turn_that_is_run_again_replays_its_order_and_never_sees_its_own_hold(shop):
    thread, _ = await quoted(shop, sanya(stock=3))
    ((before,),) = shop.server.sql("SELECT flow::text FROM instances WHERE thread_id = %s", thread.id)
    first = await thread.say("确认")
    shop.server.sql("UPDATE instances SET flow = %s::jsonb WHERE thread_id = %s", before, thread.id)
    assert (await thread.say("确认")).reply == first.reply
    assert len(await orders_on(thread)) == 1


async def test_only_one_of_several_customers_gets_the_last_seat(shop):
    await tea_shop(shop, tea(stock=1))
    threads = await crowd(shop, "下单")
    replies = [values.reply for values in await asyncio.gather(*(thread.say("确认") for thread in threads))]
    assert sorted("已售罄" in reply for reply in replies) == [False, True, True, True]
    assert sum([len(await orders_on(thread)) for thread in threads]) == 1


async def test_a_product_with_several_variants_asks_which_and_reads_the_quantity(shop):
    variants = [
        {"code": c, "name": n, "prices": {"adult": p}} for c, n, p in [("s", "小罐", "60"), ("l", "大罐", "150")]
    ]
    await tea_shop(shop, tea() | {"variants": variants})
    thread = await shop.thread()
    assert "2. 大罐：¥150" in (await thread.say("下单三份")).reply
    assert "龙井茶 大罐：¥150 × 3 = ¥450" in (await thread.say("2")).reply
    assert "龙井茶 小罐：¥60 × 3 = ¥180" in (await thread.say("还是小罐吧")).reply


async def test_a_test_chat_orders_and_holds_nothing(shop):
    await tea_shop(shop, tea(stock=1))
    thread = await shop.thread(sandbox=True)
    await thread.say("下单")
    assert "订单号" in (await thread.say("确认")).reply
    assert (await orders_on(thread), await left(shop, "tea")) == ([], 1)


async def waiting_for_payment(shop, **variant):
    await stock(shop, tea(**{"stock": 1} | variant))
    exits = ("paid", "expired", "cancelled")
    order = {"id": "sell", "type": "order_success", "product": "'tea'", "pay_within": "2h"}
    ends = [{"id": name, "type": "end", "text": f"[{name}]"} for name in exits]
    edges = [{"from": "start", "to": "sell"}, *({"from": "sell", "to": name, "exit": name} for name in exits)]
    await shop.publish([order, *ends], edges)
    thread = await shop.thread()
    return thread, await buy(thread, "你好")


async def test_payment_is_told_and_the_flow_leaves_by_paid(shop):
    thread, order = await waiting_for_payment(shop)
    assert "待付款" in (await thread.say(f"订单 {order['order_no']} 到哪了")).reply
    ok(await staff(shop, order, "pay", amount="100"))
    await shop.server.advance(hours=3)
    assert (await thread.replies())[-1] == f"已收到订单 {order['order_no']} 的付款 ¥100，谢谢您。\n[paid]"
    assert await left(shop, "tea") == 0


async def test_an_unpaid_order_expires_and_its_stock_returns(shop):
    thread, order = await waiting_for_payment(shop)
    await shop.server.advance(minutes=119)
    assert await left(shop, "tea") == 0
    await shop.server.advance(minutes=1)
    assert (await thread.replies())[-1].endswith("重新下单。\n[expired]")
    assert (await left(shop, "tea"), (await orders_on(thread))[0]["status"]) == (1, "expired")
    assert "已取消" in (await thread.say(f"订单 {order['order_no']} 到哪了")).reply


async def test_an_order_that_staff_cancel_leaves_by_cancelled(shop):
    thread, order = await waiting_for_payment(shop)
    for _ in range(2):
        ok(await staff(shop, order, "cancel"))
    assert (await thread.replies())[-1].endswith("已取消。\n[cancelled]")
    assert await left(shop, "tea") == 1


async def test_an_order_that_costs_nothing_is_paid_at_once(shop):
    thread, order = await waiting_for_payment(shop, prices={"adult": "0"})
    assert order["status"] == "paid"
    assert (await thread.replies())[-1].endswith("[paid]")


async def test_a_question_that_only_supposes_an_order_is_answered_and_brings_no_quote(either_shop):
    entry = {"title": "订票要身份证吗", "text": "出发时带上身份证原件。"}
    ok(await either_shop.http.post("/api/knowledge/entries", json=[entry]))
    thread = await either_shop.travel()
    await thread.say(TRIP)
    for text in ("我要订票的话要身份证吗", "如果我要订，订票需要身份证吗"):
        reply = (await thread.say(text)).reply
        assert (entry["text"] in reply, "合计" in reply) == (True, False)
    assert "合计" in (await thread.say("有位置的话就订这个")).reply
    reply = (await thread.say("我要订票要身份证吗")).reply
    assert (entry["text"] in reply, "您指的是哪一个" in reply) == (True, True)


async def test_a_lookup_after_the_deposit_gives_the_balance(shop):
    thread, order = await waiting_for_payment(shop, deposit_percent="30")
    ok(await staff(shop, order, "pay", amount="30", part="deposit"))
    assert "已付定金，尾款还有 70.00 元" in (await thread.say(f"订单 {order['order_no']} 还差多少钱")).reply
    assert "a balance of 70.00 CNY" in (await thread.say(f"What is left to pay on my order {order['order_no']}?")).reply
