"""Entries, imports, proposals, prompts, compliance, phrase lists and scores."""

from uuid import uuid4

from playwright.async_api import expect

from tests.console.pages import MARKUP
from tests.harness import eventually, ok


async def entries(tenant, text):
    return ok(await tenant.http.get("/api/knowledge/entries", params={"q": text}))["items"]


async def test_an_entry_is_written_found_edited_and_deleted(rules_tenant, open_console):
    console = await open_console(rules_tenant, "/knowledge")
    await console.click("New entry")
    await console.submit({"title": "门店能停车吗", "text": MARKUP, "similar": ["有车位吗"], "approved": True})
    await console.click("New entry")
    await console.fill({"title": "门店能停车吗", "text": "另一个答案"})
    await console.click("Save")
    await console.sees("already has the title", console.field("title"))
    await console.click("Cancel")

    await console.click("Search test")
    await console.try_out("Ask as a customer would", "有车位吗")
    await console.sees("Confident:")
    await console.sees(MARKUP, console.dialog)
    await console.page.keyboard.press("Escape")

    await console.page.get_by_label("Search", exact=True).fill("车位")
    await console.click("Search")
    await expect(console.page.locator("tbody tr")).to_have_count(1)
    await console.click("Edit")
    await console.submit({"expires_at": "2020-01-01 00:00:00", "attachment": "https://example.com/map.png"})
    await console.sees("Expired", console.row("门店"))
    (entry,) = await entries(rules_tenant, "车位")
    assert (entry["text"], entry["approved"], entry["attachment"]) == (MARKUP, True, "https://example.com/map.png")
    await console.delete("门店")


async def test_a_file_is_mapped_imported_and_rolled_back(rules_tenant, open_console):
    console = await open_console(rules_tenant, "/knowledge")
    await console.click("Import a file")
    await console.upload("broken.xlsx", "not a workbook")
    await expect(console.dialog.locator(".el-alert--error")).to_be_visible()
    await console.upload("faq.csv", "问题,我们说\n能带宠物吗,小型犬可以\n有早餐吗,\n")
    await console.sees("Say which column holds: Answer")
    await console.choose(console.row("我们说").locator(".el-select"), "Answer")
    await console.sees("Row 3")
    assert await entries(rules_tenant, "宠物") == []
    await console.click("Import")
    await console.click("Close")
    await console.sees("小型犬可以", console.row("能带宠物吗"))

    await console.go("/imports")
    await console.click("Details", console.row("faq.csv"))
    await console.sees("小型犬可以", console.dialog)
    await console.page.keyboard.press("Escape")
    await console.click("Roll back")
    await console.click("Roll back", console.dialog)
    await console.sees("Rolled back", console.row("faq.csv"))
    assert await entries(rules_tenant, "宠物") == []


async def test_proposals_are_decided_and_a_packs_question_is_answered(rules_tenant, open_console):
    for question in ("你们有瑜伽课吗", "可以寄存行李吗", "附近有游泳池吗"):
        await (await rules_tenant.thread(uuid4().hex)).say(question)

    async def proposed():
        return len(ok(await rules_tenant.http.get("/api/knowledge/proposals"))["items"]) == 3

    await eventually(proposed)
    console = await open_console(rules_tenant, "/proposals")
    await console.click("Approve", console.row("瑜伽"))
    await console.submit({"text": "每周二有。"})
    await console.click("Add to an entry", console.row("行李"))
    await console.submit({"entry_id": "你们有瑜伽课吗"})
    await console.click("Reject", console.row("游泳池"))
    await console.click("Reject", console.dialog)
    await console.sees("will appear here")
    assert [(each["text"], each["similar"]) for each in await entries(rules_tenant, "瑜伽")] == [
        ("每周二有。", ["可以寄存行李吗"])
    ]

    ok(await rules_tenant.http.post("/api/bootstrap", json={"industry": "travel", "brand": "青禾"}))
    await console.go("/questions")
    await console.click("Answer")
    await console.submit({"text": "请看行程单。"})
    await console.sees("Answered", console.page.locator("tbody tr").last)
    assert len(await entries(rules_tenant, "请看行程单")) == 1


async def test_a_prompt_is_edited_previewed_reset_and_restored(rules_tenant, open_console):
    async def in_force():
        return ok(await rules_tenant.http.get("/api/prompts/chat.greeting"))["en"]

    default = await in_force()
    console = await open_console(rules_tenant, "/prompts")
    await console.go("/prompts?search=chat.greeting")
    await console.click("Edit", console.row("chat.greeting"))
    box = console.dialog.get_by_label("Text")
    await box.fill("Hi {{ nobody }}")
    await console.click("Save")
    await console.sees("nobody", console.dialog.get_by_role("alert"))
    await box.fill("Welcome to ")
    await console.click("brand")
    await console.click("Preview")
    await console.sees("Welcome to 龙虾商城")
    await console.click("Save")
    await console.click("Reset to the default")
    await expect(box).to_have_value(default)
    await console.click("Restore", console.row("Welcome to"))
    await console.sees("Your own")
    assert await in_force() == "Welcome to {{ brand }}"


async def test_rules_and_words_are_tried_and_their_hits_and_scores_listed(tenant, open_console):
    console = await open_console(tenant, "/compliance")
    await console.click("New rule")
    await console.click("Add")
    await console.fill({"name": "收益", "guidance": MARKUP, "words.0.word": "稳赚"})
    await console.submit({"words.0.severity": "Block and hand off"})
    await console.click("New rule")
    await console.fill({"name": "收益"})
    await console.click("Save")
    await console.sees("This name is taken", console.field("name"))
    await console.click("Cancel")
    await console.try_out("Type a reply", "这个稳赚")
    await console.sees("It would not be sent")
    await console.click("New word")
    await console.submit({"word": "运费", "severity": "Only log it"})
    await console.click("Edit", console.row("运费"))
    await console.submit({"severity": "Replace it", "replacement": "邮资"})
    await console.try_out("Type a reply", "运费很低")
    await console.sees("邮资很低")
    await (await tenant.thread()).say("运费多少")
    await console.delete("收益")
    await console.delete("邮资")

    await console.go("/compliance-hits")
    await console.sees("Replaced", console.row("运费"))
    await console.go("/reply-scores")
    await console.click("Details", console.row("邮资"))
    await console.sees("Relevance")


async def test_a_phrase_is_added_and_a_built_in_one_removed_and_brought_back(rules_tenant, open_console):
    console = await open_console(rules_tenant, "/phrases")
    await console.page.get_by_label("A phrase to add").fill("内部价")
    await console.click("Add")
    await console.sees("Saved")
    await console.click("High risk")
    await console.page.locator(".el-tag", has_text="律师").first.get_by_role("button").click()
    await console.sees("bring it back")
    assert "律师" not in ok(await rules_tenant.http.get("/api/settings/rules"))["high_risk"]
    await console.click("律师")
    await expect(console.page.get_by_text("bring it back")).to_have_count(0)
    lists = ok(await rules_tenant.http.get("/api/settings/rules"))
    assert (lists["tenant_words"], "律师" in lists["high_risk"]) == (["内部价"], True)


async def test_the_platform_edits_an_industrys_prompts_and_words(rules_server, open_console):
    industry, platform = uuid4().hex, rules_server.platform

    async def choose_industry():
        await console.page.locator("main header .el-select").click()
        await console.page.get_by_role("combobox", name="Industry").fill(industry)
        await console.page.get_by_role("option", name=industry).click()

    async def words(**params):
        return [each["word"] for each in ok(await platform.get("/api/sensitive-words", params=params))["items"]]

    console = await open_console((rules_server, platform.headers["x-api-key"]), "/platform/compliance")
    await choose_industry()
    await console.click("New word")
    await console.submit({"word": "包过", "severity": "Only log it"})
    assert (await words(industry=industry), "包过" in await words()) == (["包过"], False)
    await console.delete("包过")

    await console.go("/platform/prompts?search=chat.greeting")
    await choose_industry()
    await console.click("Edit", console.row("chat.greeting"))
    await console.dialog.get_by_label("Text").fill("Hello, learner")
    await console.click("Save")
    await console.sees("The industry's")
    assert ok(await platform.get("/api/prompts/chat.greeting", params={"industry": industry}))["en"] == "Hello, learner"


async def test_words_and_entries_are_filtered_by_plain_text(rules_tenant):
    words = [{"word": word, "severity": 1} for word in ("100% Safe", "100 safe")]
    ok(await rules_tenant.http.post("/api/sensitive-words/batch", json=words))
    found = ok(await rules_tenant.http.get("/api/sensitive-words", params={"q": "0% safe"}))["items"]
    assert [each["word"] for each in found] == ["100% Safe"]
    ok(await rules_tenant.http.post("/api/knowledge/entries", json=[{"title": "a", "text": "b", "approved": True}]))
    found = ok(await rules_tenant.http.get("/api/knowledge/entries", params={"approved": True}))["items"]
    assert [each["title"] for each in found] == ["a"]
