"""`langgraph dev` on the project's own `langgraph.json`."""

import shutil
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import httpx
import psutil
from langgraph_sdk import get_client

from tests.harness import environment, eventually, free_port, model_settings

QUIET = {"LANGGRAPH_CLI_NO_ANALYTICS": 1, "LANGGRAPH_NO_VERSION_CHECK": "true", "LANGSMITH_TRACING": "false"}


@asynccontextmanager
async def dev_server(folder, model):
    shutil.copy(Path(__file__).parents[1] / "langgraph.json", folder)
    port, command = free_port(), [Path(sys.executable).with_name("langgraph"), "dev", "--no-browser", "--no-reload"]
    with (folder / "dev.log").open("wb") as log:
        dev = subprocess.Popen(
            [*command, "--port", str(port), "--n-jobs-per-worker", "4"],
            cwd=folder,
            env=environment(LOBSTER_DATA_DIR=folder / "data", **QUIET, **model_settings(model)),
            stdout=log,
            stderr=log,
        )
    client = get_client(url=f"http://127.0.0.1:{port}", api_key=None)

    async def ready():
        assert dev.poll() is None, (folder / "dev.log").read_text()
        try:
            return await client.assistants.search()
        except httpx.TransportError:
            return False

    try:
        await eventually(ready, 120)
        yield client
    finally:
        family = psutil.Process(dev.pid).children(recursive=True) if dev.poll() is None else []
        dev.terminate()
        dev.wait(30)
    assert not psutil.wait_procs(family, timeout=10)[1]
