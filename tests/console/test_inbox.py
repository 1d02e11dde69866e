"""The inbox, as an agent works it."""

import re
from datetime import timedelta

from playwright.async_api import expect

from evals.doubles.wechat_pay import Wechat
from graphs.dispatch import dispatch_tickets
from tests.commerce import stock, tea
from tests.console.pages import MARKUP
from tests.flows import branches
from tests.harness import ok
from tests.payments.counter import connect
from tests.staff import hire, items


async def waiting(shop, contact, name, text="转人工"):
    ok(await shop.http.post("/api/contacts", json={"id": contact, "name": name}))
    thread = await shop.thread(contact, "support")
    await thread.say(text)
    return thread


def entry(console, name):
    return console.page.get_by_role("region", name="Queue").get_by_role("link").filter(has_text=name)


def reply_box(console):
    return console.page.get_by_role("textbox", name="Reply", exact=True)


async def said_by_staff(shop, thread):
    return [each["content"] for each in await items(shop, f"threads/{thread.id}/messages") if each["author"] == "staff"]


async def test_an_agent_takes_a_live_ticket_answers_once_and_passes_it_on(shop, open_console):
    ann, bob = await hire(shop, "ann"), await hire(shop, "bob")
    console = await open_console(ann, "/inbox")
    page, log = console.page, console.page.get_by_role("log")
    await console.sees("Nobody is waiting")

    thread = await waiting(shop, "demo", MARKUP, f"{MARKUP} 转人工")
    ok(await shop.http.patch("/api/memory/demo", json={"facts": {"size": "Wears size M"}}))
    await entry(console, MARKUP).click()
    await console.sees(MARKUP, log)
    await console.sees("Wears size M")
    await console.sees((await items(shop, "orders"))[0]["order_no"])
    await console.click("Claim")
    await expect(entry(console, MARKUP)).to_contain_text("Ann")

    await thread.say("运费多少")
    await console.sees("运费多少", log)
    await console.click("Suggest")
    await expect(reply_box(console)).to_have_value(re.compile("包邮|运费"))

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await page.route("**/reply", lose_the_answer, times=1)
    await reply_box(console).fill("On its way")
    await reply_box(console).press("Enter")
    await console.sees("Send it again")
    await console.click("Send")
    await expect(reply_box(console)).to_have_value("")
    assert await said_by_staff(shop, thread) == ["On its way"]

    await console.click("Transfer")
    await console.submit({"to": "Bob"}, "Transfer")
    await console.sees("Nobody is waiting")
    assert (await thread.tickets())[0]["assignee_id"] == bob.staff_id
    await page.locator(".el-switch").click()
    await console.sees("Away")
    assert ok(await ann.http.get("/api/me"))["staff"]["available"] is False


async def test_on_a_phone_a_chat_is_found_taken_over_sold_to_and_handed_back(shop, open_console):
    async with Wechat(lambda: shop.server.now).running() as wechat:
        await connect(shop, wechat)
    await stock(shop, tea())
    thread = await waiting(shop, "a", "Lin", "运费多少")
    await waiting(shop, "b", "Late")
    for later in (timedelta(), timedelta(minutes=11)):
        shop.server.now += later
        await dispatch_tickets(shop.server.engine.services)
    console = await open_console(await hire(shop, "mia", "manager"), "/inbox", width=390, height=800)
    page = console.page
    await expect(entry(console, "Late")).to_contain_text("Overdue")
    await page.get_by_label("Search messages").fill("运费")
    await expect(entry(console, "Late")).to_have_count(0)
    await entry(console, "Lin").click()
    await thread.say("你好")
    await console.sees("你好", page.get_by_role("log"))
    await console.click("Take over")
    await console.sees("With staff")

    await console.click("Quote")
    await console.choose(console.dialog.locator(".el-select").first, "龙井茶")
    await console.dialog.get_by_role("spinbutton").fill("3")
    await console.dialog.get_by_role("spinbutton").press("Tab")
    await console.sees(re.compile("Total.*300"))
    await console.click("Order and get a link")
    await expect(reply_box(console)).to_have_value(re.compile("× 3.*http", re.DOTALL))
    await console.click("Send")
    await console.sees("× 3", page.get_by_role("log"))
    assert [order["total"] for order in await items(shop, "orders", contact_id="a")] == ["300.00"]
    assert await page.locator("main").evaluate("main => main.scrollWidth <= innerWidth")

    await console.click("Contact")
    await console.sees("Unpaid")
    await console.click("Add a to-do")
    await console.submit({"text": "Call back"})
    await console.sees("Call back")
    await page.get_by_role("button", name="Close this dialog").click()
    await console.click("Hand back")
    await page.get_by_role("tab", name="To-dos").click()
    await console.click("Edit", entry(console, "Call back"))
    await console.submit({"text": "Call on Monday"})
    await console.click("Done", entry(console, "Call on Monday"))
    await console.sees("Nothing to do")
    assert (await thread.state()).handoff is None


async def test_held_replies_are_edited_or_rejected_and_a_workflow_gets_its_decision(shop, open_console):
    question = {"id": "check", "type": "approval", "question": "Issue an invoice?"}
    await shop.publish(*branches(question, granted="approved", refused="rejected"))
    await (await shop.thread("buyer")).say("你好")
    await shop.configure(inbox={"pilot": True})
    thread = await waiting(shop, "a", "Lin", "运费多少")
    console = await open_console(shop, "/inbox")
    page = console.page
    await page.get_by_role("tab", name="Review 2").click()
    await entry(console, "Lin").click()
    await page.get_by_role("textbox", name="The assistant's reply").fill("Shipping is free")
    await console.click("Approve and send")
    await console.sees("Shipping is free", page.get_by_role("log"))
    await expect(page.get_by_role("textbox", name="The assistant's reply")).to_have_count(0)
    await thread.say("怎么退货")
    async with page.expect_response("**/reject"):  # The list may not have shown this reply yet, so it proves nothing.
        await console.click("Reject")
    await console.sees("No reply is waiting")
    assert [each["status"] for each in await items(shop, "held-replies")] == ["rejected", "approved"]

    await page.get_by_text("Approvals 1").click()
    await entry(console, "Issue an invoice?").click()
    await page.get_by_label("Note").fill("Checked")
    await console.click("Approve")
    await console.sees("No workflow is waiting")
    assert [(each["status"], each["note"]) for each in await items(shop, "approvals")] == [("approved", "Checked")]
