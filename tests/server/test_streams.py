"""Joining and resuming streams, in the process that does the run and in others."""

import asyncio
import json
from typing import get_args

import pytest

from evals.scripted import Say
from server.protocol.streams import StreamMode
from tests.harness import DEMO_KEY, Server, Tenant, Thread, asked, eventually, model_settings, ok, said

ORDER = "订单 A-1024 到哪了？"
ALL = list(get_args(StreamMode))
STEPS = ["supervisor", "side_tasks", "order", "review"]


def nodes(parts):
    return [next(iter(part.data)) for part in parts if part.event == "updates"]


async def joined(thread, run_id, **options):
    return [part async for part in thread.tenant.sdk.runs.join_stream(thread.id, run_id, **options)]


async def test_a_finished_run_replays_from_any_event_exactly_as_it_streamed(tenant):
    thread = await tenant.thread()
    await thread.say("你好")
    modes = [mode for mode in ALL if mode != "debug"]  # Only its events have a timestamp.
    live = await thread.stream(ORDER, stream_mode=modes, stream_subgraphs=True)
    run_id = live[0].data["run_id"]
    assert await joined(thread, run_id) == live
    for seen in range(0, len(live), 5):
        assert await joined(thread, run_id, last_event_id=live[seen].id) == live[seen + 1 :]
    assert nodes(await joined(thread, run_id, stream_mode="updates", last_event_id="-1")) == STEPS


@pytest.mark.parametrize("role", ["admin", "bridge", "client"])
async def test_no_mode_shows_the_routers_answer_a_draft_or_a_prompt(tenant, model, role):
    ok(
        await tenant.http.post(
            "/api/sensitive-words", json={"word": "稳赚不赔", "severity": 2, "replacement": "有风险"}
        )
    )
    model.script("understand", {"route": "knowledge", "category": "refund", "zq-router": 1})
    model.script("reply", "满 99 元包邮，稳赚不赔。")
    thread = await (await tenant.as_role(role)).thread(None)
    parts = await thread.stream("运费多少", stream_mode=ALL, stream_subgraphs=True)
    shown = json.dumps([parts, await thread.tenant.sdk.threads.get_history(thread.id)], ensure_ascii=False)
    assert "有风险" in shown
    assert not [
        each for each in ("zq-router", "category", "稳赚", model.calls_in("reply")[0].system[:30]) if each in shown
    ]


async def test_another_process_streams_the_steps_as_they_happen_and_outlives_redis(tmp_path, database, model, redis):
    settings = {"LOBSTER_REDIS_URL": redis.url, **model_settings(model)}
    async with Server(tmp_path, database, **settings) as one, Server(tmp_path, database, **settings) as other:
        thread = await Tenant(one, DEMO_KEY).thread()
        there = Thread(Tenant(other, DEMO_KEY), thread.id)
        model.script("understand", Say('{"route": "order"}', delay=1))
        model.script("reply", Say("订单 A-1024 已发货。", delay=3))
        run_id = await thread.send(ORDER)
        statuses = [
            (*part.data, (await there.tenant.sdk.runs.get(thread.id, run_id))["status"])
            async for part in there.tenant.sdk.runs.join_stream(thread.id, run_id, stream_mode="updates")
            if part.event == "updates"
        ]
        assert (statuses[0], statuses[-1]) == (("supervisor", "running"), ("review", "success"))

        await asyncio.to_thread(redis.stop)
        model.script("understand", Say('{"route": "order"}', delay=1))
        assert nodes(await joined(there, await thread.send(ORDER), stream_mode="updates")) == STEPS


async def test_the_sdk_finds_its_stream_again_after_the_server_is_killed(tmp_path, database, model):
    model.script("understand", Say('{"route": "order"}', delay=3))
    async with Server(tmp_path, database, **model_settings(model)) as server:
        thread = await Tenant(server, DEMO_KEY).thread()
        async with asked(model, "understand"):
            stream = thread.tenant.sdk.runs.stream(
                thread.id, "support", input=said(ORDER), stream_mode="messages-tuple"
            )
            opening = await anext(stream)
        await server.die_long_ago()
        await server.start()
        (reply,) = [part async for part in stream]
        assert (reply.data[0], reply.data[1]["run_id"]) == (
            (await thread.state())["messages"][-1],
            opening.data["run_id"],
        )


async def test_a_thread_stream_has_staff_replies_resumes_and_ends_with_its_key(rules_tenant):
    key = ok(await rules_tenant.http.post("/api/keys", json={"role": "client"}))
    thread = await Tenant(rules_tenant.server, key["api_key"]).thread(None)
    await thread.say("转人工")
    await Thread(rules_tenant, thread.id).staff("reply", text="您好，我来处理")

    async def follow(parts, last_event_id):
        async for part in await thread.tenant.sdk.threads.join_stream(thread.id, last_event_id=last_event_id):
            parts.append(part)

    async def has_the_reply():
        return all(
            any("我来处理" in str(part.data) for part in parts) and parts[-1].event == "metadata" for parts in seen
        )

    seen = [[]]
    following = [asyncio.create_task(follow(seen[0], "-"))]
    await eventually(has_the_reply)
    seen.append([])
    following.append(asyncio.create_task(follow(seen[1], seen[0][1].id)))
    await eventually(has_the_reply)
    assert seen[1] == seen[0][2:]

    ok(await rules_tenant.http.delete(f"/api/keys/{key['id']}"))
    await Thread(rules_tenant, thread.id).staff("reply", text="zq-later")
    await asyncio.wait_for(asyncio.gather(*following), 10)
    assert (seen[0][-1].event, "zq-later" in str(seen)) == ("error", False)


async def test_a_thread_stream_that_breaks_before_its_first_event_misses_nothing(rules_tenant):
    thread = await rules_tenant.thread()
    await thread.say("你好")
    async with rules_tenant.http.stream("GET", f"/threads/{thread.id}/stream") as broken:
        rejoin = broken.headers["location"]
    await thread.staff("reply", text="zq-meanwhile")
    async with asyncio.timeout(15), rules_tenant.http.stream("GET", rejoin) as again:
        async for line in again.aiter_lines():
            if "run_done" in line:
                pytest.fail("the first turn that it told was not the missed one")
            if "zq-meanwhile" in line:
                break


async def test_a_thread_stream_ends_when_its_thread_is_deleted(rules_tenant):
    thread = await rules_tenant.thread()
    async with rules_tenant.http.stream("GET", f"/threads/{thread.id}/stream") as following:
        await rules_tenant.sdk.threads.delete(thread.id)
        assert b"no such thread" in await asyncio.wait_for(following.aread(), 15)
