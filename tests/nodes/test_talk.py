"""The nodes that talk or fetch a person, and conversation repair."""

import pytest

from tests.flows import branches, edge, say
from tests.harness import ok

GOALS = [
    {"name": "date", "type": "date", "ask": {"zh": "哪天来？", "en": "Which day?"}},
    {"name": "people", "type": "party", "ask": "几位？", "maximum": 20},
    {"name": "note", "type": "text", "ask": "有什么要求？", "optional": True},
]
FORM = {"id": "form", "type": "collect_info", "goals": ["date", "people", "note"], "max_rounds": 6}


@pytest.fixture
async def form(shop):
    await shop.publish(*branches(FORM, filled=None, dropped="cancelled", enough="exhausted"), goals=GOALS)
    thread = await shop.thread()
    assert (await thread.say("你好")).reply == "哪天来？"
    return thread


async def test_a_message_is_in_the_customers_language_and_their_text_stays_text(shop):
    text = {"zh": "您说：{{ message }}", "en": "You said: {{ message }}"}
    await shop.publish([say("echo", text, media=["https://shop.example/menu.pdf"])])
    values = await (await shop.thread()).say("hello {{ brand }}")
    assert values.reply == "You said: hello {{ brand }}\nhttps://shop.example/menu.pdf"


async def test_collect_info_takes_two_answers_at_once_and_a_correction(form):
    assert (await form.say("3月8日，两个人")).reply == "有什么要求？"
    values = await form.say("不对，是三个人")
    assert values.goals == {"date": "2027-03-08", "people": 3}
    values = await form.say("靠窗的位子")
    assert (values.reply, values.goals["note"]) == ("filled", "靠窗的位子")


async def test_a_value_that_cannot_be_accepted_is_explained_and_asked_again(form):
    assert (await form.say("2026年1月1日")).reply == "这个日期已经过了。\n哪天来？"


async def test_only_an_optional_goal_can_be_skipped(form):
    assert (await form.say("跳过")).reply.endswith("哪天来？")
    await form.say("明天，两位")
    values = await form.say("跳过")
    assert (values.reply, "note" in values.goals) == ("filled", False)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("算了不退了", "dropped"),
        ("好的，稍等", "有什么要求？"),
        ("运费多少", "8 元。\n有什么要求？"),
        ("转人工", "请稍候。"),
    ],
)
async def test_a_form_can_be_left_and_none_of_these_is_stored_as_its_answer(form, text, expected):
    await form.say("明天，两位")
    values = await form.say(text)
    assert values.reply.endswith(expected)
    assert "note" not in values.goals


async def test_a_node_is_left_after_its_rounds(form):
    replies = [(await form.say("你好")).reply for _ in range(6)]
    assert replies == ["哪天来？"] * 5 + ["enough"]


async def test_a_models_values_are_validated_and_its_question_replaces_ours(model_shop, model):
    await model_shop.publish([FORM], goals=GOALS)
    model.script("understand", {"route": "knowledge", "goals": {"date": "2027-07-01", "people": 999, "price": 1}})
    model.always("reply", "暑假好呀，一共几位出行呢？")
    values = await (await model_shop.thread()).say("等孩子放假吧")
    assert (values.goals, values.reply) == ({"date": "2027-07-01"}, "暑假好呀，一共几位出行呢？")
    assert "几位？" in model.calls_in("reply")[-1].system


async def test_a_draft_that_forgets_the_question_gets_it_added(model_shop, model):
    await model_shop.publish([FORM], goals=GOALS)
    model.script("reply", "好的。")
    assert (await (await model_shop.thread()).say("明天")).reply == "好的。\n几位？"


async def test_with_personalisation_off_the_wording_is_fixed_and_no_draft_is_asked_for(model_shop, model):
    await model_shop.configure(personalisation=False)
    await model_shop.publish([FORM], goals=GOALS)
    assert (await (await model_shop.thread()).say("明天")).reply == "几位？"
    assert model.calls_in("reply") == []


CHAT = {
    "id": "chat",
    "type": "ai_chat",
    "prompt": "了解客户的预算",
    "text": "想聊点什么？",
    "done_when": "客户说了预算",
}


async def test_ai_chat_briefs_the_draft_until_the_model_judges_its_aim_reached(model_shop, model):
    await model_shop.publish([CHAT, say("next")])
    model.always("reply", "您大概想花多少呢？")
    thread = await model_shop.thread()
    for text in ("你好", "随便看看"):
        assert (await thread.say(text)).reply == "您大概想花多少呢？"
        assert "了解客户的预算" in model.calls_in("reply")[-1].system
    model.script("understand", {"route": "knowledge", "done": True})
    assert (await thread.say("不太贵就行")).reply.startswith("next")


async def test_ai_chat_works_by_its_condition_with_no_model(shop):
    await shop.publish([CHAT | {"until": "goals.people"}, say("next")], goals=GOALS)
    thread = await shop.thread()
    assert [(await thread.say(text)).reply for text in ("你好", "两个人")] == ["想聊点什么？", "next"]


@pytest.mark.parametrize(
    ("jump", "personal", "expected"), [("fast", True, "fast"), ("fast", False, "slow"), ("secret", True, "slow")]
)
async def test_a_model_can_jump_only_where_allowed_and_while_personalisation_is_on(
    model_shop, model, jump, personal, expected
):
    await model_shop.configure(personalisation=personal)
    nodes = [{"id": "w", "type": "wait", "reply": True, "jumps": ["fast"]}, *map(say, ("slow", "fast", "secret"))]
    await model_shop.publish(nodes, [edge("start", "w"), edge("w", "slow"), edge("w", "secret", when="false")])
    thread = await model_shop.start()
    model.script("understand", {"route": "knowledge", "jump": jump})
    assert (await thread.say("你好")).reply.startswith(expected)


async def test_knowledge_answer_says_a_confident_entry_once_or_leaves_by_unknown(shop):
    await shop.publish(*branches({"id": "faq", "type": "knowledge_answer"}, more="answered", sorry="unknown"))
    assert (await (await shop.thread()).say("出差住宿标准")).reply == "出差住宿标准为每晚 500 元，凭发票报销。\nmore"
    assert (await (await shop.thread()).say("火星")).reply == "sorry"


async def test_ticket_files_a_request_and_the_flow_goes_on(shop):
    await shop.publish([{"id": "file", "type": "ticket", "reason": "回访：{{ message }}"}, say("next")])
    thread = await shop.thread()
    values = await thread.say("你好")
    (ticket,) = await thread.tickets()
    assert (ticket["reason"], values.handoff) == ("回访：你好", None)
    assert values.reply.count(ticket["id"]) == 1
    assert values.reply.endswith("next")


async def test_transfer_human_hands_off_and_the_flow_goes_on_after_hand_back(shop):
    await shop.publish([say("before"), {"id": "staff", "type": "transfer_human", "reason": "大客户"}, say("after")])
    thread = await shop.thread()
    values = await thread.say("你好")
    assert values.reply.startswith("before\n已为您转接")
    assert (await thread.tickets())[0]["reason"] == "大客户"
    assert (await thread.say("在吗")).reply is None
    await thread.staff("handback")
    await shop.server.settle()
    assert (await thread.state()).reply == "after"


@pytest.mark.parametrize(
    ("contact", "personal", "expected"), [("v", True, "贵宾好"), ("v", False, "您好"), ("o", True, "您好")]
)
async def test_a_segments_wording_is_used_while_personalisation_is_on(shop, contact, personal, expected):
    await shop.configure(personalisation=personal)
    ok(await shop.http.post("/api/contacts", json={"id": "v", "tags": ["vip"]}))
    ok(await shop.http.put("/api/segments/vip", json={"when": "'vip' in contact.tags"}))
    await shop.publish([say("hello", {"zh": "您好", "segments": {"vip": "贵宾好"}})])
    assert (await (await shop.thread(contact)).say("你好")).reply == expected


@pytest.mark.parametrize(
    ("text", "expected"), [("算了不退了", "dropped"), ("运费多少", "订单号是多少？"), ("转人工", "请稍候。")]
)
async def test_none_of_these_is_stored_as_an_order_number(either_shop, text, expected):
    ask = {"id": "form", "type": "collect_info", "goals": ["order_no"]}
    goals = [{"name": "order_no", "type": "text", "ask": "订单号是多少？"}]
    await either_shop.publish(*branches(ask, filled=None, dropped="cancelled"), goals=goals)
    thread = await either_shop.thread()
    await thread.say("你好")
    values = await thread.say(text)
    assert (values.reply.endswith(expected), values.goals) == (True, {}), values.reply
    assert ("8 元" in values.reply, bool(values.handoff)) == (text == "运费多少", text == "转人工")
