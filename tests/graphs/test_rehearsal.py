"""A workflow with nodes starts its draft early too, and foreseeing the turn changes nothing."""

import asyncio
from collections import Counter

import pytest

from evals.early_draft import Watch
from evals.scripted import Say
from tests.flows import edge, say
from tests.harness import eventually, ok


async def drafts_before_routing(thread, model, text, understood=None):
    """Say something to a slow router. The turn's values, and the drafts asked for before and after it answered."""
    model.calls.clear()
    model.script("understand", Say(understood or '{"route": "knowledge"}', delay=0.6))
    turn = asyncio.create_task(thread.say(text))

    async def is_routing():
        return model.calls_in("understand")

    await eventually(is_routing)
    await asyncio.sleep(0.3)
    early = len(model.calls_in("reply"))
    return await turn, early, len(model.calls_in("reply")) - early


@pytest.mark.parametrize("text", ["可以带宠物吗？", "下周五出发"])
async def test_a_question_or_an_answer_in_mid_workflow_costs_one_wait_for_the_model(model_shop, model, text):
    thread = await model_shop.travel()
    await thread.say("你好")
    model.script("reply", "好的，我们接着看，您说呢？")
    values, early, late = await drafts_before_routing(thread, model, text)
    assert (values.reply, early, late) == ("好的，我们接着看，您说呢？", 1, 0)
    assert [entry["node"] for entry in await thread.log()] == ["start", "welcome", "collect", "collect"]


async def test_the_draft_is_made_again_when_the_model_reads_more_than_the_rules(model_shop, model):
    thread = await model_shop.travel()
    await thread.say("你好")
    model.always("reply", lambda call: "记下了，哪天出发？" if '"travellers":2' in call.system else "几位？")
    understood = '{"route": "knowledge", "goals": {"travellers": 2}}'
    values, early, late = await drafts_before_routing(thread, model, "带上老王一起", understood)
    assert (values.reply, early, late) == ("记下了，哪天出发？", 1, 1)


async def test_nothing_is_done_for_a_turn_that_the_router_hands_off(model_shop, model):
    ask = {"id": "ask", "type": "wait", "reply": True}
    await model_shop.publish([ask, {"id": "mark", "type": "tag", "add": ["warm"]}])
    thread = await model_shop.thread()
    await thread.say("在吗")
    values, early, late = await drafts_before_routing(thread, model, "这个怎么卖", '{"route": "human"}')
    assert (values["session"]["route"], early, late) == ("human", 0, 0)
    assert ok(await model_shop.http.get("/api/contacts/demo"))["tags"] == []
    assert (await thread.instance())["node"] == "ask"


@pytest.mark.parametrize(("intent", "spoken"), [(None, "foreseen"), ("other", "unforeseen")])
async def test_lines_log_entries_and_exposures_are_those_of_the_real_run(model_shop, model, intent, spoken):
    nodes = [say("hello"), {"id": "fork", "type": "intent_route", "intents": ["other"]}]
    edges = [
        edge("start", "hello"),
        edge("hello", "fork"),
        edge("fork", "foreseen"),
        edge("fork", "unforeseen", "other"),
    ]
    intents = [{"name": "other", "description": "Only a model reads it."}]
    await model_shop.publish([*nodes, say("foreseen"), say("unforeseen")], edges, intents=intents)
    model.script("understand", {"route": "knowledge", "intent": intent})
    thread = await model_shop.thread()
    *lines, answer = (await thread.say("出差住宿标准是多少？")).reply.splitlines()
    assert (lines, "500" in answer) == (["hello", spoken], True)
    assert [entry["node"] for entry in await thread.log()] == ["start", "hello", "fork", spoken]
    exposed = model_shop.server.sql("SELECT nodes FROM reply_events WHERE thread_id = %s", thread.id)
    assert exposed == [(["hello", spoken],)]


@pytest.mark.parametrize(
    ("route", "drafts", "expected"),
    [
        ("knowledge", [(1, 70)], {"started": 1, "used": 1}),
        ("order", [(1, 70), (3, 50)], {"started": 1, "wasted": 70}),
        ("human", [(1, 70)], {"started": 1, "wasted": 70}),
        ("refund", [(3, 50)], {}),
    ],
)
def test_the_evaluation_counts_a_draft_as_used_only_if_no_other_followed(route, drafts, expected):
    assert +Watch(route, routed_at=2, drafts=drafts).tally() == Counter(expected, routed=1)
