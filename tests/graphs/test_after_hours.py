"""A hand-off outside service hours."""

import asyncio
from datetime import timedelta

import pytest

from evals.scripted import Fail, Say
from tests.flows import say
from tests.harness import asked

# The clock starts on Monday at 10:00.
LATER_TODAY = {"hours": [{"start": "21:00", "end": "02:00"}]}


async def waiting(shop, text="转人工", assistant="support"):
    await shop.configure(inbox=LATER_TODAY)
    thread = await shop.thread(assistant=assistant)
    return thread, await thread.say(text)


@pytest.mark.parametrize(
    ("days", "text", "told"),
    [
        (["mon"], "转人工", "3 月 8 日 09:00"),
        (["tue"], "转人工", "明天 09:00"),
        (["tue"], "I want a human", "tomorrow"),
    ],
)
async def test_the_customer_is_told_when_someone_will_come(shop, days, text, told):
    await shop.configure(inbox={"hours": [{"days": days, "start": "09:00", "end": "09:30"}]})
    assert told in (await (await shop.thread(assistant="support")).say(text)).reply


async def test_knowledge_and_orders_are_answered_until_a_person_takes_over(either_shop):
    thread, first = await waiting(either_shop)
    assert "今天 21:00" in first.reply
    assert "包邮" in (await thread.say("运费多少")).reply
    looked_up = await thread.say("订单 A-1024 到哪了")
    assert ("SF1024001" in looked_up.reply, looked_up.handoff) == (True, first.handoff)
    assert "今天 21:00" in (await thread.say("我要退款")).reply
    assert (await thread.say("我要投诉运费")).reply is None
    assert len(await thread.tickets()) == 1
    await thread.staff("takeover")
    assert (await thread.say("运费多少")).reply is None


async def test_the_assistant_is_silent_once_hours_begin_and_in_an_emergency(shop):
    thread, _ = await waiting(shop)
    emergency, _ = await waiting(shop, "我不想活了")
    assert (await emergency.say("运费多少")).reply is None
    shop.server.now += timedelta(hours=15, minutes=30)
    assert (await thread.say("运费多少")).reply is None


async def test_the_workflow_stands_still_meanwhile(shop):
    await shop.publish([say("welcome")])
    thread, _ = await waiting(shop, assistant="flow")
    reply = (await thread.say("运费多少")).reply
    assert ("包邮" in reply, "welcome" in reply) == (True, False)


async def test_a_takeover_discards_an_answer_that_is_being_drafted(model_shop, model):
    thread, _ = await waiting(model_shop)
    model.script("reply", Say("满 99 元包邮 [1]", delay=0.7))
    async with asked(model, "reply"):
        turn = asyncio.create_task(thread.say("运费多少"))
    await thread.staff("takeover")
    assert (await turn).reply is None


async def test_a_failing_model_makes_no_second_hand_off(model_shop, model):
    thread, first = await waiting(model_shop)
    await thread.say("运费多少")
    model.always("reply", Fail(400))
    values = await thread.say("出差住宿标准是多少")
    assert (values.reply, values.handoff) == (first.reply.splitlines()[-1], first.handoff)
