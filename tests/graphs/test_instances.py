"""Instance controls, side tasks, and the rules on outreach."""

import asyncio
import signal

import pytest

from evals.scripted import Say
from tests.commerce import orders_on, stock, tea
from tests.flows import branches, document, say
from tests.harness import DEMO_KEY, Server, Tenant, asked, eventually, ok

CHASE = {"id": "w", "type": "wait", "reply": True, "timeout": "1h"}


def after(duration, id="pause", **fields):
    return {"id": id, "type": "wait", "duration": duration, **fields}


async def test_marketing_waits_out_quiet_hours_and_a_service_notice_does_not(shop):
    await shop.publish([after("12h"), say("offer")])
    await shop.publish([after("12h", purpose="service"), say("notice")], slug="service")
    marketing, service = await shop.start(), await shop.start(assistant="service")
    await shop.server.advance(hours=21, minutes=59)
    assert (await marketing.replies(), await service.replies()) == ([], ["notice"])
    await shop.server.advance(minutes=1)
    assert await marketing.replies() == ["offer"]


async def test_the_daily_cap_covers_all_of_a_contacts_threads_and_the_rest_goes_next_day(shop):
    for slug in "abc":
        await shop.publish([say("offer", f"offer {slug}")], slug=slug)
    threads = [await shop.start(assistant=slug) for slug in "abc"]
    assert [len(await thread.replies()) for thread in threads] == [1, 1, 0]
    await shop.server.advance(hours=22)
    assert await threads[2].replies() == ["offer c"]


async def test_opting_out_on_one_thread_silences_marketing_on_all(shop):
    await shop.publish([after("1h"), say("offer"), after("1h", "again", purpose="service"), say("notice")])
    thread = await shop.start()
    assert "已为您退订" in (await (await shop.thread(assistant="support")).say("退订")).reply
    await shop.server.advance(hours=3)
    assert await thread.replies() == ["notice"]


async def test_the_tenant_wide_stop_silences_marketing(shop):
    await shop.configure(outreach={"stopped": True})
    await shop.publish([say("offer")])
    thread = await shop.start()
    assert (await thread.replies(), (await thread.instance())["status"]) == ([], "completed")


async def test_outreach_equal_to_a_recent_message_is_skipped(shop):
    await shop.publish([say("one", "还在吗"), after("1d"), say("two", "还在吗")])
    thread = await shop.start()
    await shop.server.advance(days=2)
    assert await thread.replies() == ["还在吗"]


async def test_a_complaint_on_any_thread_stops_chasers(shop):
    await shop.publish(*branches(CHASE, back=None, chase="timeout"))
    thread = await shop.start()
    await (await shop.thread(assistant="support")).say("我要投诉")
    await shop.server.advance(days=1)
    assert await thread.replies() == []
    assert (await thread.say("你好")).reply == "back"


async def test_a_timer_that_comes_due_during_a_hand_off_fires_after_hand_back(shop):
    await shop.publish([after("1h"), say("later")])
    thread = await shop.start()
    await thread.staff("takeover")
    await shop.server.advance(hours=2)
    assert await thread.replies() == []
    await thread.staff("handback")
    await shop.server.advance(seconds=0)
    assert await thread.replies() == ["later"]


async def test_a_paused_instance_stands_still_while_chat_goes_on(shop):
    await shop.publish([after("1h"), say("later")])
    thread = await shop.start()
    await thread.control("pause")
    await shop.server.advance(hours=2)
    assert "包邮" in (await thread.say("运费多少")).reply
    await thread.control("resume")
    await shop.server.advance(seconds=0)
    assert (await thread.replies())[1:] == ["later"]


async def test_a_paused_instance_is_stepped_one_node_at_a_time(shop):
    await shop.publish([after("1d"), say("one"), say("two")])
    thread = await shop.start()
    await thread.control("pause")
    assert [(await thread.control("step"))["node"] for _ in range(2)] == ["one", "two"]
    assert await thread.replies() == ["one"]
    await thread.control("resume")
    assert await thread.replies() == ["one", "two"]


async def test_a_terminated_instance_never_wakes_and_a_turn_under_way_cannot_revive_it(model_shop, model):
    await model_shop.publish([{"id": "w", "type": "wait", "reply": True}, after("1h"), say("later")])
    thread = await model_shop.start()
    model.script("understand", Say('{"route": "knowledge"}', delay=0.5))
    async with asked(model, "understand"):
        turn = asyncio.create_task(thread.say("运费多少"))
    await thread.control("terminate")
    assert "包邮" in (await turn).reply
    await model_shop.server.advance(days=1)
    assert ((await thread.instance())["status"], len(await thread.replies())) == ("terminated", 1)


async def test_a_running_instance_keeps_its_version_and_a_contact_is_started_once(shop):
    await shop.publish([after("1h"), say("text", "old")])
    old = await shop.start("a")
    again = await shop.http.post("/api/instances", json={"assistant_id": "flow", "contact_id": "a"})
    await shop.publish([after("1h"), say("text", "new")])
    new = await shop.start("b")
    await shop.server.advance(hours=1)
    assert (again.status_code, await old.replies(), await new.replies()) == (409, ["old"], ["new"])


async def test_a_stage_is_entered_with_its_node(shop):
    await shop.publish([CHASE, say("offer", stage="propose")], stages=["warm_up", "propose"])
    thread = await shop.thread()
    assert [(await thread.say("你好")).stage for _ in range(2)] == ["warm_up", "propose"]


CALLBACK = {
    "intents": [{"name": "call_me", "description": "要求回电", "phrases": ["给我回电"]}],
    "goals": [
        {"name": "phone", "type": "phone", "ask": "您的手机号？"},
        {"name": "date", "type": "date", "ask": "哪天来？"},
    ],
    "side_tasks": [
        {
            "name": "callback",
            "intents": ["call_me"],
            "goals": ["phone"],
            "action": {"type": "ticket", "reason": "回电 {{ goals.phone }}"},
        }
    ],
}


async def test_a_side_task_collects_its_goals_acts_and_brings_the_customer_back(shop):
    await shop.publish([{"id": "form", "type": "collect_info", "goals": ["date"]}], **CALLBACK)
    thread = await shop.thread()
    await thread.say("你好")
    assert (await thread.say("给我回电吧")).reply == "您的手机号？"
    values = await thread.say("13800001111")
    (ticket,) = await thread.tickets()
    assert ticket["reason"] == "回电 13800001111"
    assert ticket["id"] in values.reply
    assert values.reply.endswith("哪天来？")
    assert [(o["task"], o["status"]) for o in values.outcomes] == [("callback", "done")]


async def test_cancelling_a_side_task_leaves_the_workflow_where_it_was(shop):
    await shop.publish([{"id": "form", "type": "collect_info", "goals": ["date"]}], **CALLBACK)
    thread = await shop.thread()
    for text in ("你好", "给我回电吧", "算了"):
        values = await thread.say(text)
    assert values.reply.endswith("哪天来？")
    assert await thread.tickets() == []


async def test_a_timer_survives_a_kill_and_fires_once(tmp_path, database):
    async with Server(tmp_path, database) as server:
        tenant = Tenant(server, DEMO_KEY)
        ok(await tenant.http.post("/api/workflows", json=document([after("3s", purpose="service"), say("later")])))
        thread = await tenant.thread(assistant="flow")
        await thread.say("你好")
        await server.stop(signal.SIGKILL)
        await server.start()

        async def spoke():
            return (await thread.state()).reply == "later"

        await eventually(spoke)
        assert (await thread.state()).texts.count("later") == 1


async def test_three_threads_that_wake_at_once_still_keep_to_the_cap(shop):
    threads = []
    for slug in "abc":
        await shop.publish([after("1h"), say("offer", f"offer {slug}")], slug=slug)
        threads.append(await shop.start(assistant=slug))
    await shop.server.advance(hours=1)
    assert sorted([len(await thread.replies()) for thread in threads]) == [0, 1, 1]
    await shop.server.advance(days=1)
    assert [len(await thread.replies()) for thread in threads] == [1, 1, 1]


async def test_a_side_task_that_asks_first_acts_only_on_the_customers_own_yes(model_shop, model):
    (task,) = CALLBACK["side_tasks"]
    await model_shop.publish([], **CALLBACK | {"side_tasks": [task | {"confirm": "打 {{ goals.phone }} 对吗？"}]})
    thread = await model_shop.thread()
    await thread.say("给我回电 13800001111")
    model.script("understand", {"route": "knowledge", "command": "confirm"})
    assert (await thread.say("我再想想")).reply.endswith("打 13800001111 对吗？")
    assert (await thread.say("不对，是13900002222")).reply.endswith("打 13900002222 对吗？")
    assert await thread.tickets() == []
    await thread.say("确认")
    assert [ticket["reason"] for ticket in await thread.tickets()] == ["回电 13900002222"]


@pytest.mark.parametrize("here", [True, False])
async def test_a_hand_off_stops_an_sops_chasers_but_not_its_service_notice(shop, here):
    touches = [{"day": day, "text": f"day {day}"} for day in (0, 1, 2)]
    sop = {
        "id": "sop",
        "type": "sop_execute",
        "touches": [*touches, {"day": 3, "text": "notice", "purpose": "service"}],
    }
    await shop.publish([sop])
    thread = await shop.start()
    other = thread if here else await shop.thread(assistant="support")
    await other.staff("takeover")
    await other.staff("handback")
    await shop.server.advance(days=4)
    assert (await thread.replies(), (await thread.instance())["status"]) == (["day 0", "notice"], "completed")


async def test_terms_that_were_muted_cannot_be_agreed_to(shop):
    await stock(shop, tea())
    await shop.configure(outreach={"stopped": True})
    await shop.publish([{"id": "buy", "type": "order_success", "product": "'tea'"}])
    thread = await shop.start()
    assert "请您核对" in (await thread.say("确认")).reply
    assert await orders_on(thread) == []


async def test_changing_one_outreach_setting_leaves_the_others(shop):
    await shop.configure(outreach={"stopped": True})
    outreach = (await shop.configure(outreach={"daily_cap": 1}))["outreach"]
    assert (outreach["stopped"], outreach["daily_cap"]) == (True, 1)


async def test_an_answer_during_a_pause_is_kept_and_not_chased(shop):
    form = {"id": "form", "type": "collect_info", "goals": ["date"], "timeout": "1h"}
    await shop.publish(*branches(form, thanks=None, chase="timeout"), goals=CALLBACK["goals"])
    thread = await shop.start()
    await thread.control("pause")
    assert (await thread.say("明天")).goals == {"date": "2027-03-02"}
    await thread.control("resume")
    await shop.server.advance(hours=2)
    assert "chase" not in await thread.replies()


async def test_an_instance_is_not_moved_into_a_node_that_now_waits_for_something_else(shop):
    await shop.publish([{"id": "w", "type": "wait", "event": "signed"}])
    await shop.start()
    await shop.publish([{"id": "w", "type": "wait", "event": "sealed"}])
    moved = ok(await shop.http.post("/api/workflows/flow/move"))
    assert (moved["moved"], "`event` has changed" in moved["blocked"][0]["reason"]) == (0, True)


async def test_a_step_must_name_an_exit_where_there_is_no_ordinary_edge(shop):
    await shop.publish(*branches({"id": "check", "type": "approval", "question": "?"}, granted="approved"))
    thread = await shop.start()
    refused = await shop.http.post(f"/api/instances/{(await thread.instance())['id']}/step", json={})
    assert (refused.status_code, "approved" in refused.text) == (422, True)
    await thread.control("step", exit="approved")
    assert (await thread.state()).reply == "granted"
