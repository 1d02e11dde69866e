"""Test chats that run a draft."""

import pytest

from tests.flows import FlowThread, document, say
from tests.harness import ok

DRAFT = document(
    [
        say("hello", "您好{{ vars.who }}"),
        {"id": "rest", "type": "wait", "reply": True},
        say("total", "{{ goals.size }}位"),
    ],
    goals=[{"name": "size", "type": "integer", "ask": "几位？"}],
    variables=[{"name": "who", "default": "", "input": True}],
)


@pytest.fixture(params=["never published", "published otherwise"])
async def trial(request, shop):
    if request.param == "published otherwise":
        await shop.publish([say("old")])
    made = ok(await shop.http.post("/api/test-chats", json=DRAFT))
    return FlowThread(shop, made["thread_id"], made["assistant_id"])


async def test_a_drafts_goals_can_be_set_before_and_after_its_first_run_and_it_can_be_stepped(trial):
    threads = trial.tenant.sdk.threads
    await threads.update_state(trial.id, {"session": {"goals": {"size": 2}}})
    assert (await trial.say("你好")).goals == {"size": 2}
    await threads.update_state(trial.id, {"session": {"goals": {"size": 3}}})
    assert (await trial.control("step"))["status"] == "completed"
    assert (await trial.state()).reply == "3位"


async def test_a_run_can_name_a_drafts_own_inputs_and_nodes(trial):
    runs, given = trial.tenant.sdk.runs, {"messages": ["你好"], "variables": {"who": "王总"}}
    await runs.wait(trial.id, trial.assistant, input=given, interrupt_before=["rest"])
    assert (await trial.tenant.sdk.threads.get_state(trial.id))["next"] == ["rest"]
    assert (await runs.wait(trial.id, trial.assistant))["messages"][-1]["content"] == "您好王总"
