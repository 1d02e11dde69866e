"""The canvas and its test chat, starts and instances."""

import re

from playwright.async_api import expect

from tests.console.pages import MARKUP
from tests.flows import branches, document, say
from tests.harness import eventually, ok


def node(console, id):
    return console.page.locator(f'.vue-flow__node[data-id="{id}"]')


def palette(console, name):
    return console.page.get_by_role("complementary", name="Nodes").get_by_role("button", name=name, exact=True)


async def status_is(console, text):
    await expect(console.page.get_by_role("status")).to_have_text(text)


async def published(tenant, slug="flow"):
    return ok(await tenant.http.get(f"/api/workflows/{slug}"))


async def chat(console, text):
    await console.page.get_by_label("The customer says…").fill(text)
    await console.click("Send")
    await expect(console.page.get_by_role("button", name="Restart")).to_be_enabled()


async def test_a_workflow_is_drawn_tried_published_restored_and_deleted(rules_tenant, open_console):
    console = await open_console(rules_tenant, "/workflows")
    page, pane = console.page, console.page.locator(".vue-flow__pane")
    await console.click("New workflow")
    await console.fill({"name": "Welcome", "slug": "flow"})
    await console.click("Save")
    await node(console, "start").click()
    await palette(console, "Message").click()
    await expect(node(console, "message").locator(".error")).to_be_visible()
    await console.field("text").locator("textarea").fill("欢迎光临")
    await expect(node(console, "message").locator(".error")).to_have_count(0)

    await palette(console, "Hand to a person").drag_to(pane, target_position={"x": 150, "y": 700})
    await console.sees("This is required", console.field("reason"))
    await console.fill({"reason": "大客户"})
    ends = node(console, "message").locator(".source"), node(console, "transfer_human").locator(".target")
    await ends[0].drag_to(ends[1], steps=5)
    await console.click("Add a condition")
    await console.choose(page.locator(".comparison .el-select").first, "The customer's message")
    await console.choose(page.locator(".comparison .el-select").last, "contains")
    await page.get_by_label("Value").fill("批发")
    await console.click("Tidy up")

    await node(console, "transfer_human").click()
    await page.keyboard.press("Delete")
    await expect(page.locator(".vue-flow__edge")).to_have_count(1)
    await page.keyboard.press("Control+z")
    await expect(page.locator(".vue-flow__edge")).to_have_count(2)

    await console.click("Test chat")
    await chat(console, f"我要批发 {MARKUP}")
    await console.sees(MARKUP)
    await expect(page.locator(".node.passed, .node.here")).to_have_count(3)
    await console.click("Restart")
    await chat(console, "运费多少")
    await console.sees("[1] ", page.get_by_role("log"))
    assert ok(await rules_tenant.http.get("/api/tickets"))["items"] == []

    await console.click("Publish")
    await status_is(console, "Published v1")
    first = await published(rules_tenant)
    assert first["edges"][1]["when"] == {"field": "message", "op": "contains", "value": "批发"}
    assert set(first["layout"]) == {"start", "message", "transfer_human"}
    await node(console, "message").click()
    await console.field("text").locator("textarea").fill("您好呀")
    await console.click("Publish")
    await status_is(console, "Published v2")
    await console.click("Versions")
    await console.click("Changes")
    await expect(console.dialog).to_contain_text(re.compile("欢迎光临.*您好呀"))
    await page.keyboard.press("Escape")
    await console.click("Restore")
    await console.click("Restore", console.dialog)
    await status_is(console, "Published v3")
    assert await published(rules_tenant) == first

    await console.go("/workflows")
    await console.click("Delete", page.get_by_role("article").filter(has_text="Welcome"))
    await console.click("Delete", console.dialog)
    await expect(page.get_by_role("article")).to_have_count(1)


async def test_every_node_type_and_every_part_of_the_setup_has_a_labelled_form(shop, open_console):
    await shop.travel()
    console = await open_console(shop, "/workflows/travel", language="zh")
    panel = console.page.locator(".panel")
    await console.click("整体设置")
    for part in ("目标", "专员", "意图", "支线任务", "变量"):
        await panel.locator(".el-collapse-item__header", has_text=part).click()
        await console.click("添加", panel)
    buttons = console.page.locator("aside .list button")
    await expect(buttons).to_have_count(38)
    for button in await buttons.all():
        await button.dispatch_event("click")
        await expect(panel.locator(".head")).to_have_text(await button.inner_text())
        await console.field("name").wait_for()
        for adding in await panel.get_by_role("button", name="添加", exact=True).element_handles():
            await adding.dispatch_event("click")


async def test_findings_are_read_in_chinese(shop, open_console):
    nodes = [{"id": "lost", "type": "message", "text": "{{ goals.budget }}"}]
    ok(await shop.http.put("/api/workflow-drafts/flow", json=document(nodes, [])))
    console = await open_console(shop, "/workflows/flow", language="zh")
    await node(console, "lost").dispatch_event("click")
    await console.sees("从开始节点走不到这里")
    await console.sees("没有目标“budget”", console.field("text"))


async def test_two_people_editing_one_workflow_do_not_overwrite_each_other(shop, open_console):
    await shop.publish([say("hello")])
    one, other = [await open_console(shop, "/workflows/flow") for _ in range(2)]
    for console in (one, other):
        await node(console, "hello").click()
    await one.field("text").locator("textarea").fill("first")
    await status_is(one, "Draft saved, not published")
    await other.field("text").locator("textarea").fill("second")
    await other.click("Publish")
    await other.sees("Someone else has changed this workflow")
    assert ok(await shop.http.get("/api/workflow-drafts/flow"))["document"]["nodes"][1]["text"] == "first"
    await other.click("Replace theirs with mine")
    await status_is(other, "Draft saved, not published")
    await one.click("Publish")
    await one.click("Load theirs")
    await expect(node(one, "hello")).to_contain_text("second")
    assert (await published(shop))["nodes"][1]["text"] == "hello"


async def test_a_workflow_is_generated_with_its_status_shown_and_another_is_imported(rules_tenant, open_console):
    console = await open_console(rules_tenant, "/workflows")
    await console.click("Generate with AI")
    await console.fill({"request": "我们卖茶叶", "slug": "tea"})
    await console.click("Generate")
    await console.click("Open the draft")
    await expect(console.page.locator(".vue-flow__node").nth(7)).to_be_attached()
    await console.go("/workflows")
    await console.sees("Done", console.row("我们卖茶叶"))
    exported = (await rules_tenant.http.get("/api/workflows/support/export")).content.replace(b"support", b"night", 1)
    await console.page.locator("input[type=file]").set_input_files(
        {"name": "a.yaml", "mimeType": "", "buffer": exported}
    )
    await console.click("Publish", console.dialog)
    await expect(console.page.get_by_role("article")).to_have_count(3)


async def test_bindings_and_schedules_are_made_and_removed(shop, open_console):
    await shop.publish([say("hello")], name="Hello flow")
    console = await open_console(shop, "/starts")
    await console.click("New tag binding")
    await console.submit({"assistant_id": "Hello flow", "tags": ["vip", "<b>x</b>"]})
    await console.click("Edit", console.row("vip"))
    await console.submit({"priority": 7})
    (binding,) = ok(await shop.http.get("/api/bindings"))["items"]
    assert (set(binding["tags"]), binding["priority"]) == ({"vip", "<b>x</b>"}, 7)
    await console.delete("<b>x</b>")
    await console.click("New schedule")
    await console.submit({"assistant_id": "Hello flow", "cron": "Mondays at 10:00", "tag": "weekly"})
    assert ok(await shop.http.get("/api/schedules"))["items"][0]["cron"] == "0 10 * * 1"
    await console.delete("Mondays")


async def test_an_instance_is_started_paused_stepped_and_terminated(shop, open_console):
    nodes, edges = branches({"id": "check", "type": "approval", "question": "ok?"}, granted="approved")
    nodes.append({"id": "rest", "type": "wait", "reply": True})
    await shop.publish(nodes, [*edges, {"from": "granted", "to": "rest"}], name="Approvals")
    ok(await shop.http.post("/api/contacts", json={"id": "ann", "name": MARKUP}))
    console = await open_console(shop, "/instances")
    await console.click("New instance")
    await console.submit({"assistant_id": "Approvals", "contact_id": f"{MARKUP} · ann"})
    await shop.server.advance(seconds=0)
    await console.click("Details", console.row(MARKUP))
    await console.click("Pause")
    await console.click("Resume")
    await console.choose(console.dialog.locator(".el-select"), "approved")
    await console.click("Step on")
    await console.sees("granted", console.dialog)
    await console.click("Terminate")
    await console.click("Terminate", console.page.locator(".el-message-box"))

    async def is_over():
        return ok(await shop.http.get("/api/instances", params={"status": "terminated"}))["items"]

    await eventually(is_over)


async def test_a_test_chat_runs_an_unpublished_document_and_is_no_instance(shop):
    await shop.publish([say("old")])
    draft = document([say("new"), {"id": "rest", "type": "wait", "reply": True}])
    made = ok(await shop.http.post("/api/test-chats", json=draft))
    values = await shop.sdk.runs.wait(made["thread_id"], made["assistant_id"], input={"messages": ["你好"]})
    assert values["messages"][-1]["content"] == "new"
    assert ok(await shop.http.get("/api/instances"))["items"] == []
    assert ok(await shop.http.get("/api/workflows/flow/move")) == {"version": 1, "movable": 0, "blocked": []}
