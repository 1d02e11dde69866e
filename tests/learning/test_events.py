import pytest

from tests.learning.desk import nodes


async def events(desk, thread):
    return (await desk.items("learning/events", thread_id=thread.id))[::-1]


async def test_each_turn_is_logged_with_the_nodes_that_spoke(desk):
    thread = await desk.thread()
    first = await thread.say("你好")
    await thread.say("好的")
    logged = await events(desk, thread)
    assert [(e["nodes"], e["awaits"], e["version"]) for e in logged] == [(["hello"], True, 1), (["bye"], False, 1)]
    assert logged[0]["message_id"] == first["messages"][-1]["id"]


async def test_a_drafted_reply_has_its_score(model_desk):
    await (thread := await model_desk.thread(assistant="support")).say("运费多少")
    (event,) = await events(model_desk, thread)
    assert (event["rule_score"] >= 120, event["judge_score"]) == (True, None)


@pytest.mark.parametrize(
    ("text", "outcome"), [("我要投诉", "complaint"), ("转人工", "handoff"), ("火星上有几家分店？", "unresolved")]
)
async def test_the_outcome_tells_a_complaint_from_other_hand_offs(desk, text, outcome):
    await (thread := await desk.thread(assistant="support")).say(text)
    assert [event["outcome"] for event in await events(desk, thread)] == [outcome]


async def test_a_hand_off_that_the_workflow_plans_is_not_held_against_it(desk):
    await desk.publish([*nodes()[:1], {"id": "staff", "type": "transfer_human", "reason": "报价"}])
    await (thread := await desk.thread()).say("你好")
    assert [event["outcome"] for event in await events(desk, thread)] == ["transferred"]


async def test_a_sandboxed_thread_is_never_counted(desk):
    await (thread := await desk.thread(sandbox=True)).say("你好")
    assert await events(desk, thread) == []
