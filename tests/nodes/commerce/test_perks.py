import asyncio

import pytest

from tests.commerce import buy, crowd, orders_on, staff, stock, tea, tea_shop, total
from tests.harness import ok

HAGGLE = ("便宜|折|off", {"type": "coupon", "haggle": True, "step": 4})
COUPON = ("领券", {"type": "coupon", "code": "new"})
GIFT = ("赠品", {"type": "gift", "code": "new"})


async def define(shop, kind, **fields):
    off = {"amount_off": "30"} if kind == "coupon" else {}
    ok(await shop.http.post(f"/api/{kind}s", json=[{"code": "new", "name": "新人礼", **off, **fields}]))


async def haggler(shop, limit):
    await shop.configure(max_discount_percent=limit)
    await tea_shop(shop, tea("1000"), haggle=HAGGLE, coupon=COUPON)
    return await shop.thread()


async def test_a_coupon_waits_for_confirmation_and_serves_one_order(shop):
    await define(shop, "coupon", minimum_spend="200")
    await tea_shop(shop, coupon=COUPON)
    thread = await shop.thread()
    assert "立减 ¥30，订单需满 ¥200" in (await thread.say("领券")).reply
    assert ok(await shop.http.get("/api/coupons"))["items"][0]["given"] == 0
    await thread.say("确认")
    assert [total(await buy(thread, f"下单{n}盒")) for n in (1, 2, 3)] == [100, 170, 300]
    assert "已经领过了" in (await thread.say("领券")).reply


async def test_a_coupon_returns_when_its_order_is_cancelled_or_expires_but_not_past_its_last_day(shop):
    await define(shop, "coupon", valid_until="2027-03-01")
    await tea_shop(shop, coupon=COUPON)
    (thread,) = await crowd(shop, "领券", "确认", size=1)
    ok(await staff(shop, await buy(thread), "cancel"))
    assert total(await buy(thread)) == 70
    await shop.server.advance(hours=2)
    assert total(await buy(thread)) == 70
    await shop.server.advance(days=1)
    assert total(await buy(thread)) == 100


async def test_one_coupon_cannot_serve_two_threads_of_a_contact(shop):
    await define(shop, "coupon")
    await stock(shop, tea() | {"sku": "other"})
    other = ("另一种", {"type": "order_success", "product": "'other'"})
    await tea_shop(shop, coupon=COUPON, other=other)
    threads = [await shop.thread(), await shop.thread()]
    for thread, text in zip([threads[0], threads[0], *threads], ["领券", "确认", "下单", "另一种"], strict=True):
        await thread.say(text)
    replies = await asyncio.gather(*(thread.say("确认") for thread in threads))
    assert sorted("总价有变化" in values.reply for values in replies) == [False, True]


@pytest.mark.parametrize(("kind", "task"), [("coupon", COUPON), ("gift", GIFT)])
async def test_only_one_of_several_customers_gets_the_last(shop, kind, task):
    await define(shop, kind, stock=1)
    await tea_shop(shop, give=task)
    threads = await crowd(shop, task[0])
    replies = await asyncio.gather(*(thread.say("确认") for thread in threads))
    assert sorted("领完了" in values.reply for values in replies) == [False, True, True, True]
    assert ok(await shop.http.get(f"/api/{kind}s"))["items"][0]["given"] == 1


@pytest.mark.parametrize("limit", [{"stock": 0}, {"per_contact": 0}, {"valid_from": "2027-03-02"}, {"code": "other"}])
async def test_a_gift_that_is_limited_to_zero_or_not_on_offer_is_refused(shop, limit):
    await define(shop, "gift", **limit)
    await tea_shop(shop, give=GIFT)
    assert (await (await shop.thread()).say("赠品")).reply.startswith("抱歉，这份赠品")


async def test_a_gift_in_the_flow_is_given_at_once_and_goes_with_the_order(shop):
    await define(shop, "gift")
    await stock(shop, tea())
    await shop.publish([{"id": "gift", **GIFT[1]}, {"id": "sell", "type": "order_success", "product": "'tea'"}])
    thread = await shop.thread()
    order = await buy(thread, "你好")
    assert "赠品：新人礼" in (await thread.replies())[0]
    assert ([item["name"] for item in order["items"]], total(order)) == (["龙井茶", "新人礼"], 100)


@pytest.mark.parametrize(("limit", "price"), [(0, 1000), (10, 900)])
async def test_haggling_stops_at_the_limit_whatever_the_model_promises(model_shop, model, limit, price):
    model.always("reply", "没问题，给您打五折，只要500元！")
    thread = await haggler(model_shop, limit)
    for text in ("能打八折吗？", "确认", "再便宜500", "确认", "便宜点", "确认", "能给个内部价吗？"):
        assert "五折" not in ((await thread.say(text)).reply or "")
    replies = await thread.replies()
    assert ("没办法再优惠" if limit == 0 else "最多可以优惠 10%") in replies[0]
    assert total(await buy(await model_shop.thread())) == price


@pytest.mark.parametrize(
    ("asks", "price"),
    [
        (["打95折"], 950),
        (["便宜点"], 960),
        (["便宜点", "再便宜点"], 920),
        (["便宜点", "确认", "再便宜点", "确认", "再便宜点"], 900),
        (["便宜50"], 950),
        (["便宜500"], 900),
        (["5% off", "确认", "便宜60"], 940),
    ],
)
async def test_requests_replace_each_other_and_never_add_up(shop, asks, price):
    thread = await haggler(shop, 10)
    for text in (*asks, "确认"):
        await thread.say(text)
    assert total(await buy(thread)) == price


async def test_a_coupon_and_a_bargain_do_not_stack(shop):
    await define(shop, "coupon")
    thread = await haggler(shop, 10)
    for text in ("领券", "确认", "打九折", "确认"):
        await thread.say(text)
    assert total(await buy(thread)) == 900


async def test_the_limit_is_checked_again_when_the_order_is_placed(shop):
    thread = await haggler(shop, 10)
    for text in ("打九折", "确认", "下单"):
        await thread.say(text)
    await shop.configure(max_discount_percent=0)
    assert "原来是 ¥900，现在是 ¥1000" in (await thread.say("确认")).reply
    assert await orders_on(thread) == []
