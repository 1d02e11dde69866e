"""The platform's pages."""

from pathlib import Path
from uuid import uuid4

import pytest
from playwright.async_api import expect

from domain.documents import write_yaml
from evals.scripted import Fail
from prompts.documents import built_in_workflow
from tests.console.pages import MARKUP
from tests.console.test_shell import PASSWORD, sign_in
from tests.harness import PLATFORM_KEY, ok


@pytest.fixture
async def bare_server(rules_server):
    """The server that has no model, which is left with none."""
    yield rules_server
    for scene in ok(await rules_server.platform.get("/api/scene-chains")):
        ok(await rules_server.platform.delete(f"/api/scenes/{scene}"))
    for each in ok(await rules_server.platform.get("/api/models"))["items"]:
        ok(await rules_server.platform.delete(f"/api/models/{each['name']}"))


async def downloaded(console, button, within=None):
    async with console.page.expect_download() as download:
        await console.click(button, within)
    return Path(await (await download.value).path()).read_text("utf-8-sig")


async def test_the_first_run_tests_a_key_and_opens_a_business(bare_server, model, open_console):
    console, slug = await open_console((bare_server, PLATFORM_KEY)), uuid4().hex
    model.script("reply", Fail(401))
    await console.fill({"provider": "Other (OpenAI-compatible)", "model": "a/b", "api_key": "k", "base_url": model.url})
    await console.click("Test and continue")
    await console.sees("a/b did not answer")
    assert ok(await bare_server.platform.get("/api/models"))["items"] == []
    await console.click("Test and continue")
    await console.fill({"name": MARKUP, "slug": slug})
    await console.click("Continue")
    await console.fill({"username": "ann", "name": "Ann", "password": PASSWORD})
    await console.click("Continue")
    await console.sees(f"“{MARKUP}” is ready")
    assert ok(await bare_server.platform.get("/api/scene-chains"))["reply"]["standard"] == ["a-b"]
    ok(
        await bare_server.http(None).post(
            "/api/sign-in", json={"tenant": slug, "username": "ann", "password": PASSWORD}
        )
    )

    await console.go("/")
    await console.click("Limits", console.row(slug))
    await console.submit({"tokens_per_month": 5000})
    await console.sees("5,000", console.row(slug))
    await console.click("New key", console.row(slug))
    await console.click("New key", console.dialog)
    key = await console.page.locator(".copy code").inner_text()
    assert ok(await bare_server.http(key).get("/api/me"))["tenant"]["slug"] == slug
    await console.click("Add admin", console.row(slug))
    await console.submit({"username": "bo", "name": "Bo", "password": PASSWORD})
    assert len(ok(await bare_server.http(key).get("/api/staff"))["items"]) == 2


async def test_models_are_added_tested_chained_and_removed(bare_server, model, open_console):
    console = await open_console((bare_server, PLATFORM_KEY), "/platform/models")
    for name in ("alpha", "beta"):
        await console.click("New model")
        await console.submit({"name": name, "model": MARKUP, "base_url": model.url, "api_key": "sk-hidden"})
    await console.click("Edit", console.row("alpha"))
    await console.submit({"input_price": "1.25"})
    await console.click("Test", console.row("1.25"))
    await console.sees("alpha answered")
    assert "sk-hidden" in model.calls_in("reply")[-1].headers["Authorization"]

    await console.click("Edit", scene := console.row("Scores replies"))
    await console.click("Add", console.field("standard"))
    await console.fill({"standard": "alpha"})
    await console.click("Move up", console.field("standard"))
    await console.submit({})
    await console.sees("alpha → beta", scene)
    await console.click("Reset", scene)
    await console.click("Reset", console.dialog)
    await console.sees("No model", scene)
    await console.delete("beta")


async def test_templates_and_accounts_are_kept(rules_server, open_console):
    console, slug = await open_console((rules_server, PLATFORM_KEY), "/platform/templates"), uuid4().hex
    text = write_yaml(built_in_workflow("support").document() | {"name": MARKUP})
    await console.click("New template")
    file = {"name": "a.yaml", "mimeType": "text/yaml", "buffer": text.encode()}
    await console.field("file").locator("input").set_input_files(file)
    await console.submit({"slug": slug})
    await console.click("Edit", console.row(slug))
    await console.submit({"industry": "pottery"})
    await console.sees(MARKUP, console.row("pottery"))
    assert f"slug: {slug}" in await downloaded(console, "Export", console.row(slug))
    await console.delete(slug)

    await console.go("/staff")
    await console.page.get_by_role("button", name="New ").click()
    await console.submit({"username": slug, "name": "Operator", "password": PASSWORD})
    await console.click("Edit", console.row(slug))
    await console.submit({"name": MARKUP})
    await sign_in(other := await open_console((rules_server, None)), "", slug)
    await other.sees(MARKUP)


async def test_the_platform_looks_across_tenants_and_tests_itself(shop, open_console):
    server = shop.server
    await shop.publish([{"id": "hello", "type": "wait", "reply": True}])
    await (thread := await shop.thread("carol")).say("你好")
    server.sql("UPDATE tenants SET name = %s WHERE id = %s", name := uuid4().hex, shop.id)
    remember = """INSERT INTO thread_memories (tenant_id, thread_id, contact_id, summary, heard_at, quiet_at)
                  VALUES (%s, %s, 'carol', %s, now(), now())
                  ON CONFLICT (tenant_id, thread_id) DO UPDATE SET summary = excluded.summary"""
    server.sql(remember, shop.id, thread.id, MARKUP)
    used = "INSERT INTO model_usage VALUES (%s, (now() AT TIME ZONE 'UTC')::date, %s, 'reply', 'm', 3, 1e12, 9, 1.5)"
    server.sql(used, shop.id, thread.id)
    failed = """INSERT INTO generations (tenant_id, id, slug, kind, brief, status, error)
                VALUES (%s, %s, 'tea', 'new', '{}', 'failed', %s)"""
    server.sql(failed, shop.id, uuid4(), MARKUP)

    console = await open_console((server, PLATFORM_KEY), "/platform/instances")

    async def visit(title):
        await console.page.get_by_role("link", name=title, exact=True).click()
        await expect(console.page.get_by_role("heading", level=1)).to_have_text(title)

    async def pick(filter, option):
        await console.choose(console.page.locator(".el-select", has=console.page.get_by_label(filter)), option)

    await pick("Status", "Running")
    await console.sees("hello", console.row(name))
    await visit("Summaries")
    await console.sees(MARKUP, console.row(name))
    await visit("Background jobs")
    await pick("Status", "Failed")
    await console.sees(MARKUP, console.row(name))
    await pick("Kind", "Timed follow-ups")
    await console.sees("Next try")
    await visit("Usage and statements")
    assert '"total","","",3,1000000000000,9,"1.5"' in await downloaded(console, "Export statement", console.row(name))
    await pick("Group by", "By instance")
    await console.sees("carol", console.row(name))
    await visit("Node types")
    await expect(console.page.get_by_role("row")).to_have_count(39)
    await pick("Group", "Commerce")
    await expect(console.row("ab_split")).to_have_count(0)
    await console.sees("Appointment slots", console.row("appointment"))
    await visit("Self-test")
    await console.click("Test", part := console.page.locator("[data-part=general]"))
    await console.sees("passed, 0 failed", part)
