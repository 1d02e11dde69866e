"""Server-sent events."""

from collections.abc import AsyncIterator, Mapping
from typing import Any

import orjson
from fastapi import Response
from sse_starlette import EventSourceResponse
from sse_starlette.sse import AppStatus
from starlette.types import Message, Receive, Scope, Send

from domain.errors import LobsterError
from server.protocol.shapes import error_of

# Well inside the idle limit of any usual proxy, which would otherwise take a slow model for a dead connection.
HEARTBEAT_SECONDS = 5

# JSON leaves these unescaped, and some readers end a line at them.
_LINE_BREAKS = {char.encode(): f"\\u{ord(char):04x}".encode() for char in "\x85\u2028\u2029"}


def is_stopping() -> bool:
    """Whether this server has been told to stop."""
    return AppStatus.should_exit


def sse(event: str, data: Any, id: str | None = None) -> bytes:
    line = orjson.dumps(data)
    for char, escape in _LINE_BREAKS.items():
        line = line.replace(char, escape)
    return b"event: %b\r\ndata: %b\r\n%b\r\n" % (event.encode(), line, b"id: %b\r\n" % id.encode() if id else b"")


class _Endless(EventSourceResponse):
    """A server that stops breaks it off. The SDKs then reconnect, where a clean end would leave them deaf."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def all_but_the_end(message: Message) -> None:
            if message.get("more_body", True) or not is_stopping():
                await send(message)

        await super().__call__(scope, receive, all_but_the_end)


def event_stream(chunks: AsyncIterator[bytes], headers: Mapping[str, str], *, grace_seconds: float = 0) -> Response:
    """With heartbeats. A stream that ends by itself can be given time to do so when the server stops."""

    async def explained() -> AsyncIterator[bytes]:
        try:
            async for chunk in chunks:
                yield chunk
        except LobsterError as error:
            yield sse("error", error_of(error))

    kind = EventSourceResponse if grace_seconds else _Endless
    return kind(explained(), headers=headers, ping=HEARTBEAT_SECONDS, shutdown_grace_period=grace_seconds)
