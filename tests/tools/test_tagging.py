import asyncio
from itertools import pairwise

from domain.audiences import TAG_CHAIN_LINKS
from tests.harness import ok

WAIT = {"id": "hold", "type": "wait", "reply": True}


async def bind(shop, slug, tags, nodes=(WAIT,), edges=None, priority=0):
    await shop.publish(list(nodes), edges, slug=slug)
    ok(await shop.http.put(f"/api/bindings/{slug}", json={"tags": tags, "priority": priority}))


async def tag(shop, *add, contact="a"):
    ok(await shop.http.post("/api/contacts", json={"id": contact, "tags": add}))


def started(shop):
    rows = shop.server.sql(
        """SELECT slug FROM instances i JOIN workflows w ON w.id = i.workflow_id
           WHERE i.tenant_id = %s ORDER BY i.seq""",
        shop.id,
    )
    return [slug for (slug,) in rows]


async def run_what_is_due(shop, times):
    for _ in range(times):
        await shop.server.advance(seconds=1)


async def test_the_highest_binding_starts_and_only_for_a_tag_that_is_new(shop):
    await bind(shop, "low", ["lead", "cold"])
    await bind(shop, "high", ["vip", "rich"], priority=5)
    await tag(shop, "lead", "rich")
    await tag(shop, "lead", "unbound")
    assert started(shop) == ["high"]
    await tag(shop, "cold")
    assert started(shop) == ["high", "low"]
    ok(await shop.http.delete("/api/bindings/high"))
    await tag(shop, "vip", contact="b")
    assert started(shop) == ["high", "low"]
    assert [binding["tags"] for binding in ok(await shop.http.get("/api/bindings"))["items"]] == [["lead", "cold"]]


async def test_of_a_list_only_those_who_gain_a_bound_tag_are_started_and_each_once(shop):
    await bind(shop, "flow", ["lead"])
    listed = [{"id": "a", "tags": ["x"], "name": "甲"}, {"id": "b", "tags": ["y"]}, {"id": "a", "tags": ["lead"]}]
    ok(await shop.http.post("/api/contacts", json=[*listed, {"id": "a", "tags": ["lead"], "profile": {"k": None}}]))
    assert [each["contact_id"] for each in ok(await shop.http.get("/api/instances"))["items"]] == ["a"]
    saved = {each["id"]: (each["name"], each["tags"]) for each in ok(await shop.http.get("/api/contacts"))["items"]}
    assert (saved["a"], saved["b"]) == (("甲", ["x", "lead"]), (None, ["y"]))


async def test_tags_that_arrive_together_start_a_contact_once(shop):
    await bind(shop, "flow", tags := list("abcdef"))
    await asyncio.gather(*(tag(shop, name) for name in tags))
    assert started(shop) == ["flow"]
    assert sorted(ok(await shop.http.get("/api/contacts/a"))["tags"]) == tags


async def test_a_workflow_that_adds_its_own_tag_in_its_first_turn_is_not_started_again(shop):
    await bind(shop, "flow", ["lead"], [{"id": "mark", "type": "tag", "add": ["lead"]}, WAIT])
    await (await shop.thread("a", assistant="flow")).say("你好")
    assert started(shop) == ["flow"]


async def test_a_new_tag_wakes_an_instance_that_waits_for_one(shop):
    wait = {"id": "hold", "type": "wait", "event": "tagged", "save_as": "got"}
    await shop.publish([wait, {"id": "tell", "type": "message", "text": "新标签 {{ vars.got.tag }}"}])
    thread = await shop.thread("a", assistant="flow")
    await thread.say("你好")
    await tag(shop, "vip")
    await run_what_is_due(shop, 1)
    assert (await thread.state()).reply == "新标签 vip"


async def test_workflows_that_start_each_other_come_to_an_end(shop):
    await bind(shop, "ping", ["a"], [{"id": "swap", "type": "tag", "add": ["b"], "remove": ["a"]}])
    await bind(shop, "pong", ["b"], [{"id": "swap", "type": "tag", "add": ["a"], "remove": ["b"]}])
    await tag(shop, "a")
    await run_what_is_due(shop, TAG_CHAIN_LINKS + 3)
    assert started(shop) == ["ping", "pong", "ping", "pong", "ping"]


async def test_an_instance_that_wakes_itself_by_tagging_comes_to_rest_until_the_customer_writes(shop):
    nodes = [
        {"id": "hold", "type": "wait", "event": "tagged", "reply": True},
        {"id": "count", "type": "set_variable", "variable": "laps", "value": "vars.laps + 1"},
        {"id": "clear", "type": "tag", "remove": ["x"]},
        {"id": "mark", "type": "tag", "add": ["x"]},
    ]
    path = ["start", "hold", "count", "clear", "mark", "hold"]
    edges = [{"from": source, "to": target} for source, target in pairwise(path)]
    await shop.publish(nodes, edges, variables=[{"name": "laps", "default": 0}])
    thread = await shop.thread("a", assistant="flow")
    await thread.say("你好")
    await tag(shop, "x")
    await run_what_is_due(shop, TAG_CHAIN_LINKS + 3)
    assert (await thread.instance())["variables"]["laps"] == TAG_CHAIN_LINKS
    await thread.say("你好")
    await run_what_is_due(shop, TAG_CHAIN_LINKS + 3)
    assert (await thread.instance())["variables"]["laps"] == 2 * TAG_CHAIN_LINKS + 1


async def test_a_workflow_with_no_nodes_cannot_be_bound(shop):
    assert "has no nodes" in (await shop.http.put("/api/bindings/support", json={"tags": ["a"]})).text
