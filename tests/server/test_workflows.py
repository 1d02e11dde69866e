import asyncio
import json
from itertools import pairwise

import pytest

from domain.nodes import TYPES
from tests.harness import command, ok

DATE = {"name": "date", "type": "date", "ask": "哪天？"}


def say(text="好", id="say"):
    return {"id": id, "type": "message", "text": text}


def call(slug, id="sub"):
    return {"id": id, "type": "sub_workflow", "workflow": slug}


def flow(*nodes, slug="flow", **fields):
    ids = ["start", *(node["id"] for node in nodes)]
    return {
        "slug": slug,
        "name": "Flow",
        "workers": [{"name": "desk", "duty": "All."}],
        "default_worker": "desk",
        "nodes": [{"id": "start", "type": "start"}, *nodes],
        "edges": [{"from": source, "to": to} for source, to in pairwise(ids)],
    } | fields


@pytest.fixture
def http(rules_tenant):
    return rules_tenant.http


async def publish(http, *nodes, **fields):
    return ok(await http.post("/api/workflows", json=flow(*nodes, **fields)))["version"]


async def refusal(http, *nodes, **fields):
    response = await http.post("/api/workflows", json=flow(*nodes, **fields))
    assert response.status_code == 422
    return response.json()["detail"]


def stored(tenant, slug="flow"):
    sql = """SELECT document FROM workflow_versions v JOIN workflows w ON w.id = v.workflow_id
             WHERE v.tenant_id = %s AND slug = %s ORDER BY v.version"""
    return [document for (document,) in tenant.server.sql(sql, tenant.id, slug)]


async def test_a_broken_workflow_is_refused_with_the_node_the_field_and_the_mend(http):
    detail = await refusal(http, say("{{ goals.dat }}"), goals=[DATE])
    assert detail == "error: node `say`, field `text`: there is no goal `dat`; did you mean `date`?"
    assert (await http.get("/api/workflows/flow")).status_code == 404


async def test_publishing_needs_the_tenants_own_tools_and_apis(http):
    workers = [{"name": "desk", "duty": "x", "tools": ["api:stock", "mcp:crm/find"]}]
    lines = (await refusal(http, {"id": "look", "type": "external_api", "api": "stock"}, workers=workers)).splitlines()
    assert [line.split(": ")[1] for line in lines] == ["node `look`, field `api`", *["field `workers.desk.tools`"] * 2]


@pytest.mark.parametrize(
    ("kind", "declared", "given", "finding"),
    [
        (
            "external_api",
            ["sku"],
            {"skuu": "1"},
            "`parameters.skuu`: there is no `crm` parameter `skuu`; did you mean `sku`?",
        ),
        ("external_api", ["sku"], {}, "`parameters`: `crm` requires `sku`; add `sku`"),
        ("cid_call", ["call_id", "phone", "script"], {}, "`parameters`: `crm` requires `script`; add `script`"),
        ("cid_call", ["phone"], {}, "`api`: `crm` has no parameter `call_id`; add it to the API"),
    ],
)
async def test_a_calls_parameters_must_fit_the_registered_api(shop, kind, declared, given, finding):
    schema = {"type": "object", "properties": {name: {} for name in declared}, "required": declared}
    api = {"description": "x", "writes": True, "parameters": schema, "endpoints": [{"url": shop.server.url}]}
    ok(await shop.http.put("/api/apis/crm", json=api))
    node = {"id": "look", "type": kind, "api": "crm", "parameters": given}
    assert await refusal(shop.http, node) == f"error: node `look`, field {finding}"


async def test_each_way_to_publish_warns_of_a_gift_that_is_not_defined(http):
    task = {"name": "give", "intents": ["ask"], "action": {"type": "gift", "code": "MUGG"}}
    document = flow(side_tasks=[task], intents=[{"name": "ask", "description": "Asks."}])
    ok(await http.post("/api/gifts", json=[{"code": "MUG", "name": "Mug"}]))
    ok(await http.put("/api/workflow-drafts/flow", json=document))
    for route in ("workflow-drafts/flow/publish", "workflows", "workflows/flow/versions/1/restore"):
        (found,) = ok(await http.post(f"/api/{route}", json=document))["warnings"]
        assert (found["node"], found["field"], found["mend"]) == ("give", "action.code", "did you mean `MUG`?")
    ok(await http.post("/api/gifts", json=[{"code": "MUGG", "name": "Big mug"}]))
    assert ok(await http.post("/api/workflows", json=document))["warnings"] == []


async def test_a_check_gives_warnings_and_stores_nothing(http):
    document = flow({"id": "hear", "type": "wait", "reply": True, "timeout": "1h"})
    verdict = ok(await http.post("/api/workflow-checks", json=document))
    (finding,) = verdict["findings"]
    assert (verdict["valid"], finding["level"], finding["node"]) == (True, "warning", "hear")
    assert list(finding) == ["level", "node", "field", "problem", "mend"]
    assert (await http.get("/api/workflows/flow")).status_code == 404


async def test_a_broken_draft_is_kept_and_is_published_once_it_is_mended(http):
    broken = flow({"id": "say", "type": "mesage"})
    saved = ok(await http.put("/api/workflow-drafts/flow", json=broken))
    assert (saved["valid"], saved["base_version"], saved["findings"][0]["node"]) == (False, 0, "say")
    assert ok(await http.get("/api/workflow-drafts/flow")) == saved | {"document": broken}
    assert [draft["slug"] for draft in ok(await http.get("/api/workflow-drafts"))["items"]] == ["flow"]
    assert (await http.post("/api/workflow-drafts/flow/publish")).status_code == 422
    ok(await http.put("/api/workflow-drafts/flow", json=flow(say())))
    assert ok(await http.post("/api/workflow-drafts/flow/publish"))["version"] == 1
    assert (await http.get("/api/workflow-drafts/flow")).status_code == 404


async def test_a_draft_belongs_to_one_slug_and_one_tenant_and_can_be_discarded(http, rules_server):
    assert (await http.put("/api/workflow-drafts/other", json=flow())).status_code == 422
    ok(await http.put("/api/workflow-drafts/flow", json=flow()))
    stranger = (await rules_server.tenant()).http
    assert (await stranger.get("/api/workflow-drafts/flow")).status_code == 404
    ok(await stranger.delete("/api/workflow-drafts/flow"))
    ok(await http.get("/api/workflow-drafts/flow"))
    ok(await http.delete("/api/workflow-drafts/flow"))
    assert (await http.get("/api/workflow-drafts/flow")).status_code == 404


async def test_a_stale_draft_is_refused_until_it_names_the_new_base(http):
    await publish(http, say("一"))
    ok(await http.put("/api/workflow-drafts/flow", json=flow(say("草稿"))))
    await publish(http, say("二"))
    ok(await http.put("/api/workflow-drafts/flow", json=flow(say("新草稿"))))
    refused = await http.post("/api/workflow-drafts/flow/publish")
    assert (refused.status_code, "base_version=2" in refused.text) == (409, True)
    draft = ok(await http.get("/api/workflow-drafts/flow"))["document"]
    ok(await http.put("/api/workflow-drafts/flow?base_version=2", json=draft))
    assert ok(await http.post("/api/workflow-drafts/flow/publish"))["version"] == 3


async def test_of_several_publishers_from_one_base_only_one_wins(http):
    posts = [http.post("/api/workflows?base_version=0", json=flow(say(f"第{n}稿"))) for n in range(4)]
    assert sorted(response.status_code for response in await asyncio.gather(*posts)) == [200, 409, 409, 409]


async def test_rolling_back_makes_a_new_version_and_changes_no_old_one(http):
    for text in "一二":
        await publish(http, say(text))
    assert ok(await http.post("/api/workflows/flow/versions/1/restore"))["version"] == 3
    numbers = [item["version"] for item in ok(await http.get("/api/workflows/flow/versions"))["items"]]
    assert numbers == [3, 2, 1]
    assert [ok(await http.get(f"/api/workflows/flow/versions/{n}")) for n in numbers] == [
        flow(say(t)) for t in "一二一"
    ]
    assert (await http.post("/api/workflows/flow/versions/9/restore")).status_code == 404
    assert (await http.get(f"/api/workflows/flow/versions/{2**40}")).status_code == 422


async def test_any_two_versions_or_the_draft_can_be_compared(http):
    for text in "一二":
        await publish(http, say(text))
    ok(await http.put("/api/workflow-drafts/flow", json=flow(say("二"), goals=[DATE])))
    fields = [{"field": "text", "before": "一", "after": "二"}]
    changed = {"kind": "node", "name": "say", "change": "changed", "fields": fields}
    assert ok(await http.get("/api/workflows/flow/diff?before=1&after=2")) == {"changes": [changed]}
    (added,) = ok(await http.get("/api/workflows/flow/diff"))["changes"]
    assert (added["kind"], added["name"], added["change"]) == ("goal", "date", "added")


@pytest.mark.parametrize("format", ["yaml", "json"])
async def test_an_export_imports_as_the_same_document_with_its_keys_in_order(http, rules_server, format):
    document = flow(
        say({"zh": "0010", "en": "no 🦞\n2027-05-01", "segments": {"very_loyal": "21:00", "new": "null"}}),
        {"id": "pause", "type": "wait", "duration": "1d12h", "at": "21:00"},
        variables=[{"name": "code", "default": {"long": "1.10", "a": [1.5, True, "true"]}}],
        intents=[{"name": "buy", "description": "Buys."}],
        side_tasks=[{"name": "note", "intents": ["buy"], "action": {"type": "ticket", "reason": "x"}}],
    )
    ok(await http.post("/api/workflows", json=document))
    file = (await http.get("/api/workflows/flow/export", params={"format": format})).content
    other = (await rules_server.tenant()).http
    for importer in (http, other):
        assert ok(await importer.post("/api/workflows", content=file))["version"] == 1
    imported = ok(await other.get("/api/workflows/flow"))
    assert imported == document
    assert list(imported["nodes"][1]["text"]["segments"]) == ["very_loyal", "new"]


async def test_a_document_that_the_first_release_stored_still_loads(rules_tenant, http):
    await publish(http, nodes=[], edges=[])
    worker = {"name": "desk", "duty": "All.", "tools": [], "keywords": [], "prompt": None}
    old = {"slug": "flow", "name": "Flow", "description": None, "persona": {"brand": None, "style": None}}
    old |= {"workers": [worker], "default_worker": "desk"}
    sql = "UPDATE workflow_versions SET document = %s WHERE tenant_id = %s AND document ->> 'slug' = 'flow'"
    rules_tenant.server.sql(sql, json.dumps(old), rules_tenant.id)
    await publish(http, nodes=[], edges=[], name="New")
    (change,) = ok(await http.get("/api/workflows/flow/diff?before=1&after=2"))["changes"]
    assert change["fields"] == [{"field": "name", "before": "Flow", "after": "New"}]
    assert ok(await http.post("/api/workflows/flow/versions/1/restore"))["version"] == 3


async def test_a_child_is_copied_at_publish_and_left_out_of_exports_and_diffs(rules_tenant, http):
    for text in "一二":
        await publish(http, say(text), slug="child", variables=[{"name": "code"}])
        await publish(http, call("child") | {"document": {"slug": "forged"}}, say("{{ vars.code }}"))
    ok(await http.post("/api/workflows/flow/versions/1/restore"))
    one, two = stored(rules_tenant, "child")
    assert [document["nodes"][1]["document"] for document in stored(rules_tenant)] == [one, two, one]
    assert ok(await http.get("/api/workflows/flow"))["nodes"][1] == call("child")
    assert ok(await http.get("/api/workflows/flow/diff?before=1&after=2")) == {"changes": []}
    assert "no variable `other`" in await refusal(http, call("child"), say("{{ vars.other }}"))


async def test_a_child_that_cannot_be_included_is_refused(http):
    await publish(http, *(say(id=f"say_{n}") for n in range(200)), slug="child", goals=[DATE])
    await publish(http, call("child"))
    assert "no published workflow `chlid`" in await refusal(http, call("chlid"))
    assert "itself" in await refusal(http, call("flow"))
    assert "cycle" in await refusal(http, call("flow"), slug="child")
    assert "no nodes" in await refusal(http, call("support"))
    assert "the goal `date`" in await refusal(http, call("child"), goals=[DATE | {"type": "text"}])
    assert "over 500 nodes" in await refusal(http, *(call("child", f"sub_{n}") for n in range(3)))


async def test_a_loop_through_a_child_passes_only_if_the_child_waits(http):
    edges = [{"from": "start", "to": "sub"}, {"from": "sub", "to": "sub"}]
    await publish(http, say(), slug="child")
    assert "without waiting" in await refusal(http, call("child"), edges=edges)
    await publish(http, {"id": "hear", "type": "wait", "reply": True}, slug="child")
    assert await publish(http, call("child"), edges=edges) == 1


async def test_every_node_type_is_listed_in_pages_with_its_schema(http):
    first = ok(await http.get("/api/node-types?limit=5"))
    rest = ok(await http.get("/api/node-types", params={"cursor": first["next"]}))
    items = {item["type"]: item for item in first["items"] + rest["items"]}
    assert list(items) == list(TYPES)
    assert all(
        item["description"] and item["schema"]["properties"]["type"]["const"] == name for name, item in items.items()
    )
    described = [items["approval"][key] for key in ("group", "exits", "setbacks", "is_action")]
    assert described == ["flow", ["approved"], ["rejected", "timeout", "failed"], False]


@pytest.mark.parametrize(
    ("node", "status", "line"),
    [
        ({"id": "hear", "type": "wait", "reply": True, "timeout": "1h"}, 0, "warning: node `hear`, field `edges`"),
        (say("{{ brnad }}"), 1, "error: node `say`, field `text`"),
    ],
)
async def test_the_check_command_prints_findings_and_fails_only_on_errors(tmp_path, node, status, line):
    (tmp_path / "flow.json").write_text(json.dumps(flow(node)))
    code, output = await command("check", "flow.json", folder=tmp_path)
    assert (code, output.startswith(line)) == (status, True)
