"""One feature at one size: a new tenant, seeded data, and a stopwatch."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Any, Literal, NamedTuple
from uuid import UUID

import httpx
import psutil

from evals.bench.features.data import Data
from evals.rig import Lobster
from storage.database import Database, Scope

PATIENCE_SECONDS = 600
_POLL_SECONDS = 0.05


class Wrong(Exception):
    """A feature gave the wrong result, so its time means nothing."""


class Cost(NamedTuple):
    """In seconds."""

    wall: float
    cpu: float
    stall: float
    """The most CPU that the server spent while one trivial request waited for it."""


@dataclass(frozen=True, slots=True)
class Feature:
    name: str
    interface: Literal["API", "Channel", "Command", "Console"]
    usual: int
    unit: str
    """Empty when it has no size. Then it is measured once."""
    run: Callable[["Trial", int], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Site:
    """A server on its private cluster."""

    lobster: Lobster
    folder: Path
    db: Database

    def cpu(self) -> float:
        """So far, of the server, PostgreSQL, what they have started, the browser, and commands that have ended."""
        postmaster = int((self.folder / "postgres/data/postmaster.pid").read_text().split()[0])
        total = os.times().children_user + os.times().children_system
        processes = set[psutil.Process]()
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                processes |= {process} if process.name().startswith("chrom") else set()
        for pid in (self.lobster.process.pid, postmaster):
            with suppress(psutil.NoSuchProcess):
                root = psutil.Process(pid)
                processes |= {root, *root.children(recursive=True)}
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
        return total


def require(holds: object, seen: object) -> None:
    if not holds:
        raise Wrong(f"wrong result: {str(seen)[:500]}")


async def until(check: Callable[[], Awaitable[Any]]) -> Any:
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not (result := await check()):  # noqa: ASYNC110
            await asyncio.sleep(_POLL_SECONDS)
    return result


@dataclass(slots=True)
class Trial:
    site: Site
    http: httpx.AsyncClient
    db: Scope
    data: Data = field(default_factory=Data)
    costs: dict[str, Cost] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @classmethod
    @asynccontextmanager
    async def on(cls, site: Site) -> AsyncIterator["Trial"]:
        async with site.lobster.http(await site.lobster.new_tenant()) as http:
            http.timeout = PATIENCE_SECONDS
            yield cls(site, http, site.db.scope(UUID((await http.get("/api/me")).json()["tenant"]["id"])))

    @asynccontextmanager
    async def timed(self, step: str, times: int = 1) -> AsyncIterator[None]:
        """With `times`, the block repeats the step, and the cost is of one."""
        stalls = [0.0]
        watching = asyncio.create_task(self._watch(stalls))
        cpu, began = self.site.cpu(), perf_counter()
        try:
            yield
        finally:
            watching.cancel()
        wall = perf_counter() - began
        self.costs[step] = Cost(wall / times, (self.site.cpu() - cpu) / times, max(stalls))

    async def _watch(self, stalls: list[float]) -> None:
        """By CPU as well as by the clock, since a busy machine delays an idle server too."""
        with suppress(psutil.NoSuchProcess, httpx.TransportError):
            server = psutil.Process(self.site.lobster.process.pid)
            while True:
                cpu, began = sum(server.cpu_times()[:2]), perf_counter()
                try:
                    await self.http.get("/info", headers={"x-api-key": ""})  # With the key, it would queue.
                finally:
                    stalls.append(min(perf_counter() - began, sum(server.cpu_times()[:2]) - cpu))
                await asyncio.sleep(max(_POLL_SECONDS, perf_counter() - began))

    async def send(self, method: str, path: str, body: Any = None, **options: Any) -> httpx.Response:
        response = await self.http.request(method, path, json=body, **options)
        require(response.is_success, f"{method} {path}: {response.status_code} {response.text}")
        return response

    async def get(self, path: str) -> Any:
        return (await self.send("GET", path)).json()

    async def post(self, path: str, body: Any = None, **options: Any) -> Any:
        return (await self.send("POST", path, body, **options)).json()

    async def post_all(self, path: str, rows: list[Any]) -> None:
        for start in range(0, len(rows), 500):
            await self.post(path, rows[start : start + 500])

    async def ended(self, path: str, *unfinished: str) -> Any:
        async def job() -> Any:
            return None if (found := await self.get(path))["status"] in unfinished else found

        return await until(job)

    async def thread(self, contact: str = "demo") -> str:
        return str((await self.post("/threads", {"metadata": {"contact_id": contact}}))["thread_id"])

    async def say(self, thread: str, text: str, expected: str, assistant: str = "support") -> Any:
        run = {"assistant_id": assistant, "input": {"messages": [{"type": "human", "content": text}]}}
        state = await self.post(f"/threads/{thread}/runs/wait", run)
        require(expected in state["messages"][-1]["content"], f"no {expected!r} in {state['messages'][-1]}")
        return state

    async def settle(self) -> None:
        """After loading rows, as autovacuum and the dashboard's job would have done long before."""

        async def counted() -> bool:
            return not (await self.get("/api/dashboard"))["counting"]

        await until(counted)
        await self.site.db.all("ANALYZE")
