"""The demo's travel assistant, from the first message to a paid order."""

import json

import pytest

from evals.scripted import Say
from prompts.documents import demo
from tests.flows import START, FlowThread
from tests.harness import DEMO_KEY, Server, Tenant, asked, eventually, model_settings, ok


async def orders_of(thread):
    return ok(await thread.tenant.http.get("/api/orders", params={"thread_id": thread.id}))["items"]


async def recommended(shop, party="两大一小"):
    thread = await shop.travel()
    await thread.say(f"5月1日出发，{party}，预算每人5000")
    return thread


async def test_the_whole_conversation(either_shop):
    thread = await either_shop.travel()
    assert (await thread.say("你好")).reply.endswith("您打算哪天出发？")
    values = await thread.say("5月1日出发，两个人")
    assert values.goals == {"date": "2027-05-01", "travellers": 2}
    assert (await thread.say("不对，是三个人")).goals["travellers"] == 3
    aside = (await thread.say("出差住宿标准是多少？")).reply
    assert "500 元" in aside
    assert aside.endswith("每人预算大概多少？")

    values = await thread.say("5000左右")
    assert (values.stage, values.goals["budget"]) == ("propose", 5000)
    assert "桂林" in values.reply
    assert "三亚" not in values.reply
    assert "11997" in (await thread.say("就订第二个")).reply
    await thread.say("算了")
    await thread.say("确认")
    assert await orders_of(thread) == []

    await thread.say("就订第二个")
    values = await thread.say("确认")
    (order,) = await orders_of(thread)
    assert order["order_no"] in values.reply
    assert [o["data"]["order_no"] for o in values.outcomes if o["task"] == "place_order"] == [order["order_no"]]

    assert "包邮" in (await thread.say("运费多少")).reply
    await thread.say("确认")
    assert len(await orders_of(thread)) == 1
    ok(await either_shop.http.post(f"/api/orders/{order['order_no']}/pay", json={"amount": "11997"}))
    await either_shop.server.advance(days=3)
    values = await thread.state()
    assert (values.stage, values.reply.endswith("祝您旅途愉快！")) == ("serve", True)


async def test_a_cancel_stops_the_questions_until_the_customer_wants_to_plan_again(either_shop):
    thread = await either_shop.travel()
    await thread.say("5月1日出发")
    assert "几位" not in (await thread.say("算了")).reply
    await either_shop.server.advance(days=1)
    assert len(await thread.replies()) == 2
    assert "几位" in (await thread.say("继续规划")).reply


async def test_two_adults_and_a_child_are_quoted_exactly_and_a_new_price_is_confirmed_again(either_shop):
    thread = await recommended(either_shop)
    assert "¥10497.50" in (await thread.say("就订第二个")).reply
    dearer = demo().tours[1].model_copy(update={"prices": {"adult": 4199, "child": "2499.50"}})
    ok(await either_shop.http.post("/api/products", json=[dearer.product(START.date()).model_dump(mode="json")]))
    assert "¥10897.50" in (await thread.say("确认")).reply
    assert await orders_of(thread) == []
    await thread.say("确认")
    assert [order["total"] for order in await orders_of(thread)] == ["10897.50"]


async def test_a_correction_in_place_of_a_confirmation_is_quoted_again(shop):
    thread = await recommended(shop, "两个人")
    await thread.say("就订这个")
    assert "¥8040" in (await thread.say("好的，不过改成三个人")).reply
    assert await orders_of(thread) == []


async def test_a_yes_to_the_follow_up_does_not_confirm_an_earlier_quote(shop):
    thread = await recommended(shop)
    await thread.say("就订这个")
    await shop.server.advance(hours=2)
    assert "看得怎么样" in (await thread.state()).reply
    assert "请您核对" in (await thread.say("好的")).reply
    assert await orders_of(thread) == []


@pytest.mark.parametrize(("limit", "total"), [(0, "5360.00"), (5, "5092.00")])
async def test_haggling_never_gets_past_the_limit_whatever_the_model_says(model_shop, model, limit, total):
    await model_shop.configure(max_discount_percent=limit)
    thread = await recommended(model_shop, "两个人")
    model.always("reply", "没问题，给您打五折，合计 2680 元。")
    for text in ("便宜点，打五折吧", "确认", "再便宜点", "确认", "就订这个", "确认"):
        assert "五折" not in (await thread.say(text)).reply
    assert [order["total"] for order in await orders_of(thread)] == [total]


async def test_a_haggling_question_is_answered_by_the_offer_alone(shop):
    await shop.configure(max_discount_percent=5)
    assert "不知道" not in (await (await recommended(shop)).say("能便宜点吗")).reply


async def test_a_draft_cannot_announce_an_order_that_was_not_made_or_leave_out_one_that_was(model_shop, model):
    thread = await recommended(model_shop)
    model.always("reply", "已为您下单，订单号 L99999999。")
    assert "L99999999" not in json.dumps(await thread.say("这条不错"))
    await thread.say("就订这个")
    model.always("reply", "好的。")
    reply = (await thread.say("确认")).reply
    (order,) = await orders_of(thread)
    assert order["order_no"] in reply
    assert order["order_no"] in model.calls_in("reply")[-1].system


async def test_a_sandboxed_order_leaves_no_order_and_holds_no_stock(shop):
    await shop.travel()
    thread = await shop.thread(assistant="travel", sandbox=True)
    for text in ("5月1日出发，两个人，预算每人5000", "就订这个", "确认"):
        reply = (await thread.say(text)).reply
    assert "订单号" in reply
    assert await orders_of(thread) == []


async def test_a_turn_killed_after_its_order_does_not_order_again_and_the_follow_up_survives(tmp_path, database, model):
    async with Server(tmp_path, database, **model_settings(model)) as server:
        tenant = Tenant(server, DEMO_KEY)
        ok(await tenant.http.patch("/api/settings", json={"outreach": {"quiet_from": "08:00"}}))
        buyer, quiet = await tenant.thread("a", "travel"), await tenant.thread("b", "travel")
        await quiet.say("你好")
        for text in ("下个月出发，两个人，预算每人5000", "就订这个"):
            await buyer.say(text)
        model.script("reply", Say("来不及了", delay=3))
        async with asked(model, "reply"):
            run = await buyer.send("确认")
        await server.die_long_ago()
        server.sql("UPDATE timers SET due_at = now() WHERE contact_id = 'b'")
        await server.start()

        reply = (await buyer.join(run)).reply
        (order,) = await orders_of(buyer)
        assert reply.count(order["order_no"]) == 1

        async def followed_up():
            return "还在考虑" in (await quiet.state()).reply

        await eventually(followed_up)


async def test_the_catalogue_outranks_a_knowledge_entry_on_price(either_shop, model):
    thread = await either_shop.travel()
    stale = {"title": "桂林山水四日游多少钱", "text": "每人 1999 元。"}
    ok(await either_shop.http.post("/api/knowledge/entries", json=[stale]))
    model.always("reply", "每人 1999 元。")
    reply = (await thread.say("桂林山水四日游多少钱")).reply
    assert "2680" in reply
    assert "1999" not in reply


async def quoted(shop):
    thread = await recommended(shop)
    await thread.say("就订这个")
    return thread


@pytest.mark.parametrize("between", ["退订", "太贵了，我不订了", "我再考虑考虑", "运费多少"])
async def test_a_mere_ok_after_anything_else_places_no_order(shop, between):
    thread = await quoted(shop)
    await thread.say(between)
    await thread.say("好的")
    assert await orders_of(thread) == []


async def test_a_quote_does_not_stand_across_another_assistants_turn(shop):
    thread = await quoted(shop)
    await FlowThread(shop, thread.id, "support").say("运费多少")
    assert "请您核对" in (await thread.say("确认")).reply
    assert await orders_of(thread) == []


async def test_an_ok_straight_after_the_quote_or_a_confirm_after_an_aside_orders(shop):
    for texts in (["好的"], ["运费多少", "确认"]):
        thread = await quoted(shop)
        for text in texts:
            await thread.say(text)
        assert len(await orders_of(thread)) == 1


@pytest.mark.parametrize(
    "texts",
    [["第二个", "就订这个"], ["2", "就订这个"], ["我要云南那个", "下单"], ["不订桂林，就订云南"], ["I'll take Yunnan"]],
)
async def test_the_tour_that_the_customer_picked_is_the_one_quoted(shop, texts):
    thread = await recommended(shop)
    for text in texts:
        reply = (await thread.say(text)).reply
    assert "10497.50" in reply
    assert "桂林" not in reply


async def test_a_model_can_say_which_option_was_picked(model_shop, model):
    thread = await recommended(model_shop)
    model.script("understand", {"route": "knowledge", "choice": 2})
    await thread.say("贵的那个吧")
    assert "10497.50" in (await thread.say("就订这个")).reply


@pytest.mark.parametrize(("limit", "texts", "total"), [(5, ["好的", "确认"], "6801.20"), (0, ["确认"], "6940.00")])
async def test_haggling_over_a_quote_comes_back_to_the_quote(shop, limit, texts, total):
    await shop.configure(max_discount_percent=limit)
    thread = await quoted(shop)
    for text in ("便宜点吧", *texts):
        await thread.say(text)
    assert [order["total"] for order in await orders_of(thread)] == [total]


async def test_a_correction_after_ordering_says_that_the_order_stands(shop):
    thread = await quoted(shop)
    await thread.say("确认")
    (order,) = await orders_of(thread)
    assert f"{order['order_no']} 不会跟着改" in (await thread.say("不对，是三个大人")).reply
    assert f"{order['order_no']} 还在等付款" in (await thread.say("就订这个")).reply


@pytest.mark.parametrize("how", ["staff cancel it", "the customer asks to"])
async def test_nobody_is_chased_to_pay_for_a_cancelled_order_and_they_can_plan_again(shop, how):
    thread = await quoted(shop)
    await thread.say("确认")
    if how == "staff cancel it":
        ok(await shop.http.post(f"/api/orders/{(await orders_of(thread))[0]['order_no']}/cancel"))
    else:
        await thread.say("取消订单")
    await shop.server.advance(hours=5)
    assert not any("还没有付款" in reply for reply in await thread.replies())
    assert "为您推荐" in (await thread.say("重新推荐")).reply


async def test_answering_a_follow_up_picks_the_conversation_up_again(shop):
    thread = await shop.travel()
    await thread.say("你好")
    await shop.server.advance(hours=1)
    assert (await thread.say("还在考虑")).reply == "您打算哪天出发？"
    await thread.say("5月1日，两个人，每人5000")
    await shop.server.advance(hours=3)
    assert "云南" in (await thread.say("我想要云南那个")).reply


async def test_a_child_is_not_lost_to_a_head_count_or_to_rules_that_missed_one(model_shop, model):
    thread = await quoted(model_shop)
    assert "儿童 ¥1580 × 1" in (await thread.say("改成4个人")).reply
    model.script("understand", {"route": "knowledge", "goals": {"travellers": {"adult": 2, "child": 1}}})
    assert (await (await model_shop.travel("b")).say("me and my wife and our 6 year old")).goals["travellers"] == 3


async def test_rules_describe_a_tour_and_own_up_to_a_remark_that_they_cannot_use(shop):
    thread = await recommended(shop)
    assert "漓江" in (await thread.say("桂林有什么好玩的")).reply
    await thread.say("就订这个")
    assert (await thread.say("推迟一下")).reply.startswith("抱歉，这句我没太明白")
