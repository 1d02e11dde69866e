"""Where platforms call. A channel's own signature stands in for a key."""

from uuid import UUID

from fastapi import Request, Response

from channels.base import Webhook
from domain.errors import NotFound
from server.wire import router

PREFIX = "/webhooks"

routes = router(PREFIX, tag="channels")


@routes.api_route("/{path:path}", methods=["GET", "POST"], include_in_schema=False)
async def take_webhook(request: Request) -> Response:
    """Verify, store and acknowledge. All else is done afterwards, by whichever process is free."""
    state, (name, _, tail) = request.app.state, request.path_params["path"].partition("/")
    try:
        channel_id = UUID(name)
    except ValueError:
        raise NotFound("no such channel") from None
    path, query = (request.scope[part].decode("latin-1") for part in ("raw_path", "query_string"))
    url = f"{state.engine.services.public_url}{path}{'?' if query else ''}{query}"
    webhook = Webhook(request.method, url, dict(request.headers), await request.body(), tail)
    received = await state.doorway.take(channel_id, webhook)
    return Response(received.body, media_type=received.mime, headers={"X-Content-Type-Options": "nosniff"})
