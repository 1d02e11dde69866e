"""Order, retries, fallbacks and dead letters."""

from datetime import timedelta

import pytest

from domain.deliveries import files_in
from server.chores.channels import free_abandoned
from tests.commerce import tea_shop
from tests.delivery.kit import listed, settle, work
from tests.flows import say
from tests.harness import ok

QUESTION = "出差住宿标准是多少？"
LATER = [say("hello", "您好"), {"id": "quiet", "type": "wait", "duration": "1h"}, say("offer", "今日特价")]


async def test_the_bridge_is_sent_exactly_what_its_interface_says(bridge):
    await bridge.say("订单 A-1024 到哪了", "demo")
    await bridge.say("你好", "demo", account="sales-2")
    first, second = bridge.platform.received.values()
    assert first.keys() == {"id", "contact_id", "thread_id", "text"}
    assert (first["contact_id"], first["thread_id"]) == ("demo", (await bridge.thread()).id)
    assert ("SF1024001" in first["text"], second["account"]) == (True, "sales-2")


async def test_a_platform_that_is_down_for_an_hour_loses_nothing_and_reorders_nothing(bridge):
    bridge.platform.down = True
    for text in ("你好", QUESTION, "转人工"):
        await bridge.say(text)
        await settle(bridge.server, minutes=10)
    thread = await bridge.thread()
    await thread.staff("reply", text="久等了")
    for _ in range(3):
        await settle(bridge.server, minutes=10)
    bridge.platform.down = False
    await settle(bridge.server, minutes=2)
    ours = await thread.replies()
    assert (bridge.platform.delivered["alice"], len(ours)) == (ours, 4)


async def test_a_retry_waits_as_long_as_the_platform_asks(bridge):
    bridge.platform.throttled = True
    await bridge.say("你好")
    bridge.platform.throttled = False
    await settle(bridge.server, seconds=29)
    assert bridge.platform.delivered["alice"] == []
    await settle(bridge.server, seconds=1)
    assert await bridge.statuses() == ["sent"]


async def test_after_a_day_it_is_a_dead_letter_which_can_be_discarded(bridge):
    bridge.platform.down = True
    await bridge.say("你好")
    await settle(bridge.server, hours=24)
    (dead,) = await listed(bridge.tenant, "dead-letters")
    assert (dead["status"], "503" in dead["reason"]) == ("dead", True)
    ok(await bridge.tenant.http.post(f"/api/deliveries/{dead['id']}/discard"))
    assert await listed(bridge.tenant, "dead-letters") == []


@pytest.mark.parametrize(("kind", "status"), [("bridge", "sent"), ("wechat_kf", "sent"), ("wechat_oa", "unknown")])
async def test_a_time_out_is_unknown_and_goes_again_only_where_a_repeat_is_dropped(shop, connect, kind, status):
    spare = await connect(shop, "bridge")
    link = await connect(shop, kind, fallback_id=spare.id)
    await link.say("你好")
    await link.change(config={"timeout": 0.3})
    link.platform.slow()
    await (await link.thread()).staff("reply", text="只此一次")
    await settle(shop.server)
    link.platform.slow(False)
    await link.change(config={"timeout": 10})
    await settle(shop.server, seconds=5)
    assert (link.platform.delivered["alice"][1:], spare.platform.received) == (["只此一次"], {})
    assert await link.statuses() == ["sent", status]


@pytest.mark.parametrize(("kind", "status"), [("bridge", "sent"), ("wechat_kf", "sent"), ("telegram", "unknown")])
async def test_a_message_that_went_before_a_gateway_answered_502_is_not_doubled(shop, connect, kind, status):
    link = await connect(shop, kind)
    await link.say("你好")
    link.platform.luck = lambda: "garbled"
    await (await link.thread()).staff("reply", text="只此一次")
    await settle(shop.server)
    link.platform.luck = lambda: None
    await settle(shop.server, seconds=5)
    assert (link.platform.delivered["alice"][1:], await link.statuses()) == (["只此一次"], ["sent", status])


async def test_a_process_that_died_in_a_send_leaves_it_unknown(shop, connect):
    link = await connect(shop, "wechat_oa")
    await link.post(link.platform.says("alice", "你好"))
    await work(shop.server, "hear")
    await shop.server.settle()
    shop.server.sql("UPDATE deliveries SET doubtful = true, via = channel_id WHERE channel_id = %s", link.id)
    held = "UPDATE channel_work SET token = channel_id, due_at = NULL, held_until = now() + %s WHERE channel_id = %s"
    for seconds, status in ((10, "queued"), (-1, "unknown")):
        shop.server.sql(held, timedelta(seconds=seconds), link.id)
        await free_abandoned(shop.server.engine)
        await settle(shop.server)
        assert (await link.statuses(), link.platform.delivered["alice"]) == ([status], [])


async def test_the_chain_is_followed_past_a_channel_that_is_down_and_one_that_refuses(shop, connect):
    last = await connect(shop, "bridge")
    middle = await connect(shop, "bridge", fallback_id=last.id)
    first = await connect(shop, "bridge", fallback_id=middle.id)
    await last.change(fallback_id=first.id)
    first.platform.down = True
    middle.platform.blocked.add("alice")
    await first.say("你好")
    await first.say(QUESTION)
    for _ in range(4):
        await settle(shop.server, seconds=5)
    assert last.platform.delivered["alice"] == await (await first.thread()).replies()
    assert [each["via"] for each in await listed(shop, "deliveries")] == [last.id] * 2


@pytest.mark.parametrize("where", ["inbox", "platform"])
async def test_ownership_is_checked_once_more_just_before_sending(bridge, where):
    bridge.platform.down = True
    await bridge.say(QUESTION)
    bridge.platform.down = False
    if where == "inbox":
        await (await bridge.thread()).staff("takeover")
    else:
        await bridge.post(bridge.platform.staff_says("alice", "我来回答"))
    await bridge.server.advance(seconds=5)
    await work(bridge.server, "send")
    assert (await bridge.statuses(), bridge.platform.delivered["alice"]) == (["cancelled"], [])


async def test_after_a_hand_off_only_staff_are_heard_until_they_hand_back(bridge):
    await bridge.say("转人工")
    thread = await bridge.thread()
    assert await bridge.say("在吗") == []
    for _ in range(2):
        await thread.staff("reply", text="在的", id="once")
    await thread.staff("handback")
    assert [text[:2] for text in await bridge.say(QUESTION)] == ["在的", (await thread.replies())[-1][:2]]


async def test_held_up_marketing_waits_out_the_night_and_blocks_no_reply(shop, connect):
    await shop.publish(LATER)
    link = await connect(shop, "bridge", assistant_id="flow")
    await link.say("你好")
    link.platform.down = True
    await settle(shop.server, hours=1)
    await settle(shop.server, hours=11)
    link.platform.down = False
    (reply,) = await link.say(QUESTION)
    await settle(shop.server, hours=10)
    assert link.platform.delivered["alice"][1:] == [reply, "今日特价"]


async def test_an_opt_out_cancels_marketing_that_is_still_waiting(shop, connect):
    await shop.publish(LATER)
    link = await connect(shop, "bridge", assistant_id="flow")
    await link.say("你好")
    link.platform.down = True
    await settle(shop.server, hours=1)
    await link.say("退订")
    link.platform.down = False
    await settle(shop.server, seconds=5)
    assert await link.statuses() == ["sent", "cancelled", "sent"]


@pytest.mark.parametrize(
    ("node", "kind"), [("sms_message", "twilio"), ("email_message", "email"), ("qw_message", "wecom")]
)
async def test_a_nodes_message_is_delivered_but_not_from_a_sandbox(shop, connect, node, kind):
    link = await connect(shop, kind)
    address = link.platform.address("alice")
    details = {"twilio": {"phone": address}, "email": {"email": address}, "wecom": {"profile": {"wecom_id": address}}}
    ok(await shop.http.post("/api/contacts", json={"id": "c", **details[kind]}))
    await shop.publish(
        [{"id": "tell", "type": node, "text": "明早出发"} | ({"subject": "行程"} if kind == "email" else {})]
    )
    await (await shop.thread("c", sandbox=True)).say("你好")
    await settle(shop.server)
    assert await link.statuses() == []
    await shop.start("c")
    await settle(shop.server)
    assert [text.strip() for text in link.platform.delivered["alice"]] == ["明早出发"]
    assert [row["status"] for row in await listed(shop, "outbox")] == ["sent"]


async def test_with_no_such_channel_a_nodes_message_becomes_a_to_do(shop):
    ok(await shop.http.post("/api/contacts", json={"id": "c", "phone": "13800000000"}))
    await shop.publish([{"id": "tell", "type": "sms_message", "text": "明早出发"}])
    await shop.start("c")
    await settle(shop.server)
    (todo,) = await listed(shop, "todos")
    assert (todo["text"], "13800000000" in todo["reason"]) == ("明早出发", True)


async def test_a_fork_or_a_copy_of_a_channels_thread_sends_nothing(bridge):
    await bridge.say("你好")
    await bridge.say(QUESTION)
    thread, sdk = await bridge.thread(), bridge.tenant.sdk
    earlier = (await sdk.threads.get_history(thread.id))[-1]["checkpoint"]["checkpoint_id"]
    await thread.say("转人工", checkpoint_id=earlier)
    copy = await sdk.threads.copy(thread.id)
    await sdk.runs.wait(copy["thread_id"], "support", input={"messages": ["你好"]})
    await settle(bridge.server)
    assert await bridge.statuses() == ["sent", "sent"]


async def test_a_knowledge_attachment_goes_as_a_link_and_where_possible_as_media(shop, connect):
    url = "https://cdn.example/a_b/%E6%89%8B%E5%86%8C_v2.pdf?v=1"
    entry = {"title": "有产品手册吗", "text": "有的，请查收。", "approved": True, "attachment": url}
    ok(await shop.http.post("/api/knowledge/entries", json=[entry]))
    bridge, kf = await connect(shop, "bridge"), await connect(shop, "wechat_kf")
    for link in (bridge, kf):
        assert url in (await link.say("有产品手册吗"))[0]
    (sent,) = bridge.platform.received.values()
    assert sent["media"] == [{"type": "file", "url": url, "name": "手册_v2.pdf"}]


def test_a_page_or_a_link_inside_a_sentence_is_no_file():
    assert (
        files_in("https://a.example/pay/1\nhttps://a.example/x.html\nhttps://a.zip\n见 https://a.example/x.png") == ()
    )


async def fates(thread):
    messages = await listed(thread.tenant, f"threads/{thread.id}/messages")
    return [(each["author"], each["delivery"] and each["delivery"]["status"]) for each in messages]


async def test_a_hand_back_does_not_revive_the_reply_that_staff_overruled_during_an_outage(bridge):
    bridge.platform.down = True
    await bridge.say(QUESTION)
    thread = await bridge.thread()
    await thread.staff("reply", text="现在是 600 元")
    await thread.staff("handback")
    assert await fates(thread) == [("customer", None), ("assistant", "queued"), ("staff", "queued")]
    bridge.platform.down = False
    await settle(bridge.server, minutes=1)
    assert bridge.platform.delivered["alice"] == ["现在是 600 元"]
    assert await fates(thread) == [("customer", None), ("assistant", "cancelled"), ("staff", "sent")]


async def test_the_transcript_shows_staff_the_reply_that_the_quota_stopped(kf):
    await kf.say("你好")
    thread = await kf.thread()
    for number in range(5):
        await thread.staff("reply", text=str(number))
    await settle(kf.server)
    assert [status for _, status in await fates(thread)] == [None, *["sent"] * 5, "dead"]


async def test_on_a_deleted_channel_a_reply_is_refused_and_a_touch_is_a_to_do(bridge):
    shop = bridge.tenant
    await shop.publish(LATER)
    await bridge.change(assistant_id="flow")
    await bridge.say("你好")
    thread = await bridge.thread()
    await shop.http.delete(bridge.path)
    refused = await shop.http.post(f"/api/threads/{thread.id}/reply", json={"text": "在的"})
    assert (refused.status_code, "deleted" in refused.text) == (409, True)
    await settle(shop.server, hours=1)
    assert [todo["text"] for todo in await listed(shop, "todos")] == ["今日特价"]


async def test_a_touch_for_a_contact_whom_no_channel_knows_is_a_to_do_unless_an_app_reads_it(shop, connect):
    await shop.publish(LATER)
    await shop.start("before-any-channel")
    await (await shop.thread("in-the-app")).say("你好")
    assert await listed(shop, "todos") == []
    await connect(shop, "wechat_kf")
    await settle(shop.server, hours=1)
    (todo,) = await listed(shop, "todos")
    assert (todo["contact_id"], todo["text"]) == ("before-any-channel", "今日特价")
    statuses = {(each["contact_id"], each["status"]) for each in await listed(shop, "outbox") if "特价" in each["text"]}
    assert statuses == {("before-any-channel", "todo"), ("in-the-app", "sent")}


@pytest.mark.parametrize(("said", "times"), [("转人工", 1), ("我不想活了", 0)])
async def test_a_payment_is_acknowledged_while_staff_have_the_thread_or_after_an_emergency(bridge, said, times):
    shop = bridge.tenant
    await tea_shop(shop)
    await bridge.change(assistant_id="flow")
    for text in ("下单", "确认", said):
        await bridge.say(text)
    thread, (order,) = await bridge.thread(), await listed(shop, "orders", contact_id="alice")
    await thread.staff("reply", text="我来处理")
    ok(await shop.http.post(f"/api/orders/{order['order_no']}/pay", json={"amount": order["total"]}))
    await settle(shop.server)
    assert (await bridge.say("在吗"), bool((await thread.state()).handoff)) == ([], True)
    assert sum("已收到订单" in text for text in bridge.platform.delivered["alice"]) == times
    await thread.staff("handback")
    await settle(shop.server)
    assert sum("已收到订单" in text for text in bridge.platform.delivered["alice"]) == 1


@pytest.mark.parametrize("arrived", [True, False])
async def test_outreach_is_a_repeat_only_of_what_was_delivered(shop, connect, arrived):
    again = [{"id": "longer", "type": "wait", "duration": "1h"}, say("again", "今日特价")]
    await shop.publish([*LATER, *again])
    link = await connect(shop, "bridge", assistant_id="flow")
    await link.say("你好")
    if not arrived:
        link.platform.blocked.add("alice")
    await settle(shop.server, hours=1)
    link.platform.blocked.clear()
    await settle(shop.server, hours=1)
    assert link.platform.delivered["alice"].count("今日特价") == 1
    assert await link.statuses() == (["sent", "sent"] if arrived else ["sent", "dead", "sent"])


async def test_a_text_that_no_channel_carried_is_sent_once_there_is_one(shop, connect):
    link = await connect(shop, "twilio")
    ok(await shop.http.delete(link.path))
    ok(await shop.http.post("/api/contacts", json={"id": "demo", "phone": link.platform.address("alice")}))
    await shop.publish([{"id": "text", "type": "sms_message", "text": "明早八点集合", "purpose": "service"}])
    await shop.start()
    await settle(shop.server)
    await connect(shop, "twilio", platform=link.platform)
    for _ in range(2):
        await shop.start()
        await settle(shop.server)
    assert [row["status"] for row in await listed(shop, "outbox") if row["channel"] == "sms"] == ["todo", "sent"]
