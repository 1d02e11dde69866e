"""How long a large FAQ takes to import, and what it costs another tenant: `python -m evals.bench.imports`."""

import asyncio
import csv
import io
import random
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Annotated

import aiohttp
import typer
import uvloop

from evals.bench.client import Server
from evals.bench.fairness import Traffic, customer
from evals.rig import Lobster, model_at, new_keys, scripted_model

TARGET_SECONDS = 60
STALL_SECONDS = 1
_CALM_SECONDS = 5
_THOUGHT = 0.05


@dataclass
class Figures:
    seconds: float = 0
    """From the upload's first byte until a search has found the last row."""
    calm: Traffic = field(default_factory=Traffic)
    busy: Traffic = field(default_factory=Traffic)


def faq(rows: int) -> list[tuple[str, str, str]]:
    """Made-up words of Chinese characters, some far commoner than others, as in real text."""
    dice = random.Random(0)
    words = ["".join(chr(0x4E00 + dice.randrange(3_000)) for _ in range(2)) for _ in range(8_000)]

    def text(length: int) -> str:
        return "".join(words[int(len(words) ** dice.random()) - 1] for _ in range(length))

    return [(f"{text(6)}{n}？", f"{text(30)}。", f"{text(5)}\n{text(5)}") for n in range(rows)]


async def _import(lobster: Lobster, key: str, data: bytes, rows: list[tuple[str, str, str]]) -> float:
    began = perf_counter()
    async with lobster.http(key) as http:
        http.timeout = 10 * TARGET_SECONDS
        job = (await http.post("/api/knowledge/import", files={"file": ("faq.csv", data)})).raise_for_status().json()
        while job["status"] == "running":
            await asyncio.sleep(0.2)
            job = (await http.get(f"/api/imports/{job['id']}")).raise_for_status().json()
        hits = (await http.post("/api/knowledge/search", json={"query": rows[-1][0]})).raise_for_status().json()["hits"]
    if job["imported"] != len(rows) or [hit["text"] for hit in hits[:1]] != [rows[-1][1]]:
        raise RuntimeError(f"the import is not complete, or not searchable: {job}")
    return perf_counter() - began


async def measure(lobster: Lobster, size: int) -> Figures:
    figures, rows = Figures(), faq(size)
    csv.writer(text := io.StringIO()).writerows([("问题", "答案", "相似问"), *rows])
    data, key = text.getvalue().encode(), await lobster.new_tenant()
    other = Server("other", lobster.url, await lobster.new_tenant())

    async def talk_until(done: asyncio.Task[float], traffic: Traffic) -> float:
        async for _ in customer(session, other, 0, traffic):
            if (await asyncio.wait([done], timeout=_THOUGHT))[0]:
                break
        return done.result()

    async with aiohttp.ClientSession() as session:
        for seconds, traffic in ((1, Traffic()), (_CALM_SECONDS, figures.calm)):
            await talk_until(asyncio.create_task(asyncio.sleep(seconds, 0.0)), traffic)
        figures.seconds = await talk_until(asyncio.create_task(_import(lobster, key, data, rows)), figures.busy)
    return figures


async def _on_new_server(rows: int) -> Figures:
    with TemporaryDirectory() as folder, scripted_model(0) as model:
        async with Lobster(Path(folder), new_keys() | model_at(model)) as lobster:
            return await measure(lobster, rows)


def main(rows: Annotated[int, typer.Option(min=100, help="The FAQ's rows.")] = 50_000) -> None:
    """Exits with 1 when the import takes over a minute, or another tenant's turn goes wrong or takes over a second."""
    figures = uvloop.run(_on_new_server(rows))
    typer.echo(f"{rows:,} rows, from upload to searchable: {figures.seconds:.1f} s")
    for name, traffic in (("before", figures.calm), ("meanwhile", figures.busy)):
        typer.echo(
            f"another tenant's turns, {name}: {len(traffic.waits)}, median {1000 * median(traffic.waits):.0f} ms, "
            f"p95 {1000 * traffic.p95:.0f} ms, slowest {1000 * max(traffic.waits):.0f} ms, "
            f"{len(traffic.faults) + traffic.refused} wrong or refused"
        )
    stalled = bool(figures.busy.faults or figures.busy.refused) or max(figures.busy.waits) > STALL_SECONDS
    raise typer.Exit(figures.seconds > TARGET_SECONDS or stalled)


if __name__ == "__main__":
    typer.run(main)
