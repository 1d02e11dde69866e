"""Recording each change that staff make through the API. Every route passes here, so none has to ask for it.

Only names and ids are kept. A field's value, which can be a secret or a message, never is.
"""

from collections.abc import Mapping
from typing import Any

import orjson
from fastapi import Request, Response
from fastapi.routing import APIRoute

from storage import audit

MOST_FIELDS = 50
ANSWER_BYTES = 16_000

# The last part of the path of a POST that only reads.
_READS = {"search", "count", "namespaces", "quotes", "check", "workflow-checks", "suggestion", "preview"}
_RECORDED_READS = {"export_contact"}
_MADE = ("id", "assistant_id", "order_no")


def attribute(request: Request, key: Mapping[str, Any]) -> None:
    """Say who is calling. A session is named by its account."""
    who = {name: key[name] for name in ("tenant_id", "role", "staff_id")}
    request.scope["lobster.actor"] = who | {"key_id": None if key["staff_id"] else key["id"]}


async def record(route: APIRoute, request: Request, response: Response) -> None:
    actor = request.scope.get("lobster.actor")
    only_reads = request.method == "GET" or route.path.split("/")[-1] in _READS
    if not actor or response.status_code >= 400 or (only_reads and route.name not in _RECORDED_READS):
        return
    sent = await request.json() if route.body_field else None
    body = bytes(getattr(response, "body", b""))
    answer = orjson.loads(body) if body.startswith(b"{") and len(body) <= ANSWER_BYTES else {}
    made = {name: answer[name] for name in _MADE if answer.get(name)}
    change = audit.Change(
        **actor,
        action=route.name,
        method=request.method,
        route=route.path_format,
        objects={name: str(value) for name, value in {**made, **request.path_params}.items()},
        fields=[name for name in sent if name.isidentifier()][:MOST_FIELDS] if isinstance(sent, dict) else [],
    )
    await request.app.state.engine.services.db.write(audit.recorded(change))
