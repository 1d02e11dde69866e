"""How soon webhooks are acknowledged while a slow model answers them: `python -m evals.bench.webhooks`.

It starts its own server and model. Requests leave on a fixed schedule, whatever became of earlier ones, and each is
timed from when it was due to leave.
"""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import Annotated

import aiohttp
import typer
import uvloop

from domain.limits import PAGE_SIZE
from evals.bench.bridge import ALLOWED, far_side
from evals.bench.conversations import conversation
from evals.rig import Lobster, model_at, new_keys, scripted_model

TARGET_MS = 50
DRAIN_SECONDS = 600


@dataclass
class Figures:
    waits: list[float] = field(default_factory=list)
    """Of the webhooks that got a 200."""
    stored: int = 0
    replies: list[str] = field(default_factory=list)
    answered: int = 0
    """Customers whose last message has a reply, which has reached the far side."""

    def milliseconds(self, percent: int) -> float:
        return 1000 * quantiles(self.waits, n=100, method="inclusive")[percent - 1]


async def measure(lobster: Lobster, rate: int, count: int, customers: int) -> Figures:
    figures = Figures()
    async with far_side() as side, lobster.http(await lobster.new_tenant()) as admin:
        channel = {"type": "bridge", "assistant_id": "support", "config": side.config}
        made = await admin.post("/api/channels", json=channel)
        side.webhook = lobster.url + made.raise_for_status().json()["webhook_path"]

        async def post(number: int, due: float) -> None:
            with suppress(aiohttp.ClientError):
                await side.write(f"c{number % customers}", conversation(number % customers, 1)[0].text)
                figures.waits.append(time.perf_counter() - due)

        async with asyncio.TaskGroup() as posts:
            start = time.perf_counter()
            for number in range(count):
                await asyncio.sleep((due := start + number / rate) - time.perf_counter())
                posts.create_task(post(number, due))

        deadline = time.monotonic() + DRAIN_SECONDS
        while time.monotonic() < deadline and (figures.stored, figures.answered) != (count, min(count, customers)):
            await asyncio.sleep(min(3, count / 100))
            found = await admin.post("/threads/search", json={"limit": PAGE_SIZE})
            threads = [[each["type"] for each in it["values"]["messages"]] for it in found.raise_for_status().json()]
            figures.stored = sum(said.count("human") for said in threads)
            figures.replies = [sent.id for sent in side.sent]
            if sum(said.count("ai") for said in threads) == len(figures.replies):
                figures.answered = sum(said[-1:] == ["ai"] for said in threads)
    return figures


async def _on_new_server(rate: int, count: int, customers: int, delay: float) -> Figures:
    with TemporaryDirectory() as folder, scripted_model(delay) as model:
        async with Lobster(Path(folder), new_keys() | model_at(model) | ALLOWED) as it:
            return await measure(it, rate, count, customers)


def main(
    rate: Annotated[int, typer.Option(min=2, help="Webhooks a second.")] = 200,
    seconds: Annotated[int, typer.Option(min=1)] = 20,
    customers: Annotated[int, typer.Option(min=1, max=PAGE_SIZE)] = 1_000,
    delay: Annotated[float, typer.Option(min=0, max=100, help="Seconds that each model call takes.")] = 2,
) -> None:
    """Exits with 1 unless p95 is under 50 ms, every message is stored, and every customer answered with no repeat."""
    count = rate * seconds
    if count > 15 * customers:
        raise typer.BadParameter("use more customers: the check reads only each thread's recent messages")
    figures = uvloop.run(_on_new_server(rate, count, customers, delay))
    times = ", ".join(f"p{percent} {figures.milliseconds(percent):.1f} ms" for percent in (50, 95, 99))
    repeats = len(figures.replies) - len(set(figures.replies))
    typer.echo(f"{len(figures.waits):,} of {count:,} acknowledged at {rate} a second: {times}")
    typer.echo(f"{figures.stored:,} in transcripts; {figures.answered:,} customers answered, {repeats} repeats")
    is_whole = len(figures.waits) == figures.stored == count and figures.answered == min(count, customers)
    raise typer.Exit(not (is_whole and not repeats and figures.milliseconds(95) < TARGET_MS))


if __name__ == "__main__":
    typer.run(main)
