"""A model's good answer for a tea shop, and helpers that run generation jobs."""

import copy
from contextlib import asynccontextmanager

from graphs.generation.jobs import work_off
from tests.flows import edge, say
from tests.harness import ok

REQUEST = "We run a tea shop. Ask for a day and a phone number, and pass tastings to a colleague."
_TEA = {
    "name": "Tea tastings",
    "workers": [{"name": "host", "duty": "Questions about tea.", "tools": ["search_knowledge"]}],
    "default_worker": "host",
    "goals": [
        {"name": "day", "type": "date", "ask": "Which day would suit you?"},
        {"name": "mobile", "type": "phone", "ask": "Which number should we call?"},
    ],
    "nodes": [
        {"id": "start", "type": "start"},
        say("hello", "Welcome to {{ brand }}."),
        {"id": "ask_day", "type": "collect_info", "goals": ["day"], "timeout": "2h"},
        {"id": "ask_mobile", "type": "collect_info", "goals": ["mobile"]},
        {"id": "file", "type": "ticket", "reason": "Tasting on {{ goals.day }}"},
        {"id": "chat", "type": "ai_chat", "name": "Learn their taste", "prompt": "Ask what they drink."},
        say("chase", "Would you still like a tasting?"),
        {"id": "bye", "type": "end"},
    ],
    "edges": [
        *map(edge, ("start", "hello", "ask_day", "ask_mobile"), ("hello", "ask_day", "ask_mobile", "file")),
        *map(edge, ("file", "chat", "chase"), ("chat", "bye", "bye")),
        edge("ask_day", "chase", "timeout"),
    ],
}


def tea(**nodes):
    """The answer, with these fields changed in the nodes that are named."""
    answer = copy.deepcopy(_TEA)
    return answer | {"nodes": [node | nodes.get(node["id"], {}) for node in answer["nodes"]]}


async def finished(shop, job):
    await work_off(shop.server.engine.services)
    return ok(await shop.http.get(f"/api/generations/{job['id']}"))


async def started(tenant, **brief):
    body = {"request": REQUEST, "slug": "tea", "brand": "Blue Kettle", **brief}
    return ok(await tenant.http.post("/api/generations", json=body))


async def generated(shop, **brief):
    return await finished(shop, await started(shop, **brief))


async def revised(shop, request="Say goodbye.", slug="tea"):
    return await finished(
        shop, ok(await shop.http.post(f"/api/workflow-drafts/{slug}/revisions", json={"request": request}))
    )


@asynccontextmanager
async def generate_chain(server, model, *names):
    for name in names:
        ok(await server.platform.put(f"/api/models/{name}", json={"model": name, "base_url": model.url}))
    ok(await server.platform.put("/api/scenes/generate", json={"standard": names}))
    try:
        yield
    finally:
        ok(await server.platform.delete("/api/scenes/generate"))
        for name in names:
            ok(await server.platform.delete(f"/api/models/{name}"))
