"""Signing in, the menu, and how the console is served."""

import re

import pytest
from playwright.async_api import expect

from tests.console.pages import MARKUP
from tests.harness import ok

PASSWORD = "correct horse battery"


async def account(tenant, role):
    body = {"username": role, "name": f"The {role}", "role": role, "password": PASSWORD}
    ok(await tenant.http.post("/api/staff", json=body))
    return ok(await tenant.http.get("/api/me"))["tenant"]["slug"]


async def sign_in(console, slug, username, password=PASSWORD):
    for name, text in {"Business": slug, "User name": username, "Password": password}.items():
        await console.page.get_by_label(name).fill(text)
    await console.click("Sign in")


async def test_someone_signs_in_changes_their_password_and_signs_out(rules_tenant, open_console):
    slug = await account(rules_tenant, "agent")
    console = await open_console((rules_tenant.server, None), "/account")
    await sign_in(console, slug, "agent", "not the password")
    await console.sees("password is wrong")
    await sign_in(console, slug, "agent")
    await console.fill({"current_password": PASSWORD, "new_password": "short"})
    await console.click("Save")
    await console.sees("10 characters", console.field("new_password"))
    await console.fill({"new_password": "another long phrase"})
    await console.click("Save")
    await console.sees("Saved")
    await expect(console.page.get_by_role("link", name="Settings")).to_have_count(0)

    token = await console.page.evaluate("localStorage.token")
    await console.click("My account")
    await console.page.get_by_role("menuitem", name="Sign out").click()
    await sign_in(console, slug, "agent", "another long phrase")
    await console.sees("The agent")
    assert (await rules_tenant.server.http(token).get("/api/me")).status_code == 401


async def test_a_key_signs_in_and_keys_are_made_and_revoked(rules_tenant, open_console):
    console = await open_console((rules_tenant.server, None), "/keys")
    await console.click("First time? Use a key")
    await console.page.get_by_label("Key").fill(rules_tenant.key)
    await console.click("Sign in")
    await console.click("New key")
    await console.click("Save")
    await console.sees("This is required", console.field("role"))
    await console.submit({"role": "Client", "contact_id": MARKUP})
    client = rules_tenant.server.http(await console.page.locator(".copy code").inner_text())
    ok(await client.post("/threads", json={}))
    await console.click("中文")
    await console.sees("客户端", console.row(MARKUP))
    await console.click("EN")
    await console.delete(MARKUP)
    assert (await client.post("/threads", json={})).status_code == 401


@pytest.mark.parametrize(("path", "last_to_show"), [("/dashboard", "Resolution rate"), ("/wizard", "What you sell")])
async def test_an_admins_first_screen_is_under_400_kb_gzipped(rules_tenant, open_console, path, last_to_show):
    console = await open_console(rules_tenant, path)
    await console.sees(last_to_show)
    await console.page.wait_for_load_state("networkidle")
    sizes = await console.page.evaluate("performance.getEntries().map(each => each.transferSize ?? 0)")
    assert 100_000 < sum(sizes) < 400_000


async def test_any_console_path_is_the_page_and_no_other_file_is_served(rules_server):
    http = rules_server.http(None)
    page = await http.get("/console")
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert (await http.get("/console/inbox/anything")).text == page.text
    script = await http.get(re.search(r'src="([^"]+)"', page.text)[1])
    assert (script.headers["content-encoding"], "immutable" in script.headers["cache-control"]) == ("gzip", True)
    assert (await http.get("/console/assets/missing.js")).status_code == 404
