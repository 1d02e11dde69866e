"""`lobster check`."""

from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def check(file: Annotated[Path, typer.Argument(help="A workflow document, in YAML or JSON.")]) -> None:
    """Print a workflow's errors and warnings. Exits 1 when there is an error."""
    from domain.documents import read_document
    from graphs.check import examine, parse
    from graphs.check.findings import errors

    workflow, findings = parse(read_document(file.read_bytes()))
    findings = examine(workflow) if workflow else findings
    for finding in findings:
        print(finding)
    if workflow is None or errors(findings):
        raise typer.Exit(1)
    print(f"{workflow.slug}: valid")
