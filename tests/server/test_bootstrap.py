"""Installing a pack, the template library, and a new user's first commands."""

import asyncio
import csv
import io
import re
import shutil
from uuid import uuid4

import pytest

from tests.flows import document, say
from tests.generating import finished, tea
from tests.harness import Tenant, command, ok

FORM = {"industry": "medical-aesthetics", "brand": "蓝壶"}


async def install(tenant, **fields):
    return ok(await tenant.http.post("/api/bootstrap", json=FORM | fields))


async def items(tenant, path, **params):
    return ok(await tenant.http.get(f"/api/{path}", params=params))["items"]


async def greeting(tenant, installed, text="你好"):
    return (await (await tenant.thread(assistant=installed["assistant_id"])).say(text)).reply


async def test_the_six_industries_are_listed_and_go_by_their_names_too(rules_tenant):
    listed = await items(rules_tenant, "industries", language="en")
    assert len({each["slug"] for each in listed}) == 6
    for name, slug in {
        "医美": "medical-aesthetics",
        "E-Commerce": "ecommerce",
        "medical_aesthetics": FORM["industry"],
    }.items():
        installed = await install(rules_tenant, industry=name)
        assert (installed["industry"], installed["note"]) == (slug, None)


async def test_an_unknown_industry_gets_the_general_pack_and_is_told(rules_tenant):
    installed = await install(rules_tenant, industry="../宠物")
    assert installed["industry"] == "general"
    assert ("../宠物" in installed["note"], installed["generation_id"]) == (True, None)


async def test_a_model_adapts_the_general_pack_as_a_draft_and_the_pack_answers_meanwhile(model_shop, model):
    shop, form = model_shop, {"industry": "茶馆", "offer": "到店品茶"}
    assert (await install(shop))["generation_id"] is None
    first, again = await asyncio.gather(install(shop, **form), install(shop, **form))
    assert first["generation_id"] == again["generation_id"]
    live = await greeting(shop, first)
    model.script("generate", tea())
    assert (await finished(shop, {"id": first["generation_id"]}))["decision"] == "accepted"
    assert re.search("茶馆.*到店品茶", model.calls_in("generate")[0].user)
    assert await greeting(shop, first) == live

    corrected = await install(shop, **form, brand="青壶")
    model.script("generate", tea())
    await finished(shop, {"id": corrected["generation_id"]})
    ok(await shop.http.post("/api/workflow-drafts/general/publish"))
    assert "Welcome to 青壶." in await greeting(shop, first)
    kept = await install(shop, **form)
    assert (kept["status"], kept["generation_id"], len(await items(shop, "generations"))) == ("kept", None, 2)


async def test_a_second_adaptation_leaves_an_edited_draft_alone(model_shop, model):
    model.script("generate", tea(), tea())
    await finished(model_shop, {"id": (await install(model_shop, industry="茶馆"))["generation_id"]})
    edited = document([say("mine")], slug="general")
    ok(await model_shop.http.put("/api/workflow-drafts/general", json=edited))
    job = await finished(model_shop, {"id": (await install(model_shop, industry="咖啡馆"))["generation_id"]})
    assert (job["status"], job["decision"]) == ("done", None)
    assert ok(await model_shop.http.get("/api/workflow-drafts/general"))["document"] == edited


async def test_calls_at_the_same_time_install_once(rules_tenant):
    answers = await asyncio.gather(*(install(rules_tenant, offer="皮肤管理") for _ in range(6)))
    assert len({(each["assistant_id"], each["version"]) for each in answers}) == 1
    assert sorted(each["status"] for each in answers) == ["installed", *["unchanged"] * 5]
    assert len(await items(rules_tenant, "compliance/rules")) == 4


async def test_a_repeat_corrects_the_brand_and_offer_until_the_tenant_has_edited_them(rules_tenant):
    http, first = rules_tenant.http, await install(rules_tenant, offer="做皮肤管理")
    second = await install(rules_tenant, brand="青壶", offer="做光电项目")
    assert (second["assistant_id"], second["status"]) == (first["assistant_id"], "updated")
    assert re.search("青壶.*做光电项目", await greeting(rules_tenant, first, "你们是做什么的？"), re.DOTALL)

    edited = ok(await http.get(f"/api/workflows/{first['slug']}")) | {"persona": {"brand": "自己改的"}}
    ok(await http.post("/api/workflows", json=edited))
    ok(await http.post("/api/knowledge/entries", json=[{"title": "你们是做什么的？", "text": "自己写的"}]))
    ok(await http.delete(f"/api/compliance/rules/{(await items(rules_tenant, 'compliance/rules'))[0]['id']}"))
    for offer in ("做别的", "再换一个"):
        assert (await install(rules_tenant, offer=offer))["status"] == "kept"
    assert re.search("自己改的.*自己写的", await greeting(rules_tenant, first, "你们是做什么的？"), re.DOTALL)
    assert len(await items(rules_tenant, "compliance/rules")) == 3


async def test_what_the_tenant_had_before_is_left_alone(rules_tenant):
    http, field = rules_tenant.http, {"name": "concern", "type": "text", "description": "ours"}
    own = ok(await http.post("/api/workflows", json=document([say("ours")], slug=FORM["industry"])))
    ok(await http.post("/api/sensitive-words", json={"word": "美容贷", "severity": 3}))
    ok(await http.post("/api/compliance/rules", json={"name": "绝对化用语", "guidance": "ours"}))
    ok(await http.patch("/api/settings", json={"memory": {"profile_fields": [field], "half_life_days": 7}}))
    assert (await install(rules_tenant))["slug"] == "medical-aesthetics-2"
    assert (await greeting(rules_tenant, own)).startswith("ours")
    assert {w["word"]: w["severity"] for w in await items(rules_tenant, "sensitive-words")}["美容贷"] == 3
    assert "ours" in [rule["guidance"] for rule in await items(rules_tenant, "compliance/rules")]
    memory = ok(await http.get("/api/settings"))["memory"]
    assert [memory["half_life_days"], memory["profile_fields"][0]["description"]] == [7, "ours"]
    assert len(memory["profile_fields"]) == 3


async def test_brand_role_and_offer_are_text(tenant, model):
    texts = {"brand": "{{ 7*7 }} & 'Co'", "role": "{% if x %}guide", "offer": "We sell {{ contact.id }} {# mugs"}
    reply = await greeting(tenant, await install(tenant, industry="general", **texts), "What do you offer?")
    assert all(text in reply for text in texts.values())
    assert all(text in model.calls_in("reply")[-1].system for text in texts.values())


async def test_an_opening_is_met_in_kind(rules_tenant):
    installed = await install(rules_tenant, industry="ecommerce")
    assert await greeting(rules_tenant, installed, "在吗") == await greeting(rules_tenant, installed)
    refund = await greeting(rules_tenant, installed, "我要退款")
    assert ("工单号" in refund, "找什么商品" in refund) == (True, False)


async def test_a_role_is_used_only_in_its_own_language(rules_tenant):
    installed = await install(rules_tenant, brand="Kettle", role="美学管家", offer="")
    assert "美学管家" in await greeting(rules_tenant, installed)
    assert (await greeting(rules_tenant, installed, "Hello there")).isascii()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"brand": " "}, "brand"),
        ({"offer": "x" * 2001}, "offer"),
        ({"role": 5}, "role"),
        ({"brand": "包治诊所"}, "包治"),
    ],
)
async def test_a_bad_form_names_its_cause_and_installs_nothing(rules_tenant, fields, cause):
    response = await rules_tenant.http.post("/api/bootstrap", json=FORM | fields)
    assert (response.status_code, cause in response.text) == (422, True)
    assert await items(rules_tenant, "compliance/rules") == []


async def test_the_installed_rules_stop_a_promise_and_pass_its_denial(rules_tenant):
    await install(rules_tenant)
    for text, severity in {"我们保证治愈": 3, "我们不能保证治愈": 0}.items():
        assert ok(await rules_tenant.http.post("/api/compliance/check", json={"text": text}))["severity"] == severity


async def test_a_question_is_not_searchable_until_it_is_filled_in(rules_tenant):
    http, installed, question = rules_tenant.http, await install(rules_tenant), "面诊收费吗，要多长时间？"
    hits = ok(await http.post("/api/knowledge/search", json={"query": question}))["hits"]
    assert question not in [hit["title"] for hit in hits]
    assert "还不知道" in await greeting(rules_tenant, installed, question)

    rows = list(csv.reader(io.StringIO((await http.get("/api/faq-questions?format=csv")).content.decode("utf-8-sig"))))
    csv.writer(filled := io.StringIO()).writerows([q, a or "半小时" * (q == question), s] for q, a, s in rows)
    assert ok(await http.post("/api/knowledge/import", files={"file": ("faq.csv", filled.getvalue())}))["imported"] == 1
    assert [each["question"] for each in await items(rules_tenant, "faq-questions") if each["answered"]] == [question]
    assert "半小时" in await greeting(rules_tenant, installed, "面诊免费吗")


async def test_a_bare_topic_gets_its_answer_and_the_need_reaches_staff(either_tenant):
    entries = [{"title": "茶叶保质期", "text": "十八个月。"}, {"title": "普洱怎么收费", "text": "按饼计价。"}]
    ok(await either_tenant.http.post("/api/knowledge/entries", json=entries))
    thread = await either_tenant.thread(assistant=(await install(either_tenant, industry="general"))["slug"])
    await thread.say("你好")
    values = await thread.say("茶叶保质期")
    assert ("十八个月" in values.reply, values.goals) == (True, {})
    for text in ("普洱", "好的", "13800138000"):
        await thread.say(text)
    assert re.search("13800138000.*普洱", (await thread.tickets())[0]["reason"])


async def test_the_platform_keeps_templates_and_a_tenant_starts_a_draft_from_one(rules_tenant):
    platform, http, slug = rules_tenant.server.platform, rules_tenant.http, uuid4().hex
    path, template = f"/api/workflow-templates/{slug}", document([say("hello")])
    assert (await http.put(path, json=template)).status_code == 403
    assert (await platform.put(path, json=template | {"default_worker": "nobody"})).status_code == 422
    ok(await platform.put(path, params={"industry": slug}, json=template))
    assert [each["slug"] for each in await items(rules_tenant, "workflow-templates", industry=slug)] == [slug]

    assert ok(await http.post(f"{path}/draft", json={"slug": "mine"}))["valid"]
    for taken in ("mine", "support"):
        assert (await http.post(f"{path}/draft", json={"slug": taken})).status_code == 409
    assert (await http.delete(path)).status_code == 403
    ok(await platform.delete(path))
    assert (await http.post(f"{path}/draft")).status_code == 404
    assert (await greeting(rules_tenant, ok(await http.post("/api/workflow-drafts/mine/publish")))).startswith("hello")


async def test_three_commands_give_a_branded_assistant_that_answers_from_a_file(rules_server, tmp_path):
    slug, run = uuid4().hex, {"folder": tmp_path, "LOBSTER_DATABASE_URL": rules_server.database}
    shutil.copy(rules_server.folder / "secret.key", tmp_path)
    (tmp_path / "faq.csv").write_text("question,answer\nDo you ship to Norway?,Yes: by sea.\n")
    status, output = await command("init", slug, "--brand", "Blue Kettle", "--industry", "ecommerce", **run)
    assert status == 0, output
    assert (await command("import", "faq.csv", "--tenant", slug, **run))[0] == 0
    _, chat = await command("chat", "--tenant", slug, stdin="Do you ship to Norway?\n", **run)
    assert re.search("welcome to Blue Kettle.*by sea", chat, re.DOTALL)
    owner = Tenant(rules_server, re.search(r"lob_\S+", output)[0])
    assert (await items(owner, "faq-questions"))[0]["question"] in (tmp_path / f"{slug}-faq.csv").read_text()
