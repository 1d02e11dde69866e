"""Exporting a contact, and erasing them from every table and cache."""

import base64
import json
from uuid import uuid4

import pytest

from graphs.erasing import forget_erased
from storage.context_cache import ContextCache
from storage.redis import open_redis
from tests.commerce import buy, tea, tea_shop
from tests.delivery.kit import connecting, listed
from tests.harness import asked, ok

# Tables that hold nothing personal. Any other must get a row in `furnish`, or from the conversation.
IMPERSONAL = """
    _yoyo_log _yoyo_version yoyo_lock schema_migrations checkpoint_migrations secret_check erasures tenants models
    scenes procrastinate_events procrastinate_jobs procrastinate_periodic_defers procrastinate_workers model_usage
    workflows workflow_versions workflow_drafts workflow_templates installed_packs generations prompts prompt_versions
    knowledge_entries embeddings embedding_progress products stock_taken perks slots order_tries integrations segments
    bindings schedules word_lists sensitive_words compliance_rules channels channel_tokens channel_streams staff
    staff_groups password_tries imports import_batches patches experiments learning_runs evaluations strategies skills
    shared_skills
    tallies tally_marks chat_days channel_paces slimmings
"""
# These get no text here, so they are searched for the thread's id.
UNMARKED = {"tag_chains", "thread_commands", "runs", "checkpoints"}
PLACEHOLDERS = {
    "uuid": "gen_random_uuid()",
    "boolean": "false",
    "timestamp with time zone": "'2099-01-01'",
    "text": "%(mark)s",
    "bytea": "convert_to(%(mark)s, 'UTF8')",
    "jsonb": "to_jsonb(%(mark)s::text)",
    "json": "to_json(%(mark)s::text)",
    "ARRAY": "'{}'",
}


async def holding(server, mark):
    """Whether each table has the mark anywhere, as text or among bytes."""
    db = server.engine.services.db
    tables = await db.all("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    found = "strpos(x::text, %(text)s) > 0 OR strpos(x::text, %(hex)s) > 0"
    each = (f"'{name}' AS name, EXISTS (SELECT FROM {name} x WHERE {found})" for (name,) in map(dict.values, tables))
    rows = await db.all("SELECT " + " UNION ALL SELECT ".join(each), text=mark, hex=mark.encode().hex())
    return {row["name"]: row["exists"] for row in rows}


async def where(server, mark):
    return {name for name, held in (await holding(server, mark)).items() if held}


async def add(shop, table, mark, known, **given):
    """A row with the mark in each column that needs a value and is not given one."""
    db = shop.server.engine.services.db
    columns = await db.all(
        """SELECT column_name::text AS name, data_type::text AS type,
               is_nullable = 'NO' AND column_default IS NULL AND is_identity = 'NO' AS is_needed
           FROM information_schema.columns WHERE table_name = %(table)s AND table_schema = 'public'""",
        table=table,
    )
    values = known | given
    places = {
        f'"{c["name"]}"': f"%({c['name']})s" if c["name"] in values else PLACEHOLDERS.get(c["type"], "99")
        for c in columns
        if c["is_needed"] or c["name"] in values
    }
    insert = f"INSERT INTO {table} ({', '.join(places)}) VALUES ({', '.join(places.values())}) ON CONFLICT DO NOTHING"
    await db.all(insert, mark=mark, **values)


async def upload(shop, kind, text):
    return ok(await shop.http.post(f"/api/{kind}/import", files={"file": ("list.csv", text.encode())}))["id"]


async def furnish(shop, link, mark):
    """A contact with one of everything: through the product where that is quick, and otherwise as a row."""
    post, contact = shop.http.post, f"a/{mark}"
    await upload(shop, "contacts", f"id,name\n{contact},Ms {mark}\nformer-{mark},{mark}\n")
    job = await upload(
        shop, "orders", f"order_no,status,contact_id,phone\nB-{uuid4().hex[:6]},paid,{contact},1{mark}\n"
    )
    thread = await shop.thread(contact)
    order = (await buy(thread))["order_no"]
    asking = await shop.thread(contact, "support")
    await asking.say(f"你好 {mark}")
    await shop.sdk.threads.copy(asking.id)
    ok(await post(f"/api/scenarios/from-thread/{asking.id}", json={"name": mark}))
    ok(await post("/api/evaluations", json={"assistant": "support"}))
    await asking.say(f"转人工 {mark}")
    await link.say(f"你好 {mark}", f"party-{mark}")
    for other in (f"party-{mark}", f"former-{mark}"):
        ok(await post(f"/api/contacts/{other}/tags", json={"add": ["vip"]}))
        ok(await post(f"/api/contacts/{contact}/merge", json={"contact_id": other}))
    await link.post(link.platform.says(f"party-{mark}", f"unread {mark}"))
    ok(await post("/api/todos", json={"contact_id": contact, "text": mark}))
    ok(await shop.http.patch(f"/api/memory/{contact}", json={"facts": {"pet": mark}}))
    await shop.as_role("client", contact_id=contact)
    await shop.sdk.store.put_item(["memories", contact], "likes", {"text": mark})
    await shop.sdk.crons.create(
        "support",
        schedule="0 0 1 1 *",
        input={"messages": [{"type": "human", "content": mark}]},
        metadata={"contact_id": contact},
    )
    ok(await post("/api/slots", json=[{"code": "s", "service": "tea", "starts_at": "2099-01-01T10:00:00+08:00"}]))
    known = {"tenant_id": shop.id, "thread_id": thread.id, "contact_id": contact}
    rows = {
        **{name: {} for name in ("actions", "node_logs", "approvals", "outbox", "survey_answers", "run_webhooks")},
        **{name: {} for name in ("proposals", "compliance_hits", "reply_scores", "held_replies", "thumbs", "replay")},
        **{name: {} for name in ("trials", "timers", "tag_chains", "thread_commands")},
        "calls": {"result": json.dumps(mark)},
        "message_media": {"data": mark.encode()},
        "bookings": {"slot": "s"},
        "grants": {"kind": "coupon"},
        "order_proofs": {"order_no": order},
        "staff_notices": {"ticket_id": (await asking.tickets())[0]["id"], "status": "sent"},
        "checkpoint_writes": {"thread_id": f"{shop.id}:{thread.id}"},
        "import_skips": {"import_id": job, "cause": f"`Ms {mark}` is there twice"},
        "taggings": {"audience": json.dumps({"q": f"Ms {mark}"}), "status": "done"},
        "transcripts": {"names": json.dumps([f"Ms {mark}"])},
        "trades": dict.fromkeys(("provider", "merchant", "method", "part"), "x")
        | {"id": order, "order_no": order, "status": "paid", "payer": mark},
        "refunds": dict.fromkeys(("id", "order_no", "request", "payment"), order) | {"status": "done", "reason": mark},
    }
    for table, given in rows.items():
        await add(shop, table, mark, known, **given)
    return contact, thread, order


async def test_a_contact_with_one_of_everything_is_exported_and_then_found_in_no_table(shop):
    server, mark, other = shop.server, f"m{uuid4().hex[:9]}x", f"m{uuid4().hex[:9]}x"
    await tea_shop(shop, tea("100.10"))
    async with connecting() as connect:
        link = await connect(shop, "bridge")
        await furnish(shop, await connect(shop, "bridge"), other)
        contact, thread, order = await furnish(shop, link, mark)
    before, others = await holding(server, mark), await where(server, other)
    assert {name for name, held in before.items() if not held} - UNMARKED - set(IMPERSONAL.split()) == set()
    assert await where(server, thread.id) > UNMARKED

    exported = await shop.http.get(f"/api/contacts/{contact}/export")
    data = ok(exported)
    assert data["contacts"][0]["facts"][0]["text"] == mark
    assert f"你好 {mark}" in [message["content"] for message in data["messages"]]
    assert base64.b64decode(data["message_media"][0]["data"]) == mark.encode()
    assert (len(data["orders"]), data["api_keys"][0].get("hash"), other in exported.text) == (2, None, False)

    alias = ok(await shop.http.delete(f"/api/contacts/{contact}"))["erased_as"]
    assert await where(server, mark) == set()
    assert await where(server, thread.id) <= {"model_usage", "audit", "tally_marks", "chat_days"}
    assert await where(server, other) == others
    assert (await shop.http.get(f"/api/contacts/{contact}")).status_code == 404
    books = {each["order_no"]: each["total"] for each in await listed(shop, "orders", contact_id=alias)}
    assert (len(books), books[order]) == (2, "100.10")
    assert {"orders", "trades", "refunds"} <= await where(server, order)
    actions = [each["action"] for each in await listed(shop, "audit", object=alias)]
    assert actions[-2:] == ["export_contact", "erase_contact"]
    ok(await shop.http.get("/api/evaluations"))
    ok(await shop.http.post(f"/api/orders/{order}/cancel", json={}))
    ok(await shop.http.delete(f"/api/contacts/a/{other}"))  # Its made-up rows would trouble later tests' jobs.


async def test_only_a_manager_exports_or_erases_and_never_another_tenants_contact_of_the_same_id(shop):
    neighbour, agent = await shop.server.tenant(), await shop.as_role("agent")
    threads = [await tenant.thread("demo", "support") for tenant in (shop, neighbour)]
    await shop.sdk.store.put_item(["products", "demo"], "price", {"amount": 1})
    assert (await agent.http.get("/api/contacts/demo/export")).status_code == 403
    assert (await agent.http.delete("/api/contacts/demo")).status_code == 403
    ok(await (await shop.as_role("manager")).http.delete("/api/contacts/demo"))
    assert await shop.sdk.store.get_item(["products", "demo"], "price")
    assert "SF1024001" in (await threads[1].say("订单 A-1024 到哪了")).reply
    assert "SF1024001" not in (await (await shop.thread("demo", "support")).say("订单 A-1024 到哪了")).reply


async def test_erasure_waits_for_an_import_that_could_bring_the_contact_back(shop):
    await shop.thread("demo", "support")
    await add(shop, "imports", "x", {"tenant_id": shop.id}, kind="contacts")
    refused = await shop.http.delete("/api/contacts/demo")
    shop.server.sql("DELETE FROM imports WHERE tenant_id = %s", shop.id)
    assert (refused.status_code, "import of contacts" in refused.text) == (409, True)
    ok(await shop.http.get("/api/contacts/demo"))


async def test_a_turn_under_way_leaves_nothing_and_no_cache_keeps_them(model_shop, model, redis, monkeypatch):
    services, mark = model_shop.server.engine.services, f"m{uuid4().hex[:9]}x"
    contact = f"[{mark}]*"
    ok(await model_shop.http.post("/api/contacts", json=[{"id": contact, "name": mark}, {"id": "stays"}]))
    async with open_redis(redis.url) as shared:
        here, elsewhere = ContextCache(shared), ContextCache(shared)
        monkeypatch.setattr(services, "context_cache", here)
        await (await model_shop.thread("stays", "support")).say("订单 A-1024 到哪了")
        thread = await model_shop.thread(contact, "support")
        monkeypatch.setattr(model, "delay", 1)
        async with asked(model, "reply"):
            await thread.send(f"订单 A-1024 到哪了 {mark}")
        (key,) = [key for key in here._here if mark in key]
        assert (await elsewhere.get(key, pytest.fail))["name"] == mark
        ok(await model_shop.http.delete(f"/api/contacts/{contact}"))
        await model_shop.server.engine.drain()
        (left,) = await shared.keys("lobster:context:*")
        assert b":stays:" in left
        monkeypatch.setattr(services, "context_cache", elsewhere)
        await forget_erased(services)
    assert mark not in repr([here._here, elsewhere._here])
    assert await where(model_shop.server, mark) == set()


async def test_someone_known_only_by_an_imported_order_is_exported_and_erased(shop):
    (order,) = ok(await shop.http.get("/api/contacts/demo/export"))["orders"]
    alias = ok(await shop.http.delete("/api/contacts/demo"))["erased_as"]
    (kept,) = await listed(shop, "orders")
    assert (order["tracking_no"], kept["tracking_no"], kept["contact_id"]) == ("SF1024001", None, alias)
    assert (await shop.http.delete("/api/contacts/demo")).status_code == 404
