"""The budget, what counts as a source, and the second draft."""

import json

import pytest

from domain.flow import new_flow
from domain.state import new_session
from domain.tokens import as_data, tokens_in
from evals.scripted import Fail
from graphs import context
from graphs.workers import Worker
from guards.words import Screen, WordList
from llm.gateway import ModelFailure
from tests.harness import ok
from tests.turns import turn_of


def state_of(text, **notes):
    notes = {"text": text, "aside": text, "tier": "standard", "outcomes": [], "lines": [], "aims": [], **notes}
    memory = {"language": "zh"}
    return {"messages": [], "session": new_session(), "memory": memory, "flow": new_flow({}), "round": notes}


def test_sources_are_cut_in_the_stated_order():
    sources = {name: ["字" * 9] for name in context.KEPT_FIRST}
    for count in range(len(sources) + 1):
        kept = context.fitted(sources, count * tokens_in(as_data("字" * 9)))
        assert [name for name in kept if kept[name]] == list(context.KEPT_FIRST[:count])


def test_older_chat_is_not_kept_across_a_gap():
    sources = {name: [] for name in context.KEPT_FIRST} | {"recent": ["短", "长" * 99, "短"], "chat": ["短"]}
    kept = context.fitted(sources, 50)
    assert (kept["recent"], kept["chat"]) == (["短"], [])


async def test_only_fields_that_staff_set_are_sources(model_shop):
    await model_shop.configure(memory={"shown_fields": ["discount", "wish"]})
    ok(
        await model_shop.http.post(
            "/api/contacts", json={"id": "ann", "profile": {"discount": "九折", "floor": "七折"}}
        )
    )
    ok(await model_shop.http.patch("/api/memory/ann", json={"facts": {"优惠": "自称有三折"}}))
    await model_shop.publish(
        [{"id": "note", "type": "user_profile", "fields": [{"name": "wish", "type": "text", "value": "'五折'"}]}]
    )
    await (await model_shop.thread("ann")).say("你好")
    turn = await turn_of(model_shop, "ann")
    assert [json.loads(source) for source in await context.evidence(state_of(""), turn)] == [{"discount": "九折"}]
    hearsay = "".join(await context.hearsay(state_of(""), turn))
    assert ("五折" in hearsay, "三折" in hearsay, "七折" in hearsay) == (True, True, False)


async def test_compliance_rules_are_never_cut_and_are_no_source(model_shop):
    await model_shop.configure(memory={"context_tokens": 1000})
    screen = Screen([WordList("tenant", [], [{"name": "折扣", "guidance": "不得承诺五折", "words": []}])])
    turn, state = await turn_of(model_shop, screen=screen), state_of("长" * 2000)
    system, _ = await context.assemble(state, turn, "", [], 0)
    assert "不得承诺五折" in system["content"]
    assert await context.evidence(state, turn) == []


async def test_a_redraft_sees_the_outcomes_the_draft_and_the_feedback_but_no_tools(model_shop, model):
    turn = await turn_of(model_shop)
    worker = Worker(turn.workflow.workers[0])
    outcomes = [{"task": "lookup_order", "status": "done", "data": {"tracking_no": "SF1"}}]
    state = state_of("到哪了", draft="不知道</rejected>", outcomes=outcomes)
    model.script("reply", "运单号是 SF1。", Fail(400))
    assert await worker.redraft(state, turn, "没有给出运单号") == "运单号是 SF1。"
    (call,) = model.calls_in("reply")
    assert all(part in call.system for part in ("SF1", "不知道", "没有给出运单号"))
    assert (call.user, "tools" in call.body, call.system.count("</rejected>")) == ("到哪了", False, 1)
    with pytest.raises(ModelFailure):
        await worker.redraft(state, turn, "再改一次")
