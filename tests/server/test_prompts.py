"""Listing, editing, previewing and restoring prompts, and which layer wins."""

from uuid import uuid4

import pytest

from graphs.previews import preview
from prompts import templates
from prompts.catalogue import defaults
from tests.harness import Server, Tenant, ok

GREETING = "/api/prompts/chat.greeting/zh"


async def tenant_in(server, industry):
    body = {"slug": uuid4().hex, "name": "蓝壶", "industry": industry}
    made = ok(await server.platform.post("/api/tenants", json=body))
    return Tenant(server, made["api_key"], made["id"])


async def greeting(tenant):
    return (await (await tenant.thread()).say("你好")).reply


async def test_the_list_is_filtered_by_category_words_and_edits(rules_tenant):
    async def keys(**params):
        return [item["key"] for item in ok(await rules_tenant.http.get("/api/prompts", params=params))["items"]]

    ok(await rules_tenant.http.put(GREETING, json={"text": "Ahoy"}))
    assert await keys(category="knowledge") == [key for key, e in defaults().items() if e.category == "knowledge"]
    assert await keys(search="ahoy") == await keys(edited=True) == ["chat.greeting"]
    assert await keys(search="SUMMARY.MEM") == ["summary.memory", "summary.memory.correction"]
    assert await keys(edited=True, category="model") == []


@pytest.mark.parametrize(
    ("text", "cause"), [("{{ brnd }}", "`brnd`; its variables are: brand"), ("{% if brand %}", "not valid")]
)
async def test_a_bad_edit_is_refused_with_its_cause_and_changes_nothing(rules_tenant, text, cause):
    ok(await rules_tenant.http.put(GREETING, json={"text": "来啦"}))
    for response in (
        await rules_tenant.http.put(GREETING, json={"text": text}),
        await rules_tenant.http.post(f"{GREETING}/preview", json={"text": text}),
    ):
        assert response.status_code == 422
        assert cause in response.json()["detail"]
    assert await greeting(rules_tenant) == "来啦"


async def test_each_layer_outranks_the_next_and_a_reset_uncovers_it(rules_server):
    trade = uuid4().hex
    tenant, other = await tenant_in(rules_server, trade), await tenant_in(rules_server, "another")
    default, here = await greeting(tenant), {"industry": trade}
    layers = [
        ("tenant_and_industry", tenant.http, here),
        ("tenant", tenant.http, {}),
        ("industry", rules_server.platform, here),
    ]
    ok(await tenant.http.put(GREETING, params={"industry": "another"}, json={"text": "elsewhere"}))
    for name, http, params in layers:
        ok(await http.put(GREETING, params=params, json={"text": name}))
    assert await greeting(other) == default
    shown = ok(await tenant.http.get("/api/prompts/chat.greeting"))
    assert [each["layer"] for each in shown["layers"]["zh"]] == [*(name for name, *_ in layers), "default"]
    assert shown["source"] == {"zh": "tenant_and_industry", "en": "default"}
    for name, http, params in layers:
        assert await greeting(tenant) == name
        ok(await http.delete(GREETING, params=params))
    assert await greeting(tenant) == default
    assert (await rules_server.platform.put(GREETING, json={"text": "x"})).status_code == 422


async def test_a_workers_own_prompt_outranks_every_layer(model_shop, model):
    ok(await model_shop.http.put("/api/prompts/worker.knowledge/zh", json={"text": "from the tenant"}))
    await model_shop.publish([], workers=[{"name": "knowledge", "duty": "-", "prompt": "from the node"}])
    await (await model_shop.thread()).say("出差住宿标准是多少？")
    assert "from the node" in model.calls_in("reply")[0].system
    assert "from the tenant" not in model.calls_in("reply")[0].system


async def test_history_keeps_edits_and_resets_and_restores_either(rules_tenant):
    async def history():
        return [(v["version"], v["text"]) for v in ok(await rules_tenant.http.get(f"{GREETING}/versions"))["items"]]

    default = await greeting(rules_tenant)
    for text in ("甲", "乙", "乙"):
        ok(await rules_tenant.http.put(GREETING, json={"text": text}))
    for _ in range(2):
        ok(await rules_tenant.http.delete(GREETING))
    assert await history() == [(3, None), (2, "乙"), (1, "甲")]
    for version, expected in ((1, "甲"), (3, default)):
        ok(await rules_tenant.http.post(f"{GREETING}/versions/{version}/restore"))
        assert await greeting(rules_tenant) == expected
    assert (await history())[:2] == [(5, None), (4, "甲")]
    assert (await rules_tenant.http.post(f"{GREETING}/versions/9/restore")).status_code == 404


async def test_an_edit_made_in_one_process_is_in_the_next_turn_of_another(rules_server, tmp_path):
    tenant = await tenant_in(rules_server, trade := uuid4().hex)
    secret = {"LOBSTER_DATA_DIR": rules_server.folder}
    async with Server(tmp_path, rules_server.database, **secret) as second:
        there = Tenant(second, tenant.key)
        await greeting(there)
        for http, params, text in ((rules_server.platform, {"industry": trade}, "甲"), (tenant.http, {}, "乙")):
            ok(await http.put(GREETING, params=params, json={"text": text}))
            assert await greeting(there) == text


async def test_a_preview_is_what_the_model_is_sent(model_shop, model):
    async def shown(key, **body):
        return ok(await model_shop.http.post(f"/api/prompts/{key}/zh/preview", json=body))

    thread = await model_shop.travel()
    await thread.say("我们三个人")
    calls, usage = len(model.calls), ok(await model_shop.http.get("/api/usage"))
    routing = await shown("understand", assistant_id="travel")
    assert routing["unfilled"] == []
    assert model.calls_in("understand")[0].system.startswith(routing["text"])
    assert (await shown("reply.flow", thread_id=thread.id))["variables"]["goals"] == '{"travellers":3}'
    assert (await shown("chat.greeting", thread_id=thread.id, text="{{ brand }}!"))["text"] == "龙虾旅行!"
    assert (await shown("chat.greeting", assistant_id="support", text="{{ brand }}!"))["text"] == "龙虾商城!"
    assert (len(model.calls), ok(await model_shop.http.get("/api/usage"))) == (calls, usage)


async def test_a_preview_uses_a_threads_results_and_names_what_it_lacks(rules_tenant):
    async def shown(key, **body):
        return await rules_tenant.http.post(f"/api/prompts/{key}/zh/preview", json=body)

    thread = await rules_tenant.thread()
    values = await thread.say("订单 A-1024 到哪了")
    assert ok(await shown("answer.lookup_order", thread_id=thread.id))["variables"]["orders"]
    values = await thread.say("转人工")
    assert ok(await shown("notice.handoff", thread_id=thread.id))["text"] == values.reply
    bare = ok(await shown("notice.handoff"))
    assert (bare["unfilled"], "‹ticket_id›" in bare["text"]) == (["ticket_id"], True)
    assert "T-9" in ok(await shown("notice.handoff", variables={"ticket_id": "T-9"}))["text"]
    stranger = await rules_tenant.server.tenant()
    assert (await stranger.http.post(f"{GREETING}/preview", json={"thread_id": thread.id})).status_code == 404


def test_every_entry_can_be_previewed_with_no_values():
    for entry in defaults().values():
        for source in (entry.zh, entry.en):
            assert preview(entry, source, {})["unfilled"] == entry.variables


@pytest.mark.parametrize("text", ["{{ 7 }}", "{{{ a", "{% if", "{# b #} {", "plain"])
def test_literal_text_is_never_a_template(text):
    templates.check(templates.literal(text), [])
    assert templates.render(templates.literal(text), {}) == text
