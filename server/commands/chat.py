"""`lobster chat`."""

from typing import Annotated
from uuid import UUID

import typer

commands = typer.Typer()


@commands.command()
def chat(
    assistant: Annotated[
        str | None, typer.Argument(help="A slug or UUID. Unset, the tenant's industry pack, or else support.")
    ] = None,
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
