"""The demo tenant on a server with default settings, reached by the API and by a bridge channel."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import Any

import aiohttp
import httpx
import orjson

from evals.bench.bridge import ALLOWED, FarSide, far_side
from evals.bench.client import Server
from evals.rig import Lobster, model_at, new_keys
from storage.cluster import Cluster
from storage.database import Scope, connect

REPLY_SECONDS = 120


@dataclass(frozen=True, slots=True)
class Shop:
    lobster: Lobster
    server: Server
    session: aiohttp.ClientSession
    admin: httpx.AsyncClient
    far_side: FarSide
    database: str
    db: Scope
    start_seconds: float

    async def call(self, method: str, path: str, body: Any = None) -> Any:
        return (await self.admin.request(method, path, json=body)).raise_for_status().json()

    async def chat(self, party: str, text: str, **fields: object) -> str:
        """Write on the channel, and wait for the reply to reach its far side."""
        await self.far_side.write(party, text, **fields)
        return await asyncio.wait_for(self.far_side.read(party), REPLY_SECONDS)


def keys_of(folder: Path) -> dict[str, str]:
    """The same each time, since the folder's secrets are encrypted with one of them."""
    if not (file := folder / "keys.json").exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.write_bytes(orjson.dumps(new_keys()))
    return dict(orjson.loads(file.read_bytes()))


@asynccontextmanager
async def open_shop(folder: Path, model: str) -> AsyncIterator[Shop]:
    keys = keys_of(folder)
    with Cluster(folder) as url:
        began = perf_counter()
        async with (
            far_side() as side,
            Lobster(folder, keys | model_at(model) | ALLOWED) as lobster,
            lobster.http(keys["LOBSTER_DEMO_KEY"]) as admin,
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session,
            connect(url, prepare=False) as db,
        ):
            server, seconds = Server(folder.name, lobster.url, keys["LOBSTER_DEMO_KEY"]), perf_counter() - began
            (tenant,) = await db.all("SELECT id FROM tenants WHERE slug = 'demo'")
            shop = Shop(lobster, server, session, admin, side, url, db.scope(tenant["id"]), seconds)
            # With no wait for the rest of a burst, which would hide any difference in a turn's time.
            settings = {"assistant_id": "support", "burst_seconds": 0, "config": side.config}
            if known := (await shop.call("GET", "/api/channels"))["items"]:
                channel = await shop.call("PATCH", f"/api/channels/{known[0]['id']}", settings)
            else:
                channel = await shop.call("POST", "/api/channels", settings | {"type": "bridge"})
            side.webhook = lobster.url + channel["webhook_path"]
            yield shop
