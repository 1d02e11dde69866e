"""Every failure ends with a person, never with an error page or silence."""

import json

import pytest

from evals.scripted import Fail, Raw, Say
from tests.harness import asked, ok

SECRET = "Traceback: upstream pool exhausted"
FAILURES = {
    "down": Fail(500, SECRET),
    "no balance": Fail(402, SECRET),
    "slow": Say("too late", delay=6),
    "not a completion": Raw(f"<html>{SECRET}</html>".encode()),
    "only reasoning": "<think>嗯，让我想想",
    "empty": "",
    "a loop": "的的的的" * 200,
}


async def assert_handed_off(thread, values):
    (ticket,) = await thread.tickets()
    assert values.decision == ("human", "fallback")
    assert values.reply.startswith("抱歉")
    assert ticket["id"] in values.reply
    assert SECRET not in json.dumps([values, ticket])


@pytest.mark.parametrize("scene", ["understand", "reply"])
@pytest.mark.parametrize("failure", FAILURES)
async def test_a_failing_model_ends_in_a_ticket_and_a_polite_notice(tenant, model, scene, failure):
    model.always(scene, FAILURES[failure])
    thread = await tenant.thread()
    await assert_handed_off(thread, await thread.say("订单 A-1024 到哪了？"))
    model.reset()
    await thread.staff("handback")
    assert "SF1024001" in (await thread.say("订单 A-1024 到哪了？")).reply


@pytest.mark.parametrize("answer", [{"route": "sales"}, {"intent": "question"}, {"route": ["order"]}, "order, I think"])
async def test_an_unusable_route_is_asked_for_once_more(tenant, model, answer):
    model.script("understand", answer, answer)
    thread = await tenant.thread()
    await assert_handed_off(thread, await thread.say("在哪里买"))
    first, second = model.calls_in("understand")
    assert second.system.startswith(first.system)
    assert "无法使用" in second.system


@pytest.mark.parametrize("danger", [None, False, "none", "", [], "无风险", "no danger", {"level": "none"}])
async def test_the_many_ways_to_write_no_danger_are_all_no_danger(tenant, model, danger):
    model.script("understand", "好的：\n```json\n" + json.dumps({"route": " Order", "danger": danger}) + "\n```")
    assert (await (await tenant.thread()).say("A-1024")).decision == ("order", "model")


async def test_a_message_that_the_provider_refuses_is_not_retried_and_not_sent_again(tenant, model):
    model.always(None, lambda call: Fail(400, "Content Exists Risk") if "违禁暗号" in str(call.body) else None)
    thread = await tenant.thread()
    await assert_handed_off(thread, await thread.say("违禁暗号"))
    assert len(model.calls_in("understand")) == 1
    await thread.staff("handback")
    assert "SF1024001" in (await thread.say("订单 A-1024 到哪了？")).reply


async def test_a_ticket_filed_before_the_model_failed_is_still_told(tenant, model):
    model.script("reply", Say(tool_calls=[("create_ticket", {"reason": "退款"})]), Fail(400))
    thread = await tenant.thread()
    values = await thread.say("我要退款")
    assert [ticket["id"] in values.reply for ticket in await thread.tickets()] == [True, True]


async def test_a_tool_that_crashes_ends_in_a_ticket(rules_tenant):
    rules_tenant.server.sql("ALTER TABLE order_proofs RENAME TO hidden")
    try:
        thread = await rules_tenant.thread()
        values = await thread.say("订单 A-1024 到哪了？")
    finally:
        rules_tenant.server.sql("ALTER TABLE hidden RENAME TO order_proofs")
    await assert_handed_off(thread, values)
    assert "order_proofs" not in json.dumps(values)
    assert len(values["messages"]) == 2


async def test_a_run_that_has_died_three_times_goes_to_a_person(tenant, model):
    thread = await tenant.thread()
    model.script("understand", Say('{"route": "order"}', delay=3))
    async with asked(model, "understand"):
        run = await thread.send("订单 A-1024 到哪了？")
    tenant.server.sql(
        """WITH died AS (UPDATE runs SET attempts = 3 WHERE id = %s)
           UPDATE threads SET lease_token = NULL, lease_until = NULL WHERE id = %s""",
        run,
        thread.id,
    )
    await assert_handed_off(thread, await thread.join(run))


@pytest.mark.parametrize("text", ["{{ ticket_id.a.b }}", "{% if false %}x{% endif %}"])
async def test_a_prompt_edit_that_fails_or_says_nothing_gives_way_to_the_default(rules_tenant, text):
    ok(await rules_tenant.http.put("/api/prompts/notice.handoff/zh", json={"text": text}))
    assert "工单号" in (await (await rules_tenant.thread()).say("转人工")).reply
