import json
from datetime import timedelta

import pytest

from evals.scripted import Fail
from learning.vetting import is_faithful
from tests.commerce import tasks
from tests.flows import say
from tests.harness import ok
from tests.learning.desk import BETTER, HELLO, LISTEN, nodes, rewriting

THREE = ("方便说下日期吗？", BETTER, "哪天合适？")
SELLING = tasks(buy=("下单", {"type": "order_success", "product": "'tea'"}))
INVOICES = {"name": "invoice", "description": "要发票", "phrases": ["专票"], "type": "ticket", "text": "客户要开专票"}


async def symptoms(desk):
    return {(each["node"], each["segment"]): each["symptoms"] for each in (await desk.run("evolution"))["weak"]}


@pytest.mark.parametrize(("handed_off", "kept", "is_weak"), [(10, 20, True), (9, 21, False), (29, 0, False)])
async def test_a_node_is_weak_over_thirty_percent_hand_off_in_thirty_visits(desk, handed_off, kept, is_weak):
    await desk.visited(handed_off, then="handoff")
    await desk.visited(kept, then="failed")
    assert await symptoms(desk) == ({("hello", None): ["handoff"]} if is_weak else {})


async def test_conversion_counts_only_where_something_is_sold(desk):
    await desk.visited(29)
    await desk.visited(1, orders=1)
    assert await symptoms(desk) == {}
    await desk.publish(nodes(), **SELLING)
    assert await symptoms(desk) == {("hello", None): ["conversion"]}
    await desk.visited(1, orders=1)
    assert await symptoms(desk) == {}


async def test_only_a_question_can_go_unanswered_or_be_answered_slowly(desk):
    await desk.publish([say("hello", HELLO), say("mute", "在吗？"), say("slow", "哪天？"), LISTEN])
    await desk.visited(30, "hello", after=30, version=2)
    await desk.visited(200, "hello", then=None, version=2)
    await desk.visited(30, "mute", then=None, version=2)
    await desk.visited(30, "slow", after=900, version=2)
    assert await symptoms(desk) == {("mute", None): ["reply_rate"], ("slow", None): ["dwell"]}


async def test_visits_to_wording_that_has_since_been_edited_do_not_count(desk):
    await desk.visited(30, then="handoff")
    await desk.publish(nodes("店长写的。"))
    assert await symptoms(desk) == {}


async def test_with_nothing_to_gain_no_model_is_asked_and_nothing_proposed(model_desk, model):
    await model_desk.publish(nodes(BETTER), **SELLING)
    await model_desk.visited(10, orders=1, thumb="up", version=2)
    await model_desk.visited(25, version=2)
    await model_desk.visited(5, then="complaint", version=2)
    for job in ("evolution", "experiments"):
        assert (await model_desk.run(job))["weak"] == []
    assert (model.calls_in("learn"), await model_desk.items("patches")) == ([], [])


async def test_a_weak_node_gets_one_patch_of_three_rewrites_and_a_rest_after_rejection(model_desk, model):
    desk = model_desk
    model.always("learn", rewriting(*THREE, best=2))
    await desk.visited(30, then="handoff")
    await desk.run("evolution")
    await desk.run("evolution")
    (patch,) = await desk.items("patches")
    assert [option["diff"][0]["after"] for option in patch["options"]] == [THREE[1], THREE[0], THREE[2]]
    assert (patch["evidence"]["counts"]["kept"], len(model.calls)) == ({"hits": 0, "samples": 30}, 2)
    assert await desk.opening() == HELLO
    assert "learn" in [line["scene"] for line in (await desk.get("usage"))["lines"]]

    await desk.post(f"patches/{patch['id']}/reject", reason="太随意")
    assert (await desk.run("evolution"))["patches"] == []
    desk.server.now += timedelta(days=31)
    await desk.visited(30, then="handoff")
    model.always("learn", rewriting(BETTER, "请问您哪天光临？", "敢问日期？"))
    (second,) = (await desk.run("evolution"))["patches"]
    assert "太随意" in model.calls[-1].user
    await desk.post(f"patches/{second}/approve", option=1)
    assert await desk.opening() == "敢问日期？"


async def test_auto_apply_publishes_the_best_rewrite_that_is_compliant(model_desk, model):
    await model_desk.configure(learning={"auto_apply": True})
    await model_desk.post("sensitive-words", word="方便", severity=2)
    model.always("learn", rewriting(*THREE))
    await model_desk.visited(30, then="handoff")
    await model_desk.run("evolution")
    assert await model_desk.opening() == BETTER


async def test_an_outage_fails_the_run_and_unusable_rewrites_are_not_asked_for_again_that_day(model_desk, model):
    await model_desk.visited(30, then="handoff")
    model.always("learn", Fail(400))
    assert (await model_desk.post("learning/jobs/evolution/run"))["status"] == "failed"
    model.always("learn", rewriting("今天打五折，哪天来？"))
    assert (await model_desk.run("evolution"))["patches"] == []
    asked = len(model.calls)
    await model_desk.run("evolution")
    assert len(model.calls) == asked


async def test_a_segment_that_alone_does_badly_gets_its_own_wording(model_desk, model):
    ok(await model_desk.http.put("/api/segments/vip", json={"when": '"vip" in contact.tags'}))
    model.always("learn", rewriting(BETTER))
    await model_desk.visited(30, then="handoff", segments=["vip"])
    await model_desk.visited(80)
    assert await symptoms(model_desk) == {("hello", "vip"): ["handoff"]}
    (patch,) = await model_desk.items("patches", kind="segment_wording")
    assert patch["diff"][0]["after"] == {"zh": HELLO, "en": HELLO, "segments": {"vip": BETTER}}


async def test_a_case_that_several_customers_raise_becomes_a_node_and_an_imagined_one_does_not(model_desk, model):
    desk = model_desk
    for n in range(10):
        await (await desk.thread(f"c{n}", "support")).say(f"专票能开吗？我的手机 1380013800{n}")
    model.script("learn", {"nodes": [INVOICES, INVOICES | {"name": "pets", "phrases": ["宠物"]}]})
    (patch,) = (await desk.run("evolution"))["patches"]
    assert (await desk.run("evolution"))["patches"] == []
    (call,) = model.calls_in("learn")
    assert set(json.loads(call.user)["missed"]) == {"专票能开吗？我的手机 ***"}
    await desk.post(f"patches/{patch}/approve")
    await (thread := await desk.thread("new", "support")).say("我要专票")
    assert [ticket["reason"] for ticket in await thread.tickets()] == ["客户要开专票"]


@pytest.mark.parametrize(
    ("new", "passes"),
    [
        ("{{vars.name}}，每份 99 元。想要就回复“下单”。", True),
        ("每份 99 元，回复“下单”即可。", False),
        ("{{ vars.name }}{{ contact.phone }}，每份 99 元，回复“下单”即可。", False),
        ("{{ vars.name }}，每份 89 元，回复“下单”即可。", False),
        ("{{ vars.name }}，每份 99 元，今天打五折，回复“下单”即可。", False),
        ("{{ vars.name }}，每份 99 元，回复“好的”即可。", False),
        ("{{ vars.name }}，每份 99 元，已为您退款，回复“下单”即可。", False),
        ("{{ vars.name }}，我是真人。每份 99 元，回复“下单”即可。", False),
        ("{{ vars.name }}，每份 99 元，回复“下单”或打开 https://example.com/buy", False),
    ],
)
def test_a_rewrite_may_change_nothing_but_the_words(new, passes):
    assert is_faithful(new, "{{ vars.name }}，每份 99 元，回复“下单”即可。") is passes
