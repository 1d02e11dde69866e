"""Accounts, sessions, areas, data scopes and the audit trail."""

import asyncio
import json
from uuid import uuid4

import pytest

from server.passwords import TRIES_PER_ACCOUNT
from tests.harness import ok
from tests.staff import PASSWORD, give, hire, items, sign_in, slug_of


async def status(caller, method, path, body=None):
    return (await caller.http.request(method, path, json=body)).status_code


async def test_a_token_works_as_a_key_of_its_role_until_sign_out(rules_tenant):
    mia = await hire(rules_tenant, "Mia", "manager")
    bearer = {"authorization": f"Bearer {mia.key}"}
    me = ok(await rules_tenant.server.http(None).get("/api/me", headers=bearer))
    assert (me["role"], me["staff"]["username"], me["areas"]["workflows"]) == ("manager", "mia", "manage")
    assert "包邮" in (await (await mia.thread()).say("运费多少")).reply
    for path in ("/api/keys", "/api/staff", "/api/roles", "/api/notice-targets"):
        assert await status(mia, "GET", path) == 403
    assert len(await items(rules_tenant, "keys")) == 1
    ok(await mia.http.post("/api/sign-out"))
    assert await status(mia, "GET", "/api/me") == 401


async def test_neither_password_nor_token_is_stored_or_sent_back(rules_tenant):
    ann = await hire(rules_tenant, "ann")
    stored = str([rules_tenant.server.sql(f"SELECT * FROM {table}") for table in ("staff", "api_keys", "audit")])
    assert "$argon2id$" in stored
    assert PASSWORD not in stored
    assert ann.key not in stored
    assert "argon2" not in json.dumps([await items(rules_tenant, "staff"), ok(await ann.http.get("/api/me"))])


@pytest.mark.parametrize("password", ["short", "1234567890123", "aaaaaaaaaaaa", "ab" * 101])
async def test_a_weak_password_is_refused_without_being_repeated(rules_tenant, password):
    body = {"username": "a", "name": "A", "role": "agent", "password": password}
    response = await rules_tenant.http.post("/api/staff", json=body)
    assert (response.status_code, password in response.text) == (422, False)


async def test_a_session_expires(rules_tenant):
    ann = await hire(rules_tenant, "ann")
    rules_tenant.server.sql("UPDATE api_keys SET expires_at = now() WHERE staff_id = %s", ann.staff_id)
    assert await status(ann, "GET", "/api/me") == 401


@pytest.mark.parametrize("username", ["ann", "nobody"])
async def test_wrong_passwords_are_limited_alike_whether_or_not_the_account_exists(rules_tenant, username):
    ann = await hire(rules_tenant, "ann")
    tries = await asyncio.gather(*(sign_in(rules_tenant, username, "wrong") for _ in range(TRIES_PER_ACCOUNT + 3)))
    assert sorted(each.status_code for each in tries) == [401] * TRIES_PER_ACCOUNT + [429] * 3
    assert (await sign_in(rules_tenant, username)).status_code == 429
    ok(await rules_tenant.http.patch(f"/api/staff/{ann.staff_id}", json={"password": "another long one"}))
    ok(await sign_in(rules_tenant, "ann", "another long one"))


@pytest.mark.parametrize("change", [{"disabled": True}, {"role": "manager"}, {"data_scope": "group"}])
async def test_a_change_of_access_ends_the_accounts_sessions(rules_tenant, change):
    ann = await hire(rules_tenant, "ann")
    ok(await rules_tenant.http.patch(f"/api/staff/{ann.staff_id}", json={"name": "安", "role": "agent"}))
    assert await status(ann, "GET", "/api/me") == 200
    ok(await rules_tenant.http.patch(f"/api/staff/{ann.staff_id}", json=change))
    assert await status(ann, "GET", "/api/me") == 401
    assert (await sign_in(rules_tenant, "ann")).status_code == (401 if "disabled" in change else 200)


async def test_changing_ones_password_needs_the_old_one_and_ends_other_sessions(rules_tenant):
    ann = await hire(rules_tenant, "ann")
    other = rules_tenant.server.http(ok(await sign_in(rules_tenant, "ann"))["token"])
    body = {"current_password": "wrong", "new_password": "another long one"}
    assert await status(ann, "POST", "/api/me/password", body) == 422
    assert await status(ann, "POST", "/api/me/password", body | {"current_password": PASSWORD}) == 204
    assert (await status(ann, "GET", "/api/me"), (await other.get("/api/me")).status_code) == (200, 401)
    assert (await sign_in(rules_tenant, "ann")).status_code == 401


async def test_the_platform_has_accounts_of_its_own_which_no_tenant_can_make_or_touch(rules_tenant):
    server = rules_tenant.server
    credentials = {"username": uuid4().hex, "password": PASSWORD}
    body = credentials | {"name": "Ops", "role": "platform"}
    assert await status(rules_tenant, "POST", "/api/staff", body) == 422
    account = ok(await server.platform.post("/api/staff", json=body))
    assert await status(rules_tenant, "PATCH", f"/api/staff/{account['id']}", {"disabled": True}) == 404
    assert (await sign_in(rules_tenant, credentials["username"])).status_code == 401
    ops = server.http(ok(await server.http(None).post("/api/sign-in", json=credentials))["token"])
    ok(await ops.get("/api/tenants"))
    assert ok(await ops.get("/api/me"))["tenant"] is None
    assert (await ops.patch(f"/api/staff/{account['id']}", json={"disabled": True})).status_code == 409


async def test_a_username_and_a_group_belong_to_one_tenant(rules_server):
    one, other = await rules_server.tenant(), await rules_server.tenant()
    group = ok(await one.http.post("/api/groups", json={"name": "华东"}))
    await hire(one, "ann", group_id=group["id"])
    body = {"username": "ANN", "name": "A", "role": "agent", "password": PASSWORD}
    assert await status(one, "POST", "/api/staff", body) == 409
    assert await status(other, "POST", "/api/staff", body | {"group_id": group["id"]}) == 422
    assert ok(await (await hire(other, "ann")).http.get("/api/me"))["tenant"]["slug"] == await slug_of(other)


async def test_an_admin_changes_which_areas_managers_and_agents_have(rules_tenant):
    mia, ann = await hire(rules_tenant, "mia", "manager"), await hire(rules_tenant, "ann")
    entry = [{"title": "营业时间", "text": "九点"}]
    assert await status(ann, "POST", "/api/knowledge/entries", entry) == 403
    assert await status(mia, "PATCH", "/api/roles/manager", {"settings": "manage"}) == 403
    grants = {"knowledge": "manage", "orders": "none", "contacts": "manage", "settings": "manage"}
    ok(await rules_tenant.http.patch("/api/roles/agent", json=grants))
    ok(await rules_tenant.http.patch("/api/roles/manager", json={"workflows": "none", "inbox": "none"}))
    assert await status(ann, "POST", "/api/knowledge/entries", entry) == 200
    assert await status(ann, "GET", "/api/orders") == 403
    assert await status(ann, "POST", "/api/contacts", {"id": "x"}) == 403  # That would reach past her data scope.
    assert await status(ann, "GET", "/api/keys") == 403
    assert await status(mia, "GET", "/api/workflows") == await status(mia, "POST", "/threads/search", {}) == 403
    assert await status(mia, "GET", "/api/orders") == 200


async def test_an_agent_reaches_their_own_contacts_their_groups_or_the_companys(rules_tenant):
    group = ok(await rules_tenant.http.post("/api/groups", json={"name": "华东"}))["id"]
    ann = await hire(rules_tenant, "ann", group_id=group)
    bob = await hire(rules_tenant, "bob", group_id=group, data_scope="group")
    cat = await hire(rules_tenant, "cat", data_scope="group")
    dan = await hire(rules_tenant, "dan", data_scope="company")
    for person, contact in ((ann, "demo"), (bob, "b"), (cat, "c"), (None, "ownerless")):
        await rules_tenant.thread(contact)
        if person:
            await give(rules_tenant, person, contact)
    everyone = {"demo", "b", "c", "ownerless"}
    for person, reach in ((ann, {"demo"}), (bob, {"demo", "b"}), (cat, {"c"}), (dan, everyone)):
        assert {contact["id"] for contact in await items(person, "contacts")} == reach
        assert {thread["metadata"]["contact_id"] for thread in await person.sdk.threads.search()} == reach
        assert await person.sdk.threads.count() == len(reach)
        assert bool(await items(person, "orders")) is ("demo" in reach)
        assert await status(person, "GET", "/api/memory/demo") == (200 if "demo" in reach else 404)
        assert await items(person, "knowledge/entries")
    assert [contact["id"] for contact in await items(dan, "contacts", owner=cat.staff_id)] == ["c"]


async def test_changes_are_audited_by_name_and_never_by_value(rules_tenant):
    mia, thread = await hire(rules_tenant, "mia", "manager"), await rules_tenant.thread()
    await thread.say("运费多少")
    ok(await mia.http.post(f"/api/threads/{thread.id}/reply", json={"text": "悄悄话"}))
    ok(await mia.http.post("/api/knowledge/search", json={"query": "运费"}))
    assert await status(mia, "PATCH", "/api/settings", {"timezone": "nowhere"}) == 422
    ok(await mia.http.patch("/api/settings", json={"language": "en"}))
    key = ok(await rules_tenant.http.post("/api/keys", json={"role": "bridge"}))
    settings, reply, signed_in = await items(mia, "audit", staff_id=mia.staff_id)
    assert (settings["route"], settings["fields"], settings["staff_name"]) == ("/api/settings", ["language"], "Mia")
    assert (reply["objects"]["thread_id"], signed_in["action"]) == (thread.id, "sign_in")
    assert [change["action"] for change in await items(mia, "audit", object=key["id"])] == ["add_key"]
    trail = json.dumps(await items(mia, "audit"), ensure_ascii=False)
    assert not any(secret in trail for secret in ("悄悄话", key["api_key"], mia.key, PASSWORD))
    assert await status(await hire(rules_tenant, "ann"), "GET", "/api/audit") == 403
