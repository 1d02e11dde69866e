import asyncio
from uuid import UUID

import pytest

from domain.scenarios import Scenario
from storage import scenarios
from tests.harness import ok
from tests.learning.desk import BETTER, HELLO, nodes, wording

PARKING = {
    "workflow": "flow",
    "name": "parking",
    "description": "问停车",
    "phrases": ["停车"],
    "type": "message",
    "text": "停车的事我请同事确认。",
}


async def test_a_patch_changes_nothing_until_it_is_approved_and_can_be_rolled_back(desk):
    patch = await desk.propose()
    assert (await desk.items("patches"))[0]["diff"] == [{"field": "text", "before": HELLO, "after": BETTER}]
    assert await desk.opening() == HELLO
    assert (await desk.post(f"{patch}/approve"))["published"]["version"] == 2
    assert await desk.opening() == BETTER
    assert "published" in await desk.refused(409, f"{patch}/approve")
    assert (await desk.post(f"{patch}/rollback"))["published"]["version"] == 3
    assert await desk.opening() == HELLO
    assert (await desk.get("workflows/flow/diff", before=1, after="current"))["changes"] == []


async def test_a_node_has_one_open_patch_and_a_rejection_keeps_its_reason(desk):
    patch = await desk.propose()
    assert "open patch" in await desk.refused(409, "patches", kind="wording", change=wording("别的话"))
    await desk.refused(422, f"{patch}/reject")
    await desk.post(f"{patch}/reject", reason="太随意")
    assert [(each["status"], each["reason"]) for each in await desk.items("patches")] == [("rejected", "太随意")]
    await desk.propose(wording("别的话"))


async def test_neither_publishing_nor_rolling_back_overwrites_a_later_edit(desk):
    patch = await desk.propose()
    await desk.publish(nodes("店长写的。"))
    assert "edited" in await desk.refused(409, f"{patch}/approve")
    assert (await desk.get(patch))["status"] == "stale"
    await desk.post(f"{(patch := await desk.propose())}/approve")
    await desk.publish(nodes("店长又改了。"))
    assert "edited" in await desk.refused(409, f"{patch}/rollback")
    assert await desk.opening() == "店长又改了。"


async def test_edits_to_other_nodes_survive_publishing_and_rolling_back(desk):
    patch = await desk.propose()
    await desk.publish(nodes(bye="慢走。"))
    for step, hello in (("approve", BETTER), ("rollback", HELLO)):
        await desk.post(f"{patch}/{step}")
        document = await desk.get("workflows/flow/export", format="json")
        assert [node["text"] for node in document["nodes"] if "text" in node] == [hello, "慢走。"]


async def test_of_several_approvals_at_once_one_publishes(desk):
    patch = await desk.propose()
    answers = await asyncio.gather(*(desk.http.post(f"/api/{patch}/approve") for _ in range(4)))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    assert not [answer.text for answer in answers if "edited" in answer.text]
    assert ((await desk.get(patch))["status"], len(await desk.items("workflows/flow/versions"))) == ("published", 2)


async def test_in_bulk_each_patch_is_decided_by_itself(desk):
    ids = [(await desk.propose(wording(node=node))).split("/")[1] for node in ("hello", "bye")]
    await desk.post("patches/reject", ids=ids[:1], reason="不要")
    decided = (await desk.post("patches/approve", ids=ids))["items"]
    assert [(each["status"], bool(each["error"])) for each in decided] == [(None, True), ("published", False)]


@pytest.mark.parametrize(
    ("kind", "change", "cause"),
    [
        ("wording", wording("全网最低"), "最低"),
        ("wording", wording("{{ goals.nothing }}"), "nothing"),
        ("wording", wording(HELLO), "changes nothing"),
        ("wording", wording(node="listen"), "no wording"),
        ("segment_wording", wording(segment="nobody"), "no segment"),
        ("prompt", {"key": "chat.thanks", "language": "zh", "text": "{{ secret }}"}, "secret"),
        ("node", PARKING | {"name": "hello"}, "hello"),
        ("nonsense", {}, "wording"),
    ],
)
async def test_a_patch_that_could_not_be_published_is_refused_with_the_cause(desk, kind, change, cause):
    await desk.post("sensitive-words", word="最低", severity=2)
    assert cause in await desk.refused(422, "patches", kind=kind, change=change)


async def test_compliance_is_checked_again_at_approval(desk):
    patch = await desk.propose()
    await desk.post("sensitive-words", word="哪天", severity=3)
    await desk.refused(422, f"{patch}/approve")
    assert "哪天" in (await desk.get(patch))["problem"]


async def test_a_patch_that_fails_a_scenario_is_neither_published_nor_tested(desk):
    steps = [
        {"say": "你好", "expect": {"says": "日期"}},
        {"say": "好的"},
        {"say": "谢谢", "expect": {"never_says": "拜拜"}},
    ]
    scenario = Scenario(name="asks the date", assistant="flow", steps=steps)
    await scenarios.add(desk.server.engine.services.db.scope(UUID(desk.id)), scenario)
    patch = await desk.propose()
    prompt = await desk.propose({"key": "chat.thanks", "language": "zh", "text": "拜拜"}, "prompt")
    for path in (f"{patch}/approve", f"{patch}/test", f"{prompt}/approve"):
        assert "asks the date" in await desk.refused(422, path)
    assert [(each["status"], bool(each["problem"])) for each in await desk.items("patches")] == [("pending", True)] * 2
    await desk.post(f"{patch}/reject", reason="没问日期")
    await desk.post(f"{await desk.propose(wording('您想选哪个日期？'))}/approve")
    assert await desk.opening() == "您想选哪个日期？"


async def test_a_segments_wording_reaches_only_that_segment_and_outlives_a_general_patch(desk):
    ok(await desk.http.put("/api/segments/vip", json={"when": '"vip" in contact.tags'}))
    await desk.post("contacts", id="rich", tags=["vip"])
    await desk.post(f"{await desk.propose(wording('贵宾您好。', segment='vip'), 'segment_wording')}/approve")
    await desk.post(f"{await desk.propose()}/approve")
    assert (await desk.opening("rich"), await desk.opening()) == ("贵宾您好。", BETTER)


async def test_a_new_node_takes_its_case_until_it_is_rolled_back(desk):
    await desk.post(f"{(patch := await desk.propose(PARKING, 'node'))}/approve")
    assert PARKING["text"] in (await (await desk.thread()).say("能停车吗")).reply
    await desk.post(f"{patch}/rollback")
    assert (await desk.get("workflows/flow/diff", before=1, after="current"))["changes"] == []


async def test_a_prompt_patch_is_an_edit_and_its_rollback_a_reset(desk):
    patch = await desk.propose({"key": "chat.thanks", "language": "zh", "text": "不必客气。"}, "prompt")
    await desk.post(f"{patch}/approve")
    assert (await (await desk.thread(assistant="support")).say("谢谢")).reply == "不必客气。"
    await desk.post(f"{patch}/rollback")
    assert not desk.server.sql("SELECT FROM prompts WHERE tenant_id = %s", desk.id)
