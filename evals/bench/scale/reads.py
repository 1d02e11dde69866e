"""How much of the database each thing that the product does reads, by pg_stat_statements.

Pages show a scan of a table and a walk through a whole tenant's index alike, whatever the plan calls them.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any
from uuid import uuid4

import httpx
from psycopg.conninfo import make_conninfo

from evals.bench.console import paths
from evals.bench.rounds import Plan
from evals.bench.scale import campaign
from evals.bench.scale.originals import PREFIX
from evals.bench.scale.shop import Shop
from evals.bench.scale.turns import KINDS, Customers
from storage.migrate import connection_to

# 40 MB. With a million contacts, each table that has a row for every chat is ten times that or more.
MOST_PAGES = 5_000
# PostgreSQL may turn to a generic plan at a statement's sixth run on a connection.
TIMES = 18
PATIENCE_SECONDS = 1.5

# These add up a period or all threads, or search a bounded stretch of chats. They are shown, and not judged.
_SUMS = ("learning", "/api/dashboard", "usage", "statement", "/threads/count", "chats?q=")
_THREAD_SEARCHES: tuple[dict[str, Any], ...] = (
    {},
    {"sort_by": "updated_at"},
    {"sort_by": "thread_id"},
    {"status": "busy"},
    {"status": "idle"},
    {"status": "error"},
    {"status": "interrupted"},
    {"metadata": {"contact_id": f"{PREFIX}1.7"}},
    {"metadata": {"user_id": "nobody"}},
    {"metadata": {"graph_id": "support"}},
)
_WORST = """SELECT regexp_replace(query, '\\s+', ' ', 'g'), (shared_blks_hit + shared_blks_read) / calls, max_exec_time
            FROM pg_stat_statements WHERE query !~ 'pg_stat_statements|^(CREATE|ALTER)' AND calls > 0
            ORDER BY 2 DESC LIMIT 1"""


@dataclass(frozen=True, slots=True)
class Reading:
    step: str
    seconds: float
    """For one time."""
    statement: str
    """The one that read most."""
    pages: int
    slowest_ms: float

    @property
    def is_scan(self) -> bool:
        return self.pages > MOST_PAGES and not any(name in self.step for name in _SUMS)


def watch(url: str) -> None:
    """From the cluster's next start."""
    with connection_to(make_conninfo(url, dbname="postgres")) as db:
        db.execute("ALTER SYSTEM SET shared_preload_libraries = pg_stat_statements")
        db.execute("CREATE EXTENSION IF NOT EXISTS pg_stat_statements")


@contextmanager
def learning_by_hand(url: str) -> Iterator[None]:
    """So that its jobs are steps of their own, and are not counted in whichever step they overlap."""
    with connection_to(url) as db:
        db.execute("""UPDATE tenants SET settings = settings || '{"learning": {"scheduled": false}}'""")
        db.execute("UPDATE learning_runs SET alive_until = now() WHERE status = 'running'")
        try:
            yield
        finally:
            db.execute("UPDATE tenants SET settings = settings - 'learning'")


async def measure(shop: Shop, idle_seconds: float) -> AsyncIterator[Reading]:
    """The shop must have just started. Every chore runs then, however long its interval."""
    read = partial(_read, shop.database)
    yield await read("start-up, and every chore", partial(asyncio.sleep, idle_seconds))
    async with shop.lobster.http(shop.lobster.settings["LOBSTER_PLATFORM_KEY"]) as platform:
        for path in await _paths(shop):
            yield await read(path, partial(_call, shop.admin, "GET", path, otherwise=platform), TIMES)
    for path, body in (*(("/threads/search", each) for each in _THREAD_SEARCHES), ("/threads/count", {})):
        yield await read(f"{path} {body}", partial(_call, shop.admin, "POST", path, body), TIMES)
    customers = Customers(shop, is_loaded=True)
    for kind in KINDS:
        yield await read(f"turns: {kind}", partial(customers.play, kind, Plan(8, 10, 1, 3)))
    for name, method, tail in (("export", "GET", "/export"), ("erasure", "DELETE", "")):
        await shop.chat(contact := str(uuid4()), "运费多少")
        yield await read(name, partial(_call, shop.admin, method, f"/api/contacts/{contact}{tail}"))
    for job in (await shop.call("GET", "/api/learning/jobs"))["items"]:
        path = f"/api/learning/jobs/{job['name']}/run"
        yield await read(path, partial(_call, shop.admin, "POST", path))
    yield await read("a campaign", partial(campaign.measure, shop, 8))


async def _paths(shop: Shop) -> list[str]:
    contact, nobody, tenant = f"{PREFIX}1.7", uuid4(), shop.db.tenant_id
    filtered = (
        *(f"/api/{name}?contact_id={contact}" for name in ("inbox/chats", "tickets", "orders", "outbox", "deliveries")),
        *(f"/api/inbox/chats?{query}" for query in ("with_staff=true", f"owner_id={nobody}", "q=13010000007")),
        *(
            f"/api/contacts?{query}"
            for query in (
                "q=13010000007",
                "q=顾客",
                "q=顾客8",
                "q=original-9.x",
                "tag=老客户&q=.77777",
                "tag=老客户",
                f"owner={nobody}",
            )
        ),
        *("/api/deliveries?status=dead", "/api/tickets?kind=request", f"/api/tickets?assignee_id={nobody}"),
        *("/api/platform/instances?status=paused", f"/api/platform/instances?tenant_id={nobody}"),
        *(f"/api/platform/summaries?tenant_id={nobody}", f"/api/reply-scores?thread_id={nobody}"),
    )
    whole = ("/api/usage", "/api/platform/usage", f"/api/tenants/{tenant}/usage", "/api/platform/queues", "/metrics")
    own = (f"/api/{name}/{contact}" for name in ("contacts", "memory", "identities"))
    return [*await paths(shop.admin), *(f"{path}&limit=20" for path in filtered), *whole, *own]


async def _call(
    http: httpx.AsyncClient, method: str, path: str, body: object = None, otherwise: httpx.AsyncClient | None = None
) -> None:
    response = await http.request(method, path, json=body, timeout=600)
    if otherwise and response.status_code == httpx.codes.FORBIDDEN:
        return await _call(otherwise, method, path, body)
    response.raise_for_status()
    return None


async def _read(url: str, step: str, act: Callable[[], Awaitable[object]], times: int = 1) -> Reading:
    """It counts all since the last reading. What is slow is not repeated."""
    began, done = perf_counter(), 0
    while not done or (done < times and perf_counter() - began < PATIENCE_SECONDS):
        await act()
        done += 1
    seconds = (perf_counter() - began) / done
    return Reading(step, seconds, *take_worst(url))


def take_worst(url: str) -> tuple[str, int, float]:
    """The count then starts again. It otherwise lasts even through a restart."""
    with connection_to(make_conninfo(url, dbname="postgres")) as db:
        worst = db.execute(_WORST).fetchone() or ("", 0, 0.0)
        db.execute("SELECT pg_stat_statements_reset()")
    return worst
