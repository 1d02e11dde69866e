"""What never reached the customer does not count as said."""

import pytest

from evals.scripted import Say
from tests.commerce import orders_on
from tests.delivery.kit import listed, settle
from tests.harness import asked, ok

TRIP = "5月1日出发，两个人，预算每人5000"


@pytest.mark.parametrize("fate", ["queued", "dead", "cancelled"])
async def test_a_yes_does_not_confirm_a_quote_that_has_not_arrived(shop, connect, fate):
    await shop.travel()
    link = await connect(shop, "bridge", assistant_id="travel")
    await link.say(TRIP)
    link.platform.down, link.platform.blocked = fate == "queued", set() if fate == "queued" else {"alice"}
    assert await link.say("就订这个") == []
    if fate == "cancelled":
        ok(await shop.http.post(f"/api/deliveries/{(await listed(shop, 'dead-letters'))[0]['id']}/discard"))
    assert (await link.statuses())[-1] == fate
    link.platform.down, link.platform.blocked = False, set()
    await link.say("确认")
    await settle(shop.server, minutes=1)
    assert await orders_on(await link.thread()) == []
    assert "请您核对" in link.platform.delivered["alice"][-1]
    assert "订单号" in (await link.say("确认"))[0]


async def test_a_yes_that_was_sent_before_the_quote_was_written_does_not_confirm_it(model_shop, model):
    thread = await model_shop.travel()
    await thread.say(TRIP)
    model.script("understand", Say('{"route": "knowledge"}', delay=0.7))
    async with asked(model, "understand"):
        await thread.send("就订这个")
    assert "请您核对" in (await thread.say("好的")).reply
    assert await orders_on(thread) == []


async def test_a_model_is_not_told_that_we_said_what_was_lost(model_shop, model, connect):
    link = await connect(model_shop, "bridge")
    await link.say("运费多少", "demo")
    link.platform.blocked.add("demo")
    await link.say("订单 A-1024 到哪了", "demo")
    await link.say("可以开发票吗", "demo")
    ours = [m["content"] for m in model.calls_in("reply")[-1].body["messages"] if m["role"] == "assistant"]
    assert ["包邮" in text for text in ours] == [True]
