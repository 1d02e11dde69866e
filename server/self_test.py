"""Whether this installation works: its stores, its models, and the shipped scenarios."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from uuid import uuid4

from cryptography.fernet import Fernet
from typing_extensions import TypedDict

from domain.errors import LobsterError
from domain.evaluations import Verdict
from domain.models import ModelSpec
from domain.packs import Form
from domain.scenarios import Scenario
from evals.scenarios import attempt
from graphs.services import Services
from llm.gateway import Gateway, ModelFailure, Request
from prompts import packs
from prompts.catalogue import Catalogue
from prompts.documents import demo, demo_scenarios
from server.bootstrap import bootstrap
from server.jobs import HEARTBEAT_SECONDS
from server.provision import create_demo, create_tenant
from storage import jobs, models, rehearsal
from storage.database import Database


class Check(TypedDict):
    name: str
    status: Verdict
    problem: str | None
    milliseconds: int


class _Failed(LobsterError):
    pass


async def check(name: str, work: Callable[[], Awaitable[object]] | None) -> Check:
    """With no work, the thing is not set up."""
    began, problem = time.monotonic(), None
    try:
        if work:
            await work()
    except (LobsterError, ModelFailure) as error:
        problem = str(error)
    except Exception as error:
        problem = type(error).__name__  # A library's message can hold a URL with its password.
    status: Verdict = "failed" if problem else "passed" if work else "skipped"
    return Check(name=name, status=status, problem=problem, milliseconds=round((time.monotonic() - began) * 1000))


def greeting() -> str:
    return Catalogue({}).render("chat.greeting", "en", brand="Lobster")


async def model_check(name: str, spec: ModelSpec) -> Check:
    """On a gateway of its own, so that an open breaker neither hides the answer nor is opened by it."""
    gateway, request = Gateway(), Request("reply", (spec,), [{"role": "user", "content": greeting()}])
    try:
        await asyncio.to_thread(gateway.warm, [spec])
        return await check(name, lambda: gateway.ask(request, lambda _used: None))
    finally:
        await gateway.close()


async def configured_model_check(name: str, spec: ModelSpec) -> Check:
    """A URL or key that cannot work is a finding here, and not the caller's mistake."""
    try:
        return await model_check(name, spec)
    except LobsterError as error:
        return Check(name=name, status="failed", problem=str(error), milliseconds=0)


async def _stores(services: Services) -> list[Check]:
    db, redis, vectors = services.db, services.redis, services.vectors

    async def write() -> None:
        async with rehearsal.scratch(db) as scratch:
            await create_tenant(scratch.scope(tenant_id := uuid4()), tenant_id.hex, demo().name)

    async def find_workers() -> None:
        if not await jobs.live_workers(db, 3 * HEARTBEAT_SECONDS):
            raise _Failed("no process is doing background work")

    embed = partial(vectors.embedder.embed, [greeting()], lambda _used: None) if vectors else None
    return [
        await check("database", write),
        await check("workers", find_workers),
        await check("redis", partial(redis.set, "lobster:self-test", 1, ex=1) if redis else None),
        await check("embeddings", embed),
        await check("vectors", vectors.reach if vectors else None),
    ]


async def models_of(db: Database, cipher: Fernet, default: ModelSpec | None) -> list[Check]:
    specs = await models.specs(db, cipher) | ({"LOBSTER_MODEL": default} if default else {})
    # One that only hears cannot answer a written question.
    used = {(scene, name) for scene, c in (await models.chains(db)).items() for name in c.every_name()}
    deaf = {name for scene, name in used if scene == "transcribe"} - {n for scene, n in used if scene != "transcribe"}
    checks = (check(name, None) if name in deaf else configured_model_check(name, spec) for name, spec in specs.items())
    return await asyncio.gather(*checks)


async def _scenarios(pack: str | None, live: Services) -> list[Check]:
    shipped = await asyncio.to_thread(partial(packs.scenarios, pack) if pack else demo_scenarios)
    async with rehearsal.scratch(live.db) as db:
        await db.all("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")  # As loading a snapshot asks for.
        services = replace(live, db=db, redis=None, embedder=None)
        own = db.scope(uuid4())
        if pack:
            await create_tenant(own, own.tenant_id.hex, demo().name)
            await bootstrap(own, Form(industry=pack, brand=demo().name))
        else:
            await create_demo(own, own.tenant_id.hex, live.clock().date())
        tenant = await services.snapshot(own.tenant_id)
        tenant = replace(tenant, chains=dict.fromkeys(tenant.chains, ()))

        async def play(scenario: Scenario) -> None:
            if failures := (await attempt(services, tenant, scenario)).failures:
                raise _Failed("; ".join(failures))

        return [await check(each.name, partial(play, each)) for each in shipped if not each.is_simulated]


PARTS: dict[str, Callable[[Services], Awaitable[list[Check]]]] = {
    "stores": _stores,
    "models": lambda services: models_of(services.db, services.cipher, services.default_model),
    "demo": partial(_scenarios, None),
    **{slug: partial(_scenarios, slug) for slug in packs.SLUGS},
}
