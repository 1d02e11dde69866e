"""Time every feature: `python -m evals.bench.features`. It starts its own server and scripted model."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
import uvloop

from evals.bench.features.table import FEATURES, HEADER, measure, rows, started
from evals.bench.features.trial import Feature, Wrong
from evals.rig import scripted_model


async def _run(features: list[Feature], every_step: bool) -> bool:
    notes, is_right = [], True
    with TemporaryDirectory() as folder, scripted_model(0) as model:
        async with started(Path(folder), model) as site:
            typer.echo(HEADER)
            for feature in features:
                sizes = [feature.usual, 10 * feature.usual] if feature.unit else [feature.usual]
                try:
                    trials = [await measure(site, feature, size) for size in sizes]
                except Wrong as error:
                    typer.echo(f"{feature.name}: {error}", err=True)
                    is_right = False
                else:
                    typer.echo("\n".join(rows(feature, trials, every_step=every_step)))
                    notes += [note for trial in trials for note in trial.notes]
    typer.echo("\n".join(["", *notes]))
    return is_right


def main(
    only: Annotated[list[str] | None, typer.Option(help="Part of a feature's name, or an interface.")] = None,
    steps: Annotated[bool, typer.Option("--steps", help="Show every step, not just each feature's slowest.")] = False,
) -> None:
    """Exits with 1 when a result is wrong. CPU is that of the server or command, with PostgreSQL's."""
    wanted = [name.lower() for name in only or [""]]
    chosen = [f for f in FEATURES if any(name in f.name.lower() or name == f.interface.lower() for name in wanted)]
    if not chosen:
        raise typer.BadParameter(f"no feature is named so; there are: {'; '.join(each.name for each in FEATURES)}")
    raise typer.Exit(not uvloop.run(_run(chosen, steps or bool(only))))


if __name__ == "__main__":
    typer.run(main)
