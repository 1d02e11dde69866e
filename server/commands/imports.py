"""`lobster import`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

commands = typer.Typer()


@commands.command("import")
def import_file(
    file: Annotated[Path, typer.Argument(help="A table; or, for knowledge, also a document.")],
    kind: Annotated[
        Literal["knowledge", "products", "orders", "contacts", "sensitive-words", "transcripts"],
        typer.Option(help="What it holds."),
    ] = "knowledge",
    tenant: Annotated[str, typer.Option(help="The tenant's slug.")] = "demo",
    column: Annotated[
        list[str] | None, typer.Option(metavar="HEADER=FIELD", help="Map a column. With no field, leave it out.")
    ] = None,
    preview: Annotated[bool, typer.Option("--preview", help="Show what would happen, and change nothing.")] = False,
) -> None:
    """Import knowledge, products, orders, contacts or sensitive words. Exits 1 when nothing could be imported."""
    from server.importing import import_file
    from server.settings import Settings

    if not import_file(Settings.load(), file, kind, tenant, column or [], preview=preview):
        raise typer.Exit(1)
