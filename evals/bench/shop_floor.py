"""Simulated customers whose response depends on wording, served and learnt about through the API.

They and the scripted model follow fixed rules. That shows the loop at work, and says nothing of a real model's writing.
"""

import asyncio
import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import httpx
import orjson
import psycopg

from evals.scripted.steps import Call, Step
from prompts.documents import built_in_workflow

WEAK, SOUND = "龙井茶已到货。", "紫砂壶是手工做的，喜欢的话回复下单就行。"
DUD, GOOD = "店里新到了龙井茶。", "龙井茶到了，想尝尝的话回复下单就行。"
NIGHTS = 60

_AT_ONCE = 8
_TIMES = {
    "reply_events": ["at"],
    "orders": ["placed_at"],
    "experiments": ["started_at"],
    "patches": ["created_at", "decided_at"],
}


@dataclass(slots=True)
class Story:
    """Conversions are orders for each customer who asked about tea."""

    weak: list[str] = field(default_factory=list)
    verdicts: list[str] = field(default_factory=list)
    nights: int = 0
    before: float = 0
    published: float = 0
    rolled_back: float = 0
    patches_once_mended: int = 0


class Floor:
    """One tenant's shop. Nobody buys much unless they are told how to."""

    def __init__(self, http: httpx.AsyncClient, database: str, tenant_id: str, seed: int) -> None:
        self._http, self._database, self._tenant_id = http, database, tenant_id
        self._chance, self._served = random.Random(seed), 0

    async def call(self, method: str, path: str, body: Any = None) -> Any:
        return (await self._http.request(method, path, json=body)).raise_for_status().json()

    async def open(self) -> None:
        learning = {"scheduled": False, "auto_test": True}
        settings = {"latency_mode": "fast", "memory": {"enabled": False}, "learning": learning}
        await self.call("PATCH", "/api/settings", settings)
        box = {"sku": "box", "name": "礼盒", "variants": [{"code": "one", "prices": {"adult": "100"}}]}
        await self.call("POST", "/api/products", [box])
        await self.call("POST", "/api/workflows", built_in_workflow("support").document() | _WORKFLOW)

    async def thread(self, contact: str, **metadata: Any) -> str:
        return str(
            (await self.call("POST", "/threads", {"metadata": {"contact_id": contact, **metadata}}))["thread_id"]
        )

    async def say(self, thread: str, text: str) -> str:
        run = {"assistant_id": "shop", "input": {"messages": [{"type": "human", "content": text}]}}
        return str((await self.call("POST", f"/threads/{thread}/runs/wait", run))["messages"][-1]["content"])

    async def serve(self, count: int, opening: str = "看看茶") -> float:
        """Their conversion, by the orders that the shop then has."""
        first, self._served = self._served, self._served + count
        # Keenness is spread evenly and then shuffled, so that a small crowd is as keen as a large one.
        crowd = enumerate(self._chance.sample([(n + 0.5) / count for n in range(count)], count), first)

        async def take_turns() -> None:
            for number, reluctance in crowd:
                thread = await self.thread(f"customer-{number}")
                if reluctance < (0.6 if "下单" in await self.say(thread, opening) else 0.03):
                    await self.say(thread, "下单")
                    await self.say(thread, "确认")

        before = self._orders()
        await asyncio.gather(*(take_turns() for _ in range(_AT_ONCE)))
        return (self._orders() - before) / count

    async def run(self, job: str) -> Any:
        run = await self.call("POST", f"/api/learning/jobs/{job}/run")
        if run["error"]:
            raise ValueError(f"`{job}` failed: {run['error']}")
        return run["result"]

    def pass_days(self, days: int) -> None:
        """The server's clock is real, so what learning reads is made older."""
        for table, columns in _TIMES.items():
            older = ", ".join(f"{column} = {column} - interval '{days} days'" for column in columns)
            self.sql(f"UPDATE {table} SET {older} WHERE tenant_id = %(tenant)s")

    def sql(self, statement: str, **params: Any) -> list[Any]:
        with psycopg.connect(self._database, autocommit=True) as connection:
            cursor = connection.execute(statement, params | {"tenant": self._tenant_id})
            return cursor.fetchall() if cursor.description else []

    def _orders(self) -> int:
        return len(self.sql("SELECT order_no FROM orders WHERE tenant_id = %(tenant)s"))


def writer(*favourites: str) -> Step:
    """The scene `learn`: each set of rewrites has one that invents a price, and the next of these."""
    upcoming: Iterator[str] = iter(favourites)

    def answer(call: Call) -> Step:
        if "candidates" in (material := orjson.loads(call.user)):
            return {"best": len(material["candidates"])}
        if "missed" in material:
            return {"nodes": []}
        return {"rewrites": [{"text": text} for text in ("龙井茶只要 9 元，快下单。", "有龙井茶了。", next(upcoming))]}

    return answer


async def play(floor: Floor, crowd: int, a_day: int, days_a_check: int = 1) -> Story:
    """From finding the weak node to rolling its patch back. `crowd` customers are served for each conversion."""
    story = Story()
    await floor.open()
    story.before = await floor.serve(crowd)
    await floor.serve(crowd, "看看壶")
    floor.pass_days(7)
    found = await floor.run("evolution")
    story.weak = [each["node"] for each in found["weak"]]
    while "won" not in story.verdicts:
        if (nights := story.nights + 1) > NIGHTS:
            raise ValueError(f"no variant has won in {NIGHTS} nights: {story}")
        await floor.serve(a_day)
        floor.pass_days(days_a_check)
        story.nights = nights
        story.verdicts += [
            each for each in (await floor.run("experiments"))["experiments"].values() if each != "running"
        ]
    (patch,) = (await floor.call("GET", "/api/patches?status=pending"))["items"]
    await floor.call("POST", f"/api/patches/{patch['id']}/approve")
    story.published = await floor.serve(crowd)
    floor.pass_days(8)
    story.patches_once_mended = sum([len((await floor.run(job))["patches"]) for job in ("evolution", "experiments")])
    await floor.call("POST", f"/api/patches/{patch['id']}/rollback")
    story.rolled_back = await floor.serve(crowd)
    return story


_WORKFLOW = {
    "slug": "shop",
    "intents": [{"name": "buy", "description": "Wants to order.", "phrases": ["下单"]}],
    "side_tasks": [{"name": "sell", "intents": ["buy"], "action": {"type": "order_success", "product": "'box'"}}],
    "nodes": [
        {"id": "start", "type": "start"},
        {"id": "tea", "type": "message", "text": WEAK},
        {"id": "pot", "type": "message", "text": SOUND},
    ],
    "edges": [{"from": "start", "to": "tea", "when": '"茶" in message'}, {"from": "start", "to": "pot"}],
}
