"""Clients as they should be written: on any failure, send the same message again to another server."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar
from uuid import uuid4

import httpx
from langgraph_sdk.client import LangGraphClient

from evals.faults.scripts import Record, Said, Script

T = TypeVar("T")

GIVE_UP_SECONDS = 90
_RETRIED = (429, 503)
_RETRY_PAUSE = 0.3
_LOOK_PAUSE = 1


class GaveUp(Exception):
    """A server answered in a way that no retry can mend, or none answered for too long."""


class _Cut(Exception):
    """A response had begun, and ended without the reply."""


@dataclass
class Customer:
    script: Script
    servers: Sequence[httpx.AsyncClient]
    chance: random.Random
    thread: str = field(default_factory=lambda: str(uuid4()))
    heard: list[str] = field(default_factory=list)
    sent: int = 0
    retries: int = 0

    async def talk(self) -> None:
        await self._insist(self._open)
        turns = range(len(self.script.turns))
        if self.script.style == "burst":
            for run_id in [await self._insist(partial(self._create, index)) for index in turns]:
                self.heard.append(await self._insist(partial(self._join, run_id)))
        else:
            say = self._wait if self.script.style == "wait" else self._stream
            for index in turns:
                self.heard.append(await self._insist(partial(say, index)))
        if self.script.reminders:
            await self._insist(self._reminded)

    async def record(self) -> Record:
        async def listed(path: str) -> Any:
            response = await self.servers[0].get(path, params={"thread_id": self.thread})
            return response.raise_for_status().json()["items"]

        messages = await listed(f"/api/threads/{self.thread}/messages")
        return Record(
            transcript=[Said(message["author"], message["id"], message["content"]) for message in reversed(messages)],
            heard=self.heard,
            tickets=[ticket["id"] for ticket in await listed("/api/tickets")],
            orders=[order["order_no"] for order in await listed("/api/orders")],
            statuses=[run["status"] for run in await LangGraphClient(self.servers[0]).runs.list(self.thread, limit=99)],
        )

    async def _insist(self, request: Callable[[LangGraphClient], Awaitable[T]]) -> T:
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while True:
            try:
                return await request(LangGraphClient(self.chance.choice(self.servers)))
            except (httpx.HTTPError, _Cut) as error:
                refused = isinstance(error, httpx.HTTPStatusError) and error.response.status_code not in _RETRIED
                if refused or time.monotonic() > deadline:
                    raise GaveUp(f"{self.script.name}: {error!r}") from None
            self.retries += 1
            await asyncio.sleep(_RETRY_PAUSE)

    def _input(self, index: int) -> dict[str, Any]:
        self.sent = index + 1
        text = self.script.turns[index].text
        return {"messages": [{"type": "human", "content": text, "id": self.script.message_id(index)}]}

    async def _open(self, sdk: LangGraphClient) -> None:
        await sdk.threads.create(
            thread_id=self.thread, if_exists="do_nothing", metadata={"contact_id": self.script.contact}
        )

    async def _create(self, index: int, sdk: LangGraphClient) -> str:
        return (await sdk.runs.create(self.thread, self.script.assistant, input=self._input(index)))["run_id"]

    async def _join(self, run_id: str, sdk: LangGraphClient) -> str:
        return _reply(await sdk.runs.join(self.thread, run_id))

    async def _wait(self, index: int, sdk: LangGraphClient) -> str:
        said = self._input(index)
        return _reply(await sdk.runs.wait(self.thread, self.script.assistant, input=said, raise_error=False))

    async def _reminded(self, sdk: LangGraphClient) -> None:
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while _reply((await sdk.threads.get_state(self.thread))["values"]) != self.script.reminders[-1]:
            if time.monotonic() > deadline:
                raise GaveUp(f"{self.script.name}: its timer never fired")
            await asyncio.sleep(_LOOK_PAUSE)

    async def _stream(self, index: int, sdk: LangGraphClient) -> str:
        values = None
        async for part in sdk.runs.stream(self.thread, self.script.assistant, input=self._input(index)):
            values = part.data if part.event in ("values", "error") else values
        return _reply(values)


def _reply(values: Any) -> str:
    match values:
        case {"messages": [*_, {"type": "ai", "content": str(content)}]}:
            return content
    raise _Cut(values)
