"""Assistants and their versions, as the official SDK sees them."""

from typing import get_args

import pytest
from langgraph_sdk.errors import NotFoundError, PermissionDeniedError, UnprocessableEntityError
from langgraph_sdk.schema import AssistantSelectField, AssistantSortBy

from tests.flows import document, say
from tests.harness import ok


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


async def test_editing_an_assistant_points_to_publishing(assistants):
    before = await assistants.search()
    for call in (lambda: assistants.create("support"), *edits(assistants, "support")):
        with pytest.raises(UnprocessableEntityError, match="POST /api/workflows"):
            await call()
    assert await assistants.search() == before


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
