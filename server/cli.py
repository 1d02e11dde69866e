"""The `lobster` command. Each command imports what it needs, so that `--help` is instant."""

import gc
import logging
import signal
import sys
from pathlib import Path
from typing import Annotated
from uuid import UUID

import typer

from domain.errors import LobsterError

app = typer.Typer(
    help="Lobster: a digital employee for sales and customer service.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.command()
def serve(
    demo: Annotated[bool, typer.Option("--demo", help="Add the demo tenant.")] = False,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 2024,
) -> None:
    """Run the API and the background jobs."""
    gc.disable()  # Start-up makes almost no garbage, and looking for it slows the imports. `serve` turns it on again.
    from server.serve import serve
    from server.settings import Settings

    serve(Settings.load(), host, port, demo=demo)


@app.command()
def chat(
    assistant: Annotated[str, typer.Argument(help="A workflow's slug, or an assistant's UUID.")] = "support",
    trace: Annotated[bool, typer.Option("--trace", help="Show route, reason, outcomes and timings.")] = False,
    tenant: Annotated[str, typer.Option(help="The tenant's slug.")] = "demo",
    contact: Annotated[str, typer.Option(help="The customer to speak as.")] = "demo",
    thread: Annotated[UUID | None, typer.Option(help="Continue this thread.")] = None,
    sandbox: Annotated[bool, typer.Option("--sandbox", help="Make no real tickets.")] = False,
) -> None:
    """Talk to an assistant in the terminal."""
    from server.chat import Options, chat
    from server.settings import Settings

    chat(Settings.load(), Options(assistant, tenant, contact, thread, sandbox, trace))


@app.command()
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


def main() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    for stop in (signal.SIGTERM, signal.SIGHUP):  # Unwind, so that the private cluster stops too.
        signal.signal(stop, signal.default_int_handler)
    try:
        app()
    except (LobsterError, OSError) as error:
        sys.exit(str(error))
