"""A server in the test's own process, whose clock the test moves, and helpers for workflows with nodes."""

import asyncio
import socket
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import uvicorn

from prompts.documents import built_in_workflow, demo
from server.app import create_app
from server.database import database
from server.jobs import open_jobs
from server.lifecycle import open_engine
from server.settings import Settings
from storage import keys
from tests.harness import PLATFORM_KEY, Server, Tenant, Thread, eventually, ok

# A Monday morning, well outside quiet hours.
START = datetime(2027, 3, 1, 10, tzinfo=ZoneInfo("Asia/Shanghai"))


class ClockedServer(Server):
    """It runs no background jobs of its own accord: `advance` and `settle` run them."""

    now = START

    @asynccontextmanager
    async def running(self, model=None, deadline=4):
        settings = Settings.model_construct(data_dir=self.folder, allow_hosts="127.0.0.1", model_deadline=deadline)
        settings.database_url = type(settings.openai_api_key)(self.database)
        settings.public_url = self.url
        if model:
            settings.model, settings.openai_base_url = "scripted", model.url
        with database(settings) as url, socket.create_server(("127.0.0.1", self.port)) as listener:
            async with open_engine(settings, url, lambda: self.now) as engine, open_jobs(engine, url) as jobs:
                self.engine, self.jobs = engine, jobs
                await keys.ensure(engine.services.db, "LOBSTER_PLATFORM_KEY", PLATFORM_KEY, "platform", None)
                web = uvicorn.Server(uvicorn.Config(create_app(engine), lifespan="off", log_config=None))
                serving = asyncio.create_task(web._serve([listener]))  # `serve` would take the test's signals.
                try:
                    yield self
                finally:
                    web.should_exit = True
                    await serving
                    self.disconnect()

    async def shop(self):
        """A new tenant, with the clock back at its start and nothing left waiting from earlier tests."""
        await self.settle()
        self.sql("DELETE FROM timers")
        self.now = START
        tenant = await self.tenant()
        return Shop(self, tenant.key, tenant.id)

    async def settle(self):
        """Finish every run that has been stored."""

        async def idle():
            await self.engine.sweep()
            return not await self.engine.services.db.all("SELECT FROM runs WHERE status = 'pending'")

        await eventually(idle)

    async def advance(self, **duration):
        """Move the clock on, stopping at each timer on the way."""
        end = self.now + timedelta(**duration)
        for _ in range(500):
            await self.jobs.keep_calendar()
            await self.settle()
            (row,) = await self.engine.services.db.all("SELECT min(due_at) AS due FROM timers")
            if row["due"] and row["due"] <= end:
                self.now = max(self.now, row["due"].astimezone(START.tzinfo))
                await self.jobs.queue_timers()
                await self.jobs.work(wait=False)
            elif self.now < end:
                self.now = end
            else:
                return
        raise AssertionError("timers keep coming due")


def document(nodes, edges=None, **fields):
    """The support desk with these nodes after a `start`. With no edges, they follow one another."""
    nodes = [{"id": "start", "type": "start"}, *nodes]
    if edges is None:
        edges = [{"from": one["id"], "to": other["id"]} for one, other in pairwise(nodes)]
    return built_in_workflow("support").document() | {"slug": "flow", "nodes": nodes, "edges": edges} | fields


def say(id, text=None, **fields):
    return {"id": id, "type": "message", "text": text or id, **fields}


def edge(source, to, exit=None, when=None):
    return {"from": source, "to": to, "exit": exit, "when": when}


def branches(node, **targets):
    """The node after `start`, with each exit leading to a message that names it."""
    edges = [edge("start", node["id"]), *(edge(node["id"], to, exit) for to, exit in targets.items())]
    return [node, *map(say, targets)], edges


class Shop(Tenant):
    async def publish(self, nodes, edges=None, **fields):
        return ok(await self.http.post("/api/workflows", json=document(nodes, edges, **fields)))

    async def thread(self, contact="demo", assistant="flow", **metadata):
        return FlowThread(self, (await super().thread(contact, assistant, **metadata)).id, assistant)

    async def travel(self, contact="demo"):
        """A thread of the demo's travel assistant, with its tours."""
        tours = [tour.product(START.date()).model_dump(mode="json") for tour in demo().tours]
        ok(await self.http.post("/api/products", json=tours))
        ok(await self.http.post("/api/workflows", json=built_in_workflow("travel").document()))
        return await self.thread(contact, "travel")

    async def configure(self, **settings):
        return ok(await self.http.patch("/api/settings", json=settings))

    async def start(self, contact="demo", assistant="flow", **fields):
        """Start an instance through the API, and run what is due now."""
        body = {"assistant_id": assistant, "contact_id": contact, **fields}
        instance = ok(await self.http.post("/api/instances", json=body))
        await self.server.advance(seconds=0)
        return FlowThread(self, instance["thread_id"], assistant)


class FlowThread(Thread):
    async def instance(self):
        return ok(await self.tenant.http.get("/api/instances", params={"thread_id": self.id}))["items"][0]

    async def control(self, action, **body):
        result = ok(await self.tenant.http.post(f"/api/instances/{(await self.instance())['id']}/{action}", json=body))
        await self.tenant.server.settle()
        return result

    async def log(self):
        """Every entry of the node log, oldest first."""
        turns = ok(await self.tenant.http.get(f"/api/instances/{(await self.instance())['id']}/logs"))["items"]
        return [entry for turn in reversed(turns) for entry in turn["entries"]]

    async def replies(self):
        return [message["content"] for message in (await self.state())["messages"] if message["type"] == "ai"]
