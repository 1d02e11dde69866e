"""What pending timers cost a turn: two servers, one of whose databases is filled with them, measured in turns."""

from statistics import median
from time import perf_counter
from typing import Annotated

import aiohttp
import psycopg
import typer
import uvloop

from evals.bench.client import Server, TurnFailed, open_thread, say

# Each turn of `travel` that waits for an answer moves the thread's own timer.
_ASSISTANT, _SAID, _EXPECTED = "travel", "出差住宿标准是多少？", "500 元"
_TURNS_A_THREAD = 10
_FILL = """
    WITH tenant AS (
        INSERT INTO tenants (id, slug, name) VALUES (gen_random_uuid(), gen_random_uuid(), 'Timers') RETURNING id
    ), waiting AS (
        INSERT INTO threads (tenant_id, id, contact_id, sandboxed, metadata)
        SELECT tenant.id, gen_random_uuid(), n, false, '{}' FROM tenant, generate_series(1, %s) n
        RETURNING tenant_id, id, contact_id
    )
    INSERT INTO timers
    SELECT tenant_id, id, tenant_id, contact_id, id, now() + interval '1 year' * (1 + random()), 'chaser'
    FROM waiting"""

app = typer.Typer(add_completion=False)


def fill(database: str, timers: int) -> None:
    with psycopg.connect(database, autocommit=True) as connection:
        connection.execute(_FILL, [timers])
        connection.execute("VACUUM ANALYZE threads, timers")


async def measure(servers: list[Server], turns: int) -> dict[str, list[float]]:
    """Milliseconds for each turn, by server. Raises TurnFailed at the first wrong answer."""
    timings: dict[str, list[float]] = {server.name: [] for server in servers}
    async with aiohttp.ClientSession() as session:
        for turn in range(turns):
            if turn % _TURNS_A_THREAD == 0:
                threads = {server: await open_thread(session, server) for server in servers}
            for server in servers if turn % 2 else reversed(servers):
                began = perf_counter()
                reply = await say(session, server, threads[server], _SAID, "wait", _ASSISTANT)
                timings[server.name].append(1000 * (perf_counter() - began))
                if _EXPECTED not in reply:
                    raise TurnFailed(f"expected {_EXPECTED!r}, and the reply was {reply!r}")
    return timings


@app.command()
def main(
    empty: Annotated[str, typer.Option(help="The URL of one Lobster with the demo tenant.")],
    loaded: Annotated[str, typer.Option(help="The URL of another.")],
    database: Annotated[str, typer.Option(help="The second one's database. Use a scratch one: the timers stay.")],
    key: Annotated[str, typer.Option(envvar="LOBSTER_DEMO_KEY", help="The demo key of both.")],
    timers: Annotated[int, typer.Option(min=0)] = 1_000_000,
    turns: Annotated[int, typer.Option(min=1)] = 300,
) -> None:
    """Exits with 1 on a wrong answer."""
    fill(database, timers)
    try:
        timings = uvloop.run(measure([Server("empty", empty, key), Server("loaded", loaded, key)], turns))
    except TurnFailed as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    without, among = median(timings["empty"]), median(timings["loaded"])
    typer.echo(f"median turn: {without:.1f} ms, and {among:.1f} ms with {timers:,} timers ({among / without:.2f}x)")


if __name__ == "__main__":
    app()
