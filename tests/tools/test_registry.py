"""Workers that hold a tenant's APIs and MCP tools."""

import asyncio
from types import SimpleNamespace

import pytest
from aiohttp import web

from evals.scripted import Say
from tests.flows import document
from tests.harness import eventually, ok
from tests.outside import SECRET, amap, api, drop, mcp_site, site
from tools.outside.calls import wire_name
from tools.registry import TOOLS, resolve

BALANCE = "mcp:crm/points.balance"


def desk(*tools):
    return {"workers": [{"name": "desk", "duty": "会员", "tools": tools}], "default_worker": "desk"}


async def ask(shop, model, *calls, **metadata):
    """The state after a turn in which the model makes these calls, one a step."""
    model.always("understand", {"route": "desk"})
    model.script("reply", *(Say(tool_calls=[(wire_name(n) if ":" in n else n, given)]) for n, given in calls))
    model.always("reply", "好的。")
    return await (await shop.thread(**metadata)).say("看看我的会员卡")


def told(model):
    return [m["content"] for m in model.calls_in("reply")[-1].body["messages"] if m["role"] == "tool"]


@pytest.fixture
async def crm(model_shop):
    async with mcp_site() as it:
        ok(await model_shop.http.put("/api/mcp-servers/crm", json=it.address | {"timeout": 2}))
        yield it


async def test_built_in_tools_cost_no_sql():
    assert (await resolve(SimpleNamespace(db=None, cipher=None), [*TOOLS, "gone"])).keys() == TOOLS.keys()


async def test_a_model_cannot_name_the_contact_of_an_api_call(model_shop, model):
    async with site({"points": 120}) as crm:
        ok(await model_shop.http.put("/api/apis/crm", json=api(crm.url + "/{contact_id}")))
        await model_shop.publish([], **desk("api:crm"))
        await ask(model_shop, model, ("api:crm", {"contact_id": "another"}), ("api:crm", {}))
    assert [seen.path for seen in crm.seen] == ["/demo"]
    assert "120" in told(model)[1]


async def test_a_writing_api_makes_one_change_a_round_and_says_so(model_shop, model):
    async with site({"id": 1}) as crm:
        ok(await model_shop.http.put("/api/apis/crm", json=api(crm.url, writes=True, properties={"n": {}})))
        await model_shop.publish([], **desk("api:crm"))
        await ask(model_shop, model, *(("api:crm", {"n": n}) for n in (1, 1, 2)))
    assert len(crm.seen) == 1
    assert ['"this_call_was_made":false' in result for result in told(model)] == [False, False, True]


async def test_a_change_with_an_unknown_result_is_handed_off(model_shop, model):
    async with site(drop) as crm:
        ok(await model_shop.http.put("/api/apis/crm", json=api(crm.url, writes=True)))
        await model_shop.publish([], **desk("api:crm"))
        assert (await ask(model_shop, model, ("api:crm", {}))).handoff


async def test_an_mcp_tool_gets_the_runs_contact_and_a_turn_lists_nothing(model_shop, model, crm):
    await model_shop.publish([], **desk(BALANCE))
    await ask(model_shop, model, (BALANCE, {"card": "G", "contact_id": "another"}), (BALANCE, {"card": "G"}))
    assert (crm.calls, crm.methods.count("tools/list")) == ([("balance", "demo", "G")], 1)
    assert "contact_id" not in str(model.calls_in("reply")[0].body["tools"])
    assert "120" in told(model)[1]


async def test_an_mcp_change_is_made_once_and_can_follow_a_refusal(model_shop, model, crm):
    await model_shop.publish([], **desk("mcp:crm/redeem"))
    await ask(model_shop, model, *(("mcp:crm/redeem", {"points": n}) for n in (500, 100, 100)))
    assert crm.calls == [("redeem", 500), ("redeem", 100)]


async def test_an_mcp_change_that_stalls_is_handed_off_and_a_sandbox_makes_none(model_shop, model, crm):
    await model_shop.publish([], **desk("mcp:crm/stall"))
    assert not (await ask(model_shop, model, ("mcp:crm/stall", {}), sandbox=True)).handoff
    assert crm.calls == []
    assert (await ask(model_shop, model, ("mcp:crm/stall", {}))).handoff


async def test_a_tool_that_is_gone_is_skipped_in_a_turn_and_refused_at_publishing(model_shop, model, crm):
    tools = desk(BALANCE, "mcp:crm/redeem")
    await model_shop.publish([], **tools)
    crm.tools.remove_tool("points.balance")
    ok(await model_shop.http.post("/api/mcp-servers/crm/refresh"))
    await ask(model_shop, model)
    assert [tool["function"]["name"] for tool in model.calls_in("reply")[0].body["tools"]] == ["mcp_crm_redeem"]
    refusal = await model_shop.http.post("/api/workflows", json=document([], **tools))
    assert (refusal.status_code, BALANCE in refusal.text) == (422, True)


async def test_a_worker_can_look_up_the_weather(model_shop, model):
    async with site(amap) as provider:
        ok(
            await model_shop.http.put(
                "/api/weather", json={"provider": "amap", "key": SECRET, "base_url": provider.url}
            )
        )
        await model_shop.publish([], **desk("get_weather"))
        await ask(model_shop, model, ("get_weather", {"city": "杭州"}), ("get_weather", {"city": "无此地"}))
    assert "小雨" in told(model)[0]
    assert told(model)[1] == '{"weather":null}'


@pytest.mark.parametrize("body", ['{"查\\u0000": "查订单\\u0000123"}', "查订单\0" + "123"], ids=["json", "text"])
async def test_a_nul_in_a_tools_result_breaks_neither_its_turn_nor_the_next(model_shop, model, body):
    async def answer(_request):
        return web.Response(text=body)

    async with site(answer) as crm:
        ok(await model_shop.http.put("/api/apis/crm", json=api(crm.url, writes=True)))
        await model_shop.publish([], **desk("api:crm"))
        model.always("understand", {"route": "desk"})
        model.script("reply", Say(tool_calls=[(wire_name("api:crm"), {})]), "好的。")
        thread = await model_shop.thread()
        await thread.say("看看我的会员卡")
    assert "查订单123" in told(model)[0]
    model.script("reply", "还在的。")
    assert (await thread.say("还在吗")).reply == "还在的。"


@pytest.mark.parametrize("ends", ["before the next turn", "after it"])
async def test_cancelling_during_a_slow_refund_breaks_no_turn_and_the_refund_is_not_repeated(model_shop, model, ends):
    released, engine = asyncio.Event(), model_shop.server.engine

    async def slow(_request):
        await released.wait()
        return web.json_response({"refund": "R-77"})

    async def has_begun():
        return crm.seen

    async def has_ended():
        return not await engine.services.db.all(
            "SELECT FROM actions WHERE outcome ->> 'status' = 'pending' AND thread_id = %(id)s", id=thread.id
        )

    async with site(slow) as crm:
        ok(await model_shop.http.put("/api/apis/refund", json=api({"url": crm.url, "timeout": 10}, writes=True)))
        await model_shop.publish([], **desk("api:refund"))
        refund = Say(tool_calls=[(wire_name("api:refund"), {})])
        model.always("understand", {"route": "desk"})
        model.always("reply", lambda call: refund if call.body["messages"][-1]["content"] == "我要退款" else "还在的。")
        thread = await model_shop.thread()
        run = await thread.send("我要退款")
        await eventually(has_begun)
        await model_shop.sdk.runs.cancel(thread.id, run)
        if ends == "before the next turn":
            released.set()
            await eventually(has_ended)
        values = await asyncio.wait_for(thread.say("还在吗"), 8)
        released.set()
    assert (len(crm.seen), values.texts[:2]) == (1, ["我要退款", "还在吗"])
    if ends == "after it":
        assert values.handoff["ticket_id"] in values.reply
    else:
        await thread.say("好的呢，麻烦了")
        knew = ["R-77" in call.system for call in model.calls_in("reply") if call.user != "我要退款"]
        assert (values.reply, knew) == ("还在的。", [True, False])
