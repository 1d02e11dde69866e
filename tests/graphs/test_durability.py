"""Nothing accepted is lost or doubled: overlapping runs, restarts, kills and a database that goes away."""

import asyncio
import re
import shutil
import signal
import subprocess

import httpx
import psutil
import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from evals.scripted import Say
from storage.cluster import Cluster
from tests.harness import DEMO_KEY, Server, Tenant, Thread, asked, eventually, free_port, last_values, model_settings

ORDER = "订单 A-1024 到哪了？"


async def test_messages_sent_while_the_assistant_is_busy_are_each_answered_in_order(tenant, model):
    model.script("understand", Say('{"route": "refund"}', delay=0.5))
    thread = await tenant.thread()
    runs = [await asyncio.sleep(0.2, await thread.send(text)) for text in ("我要退款", "订单A1001", "转人工")]
    values = await thread.join(runs[-1])
    assert [message["type"] for message in values["messages"]] == ["human", "ai"] * 3
    assert values.texts[::2] == ["我要退款", "订单A1001", "转人工"]
    assert values.handoff
    assert (await thread.join(runs[0])).texts == values.texts[:2]


async def test_two_servers_answer_overlapping_runs_once_each(tmp_path, database, model):
    one, other = (Server(tmp_path, database, **model_settings(model)) for _ in range(2))
    await asyncio.gather(one.start(), other.start())
    try:
        thread = await Tenant(one, DEMO_KEY).thread()
        sides = [thread, Thread(Tenant(other, DEMO_KEY), thread.id)]
        results = await asyncio.gather(*(sides[n % 2].say(f"运费多少 {n // 2}", id=f"m{n // 2}") for n in range(16)))
        assert [values.texts[-2] for values in results] == [f"运费多少 {n // 2}" for n in range(16)]
        assert [message["type"] for message in (await thread.state())["messages"]] == ["human", "ai"] * 8
    finally:
        await asyncio.gather(one.stop(), other.stop())


async def test_a_repeated_message_id_causes_no_second_reply_or_action(tenant, model):
    thread = await tenant.thread()
    results = await asyncio.gather(*(thread.say("我要退款", id="same") for _ in range(4)))
    assert all(values == results[0] for values in [*results, await thread.say("我要退款", id="same")])
    assert len(results[0]["messages"]) == 2
    assert len(await thread.tickets()) == len(model.calls_in("understand")) == 1
    with pytest.raises(httpx.HTTPStatusError, match="409"):
        await thread.say("别的话", id="same")


async def test_reject_refuses_a_run_on_a_busy_thread_and_stores_nothing(tenant, model):
    model.script("understand", Say('{"route": "order"}', delay=0.5))
    thread = await tenant.thread()
    run = await thread.send(ORDER)
    with pytest.raises(httpx.HTTPStatusError, match="409"):
        await thread.say("还在吗", multitask_strategy="reject")
    await thread.join(run)
    assert "还在吗" not in (await thread.state()).texts


async def test_a_client_that_leaves_the_stream_does_not_cancel_the_turn(tenant, model):
    model.script("understand", Say('{"route": "order"}', delay=0.5))
    thread = await tenant.thread()
    parts = tenant.sdk.runs.stream(thread.id, "support", input={"messages": [ORDER]})
    run = (await anext(parts)).data["run_id"]
    await parts.aclose()
    assert "SF1024001" in (await thread.join(run)).reply


async def test_the_private_cluster_stops_with_the_server_and_a_thread_continues_after_a_restart(tmp_path, model):
    async with Server(tmp_path, **model_settings(model)) as server:
        thread = await Tenant(server, DEMO_KEY).thread()
        await thread.say("到底怎么办")
        model.script("understand", Say('{"route": "knowledge"}', delay=1))
        async with asked(model, "understand"):
            in_flight = asyncio.create_task(thread.stream("你好"))
        postgres = psutil.Process(server.process.pid).children(recursive=True)
        assert await server.stop() == 0
        assert last_values(await in_flight)["messages"][-1]["type"] == "ai"
        assert postgres
        assert not psutil.wait_procs(postgres, timeout=10)[1]
        await server.start()
        values = await thread.say("到底怎么办")
        assert (values.decision, len(values["messages"])) == (("human", "rule"), 6)


async def test_a_turn_killed_after_its_action_is_finished_without_acting_again(tmp_path, model):
    async with Server(tmp_path, **model_settings(model)) as server:
        thread = await Tenant(server, DEMO_KEY).thread()
        model.script("reply", Say(tool_calls=[("create_ticket", {"reason": "退款"})]), Say("来不及了", delay=3))
        async with asked(model, "reply", times=2):
            run = await thread.send("我要退款")
        await server.stop(signal.SIGKILL)
        model.script("reply", Say(tool_calls=[("create_ticket", {"reason": "换个说法"})]), None)
        await server.start()
        values = await thread.join(run)
        (ticket,) = await thread.tickets()
        assert ticket["reason"] == "退款"
        assert values.reply.count(ticket["id"]) == 1
        assert len((await thread.state())["messages"]) == 2


async def test_a_turn_longer_than_its_lease_is_not_taken_by_another_process(tmp_path, database, model):
    settings = model_settings(model) | {"LOBSTER_MODEL_DEADLINE": 30}
    async with Server(tmp_path, database, **settings) as one, Server(tmp_path, database, **settings):
        model.script("understand", Say('{"route": "order"}', delay=13))
        assert "SF1024001" in (await (await Tenant(one, DEMO_KEY).thread()).say(ORDER)).reply
        assert one.sql("SELECT attempts FROM runs") == [(1,)]


async def test_restarting_postgres_between_turns_or_during_one_loses_and_doubles_nothing(tmp_path, model):
    cluster = Cluster(tmp_path)
    with cluster as url:
        async with Server(tmp_path, url, **model_settings(model)) as server:
            thread = await Tenant(server, DEMO_KEY).thread()
            await thread.say(ORDER)
            await asyncio.to_thread(cluster.restart)
            await thread.say(ORDER)
            model.script("understand", Say('{"route": "order"}', delay=2))
            async with asked(model, "understand"):
                turn = asyncio.create_task(thread.say(ORDER))
            await asyncio.to_thread(cluster.restart)
            await turn
            assert ["SF1024001" in text for text in (await thread.state()).texts] == [False, True] * 3


async def test_twenty_parallel_turns_work_through_a_transaction_pooler(tmp_path, database, model):
    target, port = conninfo_to_dict(database), free_port()
    identity = f"dbname={target['dbname']} user={target['user']}"
    # From 1.21 it can keep prepared statements, which must not be what makes this work.
    release = re.search(r"(\d+)\.(\d+)", subprocess.check_output([shutil.which("pgbouncer"), "-V"], text=True))
    # PgBouncer will not run as root, and the cluster's socket admits only its owner: a relay joins the two.
    async with await relay_to(f"{target['host']}/.s.PGSQL.{target['port']}") as relay:
        config = f"""[databases]
            app = host=127.0.0.1 port={relay.sockets[0].getsockname()[1]} {identity}
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = {port}
            unix_socket_dir =
            auth_type = any
            pool_mode = transaction
            default_pool_size = 4
            {"max_prepared_statements = 0" if (*map(int, release.groups()),) >= (1, 21) else ""}
            {"user = nobody" if psutil.Process().uids().real == 0 else ""}"""
        (tmp_path / "pooler.ini").write_text("\n".join(line.strip() for line in config.splitlines()))
        pooler = subprocess.Popen([shutil.which("pgbouncer"), "-q", tmp_path / "pooler.ini"])
        url = f"postgresql://app@127.0.0.1:{port}/app"
        try:
            await eventually(lambda: asyncio.to_thread(accepts, url))
            async with Server(tmp_path, url, **model_settings(model)) as server:
                threads = [await Tenant(server, DEMO_KEY).thread() for _ in range(20)]
                for _ in range(3):
                    results = await asyncio.gather(*(thread.say(ORDER) for thread in threads))
                    assert all("SF1024001" in values.reply for values in results)
        finally:
            pooler.kill()
            pooler.wait()


def accepts(url):
    try:
        psycopg.connect(url).close()
    except psycopg.OperationalError:
        return False
    return True


def relay_to(socket_path):
    async def pipe(reader, writer):
        try:
            while data := await reader.read(65536):
                writer.write(data)
        finally:
            writer.close()

    async def join(reader, writer):
        far_reader, far_writer = await asyncio.open_unix_connection(socket_path)
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer), return_exceptions=True)

    return asyncio.start_server(join, "127.0.0.1", 0)
