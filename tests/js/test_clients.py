"""The JavaScript SDK and both `useStream` hooks, run by Node.js against a real server."""

import asyncio
import json
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from evals.scripted.default import default_step
from tests.harness import environment, ok
from tests.manual import blocks
from tests.server.test_commands import APPROVAL

HERE = Path(__file__).parent
SLOW = "营业时间是几点"


@pytest.fixture(scope="module", autouse=True)
def installed():
    lock, stamp = HERE / "package-lock.json", HERE / "node_modules" / ".package-lock.json"
    if not stamp.exists() or stamp.stat().st_mtime < lock.stat().st_mtime:
        subprocess.run(["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=HERE, check=True, timeout=600)


def slow_over_one_message(call):
    return replace(default_step(call), delay=1.5) if SLOW in call.user else None


@pytest.mark.parametrize("suite", ["sdk.test.js", "hooks.test.js"])
async def test_the_javascript_clients_hold_conversations(tenant, model, suite):
    model.always("understand", slow_over_one_message)
    ok(await tenant.http.post("/api/workflows", json=APPROVAL))
    keys = {"admin": tenant.key, "client": (await tenant.as_role("client", contact_id="demo")).key}
    settings = environment(LOBSTER_URL=tenant.server.url, LOBSTER_KEYS=json.dumps(keys), LOBSTER_SLOW_MESSAGE=SLOW)
    node = await asyncio.to_thread(
        subprocess.run, ["node", suite], cwd=HERE, env=settings, capture_output=True, text=True, timeout=240
    )
    assert node.returncode == 0, node.stdout + node.stderr


async def test_the_manuals_examples_run(rules_tenant):
    code = "".join(blocks("docs/clients.md", "js")).replace("http://127.0.0.1:2024", rules_tenant.server.url)
    settings = environment(LOBSTER_DEMO_KEY=rules_tenant.key)
    arguments = ["node", "--input-type=module", "-e", code]
    assert b"SF1024001" in await asyncio.to_thread(subprocess.check_output, arguments, cwd=HERE, env=settings)
    assert [cron["enabled"] for cron in await rules_tenant.sdk.crons.search()] == [False]


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (HERE / "package-lock.json").read_text()
