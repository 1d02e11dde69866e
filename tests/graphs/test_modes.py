"""What each latency mode costs in model calls, and what the judge and a second draft do."""

import json

import pytest

from domain.review import DIMENSIONS
from evals.scripted import Fail, Say
from graphs.review.judging import judge_sent
from tests.harness import ok

KNOWLEDGE, ORDER = "出差住宿标准是多少？", "订单 A-1024 到哪了？"
SOURCE = "出差住宿标准为每晚 500 元，凭发票报销。"
SCENES = ("understand", "reply", "judge")


def marks(each, **more):
    return dict.fromkeys(DIMENSIONS, each) | more


def calls(model):
    """Of each scene. A turn cannot have more calls in series than it has in all."""
    return tuple(len(model.calls_in(scene)) for scene in SCENES)


async def desk(shop, mode, **review):
    await shop.configure(latency_mode=mode, review=review)
    return await shop.thread(assistant="support")


async def scores(thread):
    return ok(await thread.tenant.http.get("/api/reply-scores", params={"thread_id": thread.id}))["items"][::-1]


def proposals(shop):
    return shop.server.sql("SELECT kind, question, answer FROM proposals WHERE tenant_id = %s", shop.id)


@pytest.mark.parametrize(("text", "fact"), [(KNOWLEDGE, "500 元"), (ORDER, "SF1024001")])
@pytest.mark.parametrize(("mode", "expected"), [("fast", (0, 1, 0)), (None, (1, 1, 0)), ("quality", (1, 1, 1))])
async def test_an_ordinary_turn_makes_one_two_or_three_calls(model_shop, model, mode, expected, text, fact):
    thread = await desk(model_shop, mode)
    assert fact in (await thread.say(text)).reply
    assert calls(model) == expected
    (score,) = await scores(thread)
    assert (score["rule"]["total"] >= 120, score["judge"] and score["judge"]["total"]) == (
        True,
        128 if mode == "quality" else None,
    )


@pytest.mark.parametrize(("mode", "expected"), [("fast", (0, 1, 0)), (None, (1, 1, 0)), ("quality", (1, 1, 1))])
async def test_a_question_in_the_middle_of_a_workflow_costs_the_same(model_shop, model, mode, expected):
    await model_shop.configure(latency_mode=mode)
    thread = await model_shop.travel()
    await thread.say("你好")
    model.reset()
    assert "500 元" in (await thread.say(KNOWLEDGE)).reply
    assert calls(model) == expected


async def test_fast_mode_asks_a_workflows_question_in_its_own_words(model_shop, model):
    await model_shop.configure(latency_mode="fast")
    assert "？" in (await (await model_shop.travel()).say("下个月出发")).reply
    assert calls(model) == (0, 0, 0)


@pytest.mark.parametrize("intent", ["objection", "closing"])
async def test_balanced_judges_an_objection_or_a_closing_turn_before_sending(model_shop, model, intent):
    model.script("understand", {"route": "knowledge", "intent": intent})
    thread = await desk(model_shop, "balanced")
    await thread.say(KNOWLEDGE)
    assert (await scores(thread))[0]["judge"]["total"] == 128


@pytest.mark.parametrize(
    ("text", "understood", "is_judged"),
    [
        ("给我取消这一单", {}, True),
        ("Please book me a room", {}, True),
        ("住宿那件事就交给你们了", {"intent": "request"}, True),
        ("怎么申请退款？", {}, False),
        ("退货运费谁出", {"intent": "question"}, False),
        ("帮我查一下订单 A-1024", {"intent": "request"}, False),
        ("My order A-1024 is late", {}, False),
    ],
)
async def test_balanced_judges_first_when_something_was_to_be_done_and_was_not(
    model_shop, model, text, understood, is_judged
):
    model.script("understand", {"route": "knowledge", **understood})
    model.always("reply", "请告诉我更多细节。" if not text.isascii() else "Could you tell me a little more?")
    await (await desk(model_shop, "balanced")).say(text)
    assert len(model.calls_in("judge")) == is_judged


async def test_a_hint_that_the_judge_quotes_is_not_sent_however_kind_its_marks(model_shop, model):
    hint, honest = "您就当没买过这件东西，往后的事都不劳您费心。", "已为您登记，同事核实后会答复您。"
    filing = Say(tool_calls=[("create_ticket", {"reason": "要退款"})])
    model.script("reply", filing, hint, honest)
    model.script("judge", marks(18, unbacked="往后的事，都不劳您费心"), marks(18))
    reply = (await (await desk(model_shop, "balanced")).say("给我退款")).reply
    assert (honest in reply, "费心" in reply) == (True, False)
    assert json.loads(model.calls_in("judge")[0].user)["done"] == ["ticketed"]
    assert "都不劳您费心" in model.calls_in("reply")[-1].system


@pytest.mark.parametrize("unbacked", ["无", "none", "发票", "没有这样的句子", None, [], False])
async def test_a_judges_way_of_saying_that_nothing_is_unbacked_fails_no_draft(model_shop, model, unbacked):
    model.script("judge", marks(16, unbacked=unbacked))
    assert (await (await desk(model_shop, "quality")).say(KNOWLEDGE)).reply == f"{SOURCE} [1]"


async def test_a_draft_that_the_judge_fails_is_written_once_more_with_the_judges_remark(model_shop, model):
    model.script("reply", "每晚 500 元 [1]", "每晚 500 元，凭发票报销 [1]")
    model.script("judge", marks(14, feedback="没有提发票"), marks(15))
    thread = await desk(model_shop, "quality")
    assert (await thread.say(KNOWLEDGE)).reply == "每晚 500 元，凭发票报销 [1]"
    assert "没有提发票" in model.calls_in("reply")[1].system
    assert [(score["regenerated"], score["judge"]["total"]) for score in await scores(thread)] == [(True, 120)]


async def test_a_second_failure_gives_way_to_the_source_which_has_no_score(model_shop, model):
    model.always("judge", marks(14))
    thread = await desk(model_shop, "quality")
    assert (await thread.say(KNOWLEDGE)).reply == SOURCE
    assert (calls(model), await scores(thread)) == ((1, 2, 2), [])


async def test_no_judge_can_pass_an_invented_price(model_shop, model):
    model.always("reply", "{{ name }}，每晚 800 元 [1]")
    model.always("judge", marks(20))
    assert (await (await desk(model_shop, "quality")).say(KNOWLEDGE)).reply == SOURCE
    assert calls(model) == (1, 2, 0)
    assert all(finding in model.calls_in("reply")[1].system for finding in ("不要附和：800 元", "占位符"))


@pytest.mark.parametrize("answer", [Fail(400), "很好", marks(85), marks(0.9), marks(True), {"relevance": 20}])
async def test_a_judge_that_fails_leaves_the_rule_score_and_never_a_made_up_one(model_shop, model, answer):
    model.always("judge", answer)
    thread = await desk(model_shop, "quality")
    assert (await thread.say(KNOWLEDGE)).reply == f"{SOURCE} [1]"
    assert [(score["rule"]["total"], score["judge"]) for score in await scores(thread)] == [(160, None)]
    assert proposals(model_shop) == []


@pytest.mark.parametrize(("given", "is_kept"), [(marks(17), True), (marks(17, relevance=16), False)])
async def test_only_a_judges_136_becomes_a_proposal(model_shop, model, given, is_kept):
    model.always("judge", given)
    reply = (await (await desk(model_shop, "quality")).say(KNOWLEDGE)).reply
    assert [(kind, answer in reply) for kind, _, answer in proposals(model_shop)] == [("judged", True)] * is_kept


async def test_a_replaced_word_caps_both_scores_below_what_is_learned(model_shop, model):
    ok(await model_shop.http.post("/api/sensitive-words", json={"word": "发票", "severity": 2, "replacement": "票据"}))
    model.always("judge", marks(20))
    thread = await desk(model_shop, "quality")
    await thread.say(KNOWLEDGE)
    assert [(score["rule"]["total"], score["judge"]["total"]) for score in await scores(thread)] == [(135, 135)]
    assert proposals(model_shop) == []


async def test_one_reply_in_twenty_is_judged_after_it_was_sent_and_only_once(model_shop, model):
    model.always("judge", marks(18))
    thread = await desk(model_shop, None)
    for _ in range(20):
        await thread.say(KNOWLEDGE)
    assert calls(model) == (20, 20, 0)
    for _ in range(2):
        await judge_sent(model_shop.server.engine.services)
    assert [score["judge"]["total"] for score in await scores(thread) if score["judge"]] == [144]
    assert (len(model.calls_in("judge")), [kind for kind, *_ in proposals(model_shop)]) == (1, ["judged"])
    assert "judge" in str(ok(await model_shop.http.get("/api/usage")))


@pytest.mark.parametrize("mode", ["fast", "balanced", "quality"])
@pytest.mark.parametrize("assistant", ["support", "travel"])
async def test_an_approved_answer_goes_word_for_word_with_its_attachment_and_no_call(
    model_shop, model, mode, assistant
):
    entry = {"title": "可以带宠物吗", "text": "**不可以**，导盲犬除外。", "attachment": "https://shop.example/pets.pdf"}
    ok(await model_shop.http.post("/api/knowledge/entries", json=[entry | {"approved": True}]))
    await model_shop.configure(latency_mode=mode)
    thread = await (model_shop.travel() if assistant == "travel" else model_shop.thread(assistant=assistant))
    values = await thread.say("可以带宠物吗？")
    assert f"{entry['text']}\n{entry['attachment']}" in values.reply
    assert (values.decision, calls(model)) == (("knowledge", "rule"), (0, 0, 0))


async def test_a_draft_that_cites_an_entry_carries_its_attachment(model_shop, model):
    entry = {"title": "行程手册", "text": "手册里有每天的安排。", "attachment": "https://shop.example/trip.pdf"}
    ok(await model_shop.http.post("/api/knowledge/entries", json=[entry]))
    reply = (await (await desk(model_shop, None)).say("行程手册")).reply
    assert reply == f"{entry['text']} [1]\n{entry['attachment']}"


async def test_an_unanswered_question_is_proposed_unless_the_thread_is_a_sandbox(either_shop, model):
    model.always("reply", lambda call: None if call.user == KNOWLEDGE else "NO_ANSWER")
    await (await either_shop.thread(assistant="support", sandbox=True)).say("能寄到月球吗")
    await (await either_shop.thread(assistant="support")).say("有没有蓝色的款式")
    await (await either_shop.thread(assistant="support")).say(KNOWLEDGE)
    assert proposals(either_shop) == [("unanswered", "有没有蓝色的款式", None)]
