"""`python -m evals.bench.scale --data DIR`. The first run loads the folder, and later ones use it again."""

import shutil
from bisect import bisect_left
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
import uvloop

from evals.bench.report import NOTE, figures_of
from evals.bench.rounds import Plan, Round, Series
from evals.bench.scale import campaign, load, originals, reads, turns
from evals.bench.scale.shop import open_shop
from evals.rig import scripted_model
from storage.cluster import Cluster

WITHIN = 1.2


class Part(StrEnum):
    SIZES = "sizes"
    READS = "reads"
    TURNS = "turns"
    CAMPAIGN = "campaign"


async def _hold_originals(folder: Path, model: str) -> None:
    async with open_shop(folder, model) as shop:
        await originals.hold(shop)


def _load(folder: Path, model: str, contacts: int) -> None:
    if (done := folder / "complete").exists():
        return
    if (folder / "keys.json").exists():  # A load of ours that was cut short.
        shutil.rmtree(folder)
    elif folder.exists():
        raise typer.BadParameter(f"{folder} is not this benchmark's; name another folder")
    uvloop.run(_hold_originals(folder, model))
    with Cluster(folder) as url:
        load.multiply(url, contacts, typer.echo)
    done.touch()


def _sizes(folder: Path) -> bool:
    with Cluster(folder) as url:
        sizes = load.sizes(url)
    contacts = next(rows for table, rows, _ in sizes if table == "contacts")
    typer.echo(f"{'table, with its indexes':24}{'rows':>12}{'MB':>8}{'bytes a row':>13}{'a contact':>11}")
    for table, rows, size in sizes:
        typer.echo(f"{table:24}{rows:12,}{size / 1e6:8,.0f}{size / rows:13,.0f}{size / contacts:11,.0f}")
    return True


def _reads(folder: Path, model: str, idle_seconds: float) -> bool:
    with Cluster(folder) as url, reads.learning_by_hand(url):
        reads.take_worst(url)
        return uvloop.run(_tell_reads(folder, model, idle_seconds))


async def _tell_reads(folder: Path, model: str, idle_seconds: float) -> bool:
    scans = 0
    async with open_shop(folder, model) as shop:
        typer.echo(f"ready in {shop.start_seconds:.1f} s. Each step, and the pages of the statement that read most:")
        async for it in reads.measure(shop, idle_seconds):
            typer.echo(f"{1000 * it.seconds:7.0f} ms {it.pages:9,} pages  {it.step}{'  SCAN' if it.is_scan else ''}")
            if it.pages > reads.MOST_PAGES:
                typer.echo(f"{it.slowest_ms:27.0f} ms: {it.statement[:200]}")
            scans += it.is_scan
    typer.echo(f"{scans} hot steps read over {reads.MOST_PAGES:,} pages in a statement")
    return not scans


async def _turns(folder: Path, model: str, plan: Plan) -> bool:
    with TemporaryDirectory() as other:
        _watch(Path(other))
        async with open_shop(Path(other), model) as empty, open_shop(folder, model) as loaded:
            both = await turns.measure(empty, loaded, plan)
    is_well = True
    for kind in turns.KINDS:
        alone, among = (figures_of(each.series[kind]) for each in both)
        for name, it in (("empty", alone), ("loaded", among)):
            typer.echo(f"{kind:20}{name:8}{it.turns_per_second:6.1f} turns/s  {_waits(it.wait_p50_ms, it.wait_p95_ms)}")
        cost, wait = (
            alone.turns_per_second / among.turns_per_second,
            (among.wait_p50_ms or 0) / (alone.wait_p50_ms or 1),
        )
        typer.echo(f"{'':20}loaded takes {cost:.2f}x the time, and {wait:.2f}x the median wait")
        for wrong in (examples := alone.examples + among.examples):
            typer.echo(f"wrong: {wrong}")
        is_well &= max(cost, wait) <= WITHIN and not examples
    for name, each in zip(("empty", "loaded"), both, strict=True):
        count = sum(len(one.waits) for series in each.series.values() for one in series.rounds)
        server, database = 1000 * each.server_cpu / count, 1000 * each.database_cpu / count
        typer.echo(f"CPU a turn, {name}: server {server:.1f} ms, PostgreSQL {database:.1f} ms")
    return is_well


async def _campaign(folder: Path, model: str, seconds: float | None) -> bool:
    async with open_shop(folder, model) as shop:
        it = await campaign.measure(shop, seconds)
    if len(sent := it.sent_at) < 2:
        typer.echo("the campaign sent nothing")
        return False
    busiest = max(bisect_left(sent, at + 10) - place for place, at in enumerate(sent))
    typer.echo(f"accepted in {1000 * it.accept_seconds:.0f} ms; {it.tagged:,} tagged in {it.tagging_seconds:.0f} s")
    typer.echo(
        f"{len(sent):,} sent in {it.seconds:.0f} s, the first after {sent[0]:.1f} s: "
        f"{len(sent) / (sent[-1] - sent[0]):.1f} a second at a pace of {it.pace:g}, "
        f"and {busiest} in the busiest 10 s. {it.repeats} got two."
    )
    live: list[Round] = []
    for way in it.before:
        for when, result in (("before", it.before[way]), ("during", it.during[way])):
            result.seconds, live = 1, [*live, result]
            own = figures_of(Series(Round(), [result]))
            typer.echo(f"live {way:8}{when:8}{_waits(own.wait_p50_ms, own.wait_p95_ms)}, {own.wrong} wrong")
    return not it.repeats and not any(each.wrong for each in live)


def _waits(p50: float | None, p95: float | None) -> str:
    return f"p50 {p50 or 0:5.0f} ms  p95 {p95 or 0:5.0f} ms"


def _watch(folder: Path) -> None:
    with Cluster(folder) as url:
        reads.watch(url)


def main(
    data: Annotated[Path, typer.Option(help="Kept for the next run. A million contacts take 25 GB.")],
    contacts: Annotated[int, typer.Option(min=2_000, help="For a folder that is not loaded yet.")] = 1_000_000,
    only: Annotated[list[Part] | None, typer.Option()] = None,
    conversations: Annotated[int, typer.Option(min=1, help="At once, in each round of turns.")] = 32,
    rounds: Annotated[int, typer.Option(min=1)] = 5,
    idle_seconds: Annotated[float, typer.Option(min=0)] = 60,
    campaign_seconds: Annotated[float, typer.Option(min=0, help="0 runs it to its end.")] = 90,
) -> None:
    """Exits with 1 on a scan, a wrong answer, a repeated message, or turns that take over 20% longer."""
    folder, results = data.absolute() / "loaded", []
    with scripted_model(0) as model:
        _load(folder, model, contacts)
        _watch(folder)
        parts = {
            Part.SIZES: lambda: _sizes(folder),
            Part.READS: lambda: _reads(folder, model, idle_seconds),
            Part.TURNS: lambda: uvloop.run(_turns(folder, model, Plan(conversations, 6, rounds, settle=1))),
            Part.CAMPAIGN: lambda: uvloop.run(_campaign(folder, model, campaign_seconds or None)),
        }
        for part in only or Part:
            try:
                results.append(parts[part]())
            finally:
                if part in (Part.READS, Part.CAMPAIGN):
                    with Cluster(folder) as url:
                        campaign.clear(url)
    typer.echo(NOTE)
    raise typer.Exit(not all(results))


if __name__ == "__main__":
    typer.run(main)
