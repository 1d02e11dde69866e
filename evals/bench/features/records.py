"""Full lists, exports, a contact's data, the store and threads."""

from datetime import UTC, datetime
from uuid import UUID, uuid4

from evals.bench.conversations import conversation
from evals.bench.features.building import proposed_skills
from evals.bench.features.trial import Feature, Trial, require
from prompts.documents import built_in_workflow
from storage import samples, workflows
from tools.samples import add_samples

PAGE = 50
_LISTS = ("patches", "tickets", "orders", "instances", "audit", "todos", "dead-letters")


async def add_history(trial: Trial, chats: int) -> None:
    await workflows.publish(trial.db, built_in_workflow("travel"))
    await add_samples(trial.db, "", datetime.now(UTC), chats)
    await trial.settle()


async def add_patches(trial: Trial, count: int) -> None:
    """One through the API, and copies of it."""
    await proposed_skills(trial, 1)
    await trial.db.all(
        """INSERT INTO patches (tenant_id, id, kind, target, source, options, before, evidence, created_at)
           SELECT tenant_id, gen_random_uuid(), kind, target || n, source, options, before, evidence, created_at
           FROM patches, generate_series(2, %(count)s::int) n WHERE tenant_id = %(tenant)s""",
        count=count,
    )


async def lists(trial: Trial, size: int) -> None:
    await add_patches(trial, size)
    channel = await trial.post("/api/channels", {"type": "web", "assistant_id": "support"})
    now, who = datetime.now(UTC), [{"contact_id": f"sample-{n + 1:03}"} for n in range(size)]
    await add_history(trial, size)
    letter = {"channel_id": channel["id"], "kind": "text", "status": "dead", "queued_at": now}
    change = {"role": "admin", "action": "save_orders", "method": "POST", "route": "/api/orders", "fields": []}
    tables = {
        "todos": [
            each | {"id": uuid4(), "kind": "note", "text": trial.data.prose(1), "reason": "", "due_at": now}
            for each in who
        ],
        "deliveries": [each | letter | {"party": each["contact_id"], "text": trial.data.prose(1)} for each in who],
        "audit": [change | {"id": uuid4(), "objects": each} for each in who],
    }
    await samples.load(trial.db, tables)
    await trial.settle()
    for name in _LISTS:
        async with trial.timed(name):
            page = await trial.get(f"/api/{name}?limit={PAGE}")
        require(len(page["items"]) == PAGE or (page["items"] and not page["next"]), f"{name}: {page}")
    async with trial.timed("thread search"):
        found = await trial.post("/threads/search", {"metadata": who[0], "limit": PAGE})
    require(len(found) == 1, found)
    async with trial.timed("dashboard export"):
        require(len(text := (await trial.send("GET", "/api/dashboard/export")).text.splitlines()) > 1, text)
    # Sending them is the channel's work, and would run on into the next feature's time.
    await trial.send("PATCH", f"/api/channels/{channel['id']}", {"enabled": False})
    async with trial.timed("retry all"):
        require((retried := await trial.post(f"/api/channels/{channel['id']}/retry"))["queued"] == size, retried)
    await trial.db.all("DELETE FROM deliveries WHERE tenant_id = %(tenant)s")


async def statement(trial: Trial, size: int) -> None:
    await trial.db.all(
        """INSERT INTO model_usage
           SELECT %(tenant)s, date_trunc('month', now() AT TIME ZONE 'UTC')::date + n %% 28, md5(n::text)::uuid, scene,
                  'model-' || n %% 3, 2, 900 + n %% 700, 40 + n %% 90, 0.002
           FROM generate_series(1, %(size)s::int) n, unnest(ARRAY['reply', 'understand']) scene""",
        size=size,
    )
    await trial.settle()
    async with trial.timed("JSON"):
        require((found := await trial.get("/api/usage"))["total"]["requests"] == 4 * size, found["total"])
    platform = {"x-api-key": trial.site.lobster.settings["LOBSTER_PLATFORM_KEY"]}
    async with trial.timed("csv"):
        sheet = await trial.send("GET", f"/api/tenants/{trial.db.tenant_id}/statement", headers=platform)
    require(str(4 * size) in sheet.text.splitlines()[-1], sheet.text)


async def chat(trial: Trial, turns: int, contact: str = "demo") -> str:
    thread = await trial.thread(contact)
    for turn in conversation(0, turns):
        await trial.say(thread, turn.text, turn.expected)
    return thread


async def contact(trial: Trial, size: int) -> None:
    await trial.post("/api/contacts", {"id": "same", "name": "同一人"})
    for _ in range(size):
        await chat(trial, 2)
    await trial.settle()
    async with trial.timed("merge"):
        await trial.post("/api/contacts/same/merge", {"contact_id": "demo"})
    async with trial.timed("export"):
        require(len((await trial.get("/api/contacts/same/export"))["messages"]) == 4 * size, "the export is short")
    async with trial.timed("erase"):
        await trial.send("DELETE", "/api/contacts/same")
    require(not (left := await trial.post("/threads/search", {})), left)


async def store(trial: Trial, size: int) -> None:
    items = [
        {"namespace": ["users", f"u{n // 10}"], "key": str(n), "value": {"n": n, "note": trial.data.words(10)}}
        for n in range(size)
    ]
    await samples.load(trial.db, {"store_items": items})
    await trial.settle()
    async with trial.timed("put and get"):
        await trial.send("PUT", "/store/items", {"namespace": ["users", "u0"], "key": "new", "value": {"n": -1}})
        require((item := await trial.get("/store/items?namespace=users.u0&key=new"))["value"] == {"n": -1}, item)
    async with trial.timed("search a namespace"):
        found = await trial.post("/store/items/search", {"namespace_prefix": ["users", "u1"], "limit": PAGE})
    require(len(found["items"]) == 10, found)
    async with trial.timed("search all by value"):
        found = await trial.post("/store/items/search", {"namespace_prefix": ["users"], "filter": {"n": size - 1}})
    require([each["key"] for each in found["items"]] == [str(size - 1)], found)
    async with trial.timed("namespaces"):
        found = await trial.post("/store/namespaces", {"prefix": ["users"], "limit": 2})
    require(found["namespaces"] == [["users", "u0"], ["users", "u1"]], found)


async def thread(trial: Trial, size: int) -> None:
    thread_id = await chat(trial, size)
    async with trial.timed("history"):
        require(len(states := await trial.post(f"/threads/{thread_id}/history", {"limit": 10})) >= 2, states)
    async with trial.timed("copy"):
        copy = await trial.post(f"/threads/{thread_id}/copy")
    sql = "SELECT count(*) FROM messages WHERE tenant_id = %(tenant)s AND thread_id = %(id)s"
    require((held := await trial.db.all(sql, id=UUID(copy["thread_id"]))) == [{"count": 2 * size}], held)


FEATURES = [
    Feature("Full lists, their export, and retrying all dead letters", "API", 500, "of each", lists),
    Feature("The monthly statement", "API", 10_000, "chats", statement),
    Feature("Merge, export and erase a contact", "API", 10, "chats", contact),
    Feature("The store", "API", 5_000, "items", store),
    Feature("A thread's history and copy", "API", 20, "turns", thread),
]
