"""Turns in a tenant that has much of something."""

import asyncio

import psutil

from evals.bench.features.building import approve, proposed_skills
from evals.bench.features.data import ANSWER, QUESTION
from evals.bench.features.trial import Feature, Trial, require
from evals.bench.workflows import document
from prompts.documents import built_in_workflow

TURNS = 10
IDLE_SECONDS = 3


async def _ask(trial: Trial, step: str, assistant: str = "support") -> None:
    await trial.say(thread := await trial.thread(), QUESTION, ANSWER, assistant)
    async with trial.timed(step, TURNS):
        for _ in range(TURNS):
            await trial.say(thread, QUESTION, ANSWER, assistant)


async def catalogue(trial: Trial, size: int) -> None:
    await trial.post_all("/api/products", products := trial.data.products(size))
    worker = {"name": "shop", "duty": "Products and prices.", "tools": ["search_catalogue"]}
    desk = built_in_workflow("support").document()
    await trial.post("/api/workflows", desk | {"slug": "shop", "workers": [worker | {"name": "knowledge"}]})
    await trial.settle()
    await trial.say(thread := await trial.thread(), f"{products[0]['name']}多少钱？", products[0]["name"], "shop")
    async with trial.timed("turn", TURNS):
        for product in trial.data.dice.choices(products, k=TURNS):
            await trial.say(thread, f"{product['name']}多少钱？", product["variants"][0]["prices"]["adult"], "shop")


async def configuration(trial: Trial, size: int) -> None:
    """Each step keeps what the last added. The larger size is the limit of segments and skills."""
    data, desk = trial.data, built_in_workflow("support").document()
    intents = [{"name": f"want_{n}", "description": data.prose(1), "phrases": data.names(20, 2)} for n in range(size)]
    tasks = [
        {"name": f"tag_{n}", "intents": [each["name"]], "action": {"type": "tag", "add": [f"tag{n}"]}}
        for n, each in enumerate(intents[::2])
    ]
    await trial.post("/api/workflows", desk | {"slug": "busy", "intents": intents, "side_tasks": tasks})
    await _ask(trial, "side tasks", "busy")
    for name in data.names(size, 2):
        when = f"contact.profile.city == '{name}' or '{name}' in contact.tags"
        await trial.send("PUT", f"/api/segments/{name}", {"when": when})
    await _ask(trial, "and segments", "busy")
    await approve(trial, await proposed_skills(trial, size))
    await _ask(trial, "and skills", "busy")
    facts = {topic: data.prose(2) for topic in data.names(3 * size // 10, 2)}
    await trial.send("PATCH", "/api/memory/demo", {"facts": facts})
    await _ask(trial, "and facts", "busy")


async def long_message(trial: Trial, size: int) -> None:
    await trial.post_all("/api/knowledge/entries", trial.data.entries(1_000))
    installed = await trial.post("/api/bootstrap", {"industry": "travel", "brand": "青竹"})
    for step, assistant in (("desk", "support"), ("travel pack", installed["slug"])):
        await trial.say(await trial.thread(), "你好", "", assistant)
        threads = [await trial.thread() for _ in range(3)]
        async with trial.timed(step, len(threads)):
            for thread in threads:
                state = await trial.say(thread, text := trial.data.prose(size // 10)[:size], "", assistant)
                require(state["messages"][0]["content"] == text and state["messages"][-1]["type"] == "ai", state)


async def after_an_edit(trial: Trial, size: int) -> None:
    for n, mark in enumerate(trial.data.names(size)):
        await trial.post("/api/workflows", document(f"ring-{n}", 100, mark))
    await approve(trial, await proposed_skills(trial, min(100, 2 * size)))
    await trial.post_all(
        "/api/sensitive-words/batch", [{"word": w, "severity": 2} for w in trial.data.names(100 * size)]
    )
    await trial.say(thread := await trial.thread(), QUESTION, ANSWER)
    async with trial.timed("edit, then turn", 3):
        for n in range(3):
            await trial.post("/api/knowledge/entries", [entry := trial.data.entries(1)[0] | {"title": f"第{n}号规定"}])
            await trial.say(thread, entry["title"], entry["text"][:8])


async def tenants(trial: Trial, size: int) -> None:
    lobster = trial.site.lobster
    keys = [await lobster.new_tenant() for _ in range(size)]
    await lobster.stop()
    async with trial.timed("start"):
        await lobster.start()
    await trial.say(await trial.thread(), QUESTION, ANSWER)
    async with trial.timed("each one's first turn", size):
        for key in keys:
            trial.http.headers["x-api-key"] = key
            await trial.say(await trial.thread(), QUESTION, ANSWER)
    await asyncio.sleep(IDLE_SECONDS)  # The dashboard counts those chats first.
    before = trial.site.cpu()
    await asyncio.sleep(IDLE_SECONDS)
    idle, memory = (trial.site.cpu() - before) / IDLE_SECONDS, psutil.Process(lobster.process.pid).memory_info().rss
    trial.notes.append(f"With {size} tenants in use, the server holds {memory / 2**20:.0f} MB and idles at {idle:.0%}.")


FEATURES = [
    Feature("A turn that searches the catalogue", "API", 1_000, "products", catalogue),
    Feature("A turn with side tasks, segments, skills and facts", "API", 10, "segments", configuration),
    Feature("A turn on a long message", "API", 800, "characters", long_message),
    Feature("The first turn after an edit", "API", 5, "workflows", after_an_edit),
    Feature("Many tenants", "API", 10, "tenants", tenants),
]
