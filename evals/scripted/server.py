"""The scripted model's HTTP server and its script."""

import asyncio
import json
from collections import defaultdict, deque
from contextlib import AsyncExitStack
from dataclasses import replace
from itertools import count
from typing import Any, Self

import orjson
from aiohttp import web

from evals.scripted import wire
from evals.scripted.default import default_step
from evals.scripted.rules import recording_violation, violation
from evals.scripted.steps import Call, Fail, Raw, Say, Step

CHAT, TRANSCRIPTION = "/v1/chat/completions", "/v1/audio/transcriptions"
RECORDING_BYTES = 25 * 2**20


class ScriptedModel:
    """Serves on loopback while entered. Entered again, it comes back on the same port, as after an outage."""

    def __init__(self, delay: float = 0.0, port: int = 0, *, record: bool = True, require_reasoning: bool = False):
        self.delay = delay
        self.port = port
        self.record = record
        self.require_reasoning = require_reasoning
        self.calls: list[Call] = []
        self._queued: defaultdict[str | None, deque[Step]] = defaultdict(deque)
        self._standing: dict[str | None, Step] = {}
        self._numbers = count(1)
        self._serving = AsyncExitStack()

    async def __aenter__(self) -> Self:
        server = web.Server(self._handle, access_log=None, handler_cancellation=True)
        runner = web.ServerRunner(server, shutdown_timeout=0.01)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", self.port, backlog=2048).start()
        self._serving.push_async_callback(runner.cleanup)
        self.port = runner.addresses[0][1]
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._serving.aclose()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}/v1"

    def calls_in(self, scene: str | None) -> list[Call]:
        return [call for call in self.calls if call.scene == scene]

    def script(self, scene: str | None, *steps: Step) -> None:
        """Queue steps that are used once each. None is the scene of a request without the scene header."""
        self._queued[scene].extend(steps)

    def always(self, scene: str | None, step: Step) -> None:
        """Use this step whenever none is queued: in one scene, or with None in all that have no step of their own."""
        self._standing[scene] = step

    def reset(self) -> None:
        """Forget every step and every recorded call."""
        self._queued.clear()
        self._standing.clear()
        self.calls.clear()

    def assert_used_up(self) -> None:
        if unused := {scene: list(steps) for scene, steps in self._queued.items() if steps}:
            raise AssertionError(f"Scripted steps were never used: {unused}")

    async def _handle(self, request: web.BaseRequest) -> web.Response:
        if request.method != "POST" or request.path not in (CHAT, TRANSCRIPTION):
            return wire.failure(Fail(404, f"Only POST {CHAT} and {TRANSCRIPTION} are served."))
        is_recording = request.path == TRANSCRIPTION
        raw = b"" if is_recording else await request.content.read()
        try:
            body = await _form(request) if is_recording else orjson.loads(raw)
        except ValueError:
            return wire.failure(Fail(400, "The body cannot be read."))
        call = Call(request.headers.get("X-Lobster-Scene"), body, request.headers)
        if self.record:
            self.calls.append(call)
        if reason := recording_violation(body) if is_recording else violation(body, self.require_reasoning):
            return wire.failure(Fail(400, reason))

        step = self._next_step(call)
        if delay := self.delay + (step.delay if isinstance(step, Say) else 0):
            await asyncio.sleep(delay)
        if isinstance(step, Fail):
            return wire.failure(step)
        if isinstance(step, Raw):
            return web.Response(body=step.body, status=step.status, content_type="application/json")
        if is_recording:
            return web.json_response({"text": step.text})
        if self.require_reasoning and step.reasoning is None:
            step = replace(step, reasoning="Let me work out what is being asked.")
        return wire.completion(step, body, next(self._numbers), len(raw))

    def _next_step(self, call: Call) -> Say | Fail | Raw:
        queued = self._queued.get(call.scene)
        step = queued.popleft() if queued else self._standing.get(call.scene, self._standing.get(None))
        while callable(step):
            step = step(call)
        if step is None:
            return default_step(call)
        if isinstance(step, dict):
            return Say(json.dumps(step, ensure_ascii=False))
        return Say(step) if isinstance(step, str) else step


async def _form(request: web.BaseRequest) -> dict[str, Any]:
    form = await request.clone(client_max_size=RECORDING_BYTES).post()
    body: dict[str, Any] = {"model": form.get("model"), "messages": []}
    if isinstance(sent := form.get("file"), web.FileField):
        with sent.file:
            body |= {"filename": sent.filename, "file": sent.file.read()}
    return body
