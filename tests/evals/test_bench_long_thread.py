import asyncio
import re
import subprocess
import sys

from tests.harness import DEMO_KEY


async def test_a_long_thread_is_timed_and_its_rows_are_counted(server, model):
    options = ["--lobster", server.url, "--key", DEMO_KEY, "--database", server.database, "--turns", "50"]
    command = [sys.executable, "-m", "evals.bench.long_thread", *options]
    output = await asyncio.to_thread(subprocess.check_output, command, text=True)
    assert {"messages", "runs", "checkpoints", "checkpoint_blobs"} <= set(re.findall(r"(\w+) [\d,]+", output))
