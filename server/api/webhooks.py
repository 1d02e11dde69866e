"""Where platforms call. A channel's own signature stands in for a key."""

from contextlib import suppress
from uuid import UUID

from fastapi import Request, Response

from channels.base import Webhook
from domain.errors import NotFound
from graphs.channels import arrivals
from graphs.channels.lines import Line
from graphs.engine import Engine
from server.wire import router
from storage import channels

PREFIX = "/webhooks"

routes = router(PREFIX, tag="channels")


@routes.api_route("/{path:path}", methods=["GET", "POST"], include_in_schema=False)
async def take_webhook(request: Request) -> Response:
    """Verify, store and acknowledge. All else is done afterwards, by whichever process is free."""
    engine: Engine = request.app.state.engine
    services, row = engine.services, None
    name, _, tail = request.path_params["path"].partition("/")
    with suppress(ValueError):
        row = await channels.find(services.db, UUID(name))
    if row is None:
        raise NotFound("no such channel")
    line, query = Line(services=services, **row), request.scope["query_string"].decode("latin-1")
    url = f"{services.public_url}{request.scope['raw_path'].decode('latin-1')}{'?' if query else ''}{query}"
    received = line.channel.receive(Webhook(request.method, url, dict(request.headers), await request.body(), tail))
    await arrivals.store(engine, line, received.events)
    return Response(received.body, media_type=received.mime, headers={"X-Content-Type-Options": "nosniff"})
