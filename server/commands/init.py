"""`lobster init`."""

from typing import Annotated, Literal

import typer

commands = typer.Typer()

_INDUSTRIES = "travel, medical-aesthetics, education, insurance, ecommerce or general."


@commands.command()
def init(
    tenant: Annotated[str, typer.Argument(help="A slug for the business, such as blue-kettle.")],
    brand: Annotated[str, typer.Option(help="The name that customers know it by.")],
    industry: Annotated[str, typer.Option(help=_INDUSTRIES)] = "general",
    role: Annotated[str | None, typer.Option(help="What the assistant calls itself.")] = None,
    offer: Annotated[str | None, typer.Option(help="A few lines about the business.")] = None,
    language: Annotated[
        Literal["zh", "en"] | None, typer.Option(help="A new tenant's staff language. Unset, that of these options.")
    ] = None,
) -> None:
    """Make a tenant with its industry's assistant. It is safe to repeat."""
    from server.first_run import init
    from server.settings import Settings

    init(Settings.load(), tenant, {"industry": industry, "brand": brand, "role": role, "offer": offer}, language)
