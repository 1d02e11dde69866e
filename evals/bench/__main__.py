"""Compare two running servers: `python -m evals.bench --lobster URL --key KEY --peer URL`."""

import os
from pathlib import Path
from typing import Annotated, Literal, get_args

import orjson
import typer
import uvloop
from rich.console import Console

from evals.bench.client import Mode, Server
from evals.bench.report import NOTE, compare, table
from evals.bench.rounds import NotReady, Plan, measure

app = typer.Typer(add_completion=False)


@app.command()
def main(
    lobster: Annotated[str, typer.Option(help="The URL of Lobster, serving the demo tenant.")],
    key: Annotated[str, typer.Option(envvar="LOBSTER_DEMO_KEY", help="The demo tenant's key. Sent to Lobster only.")],
    peer: Annotated[str, typer.Option(help="The URL of another LangGraph API server with the assistant `support`.")],
    conversations: Annotated[int, typer.Option(min=1, help="Conversations at once.")] = 32,
    turns: Annotated[int, typer.Option(min=1, help="Turns in each conversation.")] = 10,
    rounds: Annotated[int, typer.Option(min=1, help="Measured rounds for each server.")] = 5,
    mode: Annotated[Literal["wait", "stream", "both"], typer.Option(help="The run endpoint to use.")] = "wait",
    settle: Annotated[float, typer.Option(min=0, help="Seconds of rest before each round.")] = 1.0,
    json: Annotated[Path | None, typer.Option(dir_okay=False, help="Also write the figures to this file.")] = None,
) -> None:
    """Time two servers that use the scripted model. Exits with 1 if any answer is wrong or missing."""
    if json and not json.parent.is_dir():
        raise typer.BadParameter(f"There is no folder {json.parent}.", param_hint="--json")
    servers = Server("lobster", lobster, key), Server("peer", peer)
    plan, console = Plan(conversations, turns, rounds, settle), Console(markup=False, highlight=False, emoji=False)
    console.print(f"{conversations} conversations of {turns} turns, {rounds} rounds, {os.cpu_count()} cores")
    results = {}
    for each in [name for name in get_args(Mode) if mode in (name, "both")]:
        try:
            results[each] = comparison = compare(uvloop.run(measure(servers, plan, each)))
        except NotReady as error:
            typer.echo(error, err=True)
            raise typer.Exit(1) from None
        console.print(table(each, comparison))
        for name, figures in (("lobster", comparison.lobster), ("peer", comparison.peer)):
            for example in figures.examples:
                typer.echo(f"{name}: {example}", err=True)
    typer.echo(NOTE)
    if json:
        report = {"note": NOTE, "plan": plan, "cores": os.cpu_count(), "modes": results}
        json.write_bytes(orjson.dumps(report, option=orjson.OPT_INDENT_2))
    raise typer.Exit(0 if all(comparison.clean for comparison in results.values()) else 1)


if __name__ == "__main__":
    app()
