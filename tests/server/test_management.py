"""Models, usage, limits, prompts, knowledge and workflows, through the management API."""

from decimal import Decimal

import httpx
import pytest

from evals.scripted import Fail, ScriptedModel
from prompts.catalogue import defaults
from tests.harness import Server, command, ok

ORDER = "订单 A-1024 到哪了？"


async def test_the_platform_sets_chains_and_tiers_and_the_next_turn_uses_them(tmp_path, database, model):
    async with Server(tmp_path, database) as server, ScriptedModel() as broken:
        broken.always(None, Fail(500))
        tenant, put = await server.tenant(), server.platform.put
        for name, url in {"broken": broken.url, "main": model.url, "small": model.url, "large": model.url}.items():
            spec = {
                "model": name,
                "base_url": url,
                "api_key": "sk-very-secret",
                "input_price": "0.8",
                "output_price": "2",
            }
            ok(await put(f"/api/models/{name}", json=spec))
        ok(await put("/api/scenes/understand", json={"standard": ["broken", "main"]}))
        ok(await put("/api/scenes/reply", json={"standard": ["main"], "lite": ["small"], "pro": ["large"]}))

        thread = await tenant.thread()
        for text, intent, expected in [
            (ORDER, "question", "main"),
            ("你好", "greeting", "small"),
            ("太贵了", "objection", "large"),
        ]:
            model.script("understand", {"route": "order", "intent": intent})
            assert (await thread.say(text)).decided_by == "model"
            assert expected in [call.body["model"] for call in model.calls_in("reply") if call.user == text]
        assert broken.calls
        assert model.calls[-1].headers["authorization"] == "Bearer sk-very-secret"

        scenes = ok(await tenant.http.get("/api/scenes"))["items"]
        assert scenes[1] == {
            "scene": "reply",
            "standard": ["main"],
            "lite": ["small", "main"],
            "pro": ["large", "main"],
        }
        listed = ok(await server.platform.get("/api/models"))
        assert "sk-very-secret" not in f"{listed}{server.sql('SELECT * FROM models')}{server.log.read_text()}"
        assert (await server.platform.delete("/api/models/main")).status_code == 409
        assert (
            await put("/api/models/x", json={"model": "x", "provider": "glm", "api_key": "sk-…"})
        ).status_code == 422
        assert (await put("/api/scenes/reply", json={"standard": ["nobody"]})).status_code == 422

        total = ok(await server.platform.get(f"/api/tenants/{tenant.id}/usage"))["total"]
        assert total["requests"] == len([call for call in model.calls if call.scene != "summary"])
        assert Decimal(total["cost"]) == (total["input_tokens"] * Decimal("0.8") + total["output_tokens"] * 2) / 10**6
        assert ok(await tenant.http.get("/api/usage", params={"month": "2020-01"}))["total"]["requests"] == 0

    status, output = await command("chat", folder=tmp_path, LOBSTER_DATABASE_URL=database, LOBSTER_SECRET_KEY="other")
    assert (status, "LOBSTER_SECRET_KEY" in output) == (1, True)


async def test_a_tenant_past_its_token_budget_runs_on_rules(tenant, model):
    thread = await tenant.thread()
    assert (await thread.say(ORDER)).decided_by == "model"
    ok(await tenant.server.platform.put(f"/api/tenants/{tenant.id}/limits", json={"tokens_per_month": 10}))
    values = await thread.say(ORDER)
    assert (values.decided_by, "SF1024001" in values.reply) == ("rule", True)
    assert len(model.calls_in("reply")) == 1


@pytest.mark.parametrize("limit", [0, 2])
async def test_a_rate_limit_refuses_one_tenant_and_not_another(rules_server, limit):
    limited, other = await rules_server.tenant(), await rules_server.tenant()
    ok(await rules_server.platform.put(f"/api/tenants/{limited.id}/limits", json={"turns_per_minute": limit}))
    thread = await limited.thread()
    for _ in range(limit):
        await thread.say("你好")
    with pytest.raises(httpx.HTTPStatusError, match="429"):
        await thread.say("你好")
    assert (await (await other.thread()).say("你好")).reply


async def test_a_prompt_edit_applies_on_the_next_turn_for_that_tenant_alone(tenant, model):
    async def system_for(whose):
        await (await whose.thread()).say(ORDER)
        return model.calls_in("reply")[-1].system

    ok(await tenant.http.put("/api/prompts/worker.order/zh", json={"text": "代表{{ brand }}先道歉"}))
    assert "代表龙虾商城先道歉" in await system_for(tenant)
    assert "先道歉" not in await system_for(await tenant.server.tenant())
    ok(await tenant.http.delete("/api/prompts/worker.order/zh"))
    assert "先道歉" not in await system_for(tenant)


async def test_lists_come_in_pages(rules_tenant):
    for path, field, count in [("/api/prompts", "key", len(defaults())), ("/api/knowledge/entries", "id", 9)]:
        seen, params = [], {"limit": 3}
        while params.get("cursor", "") is not None:
            page = ok(await rules_tenant.http.get(path, params=params))
            seen += [item[field] for item in page["items"]]
            params["cursor"] = page["next"]
        assert len(seen) == len(set(seen)) == count


async def test_knowledge_is_searchable_once_saved_and_gone_once_removed(rules_tenant):
    async def search():
        return ok(await rules_tenant.http.post("/api/knowledge/search", json={"query": "保修期是多久", "limit": 1}))

    for text in ("保修一年", "保修两年"):
        ok(await rules_tenant.http.post("/api/knowledge/entries", json=[{"title": "保修期", "text": text}]))
        found = await search()
        assert (found["hits"][0]["text"], found["confident"]) == (text, True)
    ok(await rules_tenant.http.delete(f"/api/knowledge/entries/{found['hits'][0]['id']}"))
    assert not (await search())["confident"]


async def test_a_yaml_workflow_is_published_once_and_a_bad_one_never(rules_tenant):
    document = "slug: faq\nname: 问答\ndefault_worker: faq\nworkers:\n- {name: faq, duty: 答疑, tools: [%s]}\n"

    async def publish(tool):
        return await rules_tenant.http.post("/api/workflows", content=document % tool)

    assert "no tool `drop_tables`" in (await publish("drop_tables")).json()["detail"]
    assert [ok(await publish("search_knowledge"))["version"] for _ in range(2)] == [1, 1]
    assert (await (await rules_tenant.thread(assistant="faq")).say("运费多少")).route == "faq"


async def test_a_slug_can_be_taken_once(rules_server):
    assert (await rules_server.platform.post("/api/tenants", json={"slug": "demo", "name": "x"})).status_code == 409
