"""No open access, and nothing of one tenant or one client key visible to another."""

import asyncio
import json
import re
from contextlib import suppress
from uuid import uuid4

import httpx
import pytest

from evals.scripted import Say
from tests.commerce import tasks
from tests.flows import document
from tests.harness import DEMO_KEY, Tenant, Thread, ok, said
from tests.staff import PASSWORD, give, hire

OPEN = {"/ok", "/info", "/api/sign-in"}
MARK = "zq-private-zq"
STREAM_SECONDS = 0.3


async def operations(server):
    document = ok(await server.http(None).get("/openapi.json"))
    return [
        (method, path, operation, document["components"]["schemas"])
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
        if path not in OPEN
    ]


def example(schema, schemas, known, name=None):
    """The least that a schema accepts, naming the victim's objects wherever a field can."""
    if name in known:
        return known[name]
    if "$ref" in schema:
        return example(schemas[schema["$ref"].rsplit("/", 1)[1]], schemas, known)
    if "enum" in schema:
        return schema["enum"][0]
    if schema.get("type") == "object":
        fields = schema.get("properties", {})
        wanted = [field for field in fields if field in schema.get("required", ()) or field in known]
        return {field: example(fields[field], schemas, known, field) for field in wanted}
    return {"array": [], "integer": 1, "number": 1, "boolean": False}.get(str(schema.get("type")), "x")


async def call(http, method, path, operation, schemas, known):
    parameters = operation.get("parameters", [])
    # A new kind of id in a path must be added to `victim`, or its routes would be walked with nothing behind them.
    assert all(p["name"] in known for p in parameters if p["in"] == "path" and p["name"].endswith("_id")), path
    values = {p["name"]: example(p["schema"], schemas, known, p["name"]) for p in parameters}
    query = {p["name"]: values[p["name"]] for p in parameters if p["in"] == "query" and p["name"] in known}
    body = operation.get("requestBody", {}).get("content", {}).get("application/json")
    fields = {name: value for name, value in known.items() if name != "thread_id"}
    sent = body and example(body["schema"], schemas, fields)
    async with http.stream(method, path.format(**values), params=query, json=sent) as response:
        return httpx.Response(response.status_code, content=await start_of(response))


async def start_of(response):
    """The whole body, or of an event stream, which may never end, what comes at once."""
    read, is_stream = b"", response.headers.get("content-type", "").startswith("text/event-stream")
    with suppress(TimeoutError):
        async with asyncio.timeout(STREAM_SECONDS if is_stream else None):
            async for chunk in response.aiter_bytes():
                read += chunk
    return read


@pytest.fixture
async def victim(rules_server):
    """A tenant with one of everything, each carrying a mark, and the ids that name them."""
    tenant = await rules_server.tenant()

    async def send(method, path, body=None):
        return ok(await tenant.http.request(method, f"/api/{path}", json=body))

    async def first(path, field="id"):
        return (await send("GET", path))["items"][0][field]

    variant = {"code": "v", "prices": {"adult": "1"}}
    await send("POST", "products", [{"sku": "p", "name": MARK, "variants": [variant]}])
    await send("POST", "coupons", [{"code": "c", "name": MARK, "amount_off": "1"}])
    await send("POST", "contacts", {"id": "buyer", "name": MARK})
    await send("POST", "gifts", [{"code": "g", "name": MARK}])
    await send("POST", "slots", [{"code": "s", "service": MARK, "starts_at": "2099-01-01T10:00:00+08:00"}])
    await send("POST", "knowledge/entries", [{"title": f"x {MARK}", "text": MARK}])
    entry_id = await first("knowledge/entries")  # Not the import's, which the walk rolls back.
    upload = {"file": (f"{MARK}.csv", f"问题,答案\n{MARK},{MARK}\n{MARK},\n")}
    imported = ok(await tenant.http.post("/api/knowledge/import", files=upload))
    await send("PUT", "prompts/chat.greeting/zh", {"text": MARK})
    await send("PATCH", "settings", {"rules": {"tenant_words": {"add": [MARK]}}})
    nodes = [
        {"id": "book", "type": "appointment"},
        {"id": "check", "type": "approval", "question": MARK, "text": "稍等"},
    ]
    buying = tasks(buy=("下单", {"type": "order_success", "product": "'p'"}))
    private = document(nodes, slug="private", name=MARK, **buying)
    assistant = (await send("POST", "workflows", private))["assistant_id"]
    await send("PUT", "workflow-drafts/private", private)
    reworded = {"workflow": "private", "node": "check", "wording": {"text": MARK}}
    patch = (await send("POST", "patches", {"kind": "wording", "change": reworded}))["id"]
    thread = await tenant.thread("buyer", "private")
    for text in ("你好", "1", "下单", "确认", MARK):
        values = await thread.say(text)
    call_id = str(uuid4())
    insert = "INSERT INTO calls (tenant_id, id, thread_id, workflow_id) VALUES (%s, %s, %s, %s)"
    rules_server.sql(insert, tenant.id, call_id, thread.id, assistant)
    propose = "INSERT INTO proposals (tenant_id, key, kind, question, answer) VALUES (%s, 'k', 'staff', %s, 'x')"
    rules_server.sql(propose, tenant.id, MARK)
    hold = """INSERT INTO held_replies (tenant_id, id, thread_id, contact_id, channel, purpose, is_outreach, text)
              VALUES (%s, gen_random_uuid(), %s, 'buyer', 'thread', 'service', false, %s)"""
    rules_server.sql(hold, tenant.id, thread.id, MARK)
    account = {"username": "u", "name": MARK, "role": "manager", "password": PASSWORD}
    generate = "INSERT INTO generations VALUES (%s, %s, DEFAULT, 'private', 'revise', %s, 'failed')"
    rules_server.sql(generate, tenant.id, generation_id := str(uuid4()), json.dumps({"request": MARK}))
    channel = await send(
        "POST", "channels", {"type": "test", "assistant_id": assistant, "name": MARK, "enabled": False}
    )
    undelivered = """INSERT INTO deliveries (tenant_id, channel_id, party, contact_id, kind, text, status, queued_at)
                     VALUES (%s, %s, 'buyer', 'buyer', 'reply', %s, 'dead', now())"""
    rules_server.sql(undelivered, tenant.id, channel["id"], MARK)
    attach = """INSERT INTO message_media (tenant_id, thread_id, message_id, place, kind, ref, data)
                VALUES (%s, %s, 'm', 0, 'file', '', %s)"""
    rules_server.sql(attach, tenant.id, thread.id, MARK.encode())
    offer = """INSERT INTO shared_skills (tenant_id, id, industry, name, skill, status)
               VALUES (%s, %s, 'travel', 'private', %s, 'approved')"""
    rules_server.sql(offer, tenant.id, shared_skill_id := str(uuid4()), json.dumps({"summary": MARK, "text": MARK}))
    ok(await tenant.http.post("/api/transcripts/import", files={"file": ("chat.txt", f"销售：{MARK}")}))
    tagging = await send("POST", "taggings", {"audience": {"tag": "none"}, "add": [MARK]})
    schedule = {"assistant_id": assistant, "cron": "0 10 1 1 *", "tag": MARK}
    scenario = {"name": MARK, "assistant": "private", "steps": [{"say": MARK}]}
    await send("POST", "scenarios", scenario | {"name": f"{MARK} 2"})
    evaluation = await send("POST", "evaluations", {"assistant": "private"})
    await send("POST", f"evaluations/{evaluation['id']}/cancel")  # So that its rows stand still.
    return tenant, {
        "tenant_id": tenant.id,
        "assistant_id": assistant,
        "thread_id": thread.id,
        "run_id": (await tenant.sdk.runs.list(thread.id))[0]["run_id"],
        "checkpoint_id": (await tenant.sdk.threads.get_state(thread.id))["checkpoint"]["checkpoint_id"],
        "ticket_id": values.handoff["ticket_id"],
        "key_id": (await send("POST", "keys", {"role": "client", "contact_id": MARK}))["id"],
        "tagging_id": (await send("POST", f"taggings/{tagging['id']}/stop"))["id"],
        "schedule_id": (await send("POST", "schedules", schedule))["id"],
        "word_id": (await send("POST", "sensitive-words", {"word": MARK, "severity": 1}))["id"],
        "rule_id": (await send("POST", "compliance/rules", {"name": MARK, "guidance": MARK}))["id"],
        "cron_id": (await tenant.sdk.crons.create(assistant, schedule="0 10 1 1 *", input=said(MARK)))["cron_id"],
        "entry_id": entry_id,
        "proposal_id": await first("knowledge/proposals"),
        "patch_id": patch,
        "shared_skill_id": shared_skill_id,
        "experiment_id": (await send("POST", f"patches/{patch}/test", {}))["id"],
        "scenario_id": (await send("POST", "scenarios", scenario))["id"],
        "evaluation_id": evaluation["id"],
        "import_id": imported["id"],
        "instance_id": await first("instances"),
        "approval_id": await first("approvals"),
        "booking_id": await first("bookings"),
        "order_id": await first("orders", "order_no"),
        "contact_id": "buyer",
        "staff_id": (await send("POST", "staff", account))["id"],
        "group_id": (await send("POST", "groups", {"name": MARK}))["id"],
        "todo_id": (await send("POST", "todos", {"contact_id": "buyer", "text": MARK}))["id"],
        "reply_id": await first("held-replies"),
        "channel_id": channel["id"],
        "delivery_id": await first("deliveries"),
        "media_id": await first(f"threads/{thread.id}/media"),
        "call_id": call_id,
        "generation_id": generation_id,
        "product_id": "p",
        "coupon_id": "c",
        "gift_id": "g",
        "slot_id": "s",
        "key": "chat.greeting",
        "slug": "private",
        "amount": "1",
        "steps": [{"say": "你好"}],
        "channels": ["values"],
        "input": said("你好"),
    }


def rows_of(server, tenant):
    tables = server.sql("SELECT table_name FROM information_schema.columns WHERE column_name = 'tenant_id'")
    select = "SELECT to_jsonb(t) - 'summary_due' - 'summary_tries' - 'due_at' FROM {} t WHERE tenant_id = %s ORDER BY 1"
    counted_meanwhile = ("tally_marks", "chat_days", "tallies")
    return {table: server.sql(select.format(table), tenant.id) for (table,) in tables if table not in counted_meanwhile}


@pytest.mark.parametrize("role", ["admin", "manager", "agent", "bridge", "client"])
async def test_no_route_lets_another_tenants_key_read_or_change_anything(rules_server, victim, role):
    tenant, known = victim
    stranger = await (await rules_server.tenant()).as_role(role)
    before = rows_of(rules_server, tenant)
    for method, path, *rest in await operations(rules_server):
        response = await call(stranger.http, method, path, *rest, known)
        assert MARK not in response.text, (method, path)
        assert response.status_code in ((403, 404) if re.search(r"_id}", path) else range(200, 500)), (method, path)
    assert rows_of(rules_server, tenant) == before


async def test_the_same_walk_with_the_owners_key_does_find_the_objects(rules_server, victim):
    tenant, known = victim
    for method, path, *rest in await operations(rules_server):
        # Objects that are named by a word, such as an API, have their own tests of isolation.
        if method != "delete" and "_id}" in path:
            assert (await call(tenant.http, method, path, *rest, known)).status_code != 404, (method, path)


async def test_no_route_shows_or_changes_a_contact_outside_an_agents_data_scope(rules_server, victim):
    tenant, known = victim
    owner, agent = await hire(tenant, "owner", "manager"), await hire(tenant, "agent")
    await give(tenant, owner, "buyer")
    ok(await agent.http.patch("/api/me", json={"available": False}))
    ok(await tenant.http.post(f"/api/tickets/{known['ticket_id']}/transfer", json={"to": owner.staff_id}))
    kinds = ("thread", "ticket", "order", "booking", "instance", "approval", "todo", "reply", "contact")
    personal = {f"{kind}_id" for kind in kinds}
    everything = dict.fromkeys(ok(await agent.http.get("/api/me"))["areas"], "manage")
    ok(await tenant.http.patch("/api/roles/agent", json=everything))
    # With no filter to narrow them, lists show all that they would.
    unfiltered = {name: value for name, value in known.items() if name not in personal}
    for method, path, *rest in await operations(rules_server):
        if any(f"{{{name}}}" in path for name in personal):
            assert (await call(agent.http, method, path, *rest, known)).status_code in (403, 404), (method, path)
        elif "_id}" not in path and path != "/api/sign-out":
            for ids in (known, unfiltered):
                shown = (await call(agent.http, method, path, *rest, ids)).text
                assert not [name for name in personal if f'"{known[name]}"' in shown], (method, path)
    assert known["thread_id"] in (await owner.http.get("/api/inbox/chats")).text


@pytest.mark.parametrize("key", [None, "wrong"])
async def test_no_route_is_open(rules_server, victim, key):
    for method, path, *rest in await operations(rules_server):
        assert (await call(rules_server.http(key), method, path, *rest, victim[1])).status_code == 401, (method, path)


@pytest.mark.parametrize("role", ["bridge", "client"])
async def test_a_customer_facing_key_reaches_nothing_under_api(rules_server, victim, role):
    tenant, known = victim
    outsider = await tenant.as_role(role)
    for method, path, *rest in await operations(rules_server):
        response = await call(outsider.http, method, path, *rest, known)
        if path.startswith("/api"):
            assert response.status_code == 403, (method, path)
        elif role == "client" and "{thread_id}" in path:
            assert response.status_code in (403, 404), (method, path)


async def test_only_an_admin_makes_keys_and_never_a_platform_one(rules_tenant):
    manager = await rules_tenant.as_role("manager")
    assert (await manager.http.post("/api/keys", json={"role": "admin"})).status_code == 403
    assert (await rules_tenant.http.post("/api/keys", json={"role": "platform"})).status_code == 422
    assert (await rules_tenant.server.platform.post("/threads", json={})).status_code == 403


async def test_keys_are_stored_hashed_and_stop_working_once_revoked(rules_tenant):
    made = ok(await rules_tenant.http.post("/api/keys", json={"role": "bridge"}))
    stored = str(rules_tenant.server.sql("SELECT * FROM api_keys"))
    assert made["api_key"] not in stored
    assert DEMO_KEY not in stored
    bridge = Tenant(rules_tenant.server, made["api_key"])
    await bridge.thread()
    ok(await rules_tenant.http.delete(f"/api/keys/{made['id']}"))
    assert (await bridge.http.post("/threads", json={})).status_code == 401


async def test_two_tenants_can_use_one_thread_id_without_meeting(rules_server):
    thread_id, threads = str(uuid4()), []
    for text in ("到底怎么办，甲", "到底怎么办，乙"):
        tenant = await rules_server.tenant()
        await tenant.sdk.threads.create(thread_id=thread_id)
        threads.append(thread := Thread(tenant, thread_id))
        values = await thread.say(text, id="same")
        assert (values.texts[0], len(values.texts), values.handoff) == (text, 2, None)
        assert len(await tenant.sdk.threads.get_history(thread_id)) == 1


@pytest.mark.parametrize(
    ("fixed", "named", "sees"), [(None, "demo", False), ("x", "demo", False), ("demo", None, True)]
)
async def test_a_client_key_is_only_ever_its_own_contact(rules_tenant, fixed, named, sees):
    client = await rules_tenant.as_role("client", contact_id=fixed)
    assert ("SF1024001" in (await (await client.thread(named)).say("订单 A-1024 到哪了")).reply) is sees
    implicit = await client.sdk.runs.wait(None, "support", input=said("订单 A-1024"), metadata={"contact_id": named})
    assert ("SF1024001" in json.dumps(implicit)) is sees


async def test_a_client_key_lists_only_its_own_threads(rules_tenant):
    one, other = await rules_tenant.as_role("client"), await rules_tenant.as_role("client")
    mine, theirs = await one.thread(None), await other.thread(None)
    assert [thread["thread_id"] for thread in await one.sdk.threads.search()] == [mine.id]
    taken = await one.http.post("/threads", json={"thread_id": theirs.id, "if_exists": "do_nothing"})
    assert taken.status_code == 404


@pytest.mark.parametrize("role", ["bridge", "client"])
async def test_a_customer_facing_key_sends_messages_and_nothing_else(rules_tenant, role):
    outsider = await rules_tenant.as_role(role)
    thread = await outsider.thread()
    for extra in ({"command": {"resume": 1}}, {"config": {"configurable": {"a": 1}}}, {"webhook": "/x"}):
        body = {"assistant_id": "support", "input": said("你好"), **extra}
        assert (await outsider.http.post(f"/threads/{thread.id}/runs/wait", json=body)).status_code == 403
    assert (await outsider.http.post("/threads", json={"metadata": {"sandbox": True}})).status_code == 403


async def test_a_models_unreviewed_words_reach_no_customer_facing_key(tenant, model):
    model.script("understand", {"route": "knowledge", "reason": "稳赚不赔"})
    model.script("reply", Say(tool_calls=[("稳赚不赔", {})]), "满 99 元包邮")
    thread = await (await tenant.as_role("bridge")).thread()
    parts = await thread.stream("运费多少", stream_mode=["values", "updates", "messages"])
    threads = thread.tenant.sdk.threads
    seen = [parts, await thread.state(), await threads.get_history(thread.id), await threads.search()]
    assert "稳赚不赔" not in json.dumps(seen, ensure_ascii=False)
    assert "稳赚不赔" in (await Thread(tenant, thread.id).state()).reason
