"""The `lobster` command."""

import atexit
import gc
import signal
import sys

import typer

from domain.discovery import modules_in
from domain.errors import LobsterError
from server import commands, logs

app = typer.Typer(
    help="Lobster: a digital employee for sales and customer service.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for _module in modules_in(commands):
    app.add_typer(_module.commands)


def main() -> None:
    # Looking for garbage among the imports, as they load and again at exit, took a third of a command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    logs.set_up()
    for stop in (signal.SIGTERM, signal.SIGHUP):  # Unwind, so that the private cluster stops too.
        signal.signal(stop, signal.default_int_handler)
    try:
        app()
    except LobsterError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}" if error.filename else str(error))
