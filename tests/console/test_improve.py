"""Suggestions, A/B tests, learning and scenarios."""

from playwright.async_api import expect

from server.chores.evaluations import CHORES
from tests.console.pages import MARKUP
from tests.console.test_platform import downloaded
from tests.harness import PLATFORM_KEY, ok
from tests.learning.desk import BETTER, HELLO, Desk, nodes, rewriting, wording

OTHER = "您好呀，想了解点什么？"
TAGGED = "<b>再会</b>"


async def close(console):
    await console.page.get_by_role("button", name="Close this dialog").last.click()
    await expect(console.page.get_by_role("dialog")).to_have_count(0)


async def test_a_suggestion_is_found_tested_published_and_rolled_back(model_shop, model, open_console):
    desk = await Desk.opened(model_shop)
    await desk.visited(30, then="handoff")
    model.always("learn", rewriting(BETTER, OTHER))
    console = await open_console(desk, "/learning")
    await console.fill({"variant_percent": 30})
    await console.click("Save")
    await console.sees("Saved")
    await console.click("Run now", console.row("Node evolution"))
    await console.sees("1 weak node · 1 suggestion")
    await console.go("/node-results?assistant=flow")
    await console.sees("Many hand-offs", console.row("hello"))

    await console.go("/patches")
    await console.click("Review")
    await console.sees("0% (0/30)")
    await console.page.get_by_text("Option 2").click()
    await console.sees(OTHER, console.page.locator(".after"))
    await console.click("Start an A/B test")
    await console.click("Start an A/B test", console.page.locator(".el-dialog"))
    await console.sees("In a test")
    await desk.run("experiments")
    await console.go("/experiments")
    await console.click("Details", console.row("30"))
    await console.sees(OTHER, console.dialog)
    await console.sees("The new wording differs by")
    await close(console)
    await console.click("Stop")
    await console.click("Stop", console.dialog)
    await console.sees("Stopped", console.row("hello"))

    await console.go("/patches")
    await console.click("Review")
    await console.click("Approve and publish")
    await console.click("Roll back")
    assert await desk.opening() == OTHER
    await console.click("Roll back", console.page.locator(".el-dialog"))
    await console.sees("Rolled back")
    assert await desk.opening() == HELLO


async def test_in_bulk_a_suggestion_that_is_refused_says_why(shop, open_console):
    desk = await Desk.opened(shop)
    await desk.propose()
    await desk.post("patches", kind="wording", change=wording(TAGGED, "bye"), note=MARKUP)
    await desk.post("scenarios", name="s", assistant="flow", steps=[{"say": "你好", "expect": {"says": HELLO}}])
    console = await open_console(desk, "/patches")
    await console.click("Review", console.row(TAGGED))
    await console.sees(MARKUP)
    await close(console)
    await console.page.locator("th .el-checkbox").click()
    await console.click("Approve selected")
    await console.click("Approve and publish")
    await console.sees("does not say", console.page.get_by_role("alert"))
    await console.sees("Failed a check", console.row("hello"))
    await console.row("hello").locator(".el-checkbox").click()
    await console.click("Reject selected")
    await console.submit({"reason": "Too casual"}, "Reject")
    found = [(each["status"], each["reason"]) for each in await desk.items("patches")]
    assert found == [("published", None), ("rejected", "Too casual")]


async def test_scenarios_are_written_recorded_and_compared(model_shop, open_console):
    desk = await Desk.opened(model_shop)
    await desk.publish(nodes(), name="Tours")
    await (await desk.thread("carol")).say("你好")
    console = await open_console(desk, "/scenarios")
    await console.click("From a real chat")
    await console.click("Use", console.row("carol"))
    await expect(console.page.get_by_role("dialog")).to_have_count(0)
    (recorded,) = await desk.items("scenarios")
    await console.click("Edit")
    await console.click("More options")
    await console.submit({"name": "Recorded"})
    assert (await desk.items("scenarios"))[0]["scenario"] == recorded["scenario"] | {"name": "Recorded"}
    assert "Recorded" in await downloaded(console, "Export")
    await console.delete("Recorded")

    await console.click("New scenario")
    await console.fill({"name": MARKUP, "assistant": "Tours", "steps.0.expect.says": [HELLO]})
    await console.click("Save")
    await console.sees("This is required", console.field("steps.0.say"))
    await console.click("Add", console.field("steps"))
    await console.choose(console.page.locator('[data-step="steps.1"] .action'), "Time passes")
    await console.click("Add a check")
    await console.page.get_by_role("menuitem", name="There is no reply").last.click()
    await console.submit({"steps.0.say": "你好"})
    steps = [{"say": "你好", "expect": {"says": [HELLO]}}, {"wait": "1h", "expect": {"silent": True}}]
    assert (await desk.items("scenarios"))[0]["scenario"]["steps"] == steps

    await desk.publish(nodes(TAGGED), name="Tours")
    await console.click("Run", console.row(MARKUP))
    await console.field("against").locator("input").fill("1")
    await console.page.get_by_role("option", name="1", exact=True).click()
    await console.click("Run", console.dialog)
    await console.sees("Waiting")
    await CHORES[0].run(desk.server.engine)
    await console.sees("Broken")
    await console.dialog.get_by_text(MARKUP).click()
    await console.sees(TAGGED)
    await console.sees("the reply does not say")
    await close(console)
    await console.delete("1 passed")
    assert ok(await desk.http.get("/api/evaluations"))["items"] == []


async def test_a_skill_is_written_shared_reviewed_and_removed(shop, open_console):
    desk, name = await Desk.opened(shop), f"listen-{shop.id[:8]}"
    shop.server.sql("UPDATE tenants SET industry = 'pottery' WHERE id = %s", shop.id)
    await desk.configure(learning={"sharing": True})
    console = await open_console(desk, "/skills")
    await console.click("New skill")
    await console.submit({"name": name, "summary": "Listen first", "text": "Ask <b>why</b>.", "cues": ["pricey"]})
    await console.click("Edit")
    await console.submit({"summary": "Ask first"})
    await console.click("Share", console.row("Ask first"))
    await console.click("Share", console.dialog)
    await console.sees("Pending")
    platform = await open_console((shop.server, PLATFORM_KEY), "/platform/shared-skills")
    await platform.sees("Ask <b>why</b>.", platform.row(name))
    await platform.click("Approve", platform.row(name))
    await expect(platform.row(name)).to_have_count(0)
    await console.go("/skills")
    await console.click("Withdraw", console.row("Approved"))
    await console.delete("pricey")
    assert await desk.items("skills") == await desk.items("shared-skills") == []

    await console.go("/learning-material")
    await console.click("Import chats")
    file = {"name": "best.txt", "mimeType": "text/plain", "buffer": f"客户：太贵了\n销售：{TAGGED}".encode()}
    await console.dialog.locator("input[type=file]").set_input_files(file)
    await console.dialog.get_by_role("button", name="Import").click()
    await console.sees(f"Seller: {TAGGED}")
    await close(console)
    await console.delete("best.txt")


async def test_a_customers_thumb_is_listed_with_its_reply_and_opens_the_chat(shop, open_console):
    thread = await shop.thread("demo", "support")
    reply = (await thread.say("订单 A-1024 到哪了")).reply
    ok(await shop.http.post(f"/threads/{thread.id}/feedback", json={"rating": "down", "comment": MARKUP}))
    console = await open_console(shop, "/feedback?rating=up")
    await console.sees("Nothing matches")
    await console.go("/feedback?rating=down")
    await console.sees(reply, console.row(MARKUP))
    await console.row("Thumb down").get_by_role("link").click()
    await console.sees(reply, console.page.get_by_role("log"))
