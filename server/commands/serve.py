"""`lobster serve` and `lobster worker`."""

import gc
from typing import Annotated

import typer

from server.listening import DEFAULT_HOST, DEFAULT_PORT

commands = typer.Typer()


@commands.command()
def serve(
    demo: Annotated[bool, typer.Option("--demo", help="Add the demo tenant.")] = False,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = DEFAULT_HOST,
    port: Annotated[int, typer.Option(min=0, max=65535)] = DEFAULT_PORT,
    workers: Annotated[int, typer.Option(min=1, max=256, help="Processes. More than one needs Redis.")] = 1,
) -> None:
    """Run the API and the background jobs."""
    gc.disable()  # Start-up makes almost no garbage, and looking for it slows the imports. `serve` turns it on again.
    from server.serve import serve
    from server.settings import Settings

    serve(Settings.load(), host, port, demo=demo, workers=workers)


@commands.command()
def worker() -> None:
    """Run the background jobs alone: timers, outreach, and turns that another process left unfinished."""
    from server.serve import work
    from server.settings import Settings

    work(Settings.load())
