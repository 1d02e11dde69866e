"""WeChat Customer Service from end to end, against a double that enforces its rules."""

from datetime import timedelta

from evals.doubles.wechat_kf import ENDED, QUEUED
from tests.channels.kit import double_for
from tests.delivery.kit import listed, settle
from tests.flows import say
from tests.harness import ok

FOLLOW_UP = [say("hello", "您好"), {"id": "quiet", "type": "wait", "duration": "3d"}, say("again", "还在考虑吗")]


async def test_a_new_channel_answers_nothing_older_than_its_connection(shop, connect):
    async with double_for("wechat_kf") as platform:
        platform.clock = lambda: shop.server.now - timedelta(hours=1)
        platform.says("bob", "出差住宿标准是多少？")
        link = await connect(shop, "wechat_kf", platform=platform)
        assert len(await link.say("你好")) == 1
        assert (platform.delivered["bob"], len(await link.threads())) == ([], 1)


async def test_pages_are_followed_and_a_lost_cursor_repeats_no_answer(kf):
    kf.platform.page_size, kf.platform.empty_pages = 2, 1
    *_, last = [kf.platform.says(name, "你好") for name in "abcde"]
    await kf.hears(last)
    kf.server.sql("DELETE FROM channel_streams WHERE channel_id = %s", kf.id)
    await kf.say("你好", "f")
    assert [len(kf.platform.delivered[name]) for name in "abcdef"] == [1] * 6


async def test_a_message_whose_callback_never_came_is_found_by_polling(kf):
    await settle(kf.server)
    kf.platform.says("alice", "你好")
    await settle(kf.server, minutes=5)
    assert len(kf.platform.delivered["alice"]) == 1


async def test_a_long_text_is_split_by_bytes_and_sent_in_order_with_a_renewed_token(kf):
    await kf.say("你好")
    kf.platform.expire_tokens()
    await (await kf.thread()).staff("reply", text=(text := "退" * 682 + "😀好"))
    await settle(kf.server)
    parts = kf.platform.delivered["alice"][1:]
    assert (len(parts), "".join(parts)) == (2, text)


async def test_the_sixth_message_is_a_dead_letter_that_goes_once_the_customer_has_written(kf):
    await kf.say("你好")
    thread = await kf.thread()
    for text in "二三四五六":
        await thread.staff("reply", text=text)
    await settle(kf.server)
    (dead,) = await listed(kf.tenant, "dead-letters")
    assert (dead["text"], kf.platform.calls.count("kf/send_msg")) == ("六", 5)
    await kf.say("嗯")
    ok(await kf.tenant.http.post(f"/api/deliveries/{dead['id']}/retry"))
    await settle(kf.server)
    assert kf.platform.delivered["alice"][1:] == list("二三四五六")
    assert (await kf.tenant.http.post(f"/api/deliveries/{dead['id']}/retry")).status_code == 409


async def test_the_third_days_follow_up_becomes_a_to_do(shop, connect):
    await shop.publish(FOLLOW_UP)
    link = await connect(shop, "wechat_kf", assistant_id="flow")
    await link.say("你好")
    await settle(shop.server, days=3)
    (todo,) = await listed(shop, "todos")
    assert (todo["kind"], todo["text"], todo["thread_id"]) == ("touch", "还在考虑吗", (await link.thread()).id)
    assert link.platform.calls.count("kf/send_msg") == 1
    assert [row["status"] for row in await listed(shop, "outbox")] == ["todo"]


async def test_a_touch_that_the_window_forbids_goes_by_another_of_the_contacts_channels(shop, connect):
    await shop.publish(FOLLOW_UP)
    kf, bridge = await connect(shop, "wechat_kf", assistant_id="flow"), await connect(shop, "bridge")
    kf.platform.knows("alice", "小艾", "union-1")
    await bridge.say("你好", contact={"unionid": "union-1"})
    await kf.say("你好")
    await settle(shop.server, days=3)
    assert (bridge.platform.delivered["alice"][-1], await listed(shop, "todos")) == ("还在考虑吗", [])


async def test_a_failure_that_is_reported_later_makes_one_dead_letter(kf):
    kf.platform.blocked.add("alice")
    await kf.say("你好")
    assert await kf.statuses() == ["sent"]
    await kf.hears(kf.platform.news(), kf.platform.news())
    assert await kf.statuses() == ["bounced", "dead"]
    (dead,) = await listed(kf.tenant, "dead-letters")
    assert "refuses" in dead["reason"]
    kf.platform.blocked.clear()
    assert ok(await kf.tenant.http.post(f"{kf.path}/retry")) == {"queued": 1}
    await settle(kf.server)
    assert kf.platform.delivered["alice"] == [dead["text"]]


async def test_staff_who_answer_in_wecom_take_the_thread_until_they_end_the_session(kf):
    platform = kf.platform
    await kf.say("你好")
    await kf.hears(platform.staff_takes("alice"), platform.staff_says("alice", "我来处理"))
    assert await kf.say("在吗") == []
    state = await (await kf.thread()).state()
    assert (state.texts[-2:], state["messages"][-2]["name"]) == (["我来处理", "在吗"], "staff")
    await kf.hears(platform.staff_ends("alice"))
    assert "500" in (await kf.say("出差住宿标准是多少？"))[0]
    assert [ticket["status"] for ticket in await (await kf.thread()).tickets()] == ["closed"]
    assert len(platform.delivered["alice"]) == 2


async def test_a_question_that_staff_have_answered_by_the_time_it_is_pulled_gets_no_reply(kf):
    kf.platform.says("alice", "出差住宿标准是多少？")
    await kf.hears(kf.platform.staff_says("alice", "500 元"))
    assert (kf.platform.delivered["alice"], await kf.statuses()) == ([], [])


async def test_the_session_follows_a_hand_off_after_its_notice_and_then_the_hand_back(shop, connect):
    link = await connect(shop, "wechat_kf", config={"staff_in_wecom": True})
    (notice,) = await link.say("转人工")
    thread, session = await link.thread(), link.platform.session("alice")
    assert ((await thread.state()).handoff["ticket_id"] in notice, session.state) == (True, QUEUED)
    await thread.staff("handback")
    await settle(shop.server)
    assert session.state == ENDED
    assert "500" in (await link.say("出差住宿标准是多少？"))[0]
    assert await link.statuses() == ["sent", "sent"]


async def test_a_reply_goes_from_the_account_that_was_written_to(kf):
    assert len(await kf.say("你好", account="wkSupport")) == 1
    assert kf.platform.session("alice", "wkSupport").sent == 1


async def test_a_greeting_uses_the_welcome_code_and_is_never_sent_late(shop, connect):
    link = await connect(shop, "wechat_kf", greeting="欢迎光临")
    await link.hears(link.platform.enters("alice"))
    link.platform.enters("bob")
    await settle(shop.server, minutes=5)
    assert (link.platform.delivered["alice"], link.platform.delivered["bob"]) == (["欢迎光临"], [])
