"""Staff, roles, service hours and notices."""

from playwright.async_api import expect

from tests.console.pages import MARKUP
from tests.harness import ok
from tests.staff import PASSWORD, items, sign_in


async def test_an_admin_keeps_groups_roles_and_accounts_and_the_trail_shows_it(shop, open_console):
    console = await open_console(shop, "/roles")
    await console.row("Knowledge").get_by_role("radiogroup", name="Agent").get_by_text("Manage").click()
    await console.sees("Saved")
    assert ok(await shop.http.get("/api/roles"))["agent"]["knowledge"] == "manage"
    await console.click("New group")
    await console.submit({"name": "Nroth"})
    await console.click("Edit", console.row("Nroth"))
    await console.submit({"name": "North"})

    await console.go("/staff")
    await console.click("New account")
    await console.fill({"username": "ann", "name": MARKUP, "role": "Agent", "password": "short", "group_id": "North"})
    await console.click("Save")
    await expect(console.field("password").get_by_role("alert")).to_be_visible()
    await console.submit({"password": PASSWORD})
    await expect(console.row(MARKUP)).to_contain_text("North")
    await console.click("Edit", console.row(MARKUP))
    await console.submit({"data_scope": "All contacts"})
    await expect(console.row(MARKUP)).to_contain_text("All contacts")
    ok(await sign_in(shop, "ann"))
    await console.click("Disable", console.row(MARKUP))
    await console.click("Disable", console.dialog)
    await expect(console.row(MARKUP)).to_contain_text("Disabled")
    assert (await sign_in(shop, "ann")).status_code == 401

    await console.go("/roles")
    await console.delete("North")
    await console.go("/audit")
    await expect(console.row("Remove group")).to_have_count(1)
    await console.choose(console.page.locator(".el-select").last, "The last day")
    await console.page.get_by_label("Object ID").fill((await items(shop, "staff"))[0]["id"])
    await console.click("Search")
    await expect(console.row("Remove group")).to_have_count(0)
    await expect(console.row("Add account")).to_have_count(1)


async def test_hours_escalation_pilot_mode_and_notices_are_set(shop, open_console):
    console = await open_console(shop, "/service")
    hours, escalation, pilot = (console.page.locator("form.card").nth(place) for place in range(3))
    await console.click("Add", console.field("hours"))
    await console.click("Save", hours)
    await expect(console.field("hours.0.end").get_by_role("alert")).to_have_text("This is required")
    await console.fill({"hours.0.start": "09:00", "hours.0.end": "18:00", "pilot": True})
    await console.field("answer_within").get_by_role("spinbutton").fill("5")
    for card in (hours, escalation, pilot):
        async with console.page.expect_response(lambda it: it.request.method == "PATCH"):
            await console.click("Save", card)
    policy = ok(await shop.http.get("/api/settings"))["inbox"]
    assert [(each["start"][:5], each["end"][:5]) for each in policy["hours"]] == [("09:00", "18:00")]
    assert (policy["answer_within"], policy["pilot"]) == ("5m", True)

    await console.go("/notices")
    await console.click("New webhook")
    await console.submit({"name": "crm", "url": "https://crm.example.com/tickets"})
    await console.click("New WeCom group robot")
    await console.fill({"name": "crm", "key": "robot-key"})
    await console.click("Save")
    await console.sees("This name is taken", console.field("name"))
    await console.submit({"name": "floor"})
    await console.click("Edit", console.row("floor"))
    await console.submit({"key": "another-key", "events": ["Assigned"]})
    await expect(console.row("floor")).to_contain_text("New ticket · Overdue")
    for name in ("crm", "floor"):
        await console.delete(name)
