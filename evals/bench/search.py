"""Lexical search over a large FAQ, and what indexing it costs another tenant: `python -m evals.bench.search`.

It starts its own server, with no model.
"""

import asyncio
import random
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate, count
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Annotated, NamedTuple

import aiohttp
import typer
import uvloop

from domain import limits
from evals.bench.client import Server, TurnFailed, open_thread, say
from evals.rig import Lobster, new_keys

TARGET_MS = 20
STALL_MS = 500
_SAID, _EXPECTED = "出差住宿标准是多少？", "500 元"
_CALM_TURNS = 50
_TURNS_A_THREAD = 10
_WORDS = 20_000


class Row(NamedTuple):
    entry: dict[str, str | list[str]]
    queries: list[str]


@dataclass
class Figures:
    """In milliseconds."""

    indexing: float
    after_an_edit: float
    searches: list[float]
    found: int
    calm_turns: list[float]
    turns_while_indexing: list[float]


def faq(size: int) -> list[Row]:
    """Made-up words with the frequencies of real ones, since common words are what make a search slow."""
    rng = random.Random(0)
    characters, often = [chr(0x4E00 + n) for n in range(3_000)], list(accumulate(1 / n for n in range(1, _WORDS + 1)))
    chinese = ["".join(rng.choices(characters, cum_weights=often[:3_000], k=2)) for _ in range(_WORDS)]
    english = ["".join(rng.choices("eeetttaaooiinnsshrdlcumwfgypb", k=rng.randint(3, 9))) + " " for _ in range(_WORDS)]

    def row(n: int) -> Row:
        vocabulary, frame = (chinese, "请问{}怎么办") if n % 4 else (english, "how do I {}please")
        words, code = rng.choices(vocabulary, cum_weights=often, k=40), f"XK-{n:06}"
        title, similar, text = f"{code} {''.join(words[:6])}", "".join(words[4:10]), "".join(words[10:])
        queries = [title, frame.format(similar), frame.format("".join(words[1:6] + words[12:16])), f"{code} {words[0]}"]
        return Row({"title": title, "similar": [similar], "text": text}, queries)

    return list(map(row, range(size)))


async def _turns(session: aiohttp.ClientSession, server: Server, is_enough: Callable[[int], bool]) -> list[float]:
    waits: list[float] = []
    for turn in count():
        if turn % _TURNS_A_THREAD == 0:
            thread = await open_thread(session, server)
        began = perf_counter()
        if _EXPECTED not in (reply := await say(session, server, thread, _SAID, "wait")):
            raise TurnFailed(f"expected {_EXPECTED!r}, and the reply was {reply!r}")
        waits.append(1000 * (perf_counter() - began))
        if len(waits) > 1 and is_enough(len(waits)):
            break
        await asyncio.sleep(0.02)
    return waits


async def measure(large: Server, other: Server, size: int, searches: int) -> Figures:
    """Searches are timed through the API, one at a time."""
    rows, rng = faq(size), random.Random(1)
    async with aiohttp.ClientSession(raise_for_status=True) as session:

        async def post(path: str, body: object) -> bytes:
            url, headers = f"{large.url}/api/knowledge/{path}", {"x-api-key": large.key}
            async with session.post(url, json=body, headers=headers) as response:
                return await response.read()

        async def search(row: Row) -> tuple[float, bool]:
            began = perf_counter()
            hits = await post("search", {"query": rng.choice(row.queries), "limit": 3})
            return 1000 * (perf_counter() - began), str(row.entry["title"]).strip().encode() in hits

        for start in range(0, size, limits.ROWS_PER_REQUEST):
            await post("entries", [row.entry for row in rows[start : start + limits.ROWS_PER_REQUEST]])
        calm = await _turns(session, other, lambda done: done >= min(_CALM_TURNS, searches))
        first = asyncio.create_task(search(rows[0]))
        meanwhile = await _turns(session, other, lambda _done: first.done())
        results = [await search(rng.choice(rows)) for _ in range(searches)]
        await post("entries", [rows[0].entry | {"text": "edited"}])
        edited, _ = await search(rows[0])
    waits, found = zip(*results, strict=True)
    return Figures(first.result()[0], edited, list(waits), sum(found), calm, meanwhile)


async def _on_new_server(size: int, searches: int) -> Figures:
    with TemporaryDirectory() as folder:
        async with Lobster(Path(folder), new_keys()) as lobster:
            large, other = [Server(name, lobster.url, await lobster.new_tenant()) for name in ("large", "other")]
            return await measure(large, other, size, searches)


def _p95(waits: list[float]) -> float:
    return quantiles(waits, n=20, method="inclusive")[-1]


def main(
    rows: Annotated[int, typer.Option(min=1)] = 50_000, searches: Annotated[int, typer.Option(min=2)] = 1_000
) -> None:
    """Exits with 1 when a search takes 20 ms at p95, or one of the other tenant's turns takes half a second."""
    figures = uvloop.run(_on_new_server(rows, searches))
    typer.echo(f"first search, which indexes {rows:,} rows: {figures.indexing / 1000:.1f} s")
    typer.echo(f"first search after an edit: {figures.after_an_edit:.0f} ms")
    for name, waits in {
        "search": figures.searches,
        "other tenant's turn, calm": figures.calm_turns,
        "other tenant's turn, while indexing": figures.turns_while_indexing,
    }.items():
        typer.echo(f"{name}: median {median(waits):.1f} ms, p95 {_p95(waits):.1f} ms, slowest {max(waits):.0f} ms")
    typer.echo(f"the entry was among three hits in {figures.found} of {searches} searches")
    raise typer.Exit(_p95(figures.searches) >= TARGET_MS or max(figures.turns_while_indexing) >= STALL_MS)


if __name__ == "__main__":
    typer.run(main)
