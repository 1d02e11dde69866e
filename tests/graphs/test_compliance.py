"""Listed words on every path to a customer, and repeats."""

import json
from typing import get_args

import pytest

from evals.scripted import Say
from server.protocol.streams import StreamMode
from tests.flows import say
from tests.harness import ok

ASKED = "出差住宿标准是多少？"
NEVER_QUIET = {"quiet_from": "00:00", "quiet_until": "00:00", "daily_cap": 10}


async def ban(tenant, word, severity, **fields):
    ok(await tenant.http.post("/api/sensitive-words", json={"word": word, "severity": severity, **fields}))


async def audit(thread):
    hits = ok(await thread.tenant.http.get("/api/compliance/hits", params={"thread_id": thread.id}))["items"]
    return [(hit["word"], hit["action"]) for hit in hits]


async def queued(shop):
    return [row["text"] for row in ok(await shop.http.get("/api/outbox"))["items"][::-1]]


def later(id, text, minutes=30):
    return [{"id": f"before_{id}", "type": "wait", "duration": f"{minutes}m"}, say(id, text)]


@pytest.mark.parametrize("mode", ["fast", "balanced", "quality"])
@pytest.mark.parametrize(
    ("severity", "reply", "action"),
    [(1, "每晚 500 元，很划算。", "logged"), (2, "每晚 500 元，很合适。", "replaced"), (3, None, "dropped")],
)
async def test_each_severity_applies_in_each_mode_and_is_audited_once(model_shop, model, mode, severity, reply, action):
    await model_shop.configure(latency_mode=mode)
    await ban(model_shop, "划算", severity, replacement="合适")
    model.always("reply", "每晚 500 元，很划算。")
    thread = await model_shop.thread(assistant="support")
    values = await thread.say(ASKED)
    assert await audit(thread) == [("划算", action)]
    if reply:
        assert (values.reply, values.handoff) == (reply, None)
    else:
        assert ("500" in values.reply, len(await thread.tickets())) == (False, 1)


@pytest.mark.parametrize("role", ["admin", "client"])
@pytest.mark.parametrize("severity", [2, 3])
async def test_a_banned_phrase_is_in_no_stream_mode_wherever_the_model_puts_it(model_shop, model, severity, role):
    await ban(model_shop, "稳赚不赔", severity)
    model.always("understand", {"route": "knowledge", "reason": "稳赚不赔"})
    model.script("reply", Say("稳赚不赔", [("稳赚不赔", {})]), Say("这个产品稳赚不赔。", reasoning="稳赚不赔"))
    thread = await (await model_shop.as_role(role)).thread()
    modes = get_args(StreamMode) if role == "admin" else ["values", "updates", "messages", "messages-tuple"]
    parts = await thread.stream(ASKED, stream_mode=list(modes), stream_subgraphs=True)
    seen = json.dumps([parts, await thread.state()], ensure_ascii=False)
    assert ("稳赚" in seen, "不赔" in seen, (await thread.state()).reply in seen) == (False, False, True)
    # The model is not asked to stream, so no piece of a phrase exists before the whole is checked.
    assert not any(call.body.get("stream") for call in model.calls)


async def test_a_rules_guidance_reaches_the_draft_and_the_judge(model_shop, model):
    ok(await model_shop.http.post("/api/compliance/rules", json={"name": "疗效", "guidance": "不得承诺疗效"}))
    await model_shop.configure(latency_mode="quality")
    await (await model_shop.thread(assistant="support")).say(ASKED)
    assert all("不得承诺疗效" in model.calls_in(scene)[0].system for scene in ("reply", "judge"))


@pytest.mark.parametrize("approved", [False, True])
async def test_a_verbatim_answer_passes_the_lists(shop, approved):
    entry = {"title": "理财收益", "text": "稳赚不赔。", "approved": approved}
    ok(await shop.http.post("/api/knowledge/entries", json=[entry]))
    await ban(shop, "稳赚不赔", 3)
    values = await (await shop.thread(assistant="support")).say("理财收益")
    assert ("稳赚" in json.dumps(values, ensure_ascii=False), values.route) == (False, "human")


async def test_a_template_is_replaced_in_and_a_customers_own_word_is_left_alone(shop):
    await ban(shop, "最好", 2, replacement="很好")
    await shop.publish([say("hello", "我们是最好的")])
    values = await (await shop.thread()).say("最好")
    assert (values.texts[0], "我们是很好的" in values.reply) == ("最好", True)


async def test_a_forbidden_word_in_an_edited_notice_gives_way_to_the_default_notice(shop):
    await ban(shop, "稳赚不赔", 3)
    ok(await shop.http.put("/api/prompts/notice.handoff/zh", json={"text": "稳赚不赔，请稍候"}))
    values = await (await shop.thread(assistant="support")).say("转人工")
    assert ("稳赚" in values.reply, values.handoff["ticket_id"] in values.reply) == (False, True)


async def test_an_order_can_be_confirmed_when_a_word_of_its_terms_was_replaced(shop):
    await ban(shop, "成人", 2, replacement="大人")
    thread = await shop.travel()
    for text in ("下个月出发，两个人，预算每人5000", "就订这个"):
        terms = (await thread.say(text)).reply
    await thread.say("确认")
    assert "大人" in terms
    assert len(ok(await shop.http.get("/api/orders", params={"thread_id": thread.id}))["items"]) == 1


async def test_forbidden_outreach_makes_a_ticket_and_says_nothing(shop):
    await ban(shop, "稳赚不赔", 3)
    await shop.publish(later("offer", "稳赚不赔"))
    thread = await shop.start()
    await shop.server.advance(hours=1)
    assert (await thread.replies(), await queued(shop), len(await thread.tickets())) == ([], [], 1)
    assert await audit(thread) == [("稳赚不赔", "dropped")]


@pytest.mark.parametrize(("severity", "sent"), [(2, [("***活动", "来看***")]), (3, [])])
async def test_an_emails_subject_and_text_pass_the_lists(shop, severity, sent):
    await ban(shop, "保本", severity)
    ok(await shop.http.post("/api/contacts", json={"id": "a", "email": "a@example.com"}))
    await shop.publish([{"id": "mail", "type": "email_message", "subject": "保本活动", "text": "来看保本"}])
    await shop.start("a")
    assert [(row["subject"], row["text"]) for row in ok(await shop.http.get("/api/outbox"))["items"]] == sent


OFFER, ALIKE = "春季新品已经上架，满 200 元包邮，欢迎来店里看看", "春季新品已经上架，满 200 元包邮，欢迎来店里逛逛"


@pytest.mark.parametrize(
    ("second", "minutes", "is_sent"),
    [(OFFER, 30, False), (OFFER, 180, False), (ALIKE, 30, False), (ALIKE, 180, True), ("周末有讲座", 30, True)],
)
async def test_equal_outreach_is_skipped_and_similar_outreach_for_two_hours(shop, second, minutes, is_sent):
    await shop.configure(outreach=NEVER_QUIET)
    await shop.publish([*later("first", OFFER), *later("second", second, minutes)])
    thread = await shop.start()
    await shop.server.advance(hours=4)
    assert await thread.replies() == [OFFER, second][: 1 + is_sent]


@pytest.mark.parametrize(
    ("reworded", "is_sent"),
    [("新款到了，买满 200 元免邮费。", True), ("新款到了，买满 100 元免邮费。", False), (ALIKE, False)],
)
async def test_similar_outreach_is_reworded_once_with_the_same_figures(model_shop, model, reworded, is_sent):
    model.always("reply", reworded)
    await model_shop.configure(outreach=NEVER_QUIET)
    await model_shop.publish([*later("first", OFFER), *later("second", ALIKE)])
    thread = await model_shop.start()
    await model_shop.server.advance(hours=2)
    assert await thread.replies() == [OFFER, reworded][: 1 + is_sent]


async def test_an_answer_is_never_skipped_as_a_repeat(either_shop):
    thread = await either_shop.thread(assistant="support")
    first, second = await thread.say(ASKED), await thread.say(ASKED)
    assert first.reply == second.reply
