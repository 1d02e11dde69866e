import pytest
from pydantic import ValidationError

from domain.nodes.customer import AiProcess, SetVariable, TagNode, UserProfile
from tests.harness import ok

SHOW = {"id": "show", "type": "message", "text": "[{{ contact.tags | join(',') }}] [{{ contact.segments | first }}]"}
CHOICES = {"亲子": "带孩子出行", "商务": "因公出行"}
FIELDS = [
    {"name": "name", "type": "text"},
    {"name": "phone", "type": "phone"},
    {"name": "email", "type": "email"},
    {"name": "budget", "type": "money"},
    {"name": "city", "type": "choice", "choices": ["上海", "北京"]},
]
RATE = {
    "id": "rate",
    "type": "ai_process",
    "prompt": "评估购买意向",
    "outputs": [
        {"name": "level", "type": "integer", "minimum": 1, "maximum": 5},
        {"name": "urgent", "type": "boolean"},
        {"name": "note", "type": "text", "optional": True},
    ],
}


async def visit(shop, nodes, text="你好", **metadata):
    await shop.publish(nodes)
    thread = await shop.thread("a", assistant="flow", **metadata)
    return thread, await thread.say(text)


async def save(shop, **fields):
    ok(await shop.http.post("/api/contacts", json={"id": "a", **fields}))


async def contact(shop):
    return ok(await shop.http.get("/api/contacts/a"))


@pytest.mark.parametrize("sandbox", [False, True])
async def test_later_nodes_see_tags_and_segments_and_a_sandbox_stores_none(shop, sandbox):
    await save(shop, tags=["cold"])
    ok(await shop.http.put("/api/segments/keen", json={"when": "'hot' in contact.tags"}))
    rules = [{"when": "'买' in message", "add": ["hot"], "remove": ["cold"]}, {"when": "false", "add": ["never"]}]
    nodes = [
        {"id": "first", "type": "tag", "add": ["seen", "brief"], "rules": rules},
        {"id": "second", "type": "tag", "remove": ["brief"]},
        SHOW,
    ]
    _, state = await visit(shop, nodes, "想买", sandbox=sandbox)
    assert "[seen,hot] [keen]" in state.reply
    assert (await contact(shop))["tags"] == (["cold"] if sandbox else ["seen", "hot"])


async def test_a_model_chooses_only_from_the_list_and_reads_the_customer_as_material(model_shop, model):
    await save(model_shop, tags=["商务", "old"])
    model.script("process", {"tags": ["亲子", "vip"]})
    await visit(model_shop, [{"id": "mark", "type": "tag", "choices": CHOICES, "remove_unchosen": True}], "带娃去玩")
    assert (await contact(model_shop))["tags"] == ["old", "亲子"]
    (call,) = model.calls_in("process")
    assert "带娃去玩" in call.user
    assert "带娃去玩" not in call.system


async def test_with_no_model_nothing_is_chosen_or_removed(shop):
    await save(shop, tags=["商务"])
    await visit(shop, [{"id": "mark", "type": "tag", "choices": CHOICES, "remove_unchosen": True, "add": ["seen"]}])
    assert (await contact(shop))["tags"] == ["商务", "seen"]


async def test_a_tag_too_many_fails_the_node(shop):
    await save(shop, tags=[f"t{n}" for n in range(100)])
    thread, state = await visit(shop, [{"id": "mark", "type": "tag", "add": ["more"]}])
    assert state.handoff
    assert "more than 100 tags" in str(await thread.log())


async def test_rules_and_expressions_fill_a_profile_without_erasing(shop):
    await save(shop, name="王芳", email="w@example.com", profile={"city": "北京", "pet": "cat"})
    computed = [{"name": "seen", "type": "date", "value": "today"}, {"name": "pet", "type": "text", "value": "null"}]
    nodes = [
        {"id": "learn", "type": "user_profile", "fields": FIELDS + computed},
        {"id": "show", "type": "message", "text": "记下了 {{ contact.profile.budget }}"},
    ]
    _, state = await visit(shop, nodes, "预算五千，电话13800138000")
    saved = await contact(shop)
    assert (saved["name"], saved["phone"], saved["email"]) == ("王芳", "13800138000", "w@example.com")
    assert len(saved["profile"].pop("seen")) == len("2027-01-01")
    assert saved["profile"] == {"city": "北京", "pet": "cat", "budget": 5000}
    assert "记下了 5000" in state.reply


async def test_a_models_profile_keeps_only_declared_and_valid_fields(model_shop, model):
    await save(model_shop, phone="13800138000", profile={"city": "北京"})
    model.script(
        "process", {"name": "李雷", "phone": None, "email": "no", "budget": 800, "city": "火星", "wecom_id": "x"}
    )
    await visit(model_shop, [{"id": "learn", "type": "user_profile", "fields": FIELDS}], "我叫李雷")
    saved = await contact(model_shop)
    assert (saved["name"], saved["phone"], saved["email"]) == ("李雷", "13800138000", None)
    assert saved["profile"] == {"city": "北京", "budget": 800}


async def test_a_variable_is_set_from_an_expression_or_wording_and_customers_text_stays_text(shop):
    nodes = [
        {"id": "sum", "type": "set_variable", "variable": "total", "value": "0.1 + 0.2"},
        {"id": "word", "type": "set_variable", "variable": "line", "text": "{{ message }}={{ vars.total }}"},
    ]
    thread, _ = await visit(shop, nodes, "{{ brand }}")
    assert (await thread.instance())["variables"] == {"total": "0.3", "line": "{{ brand }}=0.3"}


async def test_a_prompts_outputs_become_variables(model_shop, model):
    model.script("process", {"level": 4, "urgent": False, "extra": 1})
    thread, _ = await visit(model_shop, [RATE], "下周就想去")
    assert (await thread.instance())["variables"] == {"level": 4, "urgent": False, "note": None}
    (call,) = model.calls_in("process")
    assert "评估购买意向" in call.system
    assert "下周就想去" not in call.system


@pytest.mark.parametrize(
    "answer",
    [{"level": 9, "urgent": True}, {"level": "三", "urgent": True}, {"level": 3, "urgent": "是"}, {"level": 3}],
)
async def test_an_answer_of_the_wrong_shape_gives_way_to_the_defaults(model_shop, model, answer):
    model.always("process", answer)
    thread, _ = await visit(model_shop, [RATE | {"defaults": {"level": 1, "urgent": False}}])
    assert (await thread.instance())["variables"] == {"level": 1, "urgent": False, "note": None}


async def test_with_no_model_and_no_defaults_a_prompt_fails(shop):
    thread, state = await visit(shop, [RATE])
    assert state.handoff
    assert "has no defaults" in str(await thread.log())


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        (TagNode, {"type": "tag"}, "changes no tag"),
        (TagNode, {"type": "tag", "add": ["a"], "remove": ["a"]}, "both added and removed"),
        (UserProfile, {"type": "user_profile", "fields": [{"name": "phone", "type": "text"}]}, "the type phone"),
        (UserProfile, {"type": "user_profile", "fields": FIELDS * 2}, "used twice"),
        (SetVariable, {"type": "set_variable", "variable": "v"}, "either value or text"),
        (AiProcess, RATE | {"prompt": "评估 {{ message }}"}, "not a template"),
        (AiProcess, RATE | {"defaults": {"level": 9, "urgent": True}}, "`level` needs a valid integer"),
        (AiProcess, RATE | {"defaults": {"other": 1}}, "not an output"),
    ],
)
def test_a_node_that_cannot_work_is_refused(kind, fields, cause):
    with pytest.raises(ValidationError, match=cause):
        kind.model_validate({"id": "node"} | fields)


async def test_tagging_can_be_a_side_task(shop):
    await shop.publish(
        [{"id": "hold", "type": "wait", "event": "paid"}],
        intents=[{"name": "join", "description": "想加入会员", "phrases": ["入会"]}],
        side_tasks=[{"name": "enrol", "intents": ["join"], "action": {"type": "tag", "add": ["member"]}}],
    )
    thread = await shop.thread("a")
    await thread.say("你好")
    assert (await contact(shop))["tags"] == []
    assert (await thread.say("我要入会")).reply
    assert (await contact(shop))["tags"] == ["member"]
