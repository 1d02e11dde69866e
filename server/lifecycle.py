"""Starting and stopping the engine."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from typing import Any

from domain.times import Clock, system_clock
from graphs.engine import DRAIN_SECONDS, Engine
from graphs.services import Services
from graphs.snapshot import load_chains
from graphs.warmup import warm_up
from llm.gateway import Gateway
from server.settings import Settings
from server.tracing import tracing
from storage.database import connect
from storage.models import cipher_from
from storage.redis import open_redis
from storage.secret_check import require_same_key


@asynccontextmanager
async def open_engine(settings: Settings, url: str, clock: Clock = system_clock) -> AsyncIterator[Engine]:
    cipher, model = cipher_from(await asyncio.to_thread(settings.secret)), settings.default_model()
    async with (
        connect(url, prepare=settings.database_url is None) as db,
        open_redis(settings.redis()) as redis,
    ):
        services = Services(
            db=db,
            gateway=Gateway(),
            cipher=cipher,
            default_model=model,
            latency_mode=settings.latency_mode,
            allowed_hosts=settings.allowed_hosts(),
            clock=clock,
            redis=redis,
            embedder=settings.embedder(),
            qdrant_url=settings.qdrant_url.get_secret_value() if settings.qdrant_url else None,
            data_dir=settings.data_dir.expanduser(),
            public_url=settings.public_url and settings.public_url.rstrip("/"),
        )
        try:
            chains = await load_chains(db, cipher, model)
            await require_same_key(db, cipher)
            await asyncio.to_thread(services.gateway.warm, {spec for chain in chains.values() for spec in chain})
            await asyncio.to_thread(warm_up)
            engine = Engine(services)
            with tracing(settings):
                async with in_background(*engine.forever(), patience=0.2):
                    try:
                        yield engine
                    finally:
                        await engine.drain()
        finally:
            await services.close()


@asynccontextmanager
async def in_background(*work: Coroutine[Any, Any, None], patience: float = DRAIN_SECONDS + 2) -> AsyncIterator[None]:
    """Work that has not stopped after `patience` seconds is cancelled again: the Redis client can swallow one."""
    tasks = {asyncio.create_task(each) for each in work}
    try:
        yield
    finally:
        while tasks:
            for task in tasks:
                task.cancel()
            _, tasks = await asyncio.wait(tasks, timeout=patience)
