"""`lobster eval`, as a user runs it."""

import asyncio
import subprocess
import sys

import pytest

from domain.documents import write_yaml
from domain.errors import LobsterError
from prompts import packs
from prompts.documents import demo_scenarios
from server.cli import app
from tests.browser import tab
from tests.evals.langsmith_double import KEY, LangSmith
from tests.evals.test_scenarios import rows_of
from tests.flows import document, say
from tests.harness import command, environment, ok

MARKUP = "<img src=x onerror=alert(1)>{{ 7*7 }}</details>"
GOOD = {"name": "Shipping", "steps": [{"say": "运费多少", "expect": {"says": 99}}]}
BAD = {"name": MARKUP, "steps": [{"say": MARKUP, "expect": {"says": MARKUP + "!"}}]}
# Every use of the network from Python is refused and reported. PostgreSQL is reached through libpq and a socket file.
OFFLINE = """
import sys
def refuse(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname") or (
        event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple)
    ):
        print("NETWORK", event, arguments, file=sys.__stderr__)
        raise OSError("offline")
sys.addaudithook(refuse)
from server.cli import main
main()
"""


@pytest.fixture
async def smith():
    async with LangSmith().running() as it:
        yield it


def write(folder, *scenarios):
    (folder / "s.yaml").write_text(write_yaml(list(scenarios)))


async def on_tenant(shop, folder, *arguments, **settings):
    """Without a cluster of its own to make, it starts sooner."""
    ((slug,),) = shop.server.sql("SELECT slug FROM tenants WHERE id = %s", shop.id)
    secret = (shop.server.folder / "secret.key").read_text()
    places = {"LOBSTER_DATABASE_URL": shop.server.database, "LOBSTER_SECRET_KEY": secret}
    return await command("eval", "--tenant", slug, *arguments, folder=folder, **places, **settings)


async def test_with_no_arguments_the_shipped_scenarios_pass_offline_and_only_the_report_is_left(tmp_path, smith):
    (tmp_path / "tmp").mkdir()
    settings = environment(
        LOBSTER_DATA_DIR=tmp_path / "data",
        TMPDIR=tmp_path / "tmp",
        LANGSMITH_TRACING="true",
        LANGSMITH_ENDPOINT=smith.url,
    )
    arguments = [sys.executable, "-c", OFFLINE, "eval"]
    done = await asyncio.to_thread(
        subprocess.run, arguments, cwd=tmp_path, env=settings, capture_output=True, text=True, timeout=240
    )
    shipped = len(demo_scenarios()) + sum(len(packs.scenarios(slug)) for slug in packs.SLUGS)
    assert f"{shipped - 1} passed, 0 failed, 1 skipped" in done.stdout, done.stdout + done.stderr
    assert (done.returncode, "NETWORK" in done.stderr, smith.requests) == (0, False, [])
    assert "needs a model" in done.stdout
    assert f"{shipped}/{shipped}" in done.stderr
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["lobster-eval.html", "tmp"]


async def test_a_failure_fails_the_command_and_its_text_stays_text_in_the_report(shop, tmp_path, browser, smith):
    ok(await shop.http.post("/api/scenarios/import", json=[GOOD, BAD]))
    before = rows_of(shop)
    tracing = {"LANGSMITH_TRACING": "true", "LANGSMITH_API_KEY": KEY, "LANGSMITH_ENDPOINT": smith.url}
    status, output = await on_tenant(shop, tmp_path, "--repeats", "2", **tracing)
    assert (status, "1 passed, 1 failed, 0 skipped, pass^1 50%, pass^2 50%" in output) == (1, True), output
    assert (rows_of(shop), smith.requests) == (before, [])
    async with tab(browser) as page:
        await page.set_content((tmp_path / "lobster-eval.html").read_text())
        assert await page.locator(".said").first.inner_text() == MARKUP
        assert await page.locator("img, script, link").count() == 0


async def test_scenarios_are_pushed_updated_pulled_and_uploaded_only_when_asked(shop, tmp_path, smith):
    keys = {"LANGSMITH_API_KEY": KEY, "LANGSMITH_ENDPOINT": smith.url}
    write(tmp_path, GOOD | {"description": "old"})
    assert (await on_tenant(shop, tmp_path, "s.yaml", "--push", "shop", **keys))[0] == 0
    assert (len(smith.examples), smith.sessions, smith.runs, smith.feedback) == (1, {}, {}, [])

    write(tmp_path, GOOD, BAD)
    status, output = await on_tenant(shop, tmp_path, "s.yaml", "--push", "shop", "--upload", "--repeats", "2", **keys)
    (session,) = smith.sessions.values()
    assert (status, session["id"] in output, bool(session["end_time"]), smith.refused) == (1, True, True, []), output
    names = {key: example["inputs"]["scenario"]["name"] for key, example in smith.examples.items()}
    assert (sorted(names.values()), "old" in str(smith.examples)) == ([MARKUP, "Shipping"], False)
    scores = [(smith.runs[f["run_id"]], f["score"]) for f in smith.feedback if f["key"] == "passed"]
    assert (
        sorted((names[run["reference_example_id"]], s) for run, s in scores)
        == [(MARKUP, 0)] * 2 + [("Shipping", 1)] * 2
    )
    assert {f["key"]: f["score"] for f in smith.feedback if "^" in f["key"]} == {"pass^1": 0.5, "pass^2": 0.5}
    assert "support" in [run["name"] for run in smith.runs.values()]

    smith.takes_runs = False
    status, output = await on_tenant(shop, tmp_path, "--dataset", "shop", "--upload", **keys)
    assert (status, "1 passed, 1 failed" in output, "did not take all" in output) == (1, True, True), output


async def test_a_workflow_file_is_played_in_place_of_the_published_one(shop, tmp_path):
    await shop.publish([say("hello", "旧的")])
    (tmp_path / "flow.yaml").write_text(write_yaml(document([say("hello", "新的")])))
    write(tmp_path, BAD, {"name": "n", "assistant": "flow", "steps": [{"say": "你好", "expect": {"says": "新的"}}]})
    status, output = await on_tenant(shop, tmp_path, "s.yaml", "--workflow", "flow.yaml")
    assert (status, "1 passed, 0 failed" in output) == (0, True), output


@pytest.mark.parametrize(
    ("arguments", "key", "cause"),
    [
        (["s.yaml"], None, "^s.yaml: scenarios.0.steps.0.expect.sais: [^;]+$"),
        (["s.yaml", "--report", "s.yaml"], None, "one of the files to read"),
        (["--upload"], KEY, "--upload needs --dataset"),
        (["--dataset", "shop"], None, "set LANGSMITH_API_KEY"),
        (["--dataset", "shop"], "wrong", "refused LANGSMITH_API_KEY"),
        (["--dataset", "shop"], KEY, "no dataset `shop`"),
    ],
)
async def test_bad_input_is_refused_with_its_cause(tmp_path, monkeypatch, smith, arguments, key, cause):
    """In this process, which is quicker. The failed upload above shows how the command exits on such an error."""
    write(tmp_path, {"name": "n", "steps": [{"say": "你好", "expect": {"sais": 1}}]})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.environ", environment(LANGSMITH_API_KEY=key, LANGSMITH_ENDPOINT=smith.url))
    monkeypatch.setattr("langsmith.configure", lambda **_: None)  # It would outlast the test.
    with pytest.raises(LobsterError, match=cause):
        await asyncio.to_thread(app, ["eval", *arguments], standalone_mode=False)
