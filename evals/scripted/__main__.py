"""Serve the scripted model until interrupted: `python -m evals.scripted --port P --delay S`."""

import asyncio
from typing import Annotated

import typer
import uvloop

from evals.scripted.server import ScriptedModel


async def serve(port: int, delay: float) -> None:
    async with ScriptedModel(delay, port, record=False) as model:
        print(model.url, flush=True)
        await asyncio.Event().wait()


def main(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free port.")] = 0,
    delay: Annotated[float, typer.Option(min=0, help="Seconds before each answer.")] = 0.0,
) -> None:
    """Serve a scripted OpenAI-compatible model on loopback, and print its base URL."""
    try:
        uvloop.run(serve(port, delay))
    except OSError as error:
        raise typer.BadParameter(str(error), param_hint="--port") from None


if __name__ == "__main__":
    typer.run(main)
