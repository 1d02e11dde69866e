"""`lobster backup`, `lobster restore` and `lobster doctor`."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from server.listening import DEFAULT_HOST

commands = typer.Typer()


@commands.command()
def backup(file: Annotated[Path, typer.Argument(help="The file to write.")]) -> None:
    """Save everything, secrets included, to one file. Servers can keep running."""
    from server.backups import backup
    from server.settings import Settings

    backup(Settings.load(), file)


@commands.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `lobster backup` wrote.")],
    replace: Annotated[bool, typer.Option("--replace", help="Discard all that the database has now.")] = False,
) -> None:
    """Put a backup's data and key in place, all or nothing. Stop every server first."""
    from server.backups import restore
    from server.settings import Settings

    restore(Settings.load(), file, replace=replace)


@commands.command()
def doctor(
    host: Annotated[str, typer.Option(help="As given to `lobster serve`.")] = DEFAULT_HOST,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="As given to `lobster serve`.")] = None,
    workers: Annotated[int, typer.Option(min=1, help="As given to `lobster serve`.")] = 1,
) -> None:
    """Name what is wrong with this installation, and how to mend it. Exits 1 when something is."""
    from server.doctor import Plan, doctor
    from server.settings import Settings

    logging.disable(logging.WARNING)  # Its own lines say the same.
    if not doctor(Settings.load(), Plan(host, port, workers)):
        raise typer.Exit(1)
