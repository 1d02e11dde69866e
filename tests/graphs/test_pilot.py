"""Pilot mode, and suggested replies: words that reach a customer only through staff."""

import asyncio
import json
from datetime import timedelta

from tests.flows import say
from tests.harness import Thread, ok
from tests.staff import items

PILOT = {"pilot": True}


async def decide(shop, held, action, **body):
    return await shop.http.post(f"/api/held-replies/{held['id']}/{action}", json=body)


async def test_nothing_unapproved_reaches_a_customer_by_stream_or_state(either_shop):
    await either_shop.configure(inbox=PILOT)
    thread = await (await either_shop.as_role("bridge")).thread()
    parts = await thread.stream("订单 A-1024 到哪了", stream_mode=["values", "updates", "messages", "debug"])
    threads = thread.tenant.sdk.threads
    seen = [parts, await thread.state(), await threads.get_history(thread.id), await threads.search()]
    assert "SF1024001" not in json.dumps(seen)
    (held,) = await items(either_shop, "held-replies", status="pending")
    assert "SF1024001" in held["text"]

    async def follow():
        async for part in await threads.join_stream(thread.id, last_event_id="-"):
            if "SF1024001" in json.dumps(part.data):
                return

    following = asyncio.create_task(follow())
    for response in await asyncio.gather(*(decide(either_shop, held, "approve") for _ in range(3))):
        ok(response)
    await asyncio.wait_for(following, 10)
    values = await thread.state()
    assert (values.texts[1:], values.handoff) == ([held["text"]], None)
    assert (await decide(either_shop, held, "reject")).status_code == 409


async def test_staff_edit_or_reject_and_a_takeover_lets_the_rest_lapse(shop):
    await shop.configure(inbox=PILOT)
    thread = await shop.thread(assistant="support")
    questions = ["运费多少", "订单 A-1024", "转人工"]
    for text in questions:
        await thread.say(text)
    notice, order, shipping = await items(shop, "held-replies")
    ok(await decide(shop, shipping, "approve", text="今天全场包邮"))
    ok(await decide(shop, order, "reject"))
    await thread.staff("takeover")
    assert (await decide(shop, notice, "approve")).status_code == 409
    assert (await thread.state()).texts == [*questions, "今天全场包邮"]


async def test_emergency_wording_and_test_chats_are_not_held(shop):
    await shop.configure(inbox=PILOT)
    assert "120" in (await (await shop.thread(assistant="support")).say("我不想活了")).reply
    assert "包邮" in (await (await shop.thread(assistant="support", sandbox=True)).say("运费多少")).reply
    assert await items(shop, "held-replies") == []


async def test_a_yes_to_terms_that_were_never_sent_orders_nothing(shop):
    thread = await shop.travel()
    for text in ("你好", "3月20日出发，两个人，预算每人5000", "1"):
        await thread.say(text)
    await shop.configure(inbox=PILOT)
    await thread.say("就订这个")
    await thread.say("确认")
    assert await items(shop, "orders", thread_id=thread.id) == []
    ok(await decide(shop, (await items(shop, "held-replies"))[0], "approve"))
    await thread.say("确认")
    assert len(await items(shop, "orders", thread_id=thread.id)) == 1


async def test_outreach_is_held_on_every_channel_and_keeps_to_quiet_hours_and_opt_out(shop):
    await shop.configure(inbox=PILOT)
    ok(await shop.http.post("/api/contacts", json={"id": "demo", "phone": "13800001111"}))
    await shop.publish([{"id": "sms", "type": "sms_message", "text": "春季特惠"}, say("hello")])
    thread = await shop.start()
    assert await thread.replies() == await items(shop, "outbox") == []
    touch, sms = await items(shop, "held-replies")
    shop.server.now += timedelta(hours=12)
    assert "08:00" in (await decide(shop, touch, "approve")).json()["detail"]
    shop.server.now += timedelta(hours=12)
    ok(await decide(shop, touch, "approve"))
    ok(await shop.http.post("/api/contacts/demo/opt-out"))
    assert (await decide(shop, sms, "approve")).status_code == 409
    ok(await shop.http.post("/api/contacts/demo/opt-in"))
    ok(await decide(shop, sms, "approve"))
    assert [(row["channel"], row["text"]) for row in await items(shop, "outbox")] == [
        ("sms", "春季特惠"),
        ("thread", "hello"),
    ]
    assert await thread.replies() == ["hello"]


async def test_a_suggestion_answers_the_open_question_and_changes_nothing(either_tenant):
    thread = await either_tenant.thread()
    for text in ("转人工", "订单 A-1024 到哪了", "转人工"):
        await thread.say(text)
    before = await thread.state(), len(await thread.tickets())
    agent = Thread(await either_tenant.as_role("agent"), thread.id)
    assert "SF1024001" in (await agent.staff("suggestion"))["text"]
    suggested = await agent.staff("suggestion", question="运费多少")
    assert ("包邮" in suggested["text"], bool(suggested["sources"])) == (True, True)
    await agent.staff("suggestion", question="我要退款")
    assert (await thread.state(), len(await thread.tickets())) == before


async def test_a_suggestion_is_reviewed_like_any_draft(tenant, model):
    ok(await tenant.http.post("/api/sensitive-words", json={"word": "亲亲", "severity": 2, "replacement": "您"}))
    thread = await tenant.thread()
    await thread.say("运费多少，转人工")
    model.script("reply", "<think>想想</think>亲亲，满 99 元包邮 [1]", "已为您退款 300 元，满 99 元包邮 [1]")
    assert (await thread.staff("suggestion", question="运费多少"))["text"] == "您，满 99 元包邮 [1]"
    assert "300" not in (await thread.staff("suggestion", question="运费多少"))["text"]
    assert "reply" in [line["scene"] for line in ok(await tenant.http.get("/api/usage"))["lines"]]
