"""Cancelling runs, the four strategies, and clients that leave or sit behind a proxy."""

import asyncio

import httpx
import pytest
from langgraph_sdk.errors import ConflictError, PermissionDeniedError

from evals.scripted import Say
from tests.harness import DEMO_KEY, Server, Tenant, Thread, asked, eventually, model_settings, said

ORDER = "订单 A-1024 到哪了？"
SLOW = Say('{"route": "order"}', delay=3)


async def status_of(thread, run):
    return (await thread.tenant.sdk.runs.get(thread.id, run))["status"]


async def test_cancelling_after_a_tool_has_acted_neither_breaks_the_next_turn_nor_repeats_it(tenant, model):
    model.script("reply", Say(tool_calls=[("create_ticket", {"reason": "退款"})]), Say("来不及了", delay=3))
    thread = await tenant.thread()
    async with asked(model, "reply", times=2):
        run = await thread.send("我要退款")
    await tenant.sdk.runs.cancel(thread.id, run, wait=True)
    assert (await status_of(thread, run), (await thread.join(run)).texts) == ("interrupted", ["我要退款"])
    values = await thread.say("还在吗")
    (ticket,) = await thread.tickets()
    assert (len(values.texts), values.reply.count(ticket["id"])) == (3, 1)
    with pytest.raises(ConflictError):
        await tenant.sdk.runs.cancel(thread.id, run)


@pytest.mark.parametrize(("strategy", "kept"), [("interrupt", [ORDER, "谢谢"]), ("rollback", ["谢谢"])])
async def test_a_strategy_cancels_a_run_in_another_process(tenant, model, strategy, kept):
    async with Server(tenant.server.folder, tenant.server.database, **model_settings(model)) as other:
        thread = await Tenant(tenant.server, DEMO_KEY).thread()
        model.script("understand", Say('{"route": "order"}', delay=1))
        async with asked(model, "understand"):
            first = asyncio.create_task(thread.say(ORDER))
        values = await Thread(Tenant(other, DEMO_KEY), thread.id).say("谢谢", multitask_strategy=strategy)
        await asyncio.gather(first, return_exceptions=True)
    assert values.texts[:-1] == kept
    assert ("SF1024001" in values.reply) is (strategy == "interrupt")
    assert (await thread.state()).texts == values.texts


async def test_a_client_key_can_interrupt_but_not_take_a_message_back(tenant, model):
    model.script("understand", SLOW)
    thread = await (await tenant.as_role("client")).thread(None)
    async with asked(model, "understand"):
        run = await thread.send(ORDER)
    with pytest.raises(PermissionDeniedError):
        await thread.tenant.sdk.runs.cancel(thread.id, run, action="rollback")
    await thread.tenant.sdk.runs.cancel(thread.id, run)
    assert (await thread.state()).texts == [ORDER]


@pytest.mark.parametrize("endpoint", ["wait", "stream"])
@pytest.mark.parametrize(("choice", "expected"), [("cancel", "interrupted"), ("continue", "success")])
async def test_a_client_that_leaves_cancels_its_run_only_if_it_asked_to(tenant, model, endpoint, choice, expected):
    model.script("understand", Say('{"route": "order"}', delay=1.5))
    thread = await tenant.thread()
    body = {"assistant_id": "support", "input": said(ORDER), "on_disconnect": choice}
    with pytest.raises(httpx.ReadTimeout):
        await tenant.http.post(f"/threads/{thread.id}/runs/{endpoint}", json=body, timeout=httpx.Timeout(5, read=0.5))

    async def ended():
        return [run["status"] for run in await tenant.sdk.runs.list(thread.id) if run["status"] != "running"]

    assert await eventually(ended) == [expected]


async def test_a_watcher_joins_a_stream_and_may_leave_it(tenant, model):
    model.script("understand", Say('{"route": "order"}', delay=1))
    thread = await tenant.thread()
    run = await thread.send(ORDER)
    leaver = tenant.sdk.runs.join_stream(thread.id, run)
    await anext(leaver)
    await leaver.aclose()
    for modes in (["values", "updates"], None):
        parts = [part async for part in tenant.sdk.runs.join_stream(thread.id, run, stream_mode=modes)]
        assert "SF1024001" in parts[-1].data["messages"][-1]["content"]


async def test_heartbeats_outlast_an_idle_limit_that_is_shorter_than_the_model(tmp_path, database, model):
    async with Server(tmp_path, database, **model_settings(model) | {"LOBSTER_MODEL_DEADLINE": 30}) as server:
        model.always("understand", Say('{"route": "order"}', delay=9))
        tenant = Tenant(server, DEMO_KEY)
        tenant.http.timeout = httpx.Timeout(8)
        waiting, streaming = await tenant.thread(), await tenant.thread()
        values, parts = await asyncio.gather(waiting.say(ORDER), streaming.stream(ORDER))
        assert "SF1024001" in values.reply
        assert "SF1024001" in parts[-1].data["messages"][-1]["content"]
