"""`python -m evals.fuzz api` and `python -m evals.fuzz parsers`."""

import asyncio
import shutil
from pathlib import Path
from tempfile import mkdtemp
from typing import Annotated

import typer

from evals.fuzz import cap_memory, isolation

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
Only = Annotated[str, typer.Option(help="A pattern for the names of those to run.")]


@app.command()
def api(examples: Annotated[int, typer.Option(min=1)] = 30, seed: int = 0, only: Only = "") -> None:
    """Every operation, on a server of its own with no network. Exits with 1 on a finding, and keeps the log."""
    isolation.enter()
    cap_memory()
    from evals.fuzz.api import run

    folder = Path(mkdtemp(prefix="lobster-fuzz-"))
    report = asyncio.run(run(folder, examples, seed, only))
    typer.echo(f"never accepted: {', '.join(sorted(report.tried - report.accepted)) or 'none'}")
    typer.echo(f"{len(report.tried)} operations, of which {len(report.accepted)} accepted a request")
    typer.echo(f"{report.statuses.total()} requests: {dict(sorted(report.statuses.items()))}")
    typer.echo(f"the server's peak memory: {report.peak_bytes / 1e6:.0f} MB")
    typer.echo(f"{len(report.findings)} findings")
    if report.findings:
        typer.echo(f"The log and the database are in {folder}", err=True)
        raise typer.Exit(1)
    shutil.rmtree(folder)


@app.command()
def parsers(
    seconds: Annotated[float, typer.Option(min=0, help="Of CPU, shared among the parsers.")] = 300,
    inputs: Annotated[int, typer.Option(min=0, help="In place of that, this many each. It times no growth.")] = 0,
    seed: int = 0,
    only: Only = "",
) -> None:
    """Every parser, on changed samples and on long repetitive text. Exits with 1 on a finding."""
    cap_memory()
    from evals.fuzz.parsers import run

    report = run(seconds, inputs, seed, only)
    typer.echo(f"{report.parsers} parsers, {report.inputs} inputs, {len(report.findings)} findings")
    raise typer.Exit(bool(report.findings))


if __name__ == "__main__":
    app()
