"""A workflow is rehearsed for the early draft, and only the real run may leave a trace."""

import pytest

from tests.flows import edge, say

QUESTION = "出差住宿标准是多少？"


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
    *lines, answer = (await thread.say(QUESTION)).reply.splitlines()
    assert (lines, "500" in answer) == (["hello", spoken], True)
    assert [entry["node"] for entry in await thread.log()] == ["start", "hello", "fork", spoken]
    exposed = model_shop.server.sql("SELECT nodes FROM reply_events WHERE thread_id = %s", thread.id)
    assert exposed == [(["hello", spoken],)]
