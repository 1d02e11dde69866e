"""The demo's travel assistant, when the customer or the stock does not go along."""

import pytest

from prompts.documents import demo
from tests.commerce import orders_on, staff, stock
from tests.flows import START
from tests.graphs.test_travel import quoted, recommended


async def sell_out(shop, day):
    tour = demo().tours[0].product(START.date()).model_dump(mode="json")
    await stock(shop, tour | {"variants": [v | {"stock": 0} if v["date"] == day else v for v in tour["variants"]]})


@pytest.mark.parametrize("when", ["before the quote", "before the yes"])
async def test_the_next_departure_is_quoted_in_place_of_a_sold_out_one(shop, when):
    thread = await (recommended if when == "before the quote" else quoted)(shop)
    await sell_out(shop, "2027-05-01")
    reply = (await thread.say("就订这个" if when == "before the quote" else "确认")).reply
    assert "（2027-05-01）已售罄" in reply
    assert "（2027-05-08）：成人" in reply
    assert await orders_on(thread) == []
    await thread.say("确认")
    assert len(await orders_on(thread)) == 1


@pytest.mark.parametrize(
    "texts", [["就订第五个"], ["就订西藏那个"], ["book the fifth one"], ["I'll take the Tibet tour"], ["就订这个", "9"]]
)
async def test_a_pick_that_is_not_on_the_list_is_asked_about(shop, texts):
    thread = await recommended(shop)
    for text in (*texts, "确认"):
        reply = (await thread.say(text)).reply
    assert "2. 云南" in reply
    assert await orders_on(thread) == []
    assert "10497.50" in (await thread.say("2")).reply


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("就订三亚", "三亚"),
        ("I'll take Sanya", "三亚"),
        ("太好了，帮我订一下吧，麻烦尽快", "桂林"),
        ("great, book it right now", "桂林"),
        ("我要订三个人的", "桂林"),
        ("就订这个，要订靠窗的", "桂林"),
    ],
)
async def test_a_tour_on_sale_can_be_named_though_it_was_not_listed_and_other_words_pick_nothing(shop, text, name):
    reply = (await (await recommended(shop)).say(text)).reply
    assert reply.splitlines()[1].startswith(name)


async def test_the_list_comes_after_the_answer_to_an_aside_and_a_no_ends_the_question(shop):
    thread = await recommended(shop)
    await thread.say("就订第五个")
    assert (await thread.say("运费多少")).reply.endswith("2. 云南昆大丽六日游")
    assert "不继续了" in (await thread.say("不用")).reply


async def test_a_budget_in_another_currency_is_asked_for_again(shop):
    thread = await shop.travel()
    await thread.say("5月1日出发，两个人")
    for text in ("$800", "US$800", "800美元", "5000港币", "about 600 euros each", "8万日元"):
        values = await thread.say(text)
        assert "budget" not in values.goals
        assert "CNY" in values.reply or "人民币" in values.reply
    assert (await thread.say("改成1月1日元旦出发，预算¥5000")).goals["budget"] == 5000


async def test_a_shop_that_sells_in_dollars_takes_dollars_and_not_yuan(shop):
    thread = await shop.travel()
    await stock(shop, *(t.product(START.date()).model_dump(mode="json") | {"currency": "USD"} for t in demo().tours))
    assert "USD" in (await thread.say("May 1st, 2 people, budget 5000 yuan")).reply
    assert (await thread.say("$3000")).goals["budget"] == 3000


@pytest.mark.parametrize("text", ["不限", "no limit"])
async def test_a_customer_with_no_budget_sees_every_tour(shop, text):
    thread = await shop.travel()
    await thread.say("5月1日出发，两个人")
    assert "3. 三亚" in (await thread.say(text)).reply


async def test_asking_for_another_one_is_no_head_count(shop):
    thread = await quoted(shop)
    for text in ("换一个", "换一条吧", "no, another one", "change to a different one"):
        assert (await thread.say(text)).goals["travellers"] == 3


@pytest.mark.parametrize("text", ["你好", "5月1日出发，两个人，预算每人5000"])
async def test_a_quiet_customer_is_followed_up_that_day_and_two_days_later_and_then_left_alone(shop, text):
    thread = await shop.travel()
    await thread.say(text)
    for days, replies in ((1, 2), (2, 3), (30, 3)):
        await shop.server.advance(days=days)
        assert len(await thread.replies()) == replies
    assert "1. 桂林" in (await thread.say("改成6月5日，三个人，每人4000")).reply


@pytest.mark.parametrize("how", ["takeover", "转人工", "我胸口疼喘不上气"])
async def test_a_payment_during_a_hand_off_is_announced_once(shop, how):
    thread = await quoted(shop)
    await thread.say("确认")
    (order,) = await orders_on(thread)
    await (thread.staff(how) if how == "takeover" else thread.say(how))
    before = len(await thread.replies())
    await staff(shop, order, "pay", amount=order["total"])
    await thread.staff("handback")
    await shop.server.advance(days=2)
    told = "".join((await thread.replies())[before:])
    assert (told.count(order["order_no"]), told.endswith("祝您旅途愉快！")) == (1, True)
