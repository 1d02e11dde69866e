"""What every request passes on its way to a route: it is counted, and waits its tenant's turn."""

import hashlib
from contextlib import AsyncExitStack
from uuid import UUID

from fastapi import FastAPI, Request
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from domain.errors import LobsterError
from graphs.engine import Engine
from storage import keys
from storage.cache import VersionedCache

KNOWN_KEYS = 10_000


def manage_traffic(app: FastAPI) -> None:
    """Inside the other middleware, so that a browser can read a refusal."""
    app.user_middleware += [Middleware(_Counted, app.state.engine), Middleware(_Paced, app.state.engine)]


class _Counted:
    def __init__(self, app: ASGIApp, engine: Engine) -> None:
        self._app, self._metrics = app, engine.metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = is_stream = False

        async def counting(message: Message) -> None:
            nonlocal started, is_stream
            if not started:
                started = True
                self._metrics.responses.labels(message["status"]).inc()
                if is_stream := dict(message["headers"]).get(b"content-type", b"").startswith(b"text/event-stream"):
                    self._metrics.streams.inc()
            await send(message)

        try:
            await self._app(scope, receive, counting)
        finally:
            if is_stream:
                self._metrics.streams.dec()
            if not started:  # An unexpected error, which is answered further out.
                self._metrics.responses.labels(500).inc()


class _Paced:
    """The key only chooses the queue. Whether it is still valid is for the route to say."""

    def __init__(self, app: ASGIApp, engine: Engine) -> None:
        self._app, self._engine = app, engine
        self._tenants = VersionedCache[UUID | None](KNOWN_KEYS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, respond = Request(scope), self._app
        async with AsyncExitStack() as admitted:
            try:
                if tenant_id := await self._tenant_of(request):
                    await admitted.enter_async_context(self._engine.admission.request(tenant_id))
            except LobsterError as error:
                respond = await request.app.exception_handlers[LobsterError](request, error)
            await respond(scope, receive, send)

    async def _tenant_of(self, request: Request) -> UUID | None:
        key = request.headers.get("x-api-key") or request.headers.get("authorization", "").partition(" ")[2].strip()

        async def find() -> UUID | None:
            row = await keys.find(self._engine.services.db, key)
            return row["tenant_id"] if row else None

        return await self._tenants.get(hashlib.sha256(key.encode()).digest(), 0, find) if key else None
