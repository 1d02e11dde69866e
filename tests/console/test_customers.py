import json

from playwright.async_api import expect

from tests.console.pages import MARKUP
from tests.harness import ok


async def test_a_contact_is_made_edited_remembered_merged_and_grouped(rules_tenant, open_console):
    http = rules_tenant.http
    account = {"username": "seller", "name": "Seller", "role": "agent", "password": "a long enough password"}
    seller = ok(await http.post("/api/staff", json=account))["id"]
    await (await rules_tenant.thread("demo")).say("运费多少")
    console = await open_console(rules_tenant, "/contacts")
    page = console.page

    async def tab(name):
        await page.get_by_role("tab", name=name).click()

    await console.click("New contact")
    await console.fill({"id": "demo"}, console.dialog)
    await console.click("Save")
    await console.sees("This name is taken", console.field("id"))
    await console.submit({"id": "shop/1", "name": MARKUP})
    await console.row(MARKUP).locator(".el-checkbox").click()
    await console.click("Set owner")
    await console.submit({"owner_id": "Seller"})
    await console.sees("Seller", console.row(MARKUP))

    await page.get_by_role("link", name=MARKUP).click()
    await console.fill({"tags": ["vip"]}, console.dialog)
    await console.sees("vip", console.row(MARKUP))
    await console.click("Edit")
    await console.submit({"phone": "13800000000"})
    await console.click("Stop marketing")
    await console.click("Stop marketing", page.locator(".el-message-box"))
    await console.sees("Allow marketing")

    await tab("Memory")
    await console.click("New fact")
    await console.submit({"topic": "diet", "text": "no nuts"})
    await console.sees("Set by staff", console.row("no nuts"))
    await console.delete("no nuts")

    await tab("Identities")
    await console.choose(page.locator(".el-drawer .el-select"), "demo")
    await console.click("Merge")
    await console.click("Merge", page.locator(".el-message-box"))
    await console.sees("demo", console.row("ID before a merge"))
    await tab("Orders")
    await console.sees("A-1024")
    await tab("Chats")
    await console.sees("包邮")
    saved = ok(await http.get("/api/contacts/shop/1"))
    assert [saved[key] for key in ("tags", "phone", "opted_out", "owner_id")] == [["vip"], "13800000000", True, seller]

    ok(await http.post("/api/contacts", json={"id": "outsider"}))
    await console.go("/segments")
    await console.click("New segment")
    await console.click("Add a condition")
    await console.choose(console.field("when").locator(".el-select", has=page.get_by_label("What to test")), "Phone")
    await console.choose(
        console.field("when").locator(".el-select", has=page.get_by_label("Test", exact=True)), "is known"
    )
    await console.submit({"name": "reachable"})
    await console.row("Phone is known").get_by_role("link").click()
    await console.sees("reachable", console.row(MARKUP))
    await expect(console.row("outsider")).to_have_count(0)
    await console.click("Tag all")
    await console.sees("every contact who fits the filters", console.dialog)
    await console.submit({"add": ["spring"]})
    await console.sees("spring", console.row(MARKUP))
    assert ok(await http.get("/api/contacts/outsider"))["tags"] == []
    await page.go_back()
    await console.delete("reachable")

    await console.go("/contacts")
    await page.get_by_role("link", name=MARKUP).click()
    async with page.expect_download() as saving:
        await console.click("Export")
    assert json.loads((await (await saving.value).path()).read_bytes())["contacts"][0]["name"] == MARKUP
    await console.click("Erase")
    await console.sees(MARKUP, page.locator(".el-message-box"))
    await console.click("Erase", page.locator(".el-message-box"))
    await expect(console.row(MARKUP)).to_have_count(0)
    assert (await http.get("/api/contacts/shop/1")).status_code == 404


async def test_outreach_and_survey_answers_are_listed(shop, open_console):
    await shop.publish([{"id": "ask", "type": "survey", "questions": [{"name": "csat", "ask": "满意吗？"}]}])
    thread = await shop.start()
    await thread.say("4")
    console = await open_console(shop, "/surveys")
    await expect(console.row("4 / 5")).to_have_count(2)
    await console.page.get_by_role("link", name="demo").click()
    await console.page.get_by_role("tab", name="Outreach sent").click()
    await console.sees("Sent", console.row("满意吗？"))
