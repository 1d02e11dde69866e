"""What the platform sees across tenants, its tests of models, and the self-test."""

import csv
from uuid import uuid4

import pytest

from domain.nodes import TYPES
from evals.scripted import Fail
from server.api.node_types import _NEEDS
from tests.harness import ok

USED = "INSERT INTO model_usage VALUES (%s, %s, %s, 'reply', %s, 1, %s, 10, %s)"


async def test_a_model_is_tried_without_being_saved_and_a_refusal_is_explained(server, model):
    spec = {"model": "m", "base_url": model.url, "api_key": "sk-secret"}
    assert ok(await server.platform.post("/api/model-tests", json=spec))["status"] == "passed"
    model.script("reply", Fail(401))
    failed = ok(await server.platform.post("/api/model-tests", json=spec))
    assert (failed["status"], "401" in failed["problem"], "sk-secret" in failed["problem"]) == ("failed", True, False)
    assert (await server.platform.post("/api/model-tests", json={"model": "m"})).status_code == 422


async def test_a_stored_key_outlives_an_edit_but_never_goes_to_another_address(server, model):
    path, spec = f"/api/models/{uuid4().hex}", {"model": "m", "base_url": model.url}
    ok(await server.platform.put(path, json=spec | {"api_key": "sk-kept"}))
    ok(await server.platform.put(path, json=spec | {"deadline": 5}))
    assert ok(await server.platform.post(f"{path}/test"))["status"] == "passed"
    assert "sk-kept" in str(model.calls_in("reply")[-1].headers)
    moved = await server.platform.put(path, json=spec | {"base_url": f"{model.url}/elsewhere"})
    assert (moved.status_code, moved.json()["detail"][:8]) == (422, "api_key:")
    ok(await server.platform.delete(path))


async def test_use_is_added_up_each_way_and_a_statement_keeps_names_as_text(rules_server):
    tenant, other, thread = await rules_server.tenant(), await rules_server.tenant(), uuid4()
    rules_server.sql(USED, tenant.id, "2020-02-01", thread, "=cmd()", 100, "0.1")
    rules_server.sql(USED, tenant.id, "2020-02-29", thread, "b", 200, "0.2")
    rules_server.sql(USED, tenant.id, "2020-03-01", thread, "b", 400, "0.4")
    rules_server.sql(USED, other.id, "2020-02-29", uuid4(), "b", 800, "0.8")

    async def costs(by, **more):
        found = ok(await rules_server.platform.get("/api/platform/usage", params={"month": "2020-02", "by": by} | more))
        return [line["cost"] for line in found["lines"]], found["total"]["cost"]

    assert await costs("tenant") == await costs("instance") == (["0.8", "0.3"], "1.1")
    assert await costs("day") == await costs("model") == (["1", "0.1"], "1.1")
    assert await costs("scene", tenant_id=tenant.id) == (["0.3"], "0.3")
    sheet = await rules_server.platform.get(f"/api/tenants/{tenant.id}/statement?month=2020-02")
    _, first, _, total = csv.reader(sheet.text.splitlines())
    assert (first[2], total) == ("'=cmd()", ["total", "", "", "2", "300", "20", "0.3"])


@pytest.mark.parametrize("part", ["demo", "education"])
async def test_the_self_test_plays_the_shipped_scenarios_and_leaves_nothing_behind(rules_server, part):
    before = rules_server.sql("SELECT count(*) FROM tenants")
    checks = ok(await rules_server.platform.post(f"/api/platform/self-test/{part}"))["checks"]
    assert len(checks) > 2
    assert [check for check in checks if check["status"] != "passed"] == []
    assert rules_server.sql("SELECT count(*) FROM tenants") == before


async def test_the_self_test_says_what_fails_and_what_is_not_set_up(server, model):
    stores = ok(await server.platform.post("/api/platform/self-test/stores"))["checks"]
    assert {check["name"] for check in stores if check["status"] == "passed"} == {"database", "workers"}
    assert {check["name"] for check in stores if check["status"] == "skipped"} == {"redis", "embeddings", "vectors"}
    model.always("reply", Fail(401))
    assert ok(await server.platform.post("/api/platform/self-test/models"))["checks"][-1]["status"] == "failed"


@pytest.mark.parametrize("path", ["instances", "summaries", "jobs", "queues", "usage", "self-test"])
async def test_no_tenant_sees_across_tenants(rules_tenant, path):
    assert (await rules_tenant.http.get(f"/api/platform/{path}")).status_code == 403
    ok(await rules_tenant.server.platform.get(f"/api/platform/{path}"))


def test_whatever_needs_something_is_a_node_type():
    assert {name for names in _NEEDS.values() for name in names} <= TYPES.keys()
