"""Assistants and their versions, as the official SDK sees them."""

import asyncio
from typing import get_args
from uuid import uuid4

import pytest
from langgraph_sdk.errors import ConflictError, NotFoundError, PermissionDeniedError, UnprocessableEntityError
from langgraph_sdk.schema import AssistantSelectField, AssistantSortBy

from evals.scripted import Say
from tests.flows import document, say
from tests.harness import asked, ok, said


@pytest.fixture
def assistants(rules_tenant):
    return rules_tenant.sdk.assistants


async def publish(tenant, *names, slug="flow"):
    for name in names:
        made = ok(await tenant.http.post("/api/workflows", json=document([say("hello", name)], slug=slug, name=name)))
    return made["assistant_id"]


def numbered(versions):
    return [(version["version"], version["name"]) for version in versions]


async def test_versions_are_the_workflows_newest_first(rules_tenant, assistants):
    id = await publish(rules_tenant, "one", "two", "three")
    versions = await assistants.get_versions(id)
    assert numbered(versions) == [(3, "three"), (2, "two"), (1, "one")]
    assert versions[0]["created_at"] > versions[1]["created_at"] > versions[2]["created_at"]
    assert numbered(await assistants.get_versions("flow", limit=1, offset=1)) == [(2, "two")]
    assert await assistants.get_versions(id, offset=5) == []
    assert await assistants.get_versions(id, metadata={"created_by": "system"}) == versions
    assert await assistants.get_versions(id, metadata={"created_by": "me"}) == []


async def test_set_latest_publishes_the_old_version_as_a_new_one(rules_tenant, assistants):
    id = await publish(rules_tenant, "Former", "Latter")
    restored = await (await rules_tenant.as_role("manager")).sdk.assistants.set_latest(id, 1)
    assert restored == await assistants.get(id) == await assistants.set_latest(id, 1)
    assert numbered([restored]) == [(3, "Former")]
    assert "Former" in (await (await rules_tenant.thread(assistant="flow")).say("你好")).reply
    with pytest.raises(NotFoundError, match="no version 4"):
        await assistants.set_latest(id, 4)
    with pytest.raises(UnprocessableEntityError, match="version"):
        await assistants.set_latest(id, 2**31)


async def test_a_search_sorts_before_it_pages_and_selects(rules_tenant, assistants):
    await publish(rules_tenant, "A", slug="zebra")
    await publish(rules_tenant, "B", slug="ant")
    assert [found["graph_id"] for found in await assistants.search()] == ["ant", "zebra", "support"]
    for by in get_args(AssistantSortBy):
        for order in ("asc", "desc"):
            values = [found[by] for found in await assistants.search(sort_by=by, sort_order=order)]
            assert values == sorted(values, reverse=order == "desc")
    page = await assistants.search(
        sort_by="name", sort_order="asc", select=["graph_id"], limit=2, response_format="object"
    )
    assert page == {"assistants": [{"graph_id": "zebra"}, {"graph_id": "ant"}], "next": "2"}
    assert await assistants.search(select=list(get_args(AssistantSelectField))) == await assistants.search()
    for unknown in ({"sort_by": "colour"}, {"sort_order": "up"}, {"select": ["colour"]}):
        with pytest.raises(UnprocessableEntityError, match=next(iter(unknown))):
            await assistants.search(**unknown)


async def test_a_namespace_picks_one_subgraph(assistants):
    everything = await assistants.get_subgraphs("support", recurse=True)
    assert await assistants.get_subgraphs("support", namespace="order") == {"order": everything["order"]}
    assert await assistants.get_subgraphs("support", namespace="ord") == {}


def edits(assistants, id):
    return [lambda: assistants.update(id, name="New"), lambda: assistants.delete(id)]


def versioning(assistants, id):
    return [lambda: assistants.get_versions(id), lambda: assistants.set_latest(id, 1)]


async def test_a_new_assistant_runs_a_copy_of_the_workflow(rules_tenant, assistants):
    await publish(rules_tenant, "Former")
    made = await assistants.create("flow", name="Copy", description="For spring", metadata={"team": "a"})
    await publish(rules_tenant, "Latter")
    expected = {"graph_id": "flow", "name": "Copy", "description": "For spring", "metadata": {"team": "a"}}
    assert made.items() >= (expected | {"version": 1}).items()
    assert "Former" in (await (await rules_tenant.thread(assistant=made["assistant_id"])).say("你好")).reply
    assert "Latter" in (await (await rules_tenant.thread(assistant="flow")).say("你好")).reply
    assert await assistants.search(metadata={"team": "a"}) == await assistants.search(name="cop") == [made]
    assert await assistants.count(graph_id="flow") == 2
    assert await assistants.count(graph_id="flow", metadata={"created_by": "system"}) == 1


async def test_an_id_is_taken_once_however_many_ask_together(assistants):
    id = str(uuid4())
    asking = (assistants.create("support", assistant_id=id, name=name, if_exists="do_nothing") for name in "abc")
    first, *others = await asyncio.gather(*asking)
    assert others == [first, first]
    assert (first["assistant_id"], first["version"]) == (id, 1)
    with pytest.raises(ConflictError, match="exists already"):
        await assistants.create("support", assistant_id=id)
    await assistants.delete(id)
    with pytest.raises(ConflictError, match="deleted assistant"):
        await assistants.create("support", assistant_id=id)


async def test_what_a_workflow_cannot_take_is_refused(assistants):
    with pytest.raises(NotFoundError, match="there are: support"):
        await assistants.create("nothing")
    for bad in ({"config": {"configurable": {"model": "x"}}}, {"context": {"a": 1}}, {"name": "n" * 101}):
        with pytest.raises(UnprocessableEntityError, match=next(iter(bad))):
            await assistants.create("support", **bad)
    with pytest.raises(UnprocessableEntityError, match="delete_threads"):
        await assistants.delete("support", delete_threads=True)
    assert await assistants.count() == 1
    assert (await assistants.create("support", config={"configurable": {}}))["config"] == {}


async def test_an_update_is_a_version_and_can_be_rolled_back(rules_tenant, assistants):
    await publish(rules_tenant, "Flowing")
    id = (await assistants.create("support", name="Desk", metadata={"a": 1}))["assistant_id"]
    await asyncio.gather(assistants.update(id, metadata={"b": 2}), assistants.update(id, metadata={"c": 3}))
    changed = await assistants.update(id, graph_id="flow")
    assert changed.items() >= {"graph_id": "flow", "name": "Desk", "version": 4}.items()
    assert changed["metadata"] == {"a": 1, "b": 2, "c": 3}
    await publish(rules_tenant, "Later")
    assert await assistants.update(id, graph_id="flow", name="Desk") == changed
    assert "Flowing" in (await (await rules_tenant.thread(assistant=id)).say("你好")).reply
    assert [version["version"] for version in await assistants.get_versions(id, metadata={"b": 2, "c": 3})] == [4, 3]
    restored = await assistants.set_latest(id, 1)
    assert restored.items() >= {"graph_id": "support", "metadata": {"a": 1}, "version": 5}.items()


async def test_publishing_keeps_an_assistants_metadata(rules_tenant, assistants):
    id = (await assistants.create("support", metadata={"a": 1}))["assistant_id"]
    edited = ok(await rules_tenant.http.get(f"/api/workflows/{id}")) | {"name": "Edited"}
    ok(await rules_tenant.http.post("/api/workflows", json=edited))
    assert (await assistants.get(id)).items() >= {"name": "Edited", "metadata": {"a": 1}, "graph_id": "support"}.items()


async def test_a_deleted_assistants_conversation_stays_and_goes_on_with_another(rules_tenant, assistants):
    id = (await assistants.create("support"))["assistant_id"]
    thread = await rules_tenant.thread(assistant=id)
    before = await thread.say("你好")
    await assistants.delete(id)
    with pytest.raises(NotFoundError):
        await thread.send("你好")
    assert (await thread.state()).texts == before.texts
    await thread.staff("takeover")
    await thread.staff("handback")
    thread.assistant = "support"
    assert (await thread.say("A-1024 到哪了")).route == "order"


async def test_a_delete_names_what_depends_on_the_assistant(rules_tenant, assistants):
    async def refused(cause):
        with pytest.raises(ConflictError, match=cause):
            await assistants.delete(id)

    http, waiting = rules_tenant.http, [{"id": "nap", "type": "wait", "duration": "1d"}]
    id = ok(await http.post("/api/workflows", json=document(waiting)))["assistant_id"]
    calling = [{"id": "call", "type": "sub_workflow", "workflow": "flow"}]
    ok(await http.post("/api/workflows", json=document(calling, slug="parent")))
    await refused("include it, such as parent")
    await assistants.delete("parent")
    schedule = ok(await http.post("/api/schedules", json={"assistant_id": id, "cron": "0 9 1 1 *", "tag": "t"}))
    await refused("schedules")
    ok(await http.delete(f"/api/schedules/{schedule['id']}"))
    later = await rules_tenant.sdk.runs.create(None, id, input=said("你好"), after_seconds=3600)
    await refused("unfinished runs")
    await rules_tenant.sdk.runs.cancel(later["thread_id"], later["run_id"])
    await (await rules_tenant.thread(assistant=id)).say("你好")
    await refused("live instances")
    (instance,) = ok(await http.get("/api/instances"))["items"]
    ok(await http.post(f"/api/instances/{instance['id']}/terminate"))
    await assistants.delete(id)
    assert ok(await http.get(f"/api/instances/{instance['id']}"))["status"] == "terminated"


async def test_an_assistant_is_not_deleted_under_a_run(tenant, model):
    thread = await tenant.thread()
    model.script("understand", Say('{"route": "order"}', delay=1))
    async with asked(model, "understand"):
        run = await tenant.sdk.runs.create(thread.id, "support", input=said("随便聊聊"))
    with pytest.raises(ConflictError, match=f"unfinished runs, such as {thread.id}"):
        await tenant.sdk.assistants.delete("support")
    assert (await thread.join(run["run_id"])).reply


async def test_another_tenants_assistant_is_not_found(rules_server, assistants):
    id = await publish(await rules_server.tenant(), "one")
    for call in (*edits(assistants, id), *versioning(assistants, id)):
        with pytest.raises(NotFoundError):
            await call()


@pytest.mark.parametrize("role", ["agent", "bridge", "client"])
async def test_versions_and_edits_are_for_managers(rules_tenant, role):
    theirs = (await rules_tenant.as_role(role)).sdk.assistants
    for call in (lambda: theirs.create("support"), *edits(theirs, "support"), *versioning(theirs, "support")):
        with pytest.raises(PermissionDeniedError):
            await call()
