"""Fragments, and drafts that a newer message makes stale."""

import asyncio
from datetime import UTC, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from domain import bursts
from domain.channels import Message, Party, StaffMessage, Sticker
from evals.scripted import Say
from tests.delivery.kit import listed, settle, work
from tests.harness import asked, ok


async def test_three_fragments_get_one_reply(shop, connect):
    link = await connect(shop, "bridge", burst_seconds=1.5)
    for text in ("你好", "我想查一下", "订单 A-1024"):
        assert await link.say(text, "demo") == []
        await settle(shop.server, seconds=1)
    await settle(shop.server, seconds=1)
    (reply,) = link.platform.delivered["demo"]
    assert "SF1024001" in reply
    assert (await (await link.thread()).state()).texts == ["你好", "我想查一下", "订单 A-1024", reply]


async def test_a_hand_off_or_an_opt_out_inside_a_burst_is_not_missed(bridge):
    await bridge.hears(*(bridge.platform.says("a", text) for text in ("我要退款", "订单A1001", "转人工")))
    assert (await (await bridge.thread()).state()).handoff
    await bridge.hears(*(bridge.platform.says("b", text) for text in ("退订", "出差住宿标准是多少？")))
    assert ok(await bridge.tenant.http.get("/api/contacts/b"))["opted_out"]


async def test_a_draft_is_dropped_whether_the_newer_message_is_taken_in_or_still_waits(model_shop, model, connect):
    link, server = await connect(model_shop, "bridge"), model_shop.server
    for customer, taken_in in (("a", True), ("b", False)):
        model.script("reply", Say("过时的回答", delay=0.4))
        async with asked(model, "reply"):
            await link.post(link.platform.says(customer, "出差住宿标准是多少？"))
            await work(server, "hear")
        await link.post(link.platform.says(customer, "我说的是一晚的"))
        if not taken_in:
            await server.settle()
        await settle(server)
        await server.engine.drain()
        await settle(server)
        (reply,) = link.platform.delivered[customer]
        assert "过时" not in reply
        assert (await (await link.threads())[-1].state()).texts == ["出差住宿标准是多少？", "我说的是一晚的", reply]
        assert "500" in reply


async def test_a_flood_loses_no_message_and_keeps_their_order(bridge):
    texts = [f"第{n}条" for n in range(44)] + ["转人工"]
    await bridge.hears(*(bridge.platform.says("alice", text) for text in texts))
    thread = await bridge.thread()
    said = await listed(bridge.tenant, f"threads/{thread.id}/messages")
    assert [each["content"] for each in said if each["author"] == "customer"] == texts
    assert (await thread.state()).handoff


async def test_the_same_webhook_many_times_at_once_is_one_message(bridge):
    call = bridge.platform.says("alice", "你好")
    await asyncio.gather(*(bridge.post(call) for _ in range(6)))
    await settle(bridge.server)
    assert len((await (await bridge.thread()).state()).texts) == 2


async def test_a_tenant_over_its_rate_keeps_the_message_for_later(bridge):
    limits = f"/api/tenants/{bridge.tenant.id}/limits"
    ok(await bridge.server.platform.put(limits, json={"turns_per_minute": 0}))
    assert await bridge.say("你好") == []
    ok(await bridge.server.platform.put(limits, json={}))
    await settle(bridge.server, seconds=5)
    assert len(bridge.platform.delivered["alice"]) == 1


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([Message, Message, Sticker, StaffMessage]), max_size=60))
def test_steps_take_every_event_once_and_in_order(kinds):
    events = [kind(id=str(n), party=Party(id="a")) for n, kind in enumerate(kinds)]
    taken = []
    while rest := events[len(taken) :]:
        step = bursts.next_step(rest)
        assert 0 < len(step) <= (1 if any(map(bursts.is_staffs, step)) else bursts.MERGED)
        taken += step
    assert taken == events


def test_a_customer_who_never_pauses_is_still_answered():
    start = datetime(2027, 1, 1, tzinfo=UTC)
    arrivals = [start + timedelta(seconds=n) for n in range(15)]
    assert bursts.ends_at(arrivals, timedelta(seconds=1.5)) == start + bursts.LONGEST_WAIT


async def test_with_no_model_a_question_is_answered_whatever_fragments_surround_it(bridge):
    faq = "问题,答案\n停车费多少,每小时五元\n怎么办会员卡,在前台申请\n"
    ok(await bridge.tenant.http.post("/api/knowledge/import", files={"file": ("faq.csv", faq.encode())}))

    async def burst(customer, *texts):
        await bridge.hears(*(bridge.platform.says(customer, text) for text in texts))
        return bridge.platform.delivered[customer][-1]

    assert await burst("a", "你好", "我想问下", "停车费多少") == "每小时五元"
    assert await burst("b", "有人吗", "想问个事", "停车费多少") == "每小时五元"
    assert await burst("c", "你好", "怎么办会员卡", "停车费多少") == "在前台申请\n每小时五元"
    assert "1. 停车费多少" in await burst("d", "大巴车", "停车费多少")
    assert await burst("d", "1", "谢谢") == "每小时五元"


async def test_two_customers_may_use_the_same_message_id_and_a_repeat_still_counts_once(bridge):
    for customer in ("a", "b", "a"):
        await bridge.hears(bridge.platform.posts(customer, id="1", text="你好"))
    assert [len(bridge.platform.delivered[customer]) for customer in "ab"] == [1, 1]


async def test_wecoms_resends_at_5_and_10_seconds_are_acknowledged_before_any_answer_and_get_one(shop, connect):
    link = await connect(shop, "wecom")
    call = link.platform.says("alice", "运费多少")
    for seconds in (0, 5, 5):
        shop.server.now += timedelta(seconds=seconds)
        await link.post(call)
    assert link.platform.delivered["alice"] == []
    await settle(shop.server, seconds=2)
    assert (len(link.platform.delivered["alice"]), len(await shop.sdk.runs.list((await link.thread()).id))) == (1, 1)
