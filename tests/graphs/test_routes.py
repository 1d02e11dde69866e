"""Which way a message goes, with a model and without one."""

import pytest

from evals.scripted import Say
from tests.harness import eventually, ok


async def test_an_order_question_is_answered_from_the_order(either_tenant):
    values = await (await either_tenant.thread()).say("订单 A-1024 到哪了？")
    assert values.route == "order"
    assert "SF1024001" in values.reply
    assert values.handoff is None
    assert [(o["task"], o["status"]) for o in values.outcomes] == [("lookup_order", "done")]


async def test_a_policy_question_is_answered_from_knowledge(either_tenant):
    values = await (await either_tenant.thread()).say("出差住宿标准是多少？")
    assert values.route == "knowledge"
    assert "500 元" in values.reply


@pytest.mark.parametrize("text", ["我要投诉你们", "转人工", "轉 人 工", "I want to talk to a human"])
async def test_a_hard_rule_hands_off_without_a_routing_call(either_tenant, model, text):
    thread = await either_tenant.thread()
    values = await thread.say(text)
    (ticket,) = await thread.tickets()
    assert values.decision == ("human", "rule")
    assert values.handoff == {"ticket_id": ticket["id"]}
    assert ticket["id"] in values.reply
    assert model.calls_in("understand") == model.calls_in("reply") == []


async def test_two_frustrated_rounds_hand_off_and_the_second_asks_no_model(either_tenant, model):
    thread = await either_tenant.thread()
    assert (await thread.say("到底怎么办")).handoff is None
    routed = len(model.calls_in("understand"))
    values = await thread.say("到底怎么办")
    assert values.decision == ("human", "rule")
    assert "2 轮" in values.reason
    assert len(model.calls_in("understand")) == routed


async def test_an_answered_round_resets_the_count_and_a_greeting_does_not(either_tenant):
    thread = await either_tenant.thread()
    for text in ["到底怎么办", "运费多少", "还是没解决", "你好"]:
        assert (await thread.say(text)).handoff is None
    assert (await thread.say("还是没解决")).route == "human"


async def test_a_second_round_of_not_knowing_goes_to_a_person(either_tenant):
    thread = await either_tenant.thread()
    assert "不知道" in (await thread.say("火星上有水吗")).reply
    assert (await thread.say("木星有几颗卫星")).decision == ("human", "rule")


async def test_a_model_that_admits_ignorance_in_its_own_words_counts_too(tenant, model):
    model.always("reply", "抱歉，我不知道。")
    thread = await tenant.thread()
    assert (await thread.say("火星上有水吗")).reply == "抱歉，我不知道。"
    assert (await thread.say("木星有几颗卫星")).route == "human"


async def test_the_model_decides_when_there_is_one_and_rules_when_there_is_none(tenant, rules_tenant):
    assert (await (await tenant.thread()).say("订单 A-1024 到哪了？")).decided_by == "model"
    assert (await (await rules_tenant.thread()).say("订单 A-1024 到哪了？")).decided_by == "rule"


@pytest.mark.parametrize("text", ["订单 A-1024 到哪了？", "出差住宿标准是多少？"])
async def test_an_ordinary_turn_costs_one_routing_call_and_one_draft(tenant, model, text):
    await (await tenant.thread()).say(text)
    assert [len(model.calls_in(scene)) for scene in ("understand", "reply")] == [1, 1]
    assert {call.user for call in model.calls if call.scene != "summary"} == {text}


async def test_the_draft_starts_before_routing_has_answered(tenant, model):
    drafts_when_routed = []
    model.script("understand", Say('{"route": "order"}', delay=1))
    model.script("reply", lambda _call: drafts_when_routed.append(len(model.calls_in("reply"))))
    thread = await tenant.thread()
    run = await thread.send("订单 A-1024 到哪了？")

    async def drafted():
        return drafts_when_routed

    await eventually(drafted)
    assert (await tenant.sdk.runs.get(thread.id, run))["status"] == "running"
    assert "SF1024001" in (await thread.join(run)).reply
    assert len(model.calls_in("reply")) == 1


async def test_an_early_draft_is_dropped_when_the_model_routes_elsewhere(tenant, model):
    model.script("understand", {"route": "knowledge"})
    model.always("reply", lambda call: "订单的草稿" if "lookup_order" in call.system else "知识的草稿")
    assert (await (await tenant.thread()).say("订单 A-1024 到哪了？")).reply == "知识的草稿"


async def test_fast_mode_routes_by_rules_and_calls_the_model_once(tenant, model):
    ok(await tenant.http.patch("/api/settings", json={"latency_mode": "fast"}))
    values = await (await tenant.thread()).say("订单 A-1024 到哪了？")
    assert values.decision == ("order", "rule")
    assert [len(model.calls_in(scene)) for scene in ("understand", "reply")] == [0, 1]


async def test_the_model_sees_ten_rounds_and_the_window_keeps_forty_messages(tenant, model):
    thread = await tenant.thread()
    for n in range(23):
        values = await thread.say(f"运费多少 {n}")
    sent = [m["content"] for m in model.calls_in("understand")[-1].body["messages"] if m["role"] == "user"]
    assert sent == [f"运费多少 {n}" for n in range(13, 23)]
    assert len(values["messages"]) == 40
    assert len(ok(await tenant.http.get(f"/api/threads/{thread.id}/messages"))["items"]) == 46


@pytest.mark.parametrize(
    ("text", "route", "expected"),
    [
        ("我要退款", "refund", "已登记"),
        ("订单 A-1024 我要退款", "refund", "已登记"),
        ("退款多久到账？", "knowledge", "3 个工作日"),
        ("a1024", "order", "SF1024001"),
        ("ＳＦ１０２４００１ 到哪了", "order", "A-1024"),
        ("Where is my order?", "order", "has shipped"),
        ("What is your return policy?", "knowledge", "within 7 days"),
        ("你好", "knowledge", "龙虾商城"),
        ("hello", "knowledge", "How can I help"),
        ("不用转人工，运费多少", "knowledge", "运费"),
    ],
)
async def test_rules_alone_route_and_answer_in_the_customers_language(rules_tenant, text, route, expected):
    values = await (await rules_tenant.thread()).say(text)
    assert values.route == route
    assert expected in values.reply


async def test_without_a_confident_match_the_nearest_questions_can_be_picked_by_number(rules_tenant):
    thread = await rules_tenant.thread()
    offer = (await thread.say("住宿报销")).reply
    assert "1. 出差住宿标准" in offer
    assert "500" not in offer
    assert (await thread.say("1")).reply == "出差住宿标准为每晚 500 元，凭发票报销。"


async def test_it_never_claims_to_be_a_person(either_tenant, model):
    assert "数字助理" in (await (await either_tenant.thread()).say("你是真人吗")).reply
    assert model.calls_in("reply") == []


async def test_a_tenant_edits_the_rule_lists_and_the_next_turn_follows(rules_tenant):
    edits = {"tenant_words": {"add": ["内部价"]}, "high_risk": {"remove": ["律师"]}}
    for name, edit in edits.items():
        ok(await rules_tenant.http.patch("/api/settings", json={"rules": {name: edit}}))
    assert (await (await rules_tenant.thread()).say("有没有内部价")).route == "human"
    assert (await (await rules_tenant.thread()).say("律师资格考试的书有吗")).route == "knowledge"
    assert "内部价" in ok(await rules_tenant.http.get("/api/settings/rules"))["tenant_words"]


@pytest.mark.parametrize(
    "text",
    [
        "7天内能退货吗",
        "退货需要什么条件",
        "How do I get a refund?",
        "Can I return my keyboard after 10 days?",
        "订单满多少包邮",
    ],
)
async def test_a_policy_question_files_no_ticket_and_shows_no_order(rules_tenant, text):
    thread = await rules_tenant.thread()
    assert (await thread.say(text)).route == "knowledge"
    assert await thread.tickets() == []


@pytest.mark.parametrize(
    "text", ["我的订单到哪了？", "我的订单什么时候到", "订单发货了吗", "Has my order shipped?", "Where is my parcel?"]
)
async def test_a_question_about_ones_own_order_is_not_taken_for_a_policy_question(rules_tenant, text):
    assert "SF1024001" in (await (await rules_tenant.thread()).say(text)).reply


async def test_rules_do_not_repeat_an_answer_that_the_customer_keeps_objecting_to(rules_tenant):
    thread = await rules_tenant.thread()
    routes = [(await thread.say(text)).route for text in ("我的订单到哪了", "不是这个订单", "我说的是另一个订单")]
    assert routes == ["order", "order", "human"]
