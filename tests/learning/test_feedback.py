from datetime import timedelta

import pytest

from tests.harness import ok
from tests.learning.desk import nodes


async def rate(thread, rating, tenant=None, **more):
    return await (tenant or thread.tenant).http.post(f"/threads/{thread.id}/feedback", json={"rating": rating, **more})


def positive(health):
    return health["positive"]["hits"], health["positive"]["samples"]


@pytest.mark.parametrize("role", ["bridge", "client"])
async def test_a_thumb_counts_for_the_nodes_of_its_reply_and_a_second_replaces_it(desk, role):
    thread = await (await desk.as_role(role)).thread(None, "flow")
    first = (await thread.say("你好"))["messages"][-1]["id"]
    await thread.say("好的")
    ok(await rate(thread, "up", message_id=first))
    ok(await rate(thread, "up"))
    ok(await rate(thread, "down", comment="太短"))
    assert (positive(await desk.health("hello")), positive(await desk.health("bye"))) == ((1, 1), (0, 1))
    assert [each["comment"] for each in await desk.items("learning/feedback", rating="down")] == ["太短"]


async def test_only_our_replies_in_a_thread_that_the_key_sees_can_be_rated(desk):
    thread = await desk.thread()
    assert (await rate(thread, "up")).status_code == 422
    await thread.say("你好", id="theirs")
    assert (await rate(thread, "up", message_id="theirs")).status_code == 422
    assert (await rate(thread, "up", await desk.as_role("client"))).status_code == 404


async def test_a_complaint_is_negative_and_a_request_for_a_person_only_a_hand_off(desk):
    for text in ("我要投诉", "转人工"):
        thread = await desk.thread(text)
        await thread.say("你好")
        await thread.say(text)
    assert (positive(health := await desk.health()), health["kept"]) == ((0, 1), {"hits": 0, "samples": 2})


async def test_a_survey_score_counts_for_what_came_before_it(desk):
    survey = {"id": "ask", "type": "survey", "questions": [{"name": "csat", "ask": "满意吗？"}]}
    await desk.publish([*nodes()[:1], survey])
    for score in "543":
        thread = await desk.thread(f"gives-{score}")
        await thread.say("你好")
        await thread.say(score)
    assert positive(await desk.health()) == (2, 3)


async def test_an_order_counts_within_seven_days_and_conversion_waits_until_they_are_over(desk):
    await desk.visited(2, days_ago=10, orders=6.9)
    await desk.visited(1, days_ago=10, orders=7.1)
    await desk.visited(1, days_ago=2, orders=1)
    assert (positive(health := await desk.health()), health["converted"]) == ((3, 3), {"hits": 2, "samples": 3})
    desk.server.sql("UPDATE orders SET status = 'refunded' WHERE tenant_id = %s", desk.id)
    assert positive(await desk.health()) == (0, 0)


async def test_one_contact_is_one_sample_however_often_they_come(desk):
    for _ in range(3):
        await (thread := await desk.thread("regular")).say("你好")
        ok(await rate(thread, "down"))
        desk.server.now += timedelta(hours=1)
    assert (positive(health := await desk.health()), health["visits"]) == ((0, 1), 1)
