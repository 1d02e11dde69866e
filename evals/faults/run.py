"""Starting everything, breaking it while customers talk, and checking what is left."""

import asyncio
import random
import signal
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from domain.times import system_clock
from evals.doubles.alipay import Alipay
from evals.doubles.base import Double
from evals.doubles.bridge import BridgeDouble
from evals.doubles.telegram import TelegramDouble
from evals.doubles.wechat_kf import WechatKfDouble
from evals.doubles.wechat_pay import Wechat
from evals.faults.checks import violations
from evals.faults.customers import ApiCustomer, ChannelCustomer, Customer
from evals.faults.scripts import PARTY, REMINDER, REMINDING, TOTAL_FEN, Script, script
from evals.faults.staff import Staff
from evals.faults.world import GaveUp, World
from evals.rig import Lobster, RedisServer, model_at, new_keys
from evals.scripted import ScriptedModel
from prompts.documents import built_in_workflow, demo
from storage.cluster import Cluster
from storage.migrate import connection_to

Fault = Literal["server", "postgres", "redis"]

LIMIT_SECONDS = 30
# A kill can catch one message twice, and a platform can hang on it too.
DELIVERY_LIMIT_SECONDS = 90
# Long enough for a fault to find most turns half done.
_MODEL_SECONDS = 0.2
_REDIS_AWAY_SECONDS = 1
# Between the requests that wait for a fault and the fault itself, so that it finds them at any stage.
_HEAD_START_SECONDS = 0.08
# A wave that an earlier fault holds up does not hold up the next.
_WAVE_SECONDS = 6
_BURST_SECONDS = 0.3
_SEATS = 100_000
_DOUBLES: dict[str, type[Double]] = {each.type: each for each in (BridgeDouble, TelegramDouble, WechatKfDouble)}
_RUNS = """SELECT count(*) FILTER (WHERE attempts > 1), coalesce(max(extract(epoch FROM updated_at - created_at)), 0)
           FROM runs"""
_AT_REST = """SELECT NOT EXISTS (
    SELECT FROM runs WHERE status = 'pending'
    UNION ALL SELECT FROM channel_work WHERE token IS NOT NULL OR lane <> 'pull' OR key <> ''
    UNION ALL SELECT FROM deliveries WHERE status IN ('queued', 'dead', 'unknown')
    UNION ALL SELECT FROM trades WHERE check_at IS NOT NULL UNION ALL SELECT FROM refunds WHERE status = 'pending')"""


@dataclass(frozen=True, slots=True)
class Report:
    faults: Counter[Fault]
    done: dict[str, int]
    endured: dict[str, int]
    slowest: float
    """Seconds from accepting a message to storing its reply."""
    slowest_delivery: float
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


async def run(folder: Path, conversations: int, rounds: int, seed: int, *, mishaps: bool = True) -> Report:
    """Each round has one fault of each kind. The seed fixes their order and their places, but not the timing."""
    chance, cluster, keys = random.Random(seed), Cluster(folder), new_keys()
    faults: list[Fault] = [fault for _ in range(rounds) for fault in chance.sample(get_args(Fault), 3)]
    scripts = [script(number) for number in range(conversations)]
    async with AsyncExitStack() as stack:
        database, redis = stack.enter_context(cluster), stack.enter_context(RedisServer(folder))
        model = await stack.enter_async_context(ScriptedModel(_MODEL_SECONDS, record=False))
        settings = keys | model_at(model.url) | {"LOBSTER_DATABASE_URL": database, "LOBSTER_REDIS_URL": redis.url}
        servers = [Lobster(folder, settings) for _ in range(2)]
        settings |= {"LOBSTER_ALLOW_HOSTS": "127.0.0.1", "LOBSTER_PUBLIC_URL": servers[0].url}
        async with asyncio.TaskGroup() as starting:
            for server in servers:
                starting.create_task(stack.enter_async_context(server))
        clients = [await stack.enter_async_context(server.http(keys["LOBSTER_DEMO_KEY"])) for server in servers]
        world = World(clients, random.Random(chance.random()), mishaps)
        await _open_shop(world, stack)
        staff = Staff(world, await _connect_channels(world, stack, scripts))
        customers = [(ChannelCustomer if each.channel else ApiCustomer)(each, world) for each in scripts]

        async def at_rest() -> bool:
            return bool((await asyncio.to_thread(_read, database, _AT_REST))[0])

        async with asyncio.TaskGroup() as shift:
            working = shift.create_task(staff.work())
            found = await _talk_through(faults, customers, _Victims(servers, cluster, redis), world, chance)
            try:  # Until then a message could still be sent twice, or one that seems lost be only slow.
                await world.until(at_rest, "the servers finishing their work", pause=1)
            except GaveUp as error:
                found.append(str(error))
            working.cancel()
        found += [*staff.violations(), *await _checked(customers), *await _stock_checked(world, scripts)]
        interrupted, slowest = await asyncio.to_thread(_read, database, _RUNS)
    waits = (("stored", slowest, LIMIT_SECONDS), ("delivered", world.slowest_delivery, DELIVERY_LIMIT_SECONDS))
    found += [f"late: a reply took {took:.1f} s to be {what}, not {most}" for what, took, most in waits if took > most]
    endured = (
        "client retries",
        "unacknowledged webhooks",
        "failed outside calls",
        "sends in doubt",
        "quotes asked again",
    )
    counts = {name: world.counts[name] for name in endured} | {"turns begun again": interrupted}
    return Report(Counter(faults), _done(customers, world), counts, float(slowest), world.slowest_delivery, found)


async def _open_shop(world: World, stack: AsyncExitStack) -> None:
    """The demo's tours would sell out."""
    tours = [tour.product(system_clock().date()).model_dump(mode="json") for tour in demo().tours]
    stocked = [tour | {"variants": [each | {"stock": _SEATS} for each in tour["variants"]]} for tour in tours]
    await world.call("POST", "/api/products", json=stocked)
    await world.call("POST", "/api/workflows", json=built_in_workflow("support").document() | REMINDING)
    for provider in (Wechat(system_clock), Alipay(system_clock)):
        world.providers[provider.name] = await stack.enter_async_context(provider.running())
        await world.call("PUT", f"/api/payment-providers/{provider.name}", json=provider.settings())
        provider.luck = world.luck_of(provider.name)


async def _connect_channels(world: World, stack: AsyncExitStack, scripts: Sequence[Script]) -> dict[str, Double]:
    by_id = {}
    for kind, assistant in sorted({(each.channel, each.assistant) for each in scripts if each.channel}):
        platform = world.platforms[kind, assistant] = await stack.enter_async_context(_DOUBLES[kind]())
        body = {"type": kind, "assistant_id": assistant, "config": platform.config, "burst_seconds": _BURST_SECONDS}
        made = await world.call("POST", "/api/channels", json=body)
        platform.webhook_url, platform.luck = made["webhook_path"], world.luck_of(kind)
        by_id[made["id"]] = platform
    return by_id


async def _talk_through(
    faults: list[Fault], customers: Sequence[Customer], victims: _Victims, world: World, chance: random.Random
) -> list[str]:
    """Each fault has its own wave of customers, and strikes when that wave is part of the way through."""
    gave_up = []

    async def talk(customer: Customer) -> None:
        await asyncio.sleep(world.chance.random())
        try:
            await customer.talk()
        except GaveUp as error:
            gave_up.append(f"{customer.script.name}: {error}")

    async with asyncio.TaskGroup() as talking:
        for number, fault in enumerate(faults):
            wave = customers[len(customers) * number // len(faults) : len(customers) * (number + 1) // len(faults)]
            for customer in wave:
                talking.create_task(talk(customer))
            strike_at = chance.uniform(0.4, 0.8) * sum(len(customer.script.turns) for customer in wave)
            latest = time.monotonic() + _WAVE_SECONDS
            while time.monotonic() < latest:
                if sum(customer.sent for customer in wave) >= strike_at:
                    break
                await asyncio.sleep(0.02)
            world.striking.set()
            await asyncio.sleep(chance.uniform(0, _HEAD_START_SECONDS))
            world.striking.clear()
            await victims.suffer(fault, chance)
        world.striking.set()
    return gave_up


async def _checked(customers: Sequence[Customer]) -> list[str]:
    found = []
    for customer in customers:
        try:
            found += violations(customer.script, await customer.record())
        except GaveUp as error:
            found.append(f"{customer.script.name}: {error}")
    return found


async def _stock_checked(world: World, scripts: Sequence[Script]) -> list[str]:
    taken = sum(_SEATS - left for tour in await world.listed("/api/products") for left in tour["left"].values())
    booked = PARTY * sum(each.purchase.refund_fen < TOTAL_FEN for each in scripts if each.purchase)
    return [] if taken == booked else [f"{taken} seats were taken, not {booked}"]


def _done(customers: Sequence[Customer], world: World) -> dict[str, int]:
    trades = [trade for provider in world.providers.values() for trade in provider.trades.values()]
    return {
        "messages": sum(customer.sent for customer in customers),
        "of them on channels": sum(customer.sent for customer in customers if customer.script.channel),
        "tickets": sum(customer.script.tickets for customer in customers),
        "timers": sum(REMINDER in customer.script.later for customer in customers),
        "orders paid": sum(trade.state == "paid" for trade in trades),
        "refunds": sum(len(trade.refunds) for trade in trades),
    }


def _read(database: str, sql: str) -> tuple[Any, ...]:
    with connection_to(database) as connection:
        (row,) = connection.execute(sql)
    return tuple(row)
