"""How soon webhooks are acknowledged while a slow model answers them: `python -m evals.bench.webhooks`.

It starts its own server and model. Requests leave on a fixed schedule, whatever became of earlier ones, and each is
timed from when it was due to leave.
"""

import asyncio
import base64
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import Annotated

import aiohttp
import orjson
import typer
import uvloop
from aiohttp import web
from aiohttp.test_utils import TestServer
from pydantic import SecretStr

from channels.signed import signature_headers
from domain.limits import PAGE_SIZE
from evals.bench.conversations import conversation
from evals.rig import Lobster, model_at, new_keys, scripted_model

TARGET_MS = 50
DRAIN_SECONDS = 600


@dataclass
class Figures:
    waits: list[float] = field(default_factory=list)
    """Of the webhooks that got a 200."""
    stored: int = 0
    replies: list[str] = field(default_factory=list)
    answered: int = 0
    """Customers whose last message has a reply, which has reached the far side."""

    def milliseconds(self, percent: int) -> float:
        return 1000 * quantiles(self.waits, n=100, method="inclusive")[percent - 1]


async def measure(lobster: Lobster, rate: int, count: int, customers: int) -> Figures:
    figures, secret = Figures(), SecretStr("whsec_" + base64.b64encode(secrets.token_bytes(24)).decode())

    async def take_reply(request: web.Request) -> web.Response:
        figures.replies.append(orjson.loads(await request.read())["id"])
        return web.Response(status=204)

    far_side = web.Application()
    far_side.router.add_post("/", take_reply)
    async with (
        TestServer(far_side, host="127.0.0.1") as callback,
        lobster.http(await lobster.new_tenant()) as admin,
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session,
    ):
        config = {"secret": secret.get_secret_value(), "callback_url": str(callback.make_url("/"))}
        made = await admin.post("/api/channels", json={"type": "bridge", "assistant_id": "support", "config": config})
        url = lobster.url + made.raise_for_status().json()["webhook_path"]

        async def post(number: int, due: float) -> None:
            text = conversation(number % customers, 1)[0].text
            body = orjson.dumps({"id": str(number), "contact_id": f"c{number % customers}", "text": text})
            with suppress(aiohttp.ClientError):
                async with session.post(url, data=body, headers=signature_headers(secret, str(number), body)) as answer:
                    if answer.status == 200:
                        figures.waits.append(time.perf_counter() - due)

        async with asyncio.TaskGroup() as posts:
            start = time.perf_counter()
            for number in range(count):
                await asyncio.sleep((due := start + number / rate) - time.perf_counter())
                posts.create_task(post(number, due))

        deadline = time.monotonic() + DRAIN_SECONDS
        while time.monotonic() < deadline and (figures.stored, figures.answered) != (count, min(count, customers)):
            await asyncio.sleep(min(3, count / 100))
            found = await admin.post("/threads/search", json={"limit": PAGE_SIZE})
            threads = [[each["type"] for each in it["values"]["messages"]] for it in found.raise_for_status().json()]
            figures.stored = sum(said.count("human") for said in threads)
            if sum(said.count("ai") for said in threads) == len(figures.replies):
                figures.answered = sum(said[-1:] == ["ai"] for said in threads)
    return figures


async def _on_new_server(rate: int, count: int, customers: int, delay: float) -> Figures:
    with TemporaryDirectory() as folder, scripted_model(delay) as model:
        async with Lobster(Path(folder), new_keys() | model_at(model) | {"LOBSTER_ALLOW_HOSTS": "127.0.0.1"}) as it:
            return await measure(it, rate, count, customers)


def main(
    rate: Annotated[int, typer.Option(min=2, help="Webhooks a second.")] = 200,
    seconds: Annotated[int, typer.Option(min=1)] = 20,
    customers: Annotated[int, typer.Option(min=1, max=PAGE_SIZE)] = 1_000,
    delay: Annotated[float, typer.Option(min=0, max=100, help="Seconds that each model call takes.")] = 2,
) -> None:
    """Exits with 1 unless p95 is under 50 ms, every message is stored, and every customer answered with no repeat."""
    count = rate * seconds
    if count > 15 * customers:
        raise typer.BadParameter("use more customers: the check reads only each thread's recent messages")
    figures = uvloop.run(_on_new_server(rate, count, customers, delay))
    times = ", ".join(f"p{percent} {figures.milliseconds(percent):.1f} ms" for percent in (50, 95, 99))
    repeats = len(figures.replies) - len(set(figures.replies))
    typer.echo(f"{len(figures.waits):,} of {count:,} acknowledged at {rate} a second: {times}")
    typer.echo(f"{figures.stored:,} in transcripts; {figures.answered:,} customers answered, {repeats} repeats")
    is_whole = len(figures.waits) == figures.stored == count and figures.answered == min(count, customers)
    raise typer.Exit(not (is_whole and not repeats and figures.milliseconds(95) < TARGET_MS))


if __name__ == "__main__":
    typer.run(main)
