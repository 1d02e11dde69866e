"""The tenant's settings, outside systems and usage."""

from playwright.async_api import expect

from tests.console.pages import MARKUP
from tests.harness import ok
from tests.outside import SECRET, amap, mcp_site, site


async def test_each_card_of_settings_saves_its_own(rules_tenant, open_console):
    async def save(values):
        await console.fill(values)
        card = console.page.locator("form.card").filter(has=console.field(next(iter(values))))
        async with console.page.expect_response(lambda response: response.request.method == "PATCH"):
            await console.click("Save", card)

    console = await open_console(rules_tenant, "/settings")
    await save({"latency_mode": "Quality", "max_discount_percent": "7.5", "personalisation": False})
    await save({"daily_cap": 101})
    await console.sees("100", console.field("daily_cap").get_by_role("alert"))
    await save({"daily_cap": 5})
    await save({"repeat_hours": 6})
    await console.go("/settings/memory")
    await save({"half_life_days": 30})
    await console.click("Add", console.field("profile_fields"))
    await save({"profile_fields.0.name": "city", "profile_fields.0.type": "Text", "shown_fields": ["level"]})
    saved = ok(await rules_tenant.http.get("/api/settings"))
    assert (saved["latency_mode"], saved["max_discount_percent"], saved["personalisation"]) == ("quality", "7.5", False)
    assert (saved["outreach"]["daily_cap"], saved["review"]["repeat_hours"]) == (5, 6)
    assert (saved["memory"]["half_life_days"], saved["memory"]["profile_fields"][0]["name"]) == (30, "city")


async def test_outside_systems_are_registered_tried_edited_and_removed(shop, open_console):
    async def add_header(path, name, value):
        await console.click("Add", console.field(path))
        await console.field(path).get_by_label("Name").fill(name)
        await console.fill({path: value})

    async with site({"level": MARKUP}) as crm, site(amap) as provider, mcp_site() as tools:
        ok(await shop.http.put("/api/weather", json={"provider": "amap", "key": "old", "base_url": provider.url}))
        console = await open_console(shop, "/integrations")
        await console.click("New API")
        await console.click("Add", console.field("parameters"))
        await console.field("parameters").get_by_label("Name").fill("card")
        await add_header("endpoints.0.headers", "X-Key", SECRET)
        await console.submit({"name": "points", "description": "Points", "endpoints.0.url": crm.url + "?card={card}"})
        await console.click("Edit", console.row("points"))
        await console.click("Save")
        await expect(console.field("endpoints.0.headers").get_by_role("alert")).to_be_visible()
        await console.submit({"description": "A member's level", "endpoints.0.headers": SECRET})
        await console.click("Test", console.row("points"))
        await console.fill({"card": "0010"})
        await console.click("Call it")
        await console.sees(MARKUP)
        assert (crm.seen[0].query["card"], crm.seen[0].headers["X-Key"]) == ("0010", SECRET)
        await console.page.keyboard.press("Escape")

        await console.click("New MCP server")
        for name, value in tools.address.get("headers", {}).items():
            await add_header("headers", name, value)
        await console.submit({"name": "warehouse", "url": tools.address["url"]})
        await console.click("Refresh")
        await console.sees("up to date")

        await console.click("Edit")
        await console.submit({"key": SECRET})
        await console.try_out("A city to try", "杭州")
        await console.sees("小雨")
    await console.delete("member's level")
    await console.delete("warehouse")
    await console.click("Delete")
    await console.click("Delete", console.dialog)
    await console.sees("With Amap or QWeather")


async def test_a_tenant_reads_its_usage_by_month_and_its_models(tenant, open_console):
    await (await tenant.thread()).say("运费多少")
    statement = ok(await tenant.http.get("/api/usage"))
    console = await open_console(tenant, "/usage")
    await console.sees(f"{statement['total']['requests']} model calls")
    await console.sees(statement["lines"][0]["model"], console.page.locator(".el-table").last)
    await console.page.locator(".filter .el-select").click()
    await console.page.get_by_role("option").last.click()
    await console.sees("0 model calls")
