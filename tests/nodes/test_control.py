"""The flow nodes, each through a compiled graph."""

import asyncio
from collections import Counter

import httpx
import pytest

from domain.nodes import TYPES
from nodes.registry import RUNNERS
from tests.flows import branches, document, edge, say
from tests.harness import ok, said


async def test_an_instance_runs_from_start_to_end_and_chat_goes_on(shop):
    await shop.publish([say("hello", "欢迎来到{{ brand }}"), {"id": "bye", "type": "end", "text": "再会"}])
    thread = await shop.thread()
    assert (await thread.say("你好")).reply == "欢迎来到龙虾商城\n再会"
    assert (await thread.instance())["status"] == "completed"
    assert [entry["node"] for entry in await thread.log()] == ["start", "hello", "bye"]
    assert "包邮" in (await thread.say("运费多少")).reply


@pytest.mark.parametrize(("level", "expected"), [(9, "gold"), (5, "silver"), (None, "plain")])
async def test_judgment_takes_the_first_edge_whose_condition_holds(shop, level, expected):
    edges = [
        edge("start", "pick"),
        edge("pick", "plain"),
        edge("pick", "gold", when={"field": "vars.level", "op": "gt", "value": 8}),
        edge("pick", "silver", when="vars.level > 1"),
    ]
    nodes = [{"id": "pick", "type": "judgment"}, *map(say, ("plain", "gold", "silver"))]
    await shop.publish(nodes, edges, variables=[{"name": "level", "input": True}])
    values = await shop.sdk.runs.wait(None, "flow", input=said("你好") | {"variables": {"level": level}})
    assert values["messages"][-1]["content"] == expected


async def test_intent_route_follows_a_phrase_or_the_models_reading(model_shop, model):
    nodes, edges = branches({"id": "pick", "type": "intent_route", "intents": ["buy"]}, sell="buy", other=None)
    await model_shop.publish(nodes, edges, intents=[{"name": "buy", "description": "想购买", "phrases": ["想买"]}])
    model.script("understand", None, {"route": "knowledge", "intent": "buy"}, None)
    for text, expected in [("我想买一个", "sell"), ("来一个吧", "sell"), ("我不想买", "other")]:
        assert (await (await model_shop.thread()).say(text)).reply.startswith(expected)


async def test_wait_for_a_duration_then_speak(shop):
    await shop.publish([{"id": "pause", "type": "wait", "duration": "2h"}, say("later")])
    thread = await shop.start()
    await shop.server.advance(minutes=119)
    assert await thread.replies() == []
    await shop.server.advance(minutes=1)
    assert await thread.replies() == ["later"]


@pytest.mark.parametrize(
    ("timezone", "wait", "expected"),
    [
        ("Asia/Shanghai", {"at": "09:30"}, "2027-03-02T01:30"),
        ("Asia/Shanghai", {"duration": "2d", "at": "18:00"}, "2027-03-03T10:00"),
        ("America/New_York", {"date": "'2027-03-15'", "at": "09:00"}, "2027-03-15T13:00"),
    ],
)
async def test_wait_for_a_local_time_across_a_clock_change(shop, timezone, wait, expected):
    await shop.configure(timezone=timezone)
    await shop.publish([{"id": "pause", "type": "wait", **wait}, say("later")])
    thread = await shop.thread()
    await thread.say("你好")
    assert (await thread.instance())["wakes_at"].startswith(expected)


async def test_wait_for_a_reply_times_out_unless_the_customer_writes(shop):
    await shop.publish(
        *branches({"id": "w", "type": "wait", "reply": True, "timeout": "1h"}, back=None, chase="timeout")
    )
    quiet, talkative = await shop.start("a"), await shop.start("b")
    await talkative.say("你好")
    await shop.server.advance(hours=3)
    assert (await quiet.replies(), await talkative.replies()) == (["chase"], ["back"])


async def test_an_event_wakes_a_wait_once_even_if_it_came_early(shop):
    nodes = [
        {"id": "first", "type": "wait", "reply": True},
        {"id": "second", "type": "wait", "event": "signed", "save_as": "contract"},
        say("thanks", "合同 {{ vars.contract.no }} 已收到"),
        {"id": "third", "type": "wait", "event": "signed"},
    ]
    await shop.publish(nodes)
    thread = await shop.start()
    for _ in range(2):
        await thread.control("events", name="signed", data={"no": "H1"}, id="e1")
    assert (await thread.say("你好")).reply == "合同 H1 已收到"
    assert (await thread.instance())["node"] == "third"


async def test_loop_visits_each_item_and_refuses_a_list_that_is_too_long(shop):
    nodes = [{"id": "each", "type": "loop", "over": "vars.cities", "save_as": "city", "max_items": 2}]
    nodes += [say("one", "去{{ vars.city }}"), say("done")]
    edges = [edge("start", "each"), edge("each", "one", "each"), edge("one", "each"), edge("each", "done")]
    await shop.publish(nodes, edges, variables=[{"name": "cities", "input": True}])
    assert await (await shop.start("a", variables={"cities": ["三亚", "大理"]})).replies() == ["去三亚\n去大理\ndone"]
    long = await shop.start("b", variables={"cities": [1, 2, 3]})
    assert "at most 2 items" in (await long.tickets())[0]["reason"]


async def test_ab_split_is_stable_for_a_contact_and_follows_the_weights(shop):
    await shop.publish(*branches({"id": "split", "type": "ab_split", "arms": {"a": 1, "b": 3}}, arm_a="a", arm_b="b"))

    async def arms():
        return [(await (await shop.thread(f"c{n}")).say("你好")).reply for n in range(40)]

    first = await arms()
    assert first == await arms()
    assert 4 <= Counter(first)["arm_a"] <= 17


async def test_a_sub_workflow_waits_inside_its_caller_and_returns(shop):
    goal = {"name": "phone", "type": "phone", "ask": "您的手机号？"}
    child = document([{"id": "ask", "type": "collect_info", "goals": ["phone"]}], slug="child", goals=[goal])
    ok(await shop.http.post("/api/workflows", json=child))
    await shop.publish(
        [{"id": "call", "type": "sub_workflow", "workflow": "child"}, say("after", "记下{{ goals.phone }}")]
    )
    thread = await shop.thread()
    assert (await thread.say("你好")).reply == "您的手机号？"
    assert (await thread.instance())["node"] == "call__ask"
    assert (await thread.say("13800001111")).reply == "记下13800001111"


SOP = {
    "id": "sop",
    "type": "sop_execute",
    "touches": [{"day": 0, "text": "第0天"}, *({"day": d, "at": "09:00", "text": f"第{d}天"} for d in (1, 3, 7, 30))],
}


async def test_a_thirty_day_sop_sends_each_touch_on_its_day_until_a_reply(shop):
    await shop.publish(*branches(SOP, over="finished", answered="replied"))
    quiet, talkative = await shop.start("a"), await shop.start("b")
    await shop.server.advance(days=3)
    assert await quiet.replies() == ["第0天", "第1天", "第3天"]
    await talkative.say("你好")
    await shop.server.advance(days=27)
    assert (await quiet.replies())[3:] == ["第7天", "第30天\nover"]
    assert (await talkative.replies())[3:] == ["answered"]


APPROVAL = {"id": "check", "type": "approval", "question": "给 {{ contact.id }} 开票？", "timeout": "4h"}


@pytest.fixture
async def waiting(shop):
    await shop.publish(*branches(APPROVAL, granted="approved", refused="rejected", late="timeout"))
    thread = await shop.thread()
    assert "需要同事确认" in (await thread.say("你好")).reply
    return thread


async def test_a_customer_chats_while_an_approval_waits(shop, waiting):
    assert "包邮" in (await waiting.say("运费多少")).reply
    (approval,) = ok(await shop.http.get("/api/approvals", params={"status": "pending"}))["items"]
    assert approval["question"] == "给 demo 开票？"
    ok(await shop.http.post(f"/api/approvals/{approval['id']}/decide", json={"approved": False}))
    await shop.server.settle()
    assert (await waiting.state()).reply == "refused"


async def test_two_simultaneous_resumes_act_once(shop, waiting):
    resumes = (shop.sdk.runs.wait(waiting.id, "flow", command={"resume": True}) for _ in range(2))
    results = await asyncio.gather(*resumes, return_exceptions=True)
    assert [r.response.status_code for r in results if isinstance(r, httpx.HTTPStatusError)] == [409]
    assert [r["messages"][-1]["content"] for r in results if isinstance(r, dict)] == ["granted"]
    assert (await waiting.replies()).count("granted") == 1


async def test_an_approval_that_times_out_can_no_longer_be_decided(shop, waiting):
    await shop.server.advance(hours=4)
    assert (await waiting.state()).reply == "late"
    (approval,) = ok(await shop.http.get("/api/approvals"))["items"]
    assert approval["status"] == "lapsed"
    assert (await shop.http.post(f"/api/approvals/{approval['id']}/decide", json={"approved": True})).status_code == 409


async def test_a_failure_inside_a_sub_workflow_takes_the_callers_failed_edge(shop):
    nodes = [{"id": "each", "type": "loop", "over": "1", "save_as": "item"}]
    ok(await shop.http.post("/api/workflows", json=document(nodes, slug="child")))
    await shop.publish(*branches({"id": "call", "type": "sub_workflow", "workflow": "child"}, fine=None, oops="failed"))
    assert (await (await shop.thread()).say("你好")).reply == "oops"


async def test_there_are_38_node_types_and_each_does_something(shop):
    listed = {item["type"] for item in ok(await shop.http.get("/api/node-types"))["items"]}
    assert len(listed) == 38
    assert {TYPES[name] for name in listed} == set(RUNNERS)


async def test_a_setback_inside_a_sub_workflow_never_follows_the_callers_ordinary_edge(shop):
    ok(await shop.http.post("/api/workflows", json=document([APPROVAL], slug="child")))
    await shop.publish(*branches({"id": "call", "type": "sub_workflow", "workflow": "child"}, fine=None, no="stopped"))
    thread = await shop.start()
    values = await shop.sdk.runs.wait(thread.id, "flow", command={"resume": False})
    assert values["messages"][-1]["content"] == "no"
