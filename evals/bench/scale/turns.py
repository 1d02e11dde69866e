"""The same checked turns on an empty shop and a loaded one, in alternating rounds."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle, islice
from time import perf_counter
from uuid import uuid4

import psutil

from evals.bench.client import open_thread, say
from evals.bench.conversations import Turn, conversation
from evals.bench.rounds import Plan, Round, Series
from evals.bench.scale.originals import FIRST_AT_THE_DESK, PREFIX
from evals.bench.scale.shop import Shop

KINDS = NEW_API, OLD_API, NEW_CHANNEL, OLD_CHANNEL = "API, new", "API, returning", "channel, new", "channel, returning"

Speak = Callable[[str], Awaitable[str]]
# The demo's order is another contact's.
_ANYONES = (Turn("出差住宿标准是多少？", "500", forbidden="99"), Turn("运费多少", "99", forbidden="500"))
_OLD = f"""SELECT id, contact_id FROM threads WHERE tenant_id = %(tenant)s AND id > %(after)s AND on_channel = %(on)s
               AND substring(contact_id FROM '{PREFIX}(\\d+)')::int >= {FIRST_AT_THE_DESK}
           ORDER BY id LIMIT %(limit)s"""


@dataclass
class Customers:
    """Those who return to a loaded shop are drawn from its whole year. An empty one has only its newest."""

    shop: Shop
    is_loaded: bool
    series: dict[str, Series] = field(default_factory=dict)
    server_cpu: float = 0
    database_cpu: float = 0
    _latest: dict[bool, list[str]] = field(default_factory=dict)

    async def play(self, kind: str, plan: Plan) -> None:
        """The first round of each kind is its warm-up."""
        on_channel, result = kind in (NEW_CHANNEL, OLD_CHANNEL), Round()
        names = await self._names(kind, on_channel, plan.conversations)
        scripts = [conversation(n, plan.turns) if kind == NEW_API else anyones(plan.turns) for n in range(len(names))]
        before, began = await cpu_seconds(self.shop), perf_counter()
        speakers = [speaker(self.shop, name, on_channel=on_channel) for name in names]
        await asyncio.gather(*map(partial(converse, result), speakers, scripts))
        result.seconds = perf_counter() - began
        await asyncio.sleep(plan.settle)
        if kind not in self.series:
            self.series[kind] = Series(result)
            return
        self.series[kind].rounds.append(result)
        after = await cpu_seconds(self.shop)
        self.server_cpu += after.pop(0) - before[0]
        self.database_cpu += sum(seconds - before.get(pid, 0) for pid, seconds in after.items())

    async def _names(self, kind: str, on_channel: bool, count: int) -> list[str]:
        shop = self.shop
        if kind == NEW_API:
            self._latest[False] = [await open_thread(shop.session, shop.server) for _ in range(count)]
        elif kind == NEW_CHANNEL:
            self._latest[True] = [str(uuid4()) for _ in range(count)]
        elif self.is_loaded:
            rows: list[dict[str, object]] = []
            while len(rows) < count:
                rows = await shop.db.all(_OLD, after=uuid4(), on=on_channel, limit=count)
            return [str(row["contact_id" if on_channel else "id"]) for row in rows]
        return self._latest[on_channel]


def anyones(turns: int) -> list[Turn]:
    return list(islice(cycle(_ANYONES), turns))


def speaker(shop: Shop, name: str, *, on_channel: bool) -> Speak:
    """`name` is a customer's on the channel, or else a thread's id."""
    return partial(shop.chat, name) if on_channel else lambda text: say(shop.session, shop.server, name, text, "wait")


async def converse(result: Round, speak: Speak, script: Sequence[Turn]) -> None:
    for turn in script:
        began = perf_counter()
        if turn.accepts(answer := await speak(turn.text)):
            result.waits.append(perf_counter() - began)
        else:
            result.wrong.append(f"{turn.text} -> {answer}")


async def cpu_seconds(shop: Shop) -> dict[int, float]:
    """Of each PostgreSQL process by its id, and of the server under 0."""
    (own,) = await shop.db.all("SELECT pg_backend_pid() AS pid, %(tenant)s")
    postmaster = psutil.Process(own["pid"]).parent()
    assert postmaster
    times = {each.pid: each.as_dict(["cpu_times"])["cpu_times"] for each in postmaster.children() if each.is_running()}
    times[0] = psutil.Process(shop.lobster.process.pid).cpu_times()
    return {pid: spent.user + spent.system for pid, spent in times.items()}


async def measure(empty: Shop, loaded: Shop, plan: Plan) -> tuple[Customers, Customers]:
    both = Customers(empty, is_loaded=False), Customers(loaded, is_loaded=True)
    for number in range(plan.rounds + 1):
        for kind in KINDS:
            for customers in reversed(both) if number % 2 else both:
                await customers.play(kind, plan)
    return both
