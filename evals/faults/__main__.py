"""`python -m evals.faults`. It starts its own servers, Postgres, Redis, model, platforms and providers."""

import asyncio
import shutil
import warnings
from pathlib import Path
from tempfile import mkdtemp
from typing import Annotated

import typer

from evals.faults.run import run


def main(
    conversations: Annotated[int, typer.Option(min=1)] = 200,
    rounds: Annotated[int, typer.Option(min=1, help="Each kills a server, and restarts Postgres and Redis.")] = 4,
    seed: int = 0,
) -> None:
    """Exits with 1 when anything was lost, doubled, out of order or late, and then keeps the logs."""
    warnings.filterwarnings("ignore", "Request failed, attempting reconnect")  # The SDK says so at every fault.
    folder = Path(mkdtemp(prefix="lobster-faults-"))
    report = asyncio.run(run(folder, conversations, rounds, seed))
    typer.echo(f"faults: {', '.join(f'{count} of {fault}' for fault, count in sorted(report.faults.items()))}")
    for counts in (report.done, report.endured):
        typer.echo(", ".join(f"{count} {name}" for name, count in counts.items()))
    typer.echo(f"slowest reply: {report.slowest:.1f} s to be stored, {report.slowest_delivery:.1f} s on a channel")
    typer.echo("\n".join([*report.violations, f"{len(report.violations)} violations"]))
    if report.violations:
        typer.echo(f"The logs and the database are in {folder}", err=True)
        raise typer.Exit(1)
    shutil.rmtree(folder)


if __name__ == "__main__":
    typer.run(main)
