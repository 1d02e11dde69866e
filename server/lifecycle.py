"""Starting and stopping what every command needs: the database, then the engine."""

import asyncio
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from typing import Any

from checkpoints import saver
from graphs.engine import Engine
from graphs.services import Services
from graphs.snapshot import load_chains
from graphs.warmup import warm_up
from llm.gateway import Gateway
from server.settings import Settings
from storage.cluster import Cluster
from storage.database import connect
from storage.migrate import migrate
from storage.models import cipher_from


@contextmanager
def database(settings: Settings) -> Iterator[str]:
    """The URL of a migrated database: the configured one, or the private cluster, shared with other commands."""
    given = settings.database_url
    with nullcontext(given.get_secret_value()) if given else Cluster(settings.data_dir.expanduser()) as url:
        migrate(url, also=saver.set_up)
        yield url


@asynccontextmanager
async def open_engine(settings: Settings, url: str) -> AsyncIterator[Engine]:
    cipher, model = cipher_from(await asyncio.to_thread(settings.secret)), settings.default_model()
    async with connect(url, prepare=settings.database_url is None) as db:
        gateway = Gateway()
        try:
            chains = await load_chains(db, cipher, model)
            await asyncio.to_thread(gateway.warm, {spec for chain in chains.values() for spec in chain})
            await asyncio.to_thread(warm_up)
            engine = Engine(Services(db, gateway, cipher, model, settings.latency_mode))
            async with in_background(engine.keep_leases()):
                try:
                    yield engine
                finally:
                    await engine.drain()
        finally:
            await gateway.close()


@asynccontextmanager
async def in_background(*work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(each) for each in work]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
