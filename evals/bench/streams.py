"""What open run streams cost in memory: `python -m evals.bench.streams`. It starts its own server and model."""

import asyncio
import resource
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import aiohttp
import psutil
import typer
import uvloop
from prometheus_client.parser import text_string_to_metric_families

from evals.bench.client import Server, TurnFailed, open_thread, say
from evals.bench.conversations import conversation
from evals.rig import Lobster, model_at, new_keys
from evals.scripted import ScriptedModel

TARGET_MB = 600
_SAMPLE_SECONDS = 0.25


@dataclass
class Figures:
    idle_mb: float
    peak_mb: float = 0
    most_open: int = 0
    answered: int = 0


async def measure(lobster: Lobster, model: ScriptedModel, streams: int, tenants: int) -> Figures:
    """The model is slow until every stream is open. Memory is the server's, sampled until the last answer."""
    servers = [Server("lobster", lobster.url, await lobster.new_tenant()) for _ in range(tenants)]
    process = psutil.Process(lobster.process.pid)
    figures = Figures(process.memory_info().rss / 1e6)
    async with (
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session,
        lobster.http(lobster.settings["LOBSTER_PLATFORM_KEY"]) as platform,
    ):

        async def talk(number: int, server: Server, thread: str) -> None:
            (turn,) = conversation(number, 1)
            try:
                answer = await say(session, server, thread, turn.text, "stream")
            except TurnFailed as error:
                typer.echo(error, err=True)
            else:
                figures.answered += turn.accepts(answer)

        threads = [(n, it, await open_thread(session, it)) for n, it in zip(range(streams), cycle(servers))]
        talking = asyncio.gather(*(talk(*thread) for thread in threads))
        while not talking.done():
            families = text_string_to_metric_families((await platform.get("/metrics")).raise_for_status().text)
            (gauge,) = (family.samples[0] for family in families if family.name == "lobster_open_streams")
            figures.most_open = max(figures.most_open, int(gauge.value))
            figures.peak_mb = max(figures.peak_mb, process.memory_info().rss / 1e6)
            if figures.most_open == streams:
                model.delay = 0
            await asyncio.wait([talking], timeout=_SAMPLE_SECONDS)
        await talking
    return figures


async def _on_new_server(streams: int, tenants: int, delay: float) -> Figures:
    with TemporaryDirectory() as folder:
        async with (
            ScriptedModel(delay, record=False) as model,
            Lobster(Path(folder), new_keys() | model_at(model.url)) as lobster,
        ):
            # Only now, so that the server has had to raise its own.
            soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4 * streams), hard))
            return await measure(lobster, model, streams, tenants)


def main(
    streams: Annotated[int, typer.Option(min=1)] = 1_000,
    tenants: Annotated[int, typer.Option(min=1, help="With too few, most turns wait instead of running.")] = 8,
    delay: Annotated[float, typer.Option(min=0, max=100, help="Seconds that the model takes at first.")] = 30,
) -> None:
    """Exits with 1 unless all the streams were open at once, within 600 MB, and were answered."""
    figures = uvloop.run(_on_new_server(streams, tenants, delay))
    typer.echo(f"{figures.most_open:,} streams open at once, {figures.answered:,} of {streams:,} answered rightly")
    typer.echo(f"resident: {figures.idle_mb:.0f} MB idle, {figures.peak_mb:.0f} MB at the peak")
    raise typer.Exit(not (figures.most_open == figures.answered == streams and figures.peak_mb <= TARGET_MB))


if __name__ == "__main__":
    typer.run(main)
