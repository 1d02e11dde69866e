"""What one tenant's flood costs another: `python -m evals.bench.fairness`. It starts its own server and model."""

import asyncio
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Annotated

import aiohttp
import typer
import uvloop

from evals.bench.client import Server, TurnFailed, open_thread, say
from evals.bench.conversations import conversation
from evals.rig import Lobster, model_at, new_keys, scripted_model

TARGET = 2.0
_ROUNDS = 3
_TURNS_A_THREAD = 10
_RAMP_SECONDS = 2
_MOST_THOUGHT = 0.1


@dataclass
class Traffic:
    """Only a right answer has a wait."""

    waits: list[float] = field(default_factory=list)
    refused: int = 0
    faults: list[str] = field(default_factory=list)

    @property
    def p95(self) -> float:
        return quantiles(self.waits, n=20, method="inclusive")[-1]


@dataclass
class Figures:
    """The quiet tenant's turns without and with the flood, and the flood's turns a second without and with it."""

    calm: Traffic = field(default_factory=Traffic)
    flooded: Traffic = field(default_factory=Traffic)
    flood: Traffic = field(default_factory=Traffic)
    lone_rate: float = 0
    shared_rates: list[float] = field(default_factory=list)


async def customer(
    session: aiohttp.ClientSession, server: Server, number: int, traffic: Traffic
) -> AsyncIterator[None]:
    """Takes one turn at each step. When refused, it comes back far sooner than it was asked to."""
    thread = None
    for index, turn in cycle(enumerate(conversation(number, _TURNS_A_THREAD))):
        try:
            thread = thread if thread and index else await open_thread(session, server)
            began = perf_counter()
            if turn.accepts(answer := await say(session, server, thread, turn.text, "wait")):
                traffic.waits.append(perf_counter() - began)
            else:
                traffic.faults.append(f"{turn.text} -> {answer}")
        except TurnFailed as error:
            if str(error).startswith("HTTP 429"):
                traffic.refused += 1
            else:
                traffic.faults.append(str(error))
            await asyncio.sleep(1)
        yield


@asynccontextmanager
async def _flooding(session: aiohttp.ClientSession, server: Server, size: int, traffic: Traffic) -> AsyncIterator[None]:
    stopping = asyncio.Event()

    async def talk(number: int) -> None:
        async for _ in customer(session, server, number, traffic):
            if stopping.is_set():
                return

    async with asyncio.TaskGroup() as customers:
        for number in range(size):
            customers.create_task(talk(number))
        await asyncio.sleep(_RAMP_SECONDS)
        yield
        stopping.set()


async def _quietly(session: aiohttp.ClientSession, server: Server, turns: int, traffic: Traffic) -> None:
    """With uneven pauses, so that its turns do not fall into step with the flood's."""
    steps, pauses = customer(session, server, 0, traffic), random.Random(0)
    for _ in range(turns):
        await anext(steps)
        await asyncio.sleep(pauses.uniform(0, _MOST_THOUGHT))


async def measure(lobster: Lobster, flood: int, turns: int, lone_seconds: float) -> Figures:
    """Calm and flooded rounds alternate, because a machine's speed drifts."""
    figures, loud = Figures(), Server("flood", lobster.url, await lobster.new_tenant())
    answered = figures.flood.waits
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        began = perf_counter()
        async with _flooding(session, loud, flood, figures.flood):
            await asyncio.sleep(lone_seconds)
        figures.lone_rate = len(answered) / (perf_counter() - began)
        quiet = Server("quiet", lobster.url, await lobster.new_tenant())
        await _quietly(session, quiet, 2, Traffic())
        for _ in range(_ROUNDS):
            await _quietly(session, quiet, turns // _ROUNDS, figures.calm)
            before, began = len(answered), perf_counter()
            async with _flooding(session, loud, flood, figures.flood):
                await _quietly(session, quiet, turns // _ROUNDS, figures.flooded)
            figures.shared_rates.append((len(answered) - before) / (perf_counter() - began))
    return figures


async def _on_new_server(flood: int, turns: int, delay: float) -> Figures:
    with TemporaryDirectory() as folder, scripted_model(delay) as model:
        async with Lobster(Path(folder), new_keys() | model_at(model)) as lobster:
            return await measure(lobster, flood, turns, lone_seconds=8)


def main(
    flood: Annotated[int, typer.Option(min=1, help="The flooding tenant's conversations at once.")] = 200,
    turns: Annotated[int, typer.Option(min=6, help="The quiet tenant's turns, without the flood and with it.")] = 300,
    delay: Annotated[float, typer.Option(min=0, help="Seconds that the model takes.")] = 0,
) -> None:
    """Exits with 1 on a wrong or missing answer, or when the quiet tenant's p95 more than doubles."""
    figures = uvloop.run(_on_new_server(flood, turns, delay))
    calm, flooded = figures.calm, figures.flooded
    if faults := calm.faults + flooded.faults + figures.flood.faults:
        typer.echo(f"{len(faults)} answers were wrong or missing, such as: {faults[0]}", err=True)
        raise typer.Exit(1)
    for name, traffic in (("calm", calm), ("flooded", flooded)):
        typer.echo(
            f"quiet tenant, {name}: median {1000 * median(traffic.waits):.0f} ms, p95 {1000 * traffic.p95:.0f} ms"
        )
    typer.echo(f"p95 ratio: {flooded.p95 / calm.p95:.2f}x")
    typer.echo(f"flood: {figures.lone_rate:.0f} turns/s alone, {median(figures.shared_rates):.0f} when sharing")
    typer.echo(f"refused with 429: {figures.flood.refused} of the flood's, {flooded.refused} of the quiet tenant's")
    raise typer.Exit(flooded.p95 > TARGET * calm.p95 or flooded.refused > 0)


if __name__ == "__main__":
    typer.run(main)
