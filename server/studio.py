"""The demo's graphs under `langgraph dev`, which keeps the threads itself. Every run is sandboxed."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager
from uuid import UUID, uuid4

from langchain_core.runnables import RunnableConfig
from starlette.applications import Starlette

from domain.access import Caller
from graphs.compiler import Graph, build
from graphs.plan import Plan
from graphs.services import Services
from graphs.turn import Turn
from server.database import database
from server.lifecycle import open_engine
from server.provision import demo_tenant
from server.settings import Settings
from storage import threads


@asynccontextmanager
async def _lifespan(_app: Starlette) -> AsyncIterator[None]:
    settings, stack = await asyncio.to_thread(Settings.load), ExitStack()
    try:
        url = await asyncio.to_thread(stack.enter_context, database(settings))
        async with open_engine(settings, url) as engine:
            app.state.services = engine.services
            app.state.tenant_id = await demo_tenant(engine.services)
            yield
    finally:
        await asyncio.to_thread(stack.close)


app = Starlette(lifespan=_lifespan)


@asynccontextmanager
async def _graph(slug: str, config: RunnableConfig) -> AsyncIterator[Graph]:
    services: Services = app.state.services
    tenant = await services.snapshot(app.state.tenant_id)
    published = tenant.assistant(slug)
    plan = Plan(published.workflow)
    turn = Turn(
        services=services,
        db=services.db.scope(tenant.id),
        tenant=tenant,
        workflow=plan.workflow,
        workflow_id=published.id,
        chains=await services.chains(tenant),
        thread_id=UUID(str(config.get("configurable", {}).get("thread_id") or uuid4())),
        contact_id=str(config.get("metadata", {}).get("contact_id", "demo")),
        sandboxed=True,
    )
    if config.get("configurable", {}).get("thread_id"):  # Orders and bookings refer to their thread, even here.
        metadata = {"contact_id": turn.contact_id, "sandbox": True}
        await threads.create(turn.db, Caller(tenant.id, "admin"), turn.thread_id, metadata)
    try:
        yield build(plan, turn)
    finally:
        await turn.close()


def support(config: RunnableConfig) -> AbstractAsyncContextManager[Graph]:
    return _graph("support", config)


def travel(config: RunnableConfig) -> AbstractAsyncContextManager[Graph]:
    return _graph("travel", config)
