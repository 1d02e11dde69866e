"""The `lobster` command, and `langgraph dev`."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import psutil
import pytest
from langgraph_sdk import get_client

from tests.harness import Server, Tenant, command, environment, eventually, free_port, model_settings, ok, said

ROOT = Path(__file__).parents[2]
SENTENCES = ["订单 A-1024 到哪了？", "出差住宿标准是多少？", "我要投诉你们", "转人工", "到底怎么办", "到底怎么办"]


@pytest.mark.parametrize("by", ["model", "rule"])
async def test_the_terminal_traces_each_route(tmp_path, model, by):
    settings = model_settings(model) if by == "model" else {}
    status, output = await command("chat", "--trace", folder=tmp_path, stdin="\n".join(SENTENCES), **settings)
    assert status == 0
    assert re.findall(r"route: (\w+)  decided_by: (\w+)", output) == [
        ("order", by),
        ("knowledge", by),
        ("human", "rule"),
        ("human", "rule"),
        ("knowledge", by),
        ("human", "rule"),
    ]
    assert all(text in output for text in ("SF1024001", "500 元", "ticket: T-", "supervisor"))


async def test_keys_are_shown_once_and_chat_attaches_to_the_running_server(tmp_path):
    async with Server(tmp_path, LOBSTER_PLATFORM_KEY=None, LOBSTER_DEMO_KEY=None) as server:
        keys = dict(re.findall(r"(LOBSTER_\w+_KEY)=(\S+)", server.log.read_text()))
        assert "rules only" in server.log.read_text()
        await server.stop()
        await server.start()
        assert server.log.read_text().count("_KEY=") == 2
        ok(await server.http(keys["LOBSTER_PLATFORM_KEY"]).get("/api/tenants"))

        demo = Tenant(server, keys["LOBSTER_DEMO_KEY"])
        thread = await demo.thread()
        assert (await command("chat", "--thread", thread.id, folder=tmp_path, stdin="你好"))[0] == 0
        assert len((await thread.say("谢谢"))["messages"]) == 4

        status, output = await command("serve", "--port", str(server.port), folder=tmp_path)
        assert (status, "--port" in output, "Traceback" in output) == (1, True, False)


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        (["chat"], {"LOBSTER_LATENCY_MODE": "instant"}, "LOBSTER_LATENCY_MODE"),
        (["chat"], {"LOBSTER_DATABASE_URL": "postgresql:///x?host=/no/such/folder"}, "cannot connect"),
        (["check", "missing.yaml"], {}, "missing.yaml"),
    ],
)
async def test_a_bad_start_names_its_cause(tmp_path, arguments, settings, cause):
    status, output = await command(*arguments, folder=tmp_path, **settings)
    assert (status, cause in output, "Traceback" in output) == (1, True, False)


async def test_check_passes_the_built_in_workflow_and_names_what_is_wrong_with_another(tmp_path):
    support = ROOT / "prompts/workflows/support.yaml"
    assert (await command("check", support, folder=tmp_path))[0] == 0
    (tmp_path / "bad.yaml").write_text(support.read_text().replace("name: refund", "name: review"))
    status, output = await command("check", "bad.yaml", folder=tmp_path)
    assert (status, "worker `review`" in output) == (1, True)


async def test_the_graph_runs_under_langgraph_dev(tmp_path, model):
    shutil.copy(ROOT / "langgraph.json", tmp_path)
    port = free_port()
    quiet = {"LANGGRAPH_CLI_NO_ANALYTICS": 1, "LANGGRAPH_NO_VERSION_CHECK": "true", "LANGSMITH_TRACING": "false"}
    with (tmp_path / "dev.log").open("wb") as log:
        dev = subprocess.Popen(
            [Path(sys.executable).with_name("langgraph"), "dev", "--no-browser", "--no-reload", "--port", str(port)],
            cwd=tmp_path,
            env=environment(LOBSTER_DATA_DIR=tmp_path / "data", **quiet, **model_settings(model)),
            stdout=log,
            stderr=log,
        )
    client = get_client(url=f"http://127.0.0.1:{port}", api_key=None)

    async def ready():
        assert dev.poll() is None, (tmp_path / "dev.log").read_text()
        try:
            return await client.assistants.search()
        except httpx.TransportError:
            return False

    try:
        assistant, _ = await eventually(ready, 90)
        thread = (await client.threads.create())["thread_id"]
        results = [await client.runs.wait(thread, "support", input=said(text)) for text in SENTENCES[:4]]
        assert [values["session"]["route"] for values in results] == ["order", "knowledge", "human", "human"]
        assert "SF1024001" in results[0]["messages"][-1]["content"]
        assert [message["type"] for message in results[-1]["messages"]] == [*["human", "ai"] * 3, "human"]
        trip = (await client.threads.create())["thread_id"]
        for text in ("下个月出发，两个人", "预算五千", "就订这个", "确认"):
            values = await client.runs.wait(trip, "travel", input=said(text))
        assert values["session"]["outcomes"][-1]["data"]["order_no"] in values["messages"][-1]["content"]
        assert "supervisor" in str(await client.assistants.get_graph(assistant["assistant_id"]))
        assert (await client.assistants.get_schemas(assistant["assistant_id"]))["input_schema"]
    finally:
        family = psutil.Process(dev.pid).children(recursive=True) if dev.poll() is None else []
        dev.terminate()
        dev.wait(30)
    assert not psutil.wait_procs(family, timeout=10)[1]
