"""Customers who follow a script, through the API or through a channel."""

import asyncio
import re
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any
from uuid import uuid4

import httpx
from langgraph_sdk.client import LangGraphClient

from evals.bench.conversations import Turn
from evals.doubles.base import Call, Double
from evals.faults import paying
from evals.faults.checks import Record, Said
from evals.faults.scripts import PAID, QUOTED, YES, Script
from evals.faults.world import Cut, GaveUp, World

_ACKNOWLEDGE_SECONDS = 5
_POLL_SECONDS = 2
_BACKING_OFF = (1, 2, 4, *(8,) * 100)
# WeCom tries three times more. The others go on for longer than a run lasts.
_REDELIVERIES = {"wechat_kf": (0,) * 3, "telegram": _BACKING_OFF, "bridge": _BACKING_OFF}
_REPEATED = 0.1
# The order's number and its link, whichever comes first.
_BILL = r"(?s)(?=.*?(L\d{10,}))(?=.*?(/pay/[0-9a-f]{32}))"


@dataclass
class Customer(ABC):
    script: Script
    world: World
    sent: int = 0

    @abstractmethod
    async def converse(self) -> None: ...

    @abstractmethod
    def heard(self) -> list[str]: ...

    @abstractmethod
    async def was_told(self, words: str) -> bool: ...

    @abstractmethod
    async def thread(self) -> str: ...

    async def talk(self) -> None:
        await self.converse()
        if purchase := self.script.purchase:
            if not (bill := re.match(_BILL, "\n".join(self.heard()))):
                raise GaveUp(f"no payment link came: {self.heard()}")
            await paying.pay(self.world, purchase, *bill.groups())
            await self._hear(PAID)
            await paying.refund(self.world, purchase, bill[1])
        for words in self.script.later:
            await self._hear(words)

    async def _hear(self, words: str) -> None:
        await self.world.until(partial(self.was_told, words), words, _POLL_SECONDS)

    async def record(self) -> Record:
        thread, purchase = await self.thread(), self.script.purchase
        listed = partial(self.world.listed, thread_id=thread)
        orders = [order["order_no"] for order in await listed("/api/orders")]
        return Record(
            transcript=[
                Said(m["author"], m["id"], m["content"]) for m in await listed(f"/api/threads/{thread}/messages")
            ],
            heard=self.heard(),
            tickets=[ticket["id"] for ticket in await listed("/api/tickets")],
            orders=orders,
            statuses=[run["status"] for run in await self.world.call("GET", f"/threads/{thread}/runs?limit=99")],
            money=await paying.money(self.world, orders[0]) if purchase and orders else None,
            resent=self.world.resent[thread],
        )


@dataclass
class ApiCustomer(Customer):
    _thread: str = field(default_factory=lambda: str(uuid4()))
    _heard: list[str] = field(default_factory=list)

    async def converse(self) -> None:
        insist, turns = self.world.insist, range(len(self.script.turns))
        await insist(self._open)
        if self.script.style == "burst":
            for run_id in [await insist(partial(self._create, index)) for index in turns]:
                self._heard.append(await insist(partial(self._join, run_id)))
        else:
            say = self._wait if self.script.style == "wait" else self._stream
            for index in turns:
                self._heard.append(await insist(partial(say, index)))

    def heard(self) -> list[str]:
        return self._heard

    async def was_told(self, words: str) -> bool:
        messages = await self.world.listed(f"/api/threads/{self._thread}/messages")
        return any(words in message["content"] for message in messages)

    async def thread(self) -> str:
        return self._thread

    def _input(self, index: int) -> dict[str, Any]:
        self.sent = index + 1
        text = self.script.turns[index].text
        return {"messages": [{"type": "human", "content": text, "id": self.script.message_id(index)}]}

    async def _open(self, http: httpx.AsyncClient) -> None:
        await LangGraphClient(http).threads.create(
            thread_id=self._thread, if_exists="do_nothing", metadata={"contact_id": self.script.contact}
        )

    async def _create(self, index: int, http: httpx.AsyncClient) -> str:
        run = await LangGraphClient(http).runs.create(self._thread, self.script.assistant, input=self._input(index))
        return run["run_id"]

    async def _join(self, run_id: str, http: httpx.AsyncClient) -> str:
        return _reply(await LangGraphClient(http).runs.join(self._thread, run_id))

    async def _wait(self, index: int, http: httpx.AsyncClient) -> str:
        runs, said = LangGraphClient(http).runs, self._input(index)
        return _reply(await runs.wait(self._thread, self.script.assistant, input=said, raise_error=False))

    async def _stream(self, index: int, http: httpx.AsyncClient) -> str:
        runs, values = LangGraphClient(http).runs, None
        async for part in runs.stream(self._thread, self.script.assistant, input=self._input(index)):
            values = part.data if part.event in ("values", "error") else values
        return _reply(values)


class ChannelCustomer(Customer):
    """They see only what their platform delivers."""

    @property
    def _platform(self) -> Double:
        return self.world.platforms[self.script.channel or "", self.script.assistant]

    async def converse(self) -> None:
        said: list[Turn] = []
        for turn in self.script.turns:
            self.sent += 1
            await self._say(turn.text, len(said) + 1)
            # A yes counts only once its quote is known to have arrived, so a send in doubt brings the quote again.
            while turn.text == YES and QUOTED in self.heard()[-1] and len(said) < 2 * self.sent:
                said.append(Turn(YES, QUOTED))
                self.world.counts["quotes asked again"] += 1
                await self._say(YES, len(said) + 1)
            said.append(turn)
        self.script = replace(self.script, turns=tuple(said))
        await self._answers(1)

    async def _say(self, text: str, number: int) -> None:
        begun, post = time.monotonic(), partial(self._post, self._platform.says(self.script.name, text))
        # A platform can repeat even what was acknowledged.
        copies = 1 + (self.world.chance.random() < _REPEATED)
        await asyncio.gather(*(self.world.redeliver(post, _REDELIVERIES[self._platform.type]) for _ in range(copies)))
        if not self.script.may_merge:
            await self._answers(number)
            self.world.slowest_delivery = max(self.world.slowest_delivery, time.monotonic() - begun)

    async def _answers(self, count: int) -> None:
        async def have_come() -> bool:
            return len(self.heard()) >= count

        await self.world.until(have_come, f"answer {count}")

    def heard(self) -> list[str]:
        return self._platform.delivered[self.script.name]

    async def was_told(self, words: str) -> bool:
        return any(words in text for text in self.heard())

    async def thread(self) -> str:
        party, channel_id = self._platform.address(self.script.name), self._platform.webhook_url.rpartition("/")[2]
        wanted = {"metadata": {"channel_id": channel_id}, "limit": 1_000}
        threads = await self.world.call("POST", "/threads/search", json=wanted)
        if len(found := [each for each in threads if each["metadata"]["contact_id"].endswith(party)]) != 1:
            raise GaveUp(f"they have {len(found)} threads")
        return str(found[0]["thread_id"])

    async def _post(self, call: Call, http: httpx.AsyncClient) -> bool:
        url = call.url(self._platform.webhook_url)
        response = await http.post(url, content=call.body, headers=call.headers, timeout=_ACKNOWLEDGE_SECONDS)
        return response.is_success and self._platform.is_acknowledged(response.content)


def _reply(values: Any) -> str:
    match values:
        case {"messages": [*_, {"type": "ai", "content": str(content)}]}:
            return content
    raise Cut(values)
