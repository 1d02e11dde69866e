"""How one call to a double can go wrong."""

import asyncio
from typing import Literal

from aiohttp import web
from aiohttp.typedefs import Handler

Mishap = Literal["down", "mute", "hung", "garbled"]
"""`down` does nothing and says so.

The others act. `mute` then cuts the line, `hung` never answers, and `garbled` has a gateway answer 502.
"""


async def answered(request: web.Request, handler: Handler, mishap: Mishap | None) -> web.StreamResponse:
    if mishap == "down":
        return web.Response(status=503, text="<html>Service Unavailable</html>")
    response = await handler(request)
    if mishap == "mute" and request.transport:
        request.transport.abort()
    if mishap == "hung":
        await asyncio.Event().wait()  # The server cancels a handler whose caller has gone.
    return web.Response(status=502, text="<html>Bad Gateway</html>") if mishap == "garbled" else response
