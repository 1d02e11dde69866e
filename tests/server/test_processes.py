"""`--workers`, `lobster worker`, and a second server on one database."""

import asyncio
import json
import re
import signal
import subprocess

import httpx
import psutil
import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families

from evals.rig import Lobster, free_port, model_at, new_keys
from evals.scripted import Say
from server.doctor import Plan, port_finding
from storage.cluster import Cluster
from tests.harness import LOBSTER, Tenant, asked, command, environment, eventually, ok, said

ORDER = "订单 A-1024 到哪了？"


def serving(parent):
    return [child for child in psutil.Process(parent.pid).children() if "spawn_main" in " ".join(child.cmdline())]


async def gone(processes):
    def is_running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return not any(map(is_running, processes))


async def figure(platform, name, **labels):
    families = text_string_to_metric_families((await platform.get("/metrics")).raise_for_status().text)
    samples = (sample for family in families for sample in family.samples if sample.name == name)
    return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())


async def test_two_processes_act_as_one_server_from_start_to_stop(tmp_path, redis, model):
    settings = {"LOBSTER_REDIS_URL": redis.url} | model_at(model.url)
    async with Lobster(tmp_path, settings, "--workers", "2") as server:

        async def greeted():
            return "listening" in server.log.read_text()

        await eventually(greeted)
        keys = dict(re.findall(r"(LOBSTER_\w+_KEY)=(\S+)", server.log.read_text()))
        platform, demo = server.http(keys["LOBSTER_PLATFORM_KEY"]), Tenant(server, keys["LOBSTER_DEMO_KEY"])
        (tenant,) = ok(await platform.get("/api/tenants"))["items"]
        ok(await platform.put(f"/api/tenants/{tenant['id']}/limits", json={"turns_per_minute": 3}))
        one, other = serving(server.process)
        assert "Lobster is listening" in port_finding(Plan(port=server.port)).text

        # While one process is suspended, the other takes every connection.
        statuses = []
        for idle in (one, other):
            idle.suspend()
            try:
                for _ in range(2):
                    body = {"assistant_id": "support", "input": {"messages": ["运费多少"]}}
                    statuses.append((await demo.http.post("/runs/wait", json=body)).status_code)
            finally:
                idle.resume()
        assert statuses == [200, 200, 200, 429]
        ok(await platform.put(f"/api/tenants/{tenant['id']}/limits", json={"turns_per_minute": 100}))
        assert await figure(platform, "lobster_responses_total", status="429") == 1
        assert await figure(platform, "lobster_turns_total", outcome="done") == 3
        assert await figure(platform, "lobster_model_requests_total") == len(model.calls)
        assert (await demo.http.get("/metrics")).status_code == 403

        redis.stop()
        one.kill()
        thread = await demo.thread()
        assert "SF1024001" in (await thread.say(ORDER)).reply

        async def replaced():
            return len(children := serving(server.process)) == 2 and one not in children

        await eventually(replaced)
        other.kill()
        model.script("understand", Say('{"route": "order"}', delay=1.5))
        async with asked(model, "understand"):
            # Not the SDK, which would ask the stopped server how the run ended.
            body = {"assistant_id": "support", "input": said(ORDER)}
            streaming = asyncio.create_task(demo.http.post(f"/threads/{thread.id}/runs/stream", json=body))
        assert await figure(platform, "lobster_open_streams") == 1
        assert await figure(platform, "lobster_queue_depth", queue="runs") == 1

        family = psutil.Process(server.process.pid).children(recursive=True)
        assert await server.stop() == 0
        last = json.loads(re.findall(r"event: values\s+data: (.*)", (await streaming).text)[-1])
        assert [message["type"] for message in last["messages"]] == ["human", "ai"] * 2
    await eventually(lambda: gone(family))
    output = server.log.read_text()
    assert (output.count("_KEY="), output.count("listening"), "Traceback" in output) == (2, 1, False)


async def test_the_processes_stop_when_their_parent_is_killed(tmp_path, database, redis):
    settings = {"LOBSTER_REDIS_URL": redis.url, "LOBSTER_DATABASE_URL": database}
    async with Lobster(tmp_path, settings, "--workers", "2") as server:
        children = serving(server.process)
        assert len(children) == 2
        await server.stop(signal.SIGKILL)
        await eventually(lambda: gone(children))
        with pytest.raises(httpx.ConnectError):
            await server.http("").get("/ok")


@pytest.mark.parametrize("cause", ["set LOBSTER_REDIS_URL", "LOBSTER_REDIS_URL does not answer"])
async def test_several_processes_are_refused_without_redis(tmp_path, redis, cause):
    redis.stop()
    url = redis.url.replace("//", "//:hunter2@") if "answer" in cause else None
    status, output = await command("serve", "--port", "0", "--workers", "2", folder=tmp_path, LOBSTER_REDIS_URL=url)
    assert (status, cause in output, "Traceback" in output, "hunter2" in output) == (1, True, False, False)


async def test_a_server_with_another_secret_key_is_refused_once(tmp_path, rules_server, redis):
    settings = {"LOBSTER_DATABASE_URL": rules_server.database, "LOBSTER_REDIS_URL": redis.url}
    status, output = await command("serve", "--port", str(free_port()), "--workers", "2", folder=tmp_path, **settings)
    assert (status, output.count("LOBSTER_SECRET_KEY is not"), "Traceback" in output) == (1, 1, False)


async def test_a_worker_finishes_the_turn_that_a_killed_server_left(tmp_path, database, model):
    settings = new_keys() | model_at(model.url) | {"LOBSTER_DATABASE_URL": database}
    async with Lobster(tmp_path, settings) as server:
        thread = await Tenant(server, settings["LOBSTER_DEMO_KEY"]).thread()
        model.script("understand", Say('{"route": "order"}', delay=30))
        async with asked(model, "understand"):
            run = await thread.send(ORDER)
        await server.stop(signal.SIGKILL)
    with psycopg.connect(database, autocommit=True) as connection:
        connection.execute("UPDATE threads SET lease_until = now()")

        async def answered():
            return connection.execute("SELECT 1 FROM runs WHERE status = 'success'").fetchone()

        with subprocess.Popen(
            [LOBSTER, "worker"], cwd=tmp_path, env=environment(**settings), stderr=subprocess.PIPE, text=True
        ) as worker:
            try:
                await eventually(answered)
                assert "LISTEN" not in [each.status for each in psutil.Process(worker.pid).net_connections()]
            finally:
                worker.terminate()
            lines = [json.loads(line) for line in worker.communicate(timeout=60)[1].splitlines()]
    assert worker.returncode == 0
    assert [(line["run"], line["route"]) for line in lines if "run" in line] == [(run, "order")]


async def test_a_server_stops_when_told_to_although_its_database_has_gone(tmp_path):
    with Cluster(tmp_path) as url:
        await (server := Lobster(tmp_path, {"LOBSTER_DATABASE_URL": url})).start()
    try:
        assert await asyncio.wait_for(server.stop(), 40) == 0
    finally:
        await server.stop(signal.SIGKILL)


async def test_a_server_that_stops_mid_turn_ends_its_streams_cancels_nothing_and_exits(
    tmp_path, database, redis, model
):
    settings = new_keys() | {"LOBSTER_DATABASE_URL": database, "LOBSTER_REDIS_URL": redis.url} | model_at(model.url)
    model.script("understand", Say('{"route": "order"}', delay=1.5), Say('{"route": "order"}', delay=2.5))
    async with Lobster(tmp_path, settings) as server:
        demo = Tenant(server, settings["LOBSTER_DEMO_KEY"])
        watched, cut = await demo.thread(), await demo.thread()
        async with asked(model, "understand"):
            streaming = asyncio.create_task(watched.stream(ORDER))
        body = {"assistant_id": "support", "input": said(ORDER), "on_disconnect": "cancel"}
        async with (
            demo.http.stream("POST", f"/threads/{cut.id}/runs/stream", json=body),
            demo.http.stream("GET", f"/threads/{cut.id}/stream") as following,
        ):
            server.process.terminate()
            with pytest.raises(httpx.RemoteProtocolError):  # Only a break makes the SDKs reconnect.
                await following.aread()
            parts = await asyncio.wait_for(streaming, 15)
        assert await asyncio.wait_for(server.process.wait(), 15) == 0
    assert (parts[-1].event, "SF1024001" in str(parts[-2].data)) == ("end", True)
    with psycopg.connect(database) as connection:
        assert connection.execute("SELECT status FROM runs").fetchall() == [("success",)] * 2


async def test_a_wait_ends_soon_when_another_process_cancels_its_run(tmp_path, database, model):
    settings = new_keys() | {"LOBSTER_DATABASE_URL": database} | model_at(model.url)
    model.script("understand", Say('{"route": "order"}', delay=60))
    async with Lobster(tmp_path, settings) as one, Lobster(tmp_path, settings) as other:
        thread = await Tenant(one, settings["LOBSTER_DEMO_KEY"]).thread()
        async with asked(model, "understand"):
            waiting = asyncio.create_task(thread.say(ORDER))
        await Tenant(other, settings["LOBSTER_DEMO_KEY"]).sdk.runs.cancel_many(status="all")
        assert (await asyncio.wait_for(waiting, 20)).texts == [ORDER]
        await one.stop(signal.SIGKILL)
