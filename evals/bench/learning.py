"""Learning: whether the loop improves an outcome, how often it is fooled, and what it costs."""

import asyncio
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Annotated, Any

import psutil
import typer
import uvloop

from domain.experiments import ExperimentStatus, Rate, verdict
from evals.bench.shop_floor import DUD, GOOD, Floor, play, writer
from evals.rig import Lobster, model_at, new_keys
from evals.scripted import ScriptedModel
from storage.cluster import Cluster

_WARM_UP = 20
_TURNS_A_THREAD = 4

app = typer.Typer(add_completion=False)


def simulated(chance: random.Random, control: float, variant: float, a_day: int, percent: int) -> ExperimentStatus:
    """One test between wordings with these true rates, checked on each of 90 nights."""
    hits, samples = [0, 0], [0, 0]
    for _ in range(90):
        for _ in range(a_day):
            samples[arm := chance.random() * 100 < percent] += 1
            hits[arm] += chance.random() < (variant if arm else control)
        rates = [Rate(*each) for each in zip(hits, samples, strict=True)]
        if (status := verdict({"positive": rates[0]}, {"positive": rates[1]}, "positive")) != "running":
            return status
    return "lost"


def winners(tests: int, lead: float, seed: int = 0) -> int:
    """Over a spread of rates, traffic and splits."""
    chance = random.Random(seed)
    rates = chance.choices([0.03, 0.1, 0.3, 0.5, 0.7], k=tests)
    traffic, splits = chance.choices([5, 20, 50], k=tests), chance.choices([10, 30, 50, 50, 80], k=tests)
    plans = zip(rates, traffic, splits, strict=True)
    return sum(simulated(chance, rate, rate + lead, a_day, percent) == "won" for rate, a_day, percent in plans)


async def turn_seconds(floor: Floor, turns: int) -> tuple[float, float]:
    """Medians without learning and with it, in turn. A sandboxed thread logs no event and is in no test."""
    await floor.open()
    change = {"workflow": "shop", "node": "tea", "wording": {"text": GOOD}}
    patch = await floor.call("POST", "/api/patches", {"kind": "wording", "change": change})
    await floor.call("POST", f"/api/patches/{patch['id']}/test")
    times: dict[bool, list[float]] = {True: [], False: []}
    for number in range(_WARM_UP + turns):
        for sandbox in (True, False) if number % 2 else (False, True):
            thread = await floor.thread(f"customer-{number}", sandbox=sandbox)
            began = perf_counter()
            await floor.say(thread, "看看茶")
            times[sandbox].append(perf_counter() - began)
    return median(times[True][_WARM_UP:]), median(times[False][_WARM_UP:])


def fill(floor: Floor, events: int) -> None:
    """A month of threads. Half meet each node, and those at `pot` are asked a question and order ten times as often."""
    numbered = """FROM generate_series(1, %(threads)s) n, md5(n::text) AS id,
                  (SELECT id AS workflow FROM workflows WHERE tenant_id = %(tenant)s AND slug = 'shop') w,
                  LATERAL (SELECT now() - interval '1 hour' * (1 + n %% 719) AS began) b"""
    statements = (
        f"""INSERT INTO threads (tenant_id, id, contact_id, sandboxed, metadata)
            SELECT %(tenant)s, id::uuid, 'c' || n, false, '{{}}' {numbered}""",
        f"""INSERT INTO reply_events (tenant_id, thread_id, turn, workflow_id, version, contact_id, at, message_id,
                                      heard, awaits, outcome, stage, segments, nodes, arms)
            SELECT %(tenant)s, id::uuid, turn, workflow, 1, 'c' || n, began + turn * interval '1 minute', id || turn,
                true, true, 'replied', 'discover', ARRAY['s' || n %% 5],
                ARRAY[(ARRAY['tea', 'pot'])[1 + n %% 2]], '{{""}}'
            {numbered}, generate_series(1, {_TURNS_A_THREAD}) turn""",
        f"""INSERT INTO messages (tenant_id, thread_id, turn, part, id, author, content)
            SELECT %(tenant)s, id::uuid, turn, part, id || turn || repeat('c', 1 - part),
                (ARRAY['customer', 'assistant'])[1 + part], (ARRAY['我们有很多种茶。', '您想看哪一款壶？'])[1 + n %% 2]
            {numbered}, generate_series(1, {_TURNS_A_THREAD}) turn, generate_series(0, 1) part""",
        f"""INSERT INTO orders (tenant_id, order_no, order_key, status, contact_id, items, currency, placed_at)
            SELECT %(tenant)s, id, id, 'paid', 'c' || n, '[]', 'CNY', began + interval '1 hour' {numbered}
            WHERE n / 10 %% (ARRAY[50, 5])[1 + n %% 2] = 0""",
        f"""INSERT INTO thumbs (tenant_id, thread_id, message_id, is_up, at)
            SELECT %(tenant)s, id::uuid, id || 1, n %% 3 > 0, began + interval '1 hour' {numbered} WHERE n %% 11 = 0""",
    )
    for statement in statements:
        floor.sql(statement, threads=events // _TURNS_A_THREAD)


@asynccontextmanager
async def _floor(seed: int, *favourites: str) -> AsyncIterator[tuple[Floor, list[psutil.Process]]]:
    """With the server's process and PostgreSQL's."""
    with TemporaryDirectory() as folder, Cluster(Path(folder)) as database:
        async with ScriptedModel(record=False) as model:
            write = writer(*favourites)
            model.always("learn", lambda call: {"skills": []} if '"strategies"' in call.user else write)
            settings = new_keys() | model_at(model.url) | {"LOBSTER_DATABASE_URL": database}
            async with Lobster(Path(folder), settings) as server, server.http(settings["LOBSTER_PLATFORM_KEY"]) as top:
                made = (await top.post("/api/tenants", json={"slug": "tea", "name": "茶铺"})).raise_for_status().json()
                async with server.http(made["api_key"]) as http:
                    http.timeout = 600
                    floor = Floor(http, database, made["id"], seed)
                    ((pid,),) = floor.sql("SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'")
                    yield floor, [psutil.Process(server.process.pid), psutil.Process(psutil.Process(pid).ppid())]


@app.command()
def loop(
    seed: int = 0,
    crowd: Annotated[int, typer.Option(min=30, help="Customers for each conversion figure.")] = 300,
    a_day: Annotated[int, typer.Option(min=10, help="Customers a day during a test.")] = 40,
) -> None:
    """Find a weak node, test a variant that is no better and one that is, publish, and roll back."""

    async def work() -> None:
        async with _floor(seed, DUD, GOOD) as (floor, _):
            story = await play(floor, crowd, a_day)
        typer.echo(f"weak: {', '.join(story.weak)}; variants: {', '.join(story.verdicts)}, in {story.nights} nights")
        typer.echo(f"conversion: {story.before:.1%}, published {story.published:.1%}, back {story.rolled_back:.1%}")
        typer.echo(f"patches proposed once it was mended: {story.patches_once_mended}")

    uvloop.run(work())


@app.command()
def errors(tests: Annotated[int, typer.Option(min=1)] = 1_000, seed: int = 0) -> None:
    """How many simulated tests declare a winner, by the variant's true lead."""
    for lead in (0, 0.05, 0.1, 0.15, 0.25):
        typer.echo(f"{100 * lead:2.0f} points: {winners(tests, lead, seed):,} of {tests:,}")


@app.command()
def turn(turns: Annotated[int, typer.Option(min=1)] = 1_000) -> None:
    """What logging an event and serving an arm add to a turn, with a model that answers at once."""

    async def work() -> None:
        async with _floor(0) as (floor, _):
            without, with_it = await turn_seconds(floor, turns)
        typer.echo(f"median {1000 * without:.2f} ms, with learning {1000 * with_it:.2f}: {with_it / without - 1:+.1%}")

    uvloop.run(work())


@app.command()
def cycle(events: Annotated[int, typer.Option(min=1_000)] = 1_000_000) -> None:
    """One evolution run, and one learning cycle, over this many events. Memory is the peak proportional set size."""

    async def work() -> None:
        async with _floor(0, GOOD) as (floor, roots):
            await floor.open()
            await asyncio.to_thread(fill, floor, events)
            typer.echo(f"{events:,} events")
            if (weak := [each["node"] for each in (await _measured(floor, roots, "evolution"))["weak"]]) != ["tea"]:
                raise ValueError(f"the weak node is `tea`, and the run found {weak}")
            if "manner:asks:better" not in (found := (await _measured(floor, roots, "cycle"))["strategies"]):
                raise ValueError(f"asking sells more, and the cycle found {found}")

    uvloop.run(work())


async def _measured(floor: Floor, roots: list[psutil.Process], job: str) -> Any:
    began, peaks, run = perf_counter(), [0, 0], asyncio.create_task(floor.run(job))
    while not run.done():
        peaks = [max(peak, _memory(root)) for peak, root in zip(peaks, roots, strict=True)]
        await asyncio.wait([run], timeout=0.25)
    typer.echo(f"{job}: {perf_counter() - began:.1f} s; server {peaks[0] >> 20} MB, PostgreSQL {peaks[1] >> 20} MB")
    return run.result()


def _memory(root: psutil.Process) -> int:
    found = (each.as_dict(["memory_full_info"])["memory_full_info"] for each in (root, *root.children()))
    return sum(info.pss for info in found if info)


if __name__ == "__main__":
    app()
