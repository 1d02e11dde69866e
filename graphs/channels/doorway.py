"""Verifying and storing webhooks. Those that reach one channel together share two statements and one connection."""

import asyncio
from contextlib import suppress
from uuid import UUID

from channels.base import Received, Webhook
from domain.errors import NotFound
from graphs.channels import arrivals
from graphs.channels.lines import Line
from graphs.engine import Engine
from storage import channels

AT_ONCE = 100

_Waiting = tuple[Webhook, asyncio.Future[Received]]


class Doorway:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._waiting: dict[UUID, list[_Waiting]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def take(self, channel_id: UUID, request: Webhook) -> Received:
        """Returns once its events are stored."""
        if channel_id not in self._waiting:
            self._waiting[channel_id] = []
            self._tasks.add(task := asyncio.create_task(self._serve(channel_id)))
            task.add_done_callback(self._tasks.discard)
        answer = asyncio.Future[Received]()
        self._waiting[channel_id].append((request, answer))
        return await answer

    async def _serve(self, channel_id: UUID) -> None:
        waiting = self._waiting[channel_id]
        while batch := waiting[:AT_ONCE]:
            del waiting[:AT_ONCE]
            results: list[Received | Exception]
            try:
                results = await self._store(channel_id, [request for request, _ in batch])
            except Exception as error:
                results = [error] * len(batch)
            for (_, answer), result in zip(batch, results, strict=True):
                with suppress(asyncio.InvalidStateError):  # Its request was cancelled.
                    answer.set_exception(result) if isinstance(result, Exception) else answer.set_result(result)
        del self._waiting[channel_id]

    async def _store(self, channel_id: UUID, requests: list[Webhook]) -> list[Received | Exception]:
        services = self._engine.services
        if (row := await channels.find(services.db, channel_id)) is None:
            raise NotFound("no such channel")
        line, results = Line(services=services, **row), list[Received | Exception]()
        for request in requests:
            try:
                results.append(line.channel.receive(request))
            except Exception as error:
                results.append(error)
        events = [event for result in results if isinstance(result, Received) for event in result.events]
        await arrivals.store(self._engine, line, events)
        return results
