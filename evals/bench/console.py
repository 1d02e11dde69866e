"""The dashboard and the console's lists, with a million messages: `python -m evals.bench.console`."""

import asyncio
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Annotated
from uuid import UUID

import httpx
import typer
import uvloop

from evals.rig import Lobster, new_keys
from prompts.documents import built_in_workflow
from storage import workflows
from storage.cluster import Cluster
from storage.database import connect
from tools.samples import add_samples

TARGET_SECONDS = 0.3
DAYS = 365
MESSAGES_A_CHAT = 4.7
TIMES = 5
SEARCHES = (
    "/api/inbox/chats?q=运费",
    "/api/inbox/chats?q=nowhere",
    "/api/contacts?q=nowhere",
    "/api/contacts?tag=nowhere",
    "/api/orders?status=refunded",
    "/api/orders?number=SAMPLE-010",
    "/api/instances?status=paused",
    "/api/tickets?status=open",
    "/api/inbox/counts",
)


async def paths(http: httpx.AsyncClient) -> list[str]:
    """Every list in the API that needs no id, so that none can be forgotten, and the dearest filters."""
    described = (await http.get("/openapi.json")).json()["paths"]
    lists = [
        f"{path}?limit=20"
        for path, methods in described.items()
        if (parameters := methods.get("get", {}).get("parameters", []))
        and any(each["name"] == "cursor" for each in parameters)
        and not any(each["required"] for each in parameters)
    ]
    year = f"start={datetime.now(UTC).date() - timedelta(DAYS - 1)}"
    thread = (await http.get("/api/inbox/chats?limit=1")).json()["items"][0]["thread_id"]
    filtered = (*SEARCHES, f"/api/dashboard/chats?{year}&fact=entry:none", f"/api/dashboard/orders?{year}&source=none")
    return [
        *("/api/dashboard", f"/api/dashboard?{year}", f"/api/dashboard/export?{year}"),
        *(f"{path}{'&' if '?' in path else '?'}limit=20" for path in filtered),
        *(f"/api/threads/{thread}/messages", *lists),
    ]


async def _timed(http: httpx.AsyncClient, path: str) -> float | None:
    """None for a list that is the platform's."""
    waits = []
    for _ in range(TIMES):
        began = perf_counter()
        if (response := await http.get(path)).status_code == httpx.codes.FORBIDDEN:
            return None
        response.raise_for_status()
        waits.append(perf_counter() - began)
    return median(waits)


async def measure(folder: Path, url: str, messages: int) -> dict[str, float]:
    async with (
        Lobster(folder, new_keys() | {"LOBSTER_DATABASE_URL": url}) as lobster,
        lobster.http(await lobster.new_tenant()) as http,
        connect(url, prepare=False) as db,
    ):
        tenant = db.scope(UUID((await http.get("/api/me")).json()["tenant"]["id"]))
        await workflows.publish(tenant, built_in_workflow("travel"))
        began = perf_counter()
        await add_samples(tenant, "", datetime.now(UTC), round(messages / MESSAGES_A_CHAT), DAYS)
        while (board := (await http.get("/api/dashboard")).json())["counting"]:  # noqa: ASYNC110
            await asyncio.sleep(2)
        await db.all("VACUUM ANALYZE")  # As autovacuum would have, over a year.
        (held,) = await tenant.all("SELECT count(*) FROM messages WHERE tenant_id = %(tenant)s")
        typer.echo(
            f"{held['count']:,} messages loaded and counted in {perf_counter() - began:.0f} s; "
            f"{board['conversations']['total']:,} conversations in the last 30 days"
        )
        return {path: wait for path in await paths(http) if (wait := await _timed(http, path)) is not None}


def main(messages: Annotated[int, typer.Option(min=100)] = 1_000_000) -> None:
    """Exits with 1 when any takes over 300 ms. Each time is a median of five."""
    with TemporaryDirectory() as folder, Cluster(Path(folder)) as url:
        waits = uvloop.run(measure(Path(folder), url, messages))
    for path, wait in sorted(waits.items(), key=lambda pair: -pair[1]):
        typer.echo(f"{1000 * wait:6.0f} ms  {path}")
    raise typer.Exit(max(waits.values()) > TARGET_SECONDS)


if __name__ == "__main__":
    typer.run(main)
