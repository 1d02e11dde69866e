from pathlib import Path

from playwright.async_api import expect

from tests.console.pages import MARKUP
from tests.harness import ok
from tests.server.test_dashboard import board, chat


async def test_figures_open_into_their_lists_and_export(rules_tenant, open_console):
    ok(await rules_tenant.http.post("/api/contacts", json={"id": "ann", "name": MARKUP}))
    await chat(rules_tenant, "ann", "运费多少", "谢谢")
    await chat(rules_tenant, "bob", "运费多少")
    await board(rules_tenant)
    console = await open_console(rules_tenant, "/dashboard")
    page = console.page

    await page.get_by_role("button", name="Resolution rate 50%").click()
    await console.sees(MARKUP, console.row("Resolved"))
    await expect(console.row("bob")).to_have_count(0)
    await page.keyboard.press("Escape")

    await page.get_by_text("7 days").click()
    await page.get_by_title("Went quiet: 1").last.click()
    await console.sees("Went quiet", console.row("bob"))
    await page.keyboard.press("Escape")

    async with page.expect_download() as download:
        await console.click("Export")
    sheet = Path(await (await download.value).path()).read_text()
    assert ('"resolution_rate","",0.5' in sheet, sheet.count('"days.messages"')) == (True, 7)

    await page.get_by_role("button", name="Imported ¥399.00").click()
    await page.get_by_role("link", name="A-1024").click()
    await console.sees("Shipped", console.row("A-1024"))
