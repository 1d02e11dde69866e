"""Starting everything, breaking it while customers talk, and checking what is left."""

import asyncio
import random
import signal
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

import httpx
import psycopg

from domain.times import system_clock
from evals.faults.customers import Customer, GaveUp
from evals.faults.scripts import PARTY, REMINDING, script, violations
from evals.rig import Lobster, RedisServer, model_at, new_keys
from evals.scripted import ScriptedModel
from prompts.documents import built_in_workflow, demo
from storage.cluster import Cluster

Fault = Literal["server", "postgres", "redis"]

LIMIT_SECONDS = 30
# Long enough for a fault to find most turns half done.
_MODEL_SECONDS = 0.2
_REDIS_AWAY_SECONDS = 1
_SEATS = 100_000
_RUNS = """SELECT count(*) FILTER (WHERE attempts > 1), coalesce(max(extract(epoch FROM updated_at - created_at)), 0)
           FROM runs"""


@dataclass(frozen=True, slots=True)
class Report:
    faults: Counter[Fault]
    messages: int
    tickets: int
    orders: int
    timers: int
    retries: int
    interrupted: int
    """Turns that had to be begun again."""
    slowest: float
    """Seconds from accepting a message to storing its reply."""
    violations: list[str]


@dataclass(frozen=True, slots=True)
class _Victims:
    servers: list[Lobster]
    cluster: Cluster
    redis: RedisServer

    async def suffer(self, fault: Fault, chance: random.Random) -> None:
        if fault == "server":
            await (server := chance.choice(self.servers)).stop(signal.SIGKILL)
            await server.start()
        elif fault == "postgres":
            await asyncio.to_thread(self.cluster.restart)
        else:
            await asyncio.to_thread(self.redis.stop)
            await asyncio.sleep(_REDIS_AWAY_SECONDS)
            await asyncio.to_thread(self.redis.start)


async def run(folder: Path, conversations: int, rounds: int, seed: int) -> Report:
    """Each round has one fault of each kind. The seed fixes their order and their places, but not the timing."""
    chance, cluster, keys = random.Random(seed), Cluster(folder), new_keys()
    faults: list[Fault] = [fault for _ in range(rounds) for fault in chance.sample(get_args(Fault), 3)]
    async with AsyncExitStack() as stack:
        database, redis = stack.enter_context(cluster), stack.enter_context(RedisServer(folder))
        model = await stack.enter_async_context(ScriptedModel(_MODEL_SECONDS, record=False))
        settings = keys | model_at(model.url) | {"LOBSTER_DATABASE_URL": database, "LOBSTER_REDIS_URL": redis.url}
        servers = [Lobster(folder, settings) for _ in range(2)]
        async with asyncio.TaskGroup() as starting:
            for server in servers:
                starting.create_task(stack.enter_async_context(server))
        clients = [await stack.enter_async_context(server.http(keys["LOBSTER_DEMO_KEY"])) for server in servers]
        await _set_up(clients[0])
        customers = [Customer(script(n), clients, random.Random(chance.random())) for n in range(conversations)]
        found = await _talk_through(faults, customers, _Victims(servers, cluster, redis), chance)
        records = [await customer.record() for customer in customers]
        seats = await _seats_taken(clients[0])
        interrupted, slowest = await asyncio.to_thread(_run_figures, database)
    for customer, record in zip(customers, records, strict=True):
        found += violations(customer.script, record)
    if seats != (booked := PARTY * sum(customer.script.orders for customer in customers)):
        found.append(f"{seats} seats were taken, not {booked}")
    if slowest > LIMIT_SECONDS:
        found.append(f"a message waited {slowest:.1f} s for its reply, more than {LIMIT_SECONDS}")
    return Report(
        faults=Counter(faults),
        messages=sum(customer.sent for customer in customers),
        tickets=sum(len(record.tickets) for record in records),
        orders=sum(len(record.orders) for record in records),
        timers=sum(len(customer.script.reminders) for customer in customers),
        retries=sum(customer.retries for customer in customers),
        interrupted=interrupted,
        slowest=slowest,
        violations=found,
    )


async def _set_up(admin: httpx.AsyncClient) -> None:
    """The demo's tours would sell out."""
    tours = [tour.product(system_clock().date()).model_dump(mode="json") for tour in demo().tours]
    stocked = [tour | {"variants": [each | {"stock": _SEATS} for each in tour["variants"]]} for tour in tours]
    (await admin.post("/api/products", json=stocked)).raise_for_status()
    (await admin.post("/api/workflows", json=built_in_workflow("support").document() | REMINDING)).raise_for_status()


async def _seats_taken(admin: httpx.AsyncClient) -> int:
    tours = (await admin.get("/api/products")).raise_for_status().json()["items"]
    return sum(_SEATS - left for tour in tours for left in tour["left"].values())


async def _talk_through(
    faults: list[Fault], customers: list[Customer], victims: _Victims, chance: random.Random
) -> list[str]:
    """Each fault has its own wave of customers, and strikes when that wave is part of the way through."""
    gave_up = []

    async def talk(customer: Customer) -> None:
        await asyncio.sleep(customer.chance.random())
        try:
            await customer.talk()
        except GaveUp as error:
            gave_up.append(str(error))

    async with asyncio.TaskGroup() as talking:
        for number, fault in enumerate(faults):
            wave = customers[len(customers) * number // len(faults) : len(customers) * (number + 1) // len(faults)]
            tasks = [talking.create_task(talk(customer)) for customer in wave]
            strike_at = chance.uniform(0.4, 0.8) * sum(len(customer.script.turns) for customer in wave)
            while sum(customer.sent for customer in wave) < strike_at and not all(task.done() for task in tasks):
                await asyncio.wait(tasks, timeout=0.01)
            await victims.suffer(fault, chance)
    return gave_up


def _run_figures(database: str) -> tuple[int, float]:
    with psycopg.connect(database) as connection:
        ((interrupted, slowest),) = connection.execute(_RUNS)
    return interrupted, float(slowest)
