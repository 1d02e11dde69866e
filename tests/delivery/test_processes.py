"""Real server processes, with their own background jobs and the real clock."""

import asyncio
import signal
import sys
from pathlib import Path

import pytest

from evals.bench import webhooks
from evals.doubles.bridge import BridgeDouble
from evals.rig import Lobster, free_port, model_at, new_keys
from evals.scripted import Say
from tests.delivery.kit import Link, listed
from tests.flows import document
from tests.harness import Server, asked, environment, eventually, new_database, ok
from tests.outside import api, site

QUESTION = "出差住宿标准是多少？"


@pytest.fixture(scope="module")
async def pair(tmp_path_factory, cluster_url, shared_model):
    settings = {"LOBSTER_ALLOW_HOSTS": "127.0.0.1", "LOBSTER_SECRET_KEY": "shared"} | model_at(shared_model.url)
    database = new_database(cluster_url)
    one, other = (Server(tmp_path_factory.mktemp("pair"), database, **settings) for _ in range(2))
    async with one, other:
        yield one, other


def through(server, link):
    link.platform.webhook_url = f"{server.url}/webhooks/{link.id}"
    return link


async def all_sent(link: Link, count):
    async def sent():
        return await link.statuses() == ["sent"] * count

    await eventually(sent)


async def test_wecoms_resends_during_a_slow_draft_are_acknowledged_and_get_one_reply(pair, model, connect):
    link = await connect(await pair[0].tenant(), "wecom")
    model.script("reply", Say("每晚 500 元 [1]", delay=1))
    call = link.platform.says("alice", QUESTION)
    async with asked(model, "reply"):
        await link.post(call)
    for server in pair:
        await through(server, link).post(call)
    await all_sent(link, 1)
    thread = await link.thread()
    assert (len(link.platform.delivered["alice"]), len(await link.tenant.sdk.runs.list(thread.id))) == (1, 1)


async def test_two_processes_pull_answer_and_send_each_message_once_with_one_token(pair, model, connect):
    link, names = await connect(await pair[0].tenant(), "wechat_kf", burst_seconds=0.2), "abcdefgh"
    for name, server in zip(names, pair * 4, strict=True):
        await through(server, link).post(link.platform.says(name, QUESTION))
    await all_sent(link, len(names))
    assert [len(link.platform.delivered[name]) for name in names] == [1] * len(names)
    assert (link.platform.calls.count("kf/send_msg"), len(link.platform.issued)) == (len(names), 1)


async def test_of_two_resumes_in_two_processes_one_refunds_and_the_other_gets_409(pair):
    tenant = await pair[0].tenant()
    nodes = [
        {"id": "check", "type": "approval", "question": "退款？"},
        {"id": "pay", "type": "external_api", "api": "pay"},
    ]
    async with site({}) as bank:
        ok(await tenant.http.put("/api/apis/pay", json=api(bank.url, writes=True)))
        ok(await tenant.http.post("/api/workflows", json=document(nodes)))
        thread = await tenant.thread(assistant="flow")
        await thread.say("你好")
        path, body = f"/threads/{thread.id}/runs/wait", {"assistant_id": "flow", "command": {"resume": True}}
        answers = await asyncio.gather(*(server.http(tenant.key).post(path, json=body) for server in pair))
    assert (sorted(answer.status_code for answer in answers), len(bank.seen)) == ([200, 409], 1)
    assert len(await tenant.sdk.runs.list(thread.id)) == 2


async def test_the_example_is_the_far_side_of_a_bridge(pair, model):
    tenant, secret, port = await pair[0].tenant(), BridgeDouble().secret, free_port()
    config = {"secret": secret, "callback_url": f"http://127.0.0.1:{port}"}
    made = ok(
        await tenant.http.post("/api/channels", json={"type": "bridge", "assistant_id": "support", "config": config})
    )
    example = await asyncio.create_subprocess_exec(
        *(sys.executable, Path(__file__).parents[2] / "examples" / "bridge.py", made["webhook_url"]),
        *("--port", str(port), "--contact", "demo"),
        env=environment(BRIDGE_SECRET=secret),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(30):
            await example.stdout.readline()
            example.stdin.write("你好\n查一下\n订单 A-1024\n".encode())
            await example.stdout.readuntil(b"SF1024001")
        assert ok(await tenant.http.post(f"/api/channels/{made['id']}/test"))["ok"]
        assert len(await listed(tenant, "deliveries")) == 1
    finally:
        await example.communicate(b"\n")


async def test_the_benchmark_finds_every_message_stored_and_every_customer_answered(pair, model):
    lobster = Lobster(pair[0].folder, new_keys() | pair[0].settings)
    lobster.url = pair[0].url
    figures = await webhooks.measure(lobster, rate=100, count=20, customers=5)
    assert (len(figures.waits), figures.stored, figures.answered) == (20, 20, 5)


async def test_after_a_kill_old_messages_are_not_answered_again_and_a_stored_one_is(pair, model, connect):
    one, other = pair
    link = await connect(await one.tenant(), "bridge")
    calls = [link.platform.says(name, "你好") for name in "abc"]
    for call in calls:
        await link.post(call)
    await all_sent(link, 3)
    await link.change(burst_seconds=1)
    await through(other, link).post(link.platform.says("d", "你好"))
    await other.stop(signal.SIGKILL)
    for call in (*calls, link.platform.says("e", "你好")):
        await through(one, link).post(call)
    await all_sent(link, 5)
    assert [len(link.platform.delivered[name]) for name in "abcde"] == [1] * 5
