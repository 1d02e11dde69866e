"""Workflows, packs, generation, scenarios and patches."""

import asyncio

from evals.bench.conversations import conversation
from evals.bench.features.trial import Feature, Trial, require
from evals.bench.workflows import document
from storage.database import Row

_AT_ONCE = 8


def ring(slug: str, size: int, mark: str) -> Row:
    """With the one worker that the scripted model routes to."""
    worker = {"name": "knowledge", "duty": "Everything."}
    return document(slug, size, mark) | {"workers": [worker], "default_worker": worker["name"]}


async def workflow(trial: Trial, size: int) -> None:
    first, second = (ring("ring", size, mark) for mark in trial.data.names(2))
    async with trial.timed("check"):
        require((verdict := await trial.post("/api/workflow-checks", first))["valid"], verdict)
    await trial.post("/api/workflows", first)
    async with trial.timed("publish"):
        require((published := await trial.post("/api/workflows", second))["version"] == 2, published)
    async with trial.timed("diff"):
        changes = (await trial.get("/api/workflows/ring/diff?before=1&after=2"))["changes"]
    require(len(changes) >= (size - 2) // 3, changes)
    async with trial.timed("export"):
        require("slug: ring" in (text := (await trial.send("GET", "/api/workflows/ring/export")).text), text)


async def move(trial: Trial, size: int) -> None:
    await trial.post("/api/workflows", ring("ring", 20, "old"))
    waiting = iter(range(size))

    async def begin() -> None:
        for n in waiting:
            await trial.say(await trial.thread(f"c{n}"), "继续", "old", "ring")

    await asyncio.gather(*(begin() for _ in range(_AT_ONCE)))
    await trial.post("/api/workflows", ring("ring", 20, "new"))
    await trial.settle()
    async with trial.timed("move"):
        moved = await trial.post("/api/workflows/ring/move")
    require(moved["moved"] == size, moved)
    await trial.say((await trial.get("/api/instances"))["items"][0]["thread_id"], "继续", "第1步（new）", "ring")


async def pack(trial: Trial, _size: int) -> None:
    async with trial.timed("list packs"):
        require(len((listed := await trial.get("/api/industries"))["items"]) > 1, listed)
    async with trial.timed("bootstrap"):
        installed = await trial.post("/api/bootstrap", {"industry": "education", "brand": "青竹"})
    require(installed["status"] == "installed", installed)
    async with trial.timed("generate"):
        job = await trial.post("/api/generations", {"request": "为成人英语课程招生", "industry": "education"})
        job = await trial.ended(f"/api/generations/{job['id']}", "generating")
    require((await trial.get("/api/workflow-drafts/generated"))["valid"], job)


def scenarios_of(count: int) -> Row:
    steps = ([{"say": t.text, "expect": {"says": [t.expected]}} for t in conversation(n, 2)] for n in range(count))
    order = {"order_no": "A-1024", "status": "shipped", "tracking_no": "SF1024001"}
    return {"scenarios": [{"name": f"Case {n}", "setup": {"orders": [order]}, "steps": s} for n, s in enumerate(steps)]}


async def scenarios(trial: Trial, size: int) -> None:
    async with trial.timed("import"):
        await trial.post("/api/scenarios/import", scenarios_of(size))
    async with trial.timed("play"):
        job = await trial.post("/api/evaluations", {"assistant": "support"})
        job = await trial.ended(f"/api/evaluations/{job['id']}", "running")
    require([each["attempts"] for each in job["scenarios"]] == [[["passed"]]] * size, job)
    async with trial.timed("report"):
        require(f"Case {size - 1}" in (await trial.send("GET", f"/api/evaluations/{job['id']}/report")).text, "report")
    async with trial.timed("export"):
        require(f"Case {size - 1}" in (await trial.send("GET", "/api/scenarios/export")).text, "export")


async def proposed_skills(trial: Trial, count: int) -> list[str]:
    changes = [{"name": f"skill-{n}", "skill": trial.data.skill()} for n in range(count)]
    return [(await trial.post("/api/patches", {"kind": "skill", "change": change}))["id"] for change in changes]


async def approve(trial: Trial, ids: list[str]) -> None:
    decided = (await trial.post("/api/patches/approve", {"ids": ids}))["items"]
    require([each["status"] for each in decided] == ["published"] * len(ids), decided)


async def patches(trial: Trial, size: int) -> None:
    ids = await proposed_skills(trial, size)
    async with trial.timed("skills"):
        await approve(trial, ids)
    await trial.post("/api/workflows", ring("ring", 3 * size + 2, "old"))
    changes = [{"workflow": "ring", "node": f"say_{n}", "wording": {"text": trial.data.prose(1)}} for n in range(size)]
    ids = [(await trial.post("/api/patches", {"kind": "wording", "change": change}))["id"] for change in changes]
    async with trial.timed("wordings"):
        await approve(trial, ids)
    require((now := await trial.get("/api/workflows/ring/versions?limit=1"))["items"][0]["version"] == size + 1, now)


FEATURES = [
    Feature("Check, publish, diff and export a workflow", "API", 20, "nodes", workflow),
    Feature("Move running instances", "API", 50, "instances", move),
    Feature("Install a pack, and generate a workflow", "API", 1, "", pack),
    Feature("Scenarios", "API", 5, "scenarios", scenarios),
    Feature("Approve patches in bulk", "API", 5, "patches", patches),
]
