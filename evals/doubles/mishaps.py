"""How one call to a double can go wrong."""

import asyncio
from typing import Literal

from aiohttp import web
from aiohttp.typedefs import Handler

Mishap = Literal["down", "mute", "hung"]
"""`down` does nothing and says so. The others act: `mute` then cuts the line, and `hung` never answers."""


async def answered(request: web.Request, handler: Handler, mishap: Mishap | None) -> web.StreamResponse:
    if mishap == "down":
        return web.Response(status=503, text="<html>Service Unavailable</html>")
    response = await handler(request)
    if mishap == "mute" and request.transport:
        request.transport.abort()
    if mishap == "hung":
        await asyncio.Event().wait()  # The server cancels a handler whose caller has gone.
    return response
