"""A real `lobster serve` in a subprocess, and a tenant on it as the official SDK sees it."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path
from uuid import uuid4

import httpx
import psycopg
from langgraph_sdk.client import LangGraphClient
from psycopg.conninfo import make_conninfo

from evals.rig import free_port
from prompts.documents import demo

LOBSTER = str(Path(sys.executable).with_name("lobster"))
PLATFORM_KEY = "platform-key-for-tests"
DEMO_KEY = "demo-key-for-tests"


def environment(**settings):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("LOBSTER_", "OPENAI_", "LANGSMITH_"))}
    return inherited | {name: str(value) for name, value in settings.items() if value is not None}


def model_settings(model):
    return {"OPENAI_BASE_URL": model.url, "LOBSTER_MODEL": "scripted", "LOBSTER_MODEL_DEADLINE": 4}


def new_database(cluster_url):
    name = f"test_{uuid4().hex}"
    with psycopg.connect(cluster_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return make_conninfo(cluster_url, dbname=name)


async def eventually(check, seconds=30):
    """The first true result of an async check."""
    deadline = time.monotonic() + seconds
    while not (result := await check()):
        assert time.monotonic() < deadline, "the condition never held"
        await asyncio.sleep(0.05)
    return result


async def command(*arguments, folder, stdin="", **settings):
    process = await asyncio.create_subprocess_exec(
        LOBSTER,
        *arguments,
        cwd=folder,
        env=environment(LOBSTER_DATA_DIR=folder, **settings),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    output, _ = await asyncio.wait_for(process.communicate(stdin.encode()), 90)
    return process.returncode, output.decode()


class Server:
    def __init__(self, folder, database=None, **settings):
        self.folder, self.database, self.port = folder, database, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"server-{self.port}.log"
        keys = {"LOBSTER_PLATFORM_KEY": PLATFORM_KEY, "LOBSTER_DEMO_KEY": DEMO_KEY}
        self.settings = {"LOBSTER_DATA_DIR": folder, "LOBSTER_DATABASE_URL": database, **keys, **settings}
        self._connection = None
        self._transport = httpx.AsyncHTTPTransport(limits=httpx.Limits(max_keepalive_connections=0))

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()

    async def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [LOBSTER, "serve", "--demo", "--port", str(self.port)],
                cwd=self.folder,
                env=environment(**self.settings),
                stdout=log,
                stderr=log,
            )
        try:
            await eventually(self._ready, 90)
        except BaseException:
            self.process.kill()
            raise

    async def _ready(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return (await self.http(None).get("/ok")).is_success
        except httpx.TransportError:
            return False

    async def stop(self, how=signal.SIGTERM):
        self.disconnect()
        self.process.send_signal(how)
        return await asyncio.to_thread(self.process.wait, 60)

    async def die_long_ago(self):
        """Be killed, and skip the wait for its leases to run out."""
        await self.stop(signal.SIGKILL)
        self.sql("UPDATE threads SET lease_until = now() WHERE lease_until > now()")

    def disconnect(self):
        if self._connection:
            self._connection.close()

    def http(self, key):
        headers = {"x-api-key": key} if key else {}
        return httpx.AsyncClient(base_url=self.url, headers=headers, timeout=60, transport=self._transport)

    @property
    def platform(self):
        return self.http(PLATFORM_KEY)

    def sql(self, statement, *params):
        if self._connection is None or self._connection.closed:
            self._connection = psycopg.connect(self.database, autocommit=True, prepare_threshold=None)
        cursor = self._connection.execute(statement, params or None)
        return cursor.fetchall() if cursor.description else None

    async def tenant(self):
        """A new tenant that has the demo's order and knowledge."""
        made = ok(await self.platform.post("/api/tenants", json={"slug": uuid4().hex, "name": "龙虾商城"}))
        tenant, data = Tenant(self, made["api_key"], made["id"]), demo().model_dump(mode="json")
        ok(await tenant.http.post("/api/orders", json=data["orders"]))
        ok(await tenant.http.post("/api/knowledge/entries", json=data["knowledge"]))
        return tenant


def ok(response):
    assert response.is_success, response.text
    return response.json() if response.content else None


class Tenant:
    def __init__(self, server, key, id=None):
        self.server, self.key, self.id = server, key, id
        self.http = server.http(key)
        self.sdk = LangGraphClient(self.http)

    async def as_role(self, role, **fields):
        key = ok(await self.http.post("/api/keys", json={"role": role, **fields}))
        return Tenant(self.server, key["api_key"], self.id)

    async def thread(self, contact="demo", assistant="support", **metadata):
        thread = await self.sdk.threads.create(metadata={"contact_id": contact, **metadata} if contact else metadata)
        return Thread(self, thread["thread_id"], assistant)


class Thread:
    def __init__(self, tenant, id, assistant="support"):
        self.tenant, self.id, self.assistant = tenant, id, assistant

    async def say(self, text, id=None, **options):
        return Values(await self.tenant.sdk.runs.wait(self.id, self.assistant, input=said(text, id), **options))

    async def stream(self, text, **options):
        return [
            part async for part in self.tenant.sdk.runs.stream(self.id, self.assistant, input=said(text), **options)
        ]

    async def send(self, text, id=None):
        """Have a message accepted, without waiting for its turn."""
        return (await self.tenant.sdk.runs.create(self.id, self.assistant, input=said(text, id)))["run_id"]

    async def join(self, run_id):
        return Values(await self.tenant.sdk.runs.join(self.id, run_id))

    async def state(self):
        return Values((await self.tenant.sdk.threads.get_state(self.id))["values"])

    async def tickets(self):
        return ok(await self.tenant.http.get("/api/tickets", params={"thread_id": self.id}))["items"]

    async def staff(self, action, **body):
        return ok(await self.tenant.http.post(f"/api/threads/{self.id}/{action}", json=body))


def last_values(parts):
    return [part.data for part in parts if part.event == "values"][-1]


def said(text, id=None):
    return {"messages": [{"type": "human", "content": text, "id": id}]}


class Values(dict):
    def __getattr__(self, name):
        return self["session"][name]

    @property
    def reply(self):
        last = self["messages"][-1]
        return last["content"] if last["type"] == "ai" else None

    @property
    def texts(self):
        return [message["content"] for message in self["messages"]]

    @property
    def decision(self):
        return self.route, self.decided_by


@asynccontextmanager
async def asked(model, scene, times=1):
    """Leave the block only once the model has had that many more requests in the scene."""
    before = len(model.calls_in(scene))
    yield

    async def arrived():
        return len(model.calls_in(scene)) >= before + times

    await eventually(arrived)
