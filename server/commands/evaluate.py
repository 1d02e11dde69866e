"""`lobster eval`."""

from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command("eval")
def evaluate(
    files: Annotated[
        list[Path] | None, typer.Argument(help="Scenario files. With none, the tenant's, or else the shipped ones.")
    ] = None,
    tenant: Annotated[str | None, typer.Option(help="Play on this tenant. Unset, on a throwaway demo.")] = None,
    workflow: Annotated[
        Path | None, typer.Option(help="Play this document, in place of the published workflow of its slug.")
    ] = None,
    repeats: Annotated[int, typer.Option(min=1, max=20, help="Attempts at each scenario, for pass^k.")] = 1,
    rules_only: Annotated[bool, typer.Option("--rules-only", help="Call no model, even if one is set up.")] = False,
    report: Annotated[Path, typer.Option(help="Where to write the HTML report.")] = Path("lobster-eval.html"),
    dataset: Annotated[str | None, typer.Option(help="Take the scenarios from this LangSmith dataset.")] = None,
    push: Annotated[str | None, typer.Option(help="First save the scenarios to this LangSmith dataset.")] = None,
    upload: Annotated[bool, typer.Option("--upload", help="Upload the experiment to LangSmith.")] = False,
) -> None:
    """Play test scenarios in a sandbox. Exits 1 when one fails, or when none could be played."""
    from server.evaluating import Options, evaluate
    from server.settings import Settings

    options = Options(files or [], tenant, workflow, repeats, rules_only, report, dataset, push, upload)
    if not evaluate(Settings.load(), options):
        raise typer.Exit(1)
