"""A new business's first run."""

from uuid import uuid4

from playwright.async_api import expect

from tests.browser import tab
from tests.generating import tea
from tests.harness import Tenant, ok
from tests.web.host import hosting, opened, write


async def newcomer(server):
    made = ok(await server.platform.post("/api/tenants", json={"slug": uuid4().hex, "name": "Blue Kettle"}))
    return Tenant(server, made["api_key"], made["id"])


async def test_the_wizard_can_be_skipped_and_come_back_to(rules_server, open_console):
    console = await open_console(await newcomer(rules_server))
    await console.click("Skip the guide")
    await expect(console.page.get_by_role("heading", name="Setup guide")).to_have_count(0)
    await console.page.get_by_role("link", name="Settings").click()
    await console.page.get_by_role("link", name="Setup guide").click()
    await console.fill({"brand": ""})
    await console.click("Next")
    await console.sees("This is required", console.field("brand"))


async def test_a_trade_that_has_no_pack_is_offered_its_adapted_draft(server, model, open_console):
    model.script("generate", tea())
    console = await open_console(await newcomer(server))
    await console.fill({"trade": "tea tastings"})
    await console.click("Next")
    await console.click("Back")
    await expect(console.field("trade").locator("input")).to_have_value("tea tastings")
    await console.page.get_by_role("link", name="Try it").click()
    await console.page.get_by_role("link", name="read and publish the draft").click()
    await expect(console.page.locator('.vue-flow__node[data-id="ask_day"]')).to_have_count(1)
    await console.click("Publish")
    await expect(console.page.get_by_role("status")).to_have_text("Published v2")


async def test_a_business_goes_from_the_wizard_to_answering_a_customer(rules_server, open_console, browser):
    tenant = await newcomer(rules_server)
    console = await open_console(tenant)
    page = console.page
    await page.locator("input[value=ecommerce]").check()
    await console.fill({"offer": "We sell teapots and loose tea."})
    await console.click("Next")

    await console.click("Import knowledge")
    await console.upload("faq.csv", "Question,We say\nDo you gift wrap?,We wrap in red paper.\n")
    await console.choose(console.row("We say").locator(".el-select"), "Answer")
    await console.click("Import")
    await console.click("Close")
    await console.click("Import products")
    await console.upload("prices.csv", "Name,Price\nTeapot,120\n")
    await console.click("Import")
    await console.click("Close")
    await console.sees("prices.csv: 1 imported")
    await console.click("Next")

    await page.locator("input[value=fast]").check()
    await console.click("Next")
    await console.fill({"name": "Mei", "username": "mei", "password": "correct horse battery"})
    await console.click("Save", page.locator("form").filter(has=console.field("username")))
    await console.sees("Mei", page.locator("aside"))
    await console.click("Next")

    await page.get_by_label("The customer says…").fill("Do you gift wrap?")
    await console.click("Send")
    await console.sees("We wrap in red paper.")
    await console.click("Next")
    settings = ok(await tenant.http.get("/api/settings"))
    assert (settings["language"], settings["latency_mode"]) == ("en", "fast")
    await page.locator(".types button").first.click()
    await console.submit({"assistant_id": ok(await tenant.http.get("/api/workflows/ecommerce"))["name"]})
    snippet = await console.dialog.locator(".copy code").inner_text()
    await console.click("Done")
    await console.click("Next")
    await console.sees("How do you take payment?")
    await page.get_by_role("link", name="Try it").click()

    await page.get_by_role("link", name="Edit this workflow on the canvas").click()
    await page.locator('.vue-flow__node[data-id="welcome"]').dispatch_event("click")
    await console.field("text").locator("textarea").last.fill("The kettle is on!")
    await console.click("Publish")
    await expect(page.get_by_role("status")).to_have_text("Published v2")

    async with hosting() as host, tab(browser) as visitor:
        host.snippet = snippet
        chat = await opened(visitor, host)
        await write(chat, "Hello")
        await console.sees("The kettle is on!", chat)
        await write(chat, "I want to talk to a person")
        await console.go("/inbox")
        await page.get_by_role("region", name="Queue").get_by_role("link").first.click()
        await console.sees("I want to talk to a person", page.get_by_role("log"))
        await page.get_by_role("textbox", name="Reply", exact=True).fill("Mei here. How can I help?")
        await console.click("Send")
        await console.sees("Mei here. How can I help?", chat)
