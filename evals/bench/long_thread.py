"""`python -m evals.bench.long_thread`: what one very long conversation stores, and what its turns come to cost."""

import asyncio
import time
from statistics import median
from typing import Annotated

import aiohttp
import psycopg
import typer

from evals.bench.client import Server, open_thread, say
from evals.bench.conversations import conversation

EARLY = 50
COMPARED = 20

_TABLES = "SELECT table_name FROM information_schema.columns WHERE column_name = 'thread_id'"


def stored_bytes(database: str, thread: str) -> dict[str, int]:
    """The size of the thread's live rows in each table, without indexes."""
    with psycopg.connect(database) as connection:
        sizes = {}
        for (table,) in connection.execute(f"{_TABLES} AND table_schema = 'public'").fetchall():
            select = (
                f"SELECT coalesce(sum(pg_column_size(t.*)), 0) FROM {table} t WHERE right(thread_id::text, 36) = %s"
            )
            ((sizes[table],),) = connection.execute(select, [thread]).fetchall()
    return {table: size for table, size in sizes.items() if size}


async def _measure(server: Server, turns: int) -> tuple[str, list[float], list[float]]:
    """The last turns alternate with those of a second thread around its fiftieth, so that drift hits both alike."""
    async with aiohttp.ClientSession() as session:

        async def timed(thread: str, number: int) -> float:
            turn, began = conversation(0, number + 1)[-1], time.perf_counter()
            if not turn.accepts(answer := await say(session, server, thread, turn.text, "wait")):
                raise typer.BadParameter(f"a wrong answer to {turn.text}: {answer}")
            return time.perf_counter() - began

        long, short = await open_thread(session, server), await open_thread(session, server)
        for thread, count in ((long, turns - COMPARED), (short, EARLY - COMPARED // 2)):
            for number in range(count):
                await timed(thread, number)
        pairs = [(await timed(long, number), await timed(short, number)) for number in range(COMPARED)]
    return long, [late for late, _ in pairs], [early for _, early in pairs]


def main(
    lobster: Annotated[str, typer.Option(help="The URL of Lobster, serving the demo tenant.")],
    key: Annotated[str, typer.Option(envvar="LOBSTER_DEMO_KEY")],
    database: Annotated[str, typer.Option(help="Its PostgreSQL URL.")],
    turns: Annotated[int, typer.Option(min=EARLY)] = 500,
) -> None:
    thread, late, early = asyncio.run(_measure(Server("lobster", lobster, key), turns))
    sizes = stored_bytes(database, thread)
    typer.echo(f"Turn {turns}: {median(late) * 1000:.1f} ms. Turn {EARLY}: {median(early) * 1000:.1f} ms.")
    typer.echo(
        f"Stored: {sum(sizes.values()):,} bytes. " + ", ".join(f"{table} {size:,}" for table, size in sizes.items())
    )


if __name__ == "__main__":
    typer.run(main)
