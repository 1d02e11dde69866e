"""What leaves a process: its log, and its traces."""

import json
import os
import pty
import subprocess
import sys

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from evals.rig import Lobster, model_at, new_keys
from evals.scripted import Fail
from tests.harness import Tenant, command, environment

PRIVATE = "zq-private-zq"
TRACING_KEY = "lsv2_pt_for_tests"

CARELESS = """
import asyncio, gc, logging, os, warnings
import psycopg
from domain.errors import Invalid
from server import logs

logs.set_up()
ours, library, text = logging.getLogger("graphs.x"), logging.getLogger("library"), os.environ["TEXT"]

async def fail():
    raise KeyError(text)

async def forget():
    asyncio.create_task(fail())
    await asyncio.sleep(0)
    gc.collect()

try:
    with psycopg.connect(os.environ["DATABASE"]) as connection:
        connection.execute("SELECT %s::text::int", [text])
except psycopg.Error as error:
    try:
        raise ExceptionGroup(text, [Invalid(text)]) from error
    except Exception:
        ours.exception("Thread %s failed: %s", "t-1", error)
ours.warning(f"heard {text}")
library.warning("retry %d of %r", 3, text, extra={"fields": {"body": text}})
library.warning("got %(body)s", {"body": text})
library.warning(f"{text}: %s", 1)
library.warning({"body": text})
for _ in range(50):
    library.warning("no connection")
warnings.warn(text)
asyncio.run(forget())
"""


def careless(database, stderr):
    settings = environment(TEXT=PRIVATE, DATABASE=database)
    return subprocess.run([sys.executable, "-c", CARELESS], env=settings, stderr=stderr, check=True, timeout=60)


def test_text_in_exceptions_sql_errors_and_library_logs_is_withheld(cluster_url):
    output = careless(cluster_url, subprocess.PIPE).stderr.decode()
    assert PRIVATE not in output
    first, *others = map(json.loads, output.splitlines())
    assert first["message"] == "Thread t-1 failed: InvalidTextRepresentation"
    assert [each["error"] for each in first["errors"]] == ["ExceptionGroup", "Invalid", "InvalidTextRepresentation"]
    assert [line["logger"] for line in others] == ["graphs.x", *["library"] * 5, "py.warnings", "asyncio"]
    assert others[1]["message"] == "retry 3 of '[withheld]'"
    assert others[-1]["errors"][0]["stack"][-1].endswith("in fail")


def test_a_terminal_gets_plain_lines(cluster_url):
    screen, terminal = pty.openpty()
    careless(cluster_url, terminal)
    os.close(terminal)
    with open(screen, "rb", buffering=0) as shown:  # noqa: PTH123
        output = shown.read(65536).decode()
    assert " error graphs.x Thread t-1 failed" in output
    assert PRIVATE not in output


@pytest.fixture
async def langsmith():
    """LangSmith's ingest API, which wants a key, and names each part of a run after the run."""
    parts, requests = {}, []

    async def handle(request):
        requests.append(request.path)
        if request.path == "/info":
            return web.json_response({"version": "0.12.0"})
        if request.headers.get("x-api-key") != TRACING_KEY:
            return web.json_response({"detail": "Invalid token"}, status=401)
        if (request.method, request.path) != ("POST", "/runs/multipart"):
            return web.json_response({"detail": "Not Found"}, status=404)
        async for part in await request.multipart():
            parts[part.name] = json.loads(await part.read())
        return web.json_response({}, status=202)

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", handle)
    async with TestServer(app, host="127.0.0.1") as it:
        it.parts, it.requests, it.url = parts, requests, f"http://127.0.0.1:{it.port}"
        yield it


async def test_a_turn_is_logged_without_its_text_and_traced_without_any_key(tmp_path, database, model, langsmith):
    dotenv = f"LANGSMITH_TRACING=true\nLANGSMITH_API_KEY={TRACING_KEY}\nLANGSMITH_ENDPOINT={langsmith.url}\n"
    (tmp_path / ".env").write_text(dotenv)
    keys = new_keys() | {"OPENAI_API_KEY": "sk-for-tests"}
    async with Lobster(tmp_path, keys | model_at(model.url) | {"LOBSTER_DATABASE_URL": database}) as server:
        thread = await Tenant(server, keys["LOBSTER_DEMO_KEY"]).thread()
        model.script("understand", Fail(400, f"Cannot read {PRIVATE} with the key sk-for-tests"))
        run = await thread.send(f"订单 A-1024 到哪了？{PRIVATE}")
        route = (await thread.join(run)).route
    log, traced = server.log.read_text(), json.dumps(langsmith.parts)
    assert (PRIVATE in log, PRIVATE in traced) == (False, True)
    assert [key for key in (*keys.values(), TRACING_KEY) if key in log + traced] == []

    (turn,) = [json.loads(line) for line in log.splitlines() if '"run":' in line]
    assert (turn["thread"], turn["run"], turn["route"], turn["seconds"] > 0) == (thread.id, run, route, True)
    runs = {name: part for name, part in langsmith.parts.items() if name.count(".") == 1}
    (root,) = [name for name, part in runs.items() if name.startswith("post.") and part["name"] == "support"]
    assert not runs[root].get("parent_run_id")
    assert runs[root]["session_name"] == "lobster"
    assert {thread.id, turn["tenant"]} <= set(map(str, langsmith.parts[f"{root}.extra"]["metadata"].values()))
    assert "llm" in [part.get("run_type") for part in runs.values()]


@pytest.mark.parametrize(
    "settings",
    [{"LANGSMITH_TRACING": "true"}, {"LANGCHAIN_TRACING_V2": "true", "LANGSMITH_API_KEY": TRACING_KEY}],
)
async def test_nothing_is_traced_without_both_the_switch_and_a_key(tmp_path, database, langsmith, settings):
    places = {"LOBSTER_DATABASE_URL": database, "LANGSMITH_ENDPOINT": langsmith.url}
    status, output = await command("chat", folder=tmp_path, stdin="运费多少", **places, **settings)
    assert (status, "包邮" in output, "Nothing is traced" in output, langsmith.requests) == (0, True, True, [])
