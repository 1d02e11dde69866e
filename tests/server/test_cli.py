"""The `lobster` command."""

import re
from pathlib import Path

import pytest

from tests.harness import Server, Tenant, command, model_settings, ok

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
