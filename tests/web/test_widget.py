"""The widget in Chromium, on a page that another origin serves."""

import pytest
from playwright.async_api import expect

from evals.scripted import Say
from tests.browser import tab
from tests.flows import document, say
from tests.harness import ok
from tests.staff import items
from tests.web.host import hosting, opened, write
from tests.web.kit import SECRET, Site, vouched

MARKUP = "<img src=x onerror=alert(1)> **b** javascript:alert(1)"
LINK = "https://pay.example/o/1?a=1&b=2"
PHONE = {"viewport": {"width": 390, "height": 760}, "is_mobile": True, "has_touch": True}

expect.set_options(timeout=15_000)


@pytest.fixture
async def host():
    async with hosting() as it:
        yield it


async def test_a_visitor_chats_rates_reloads_and_hears_from_staff(browser, host, tenant, model, tmp_path):
    site = await Site.of(tenant, origins=[host.origin])
    host.snippet = site.snippet
    model.script("reply", Say("出差住宿每晚不超过 **500 元**。", delay=1))
    async with tab(browser, locale="zh-CN") as page:
        chat = await opened(page, host)
        await expect(chat.get_by_text("您好，这里是龙虾商城")).to_have_css("color", "rgb(31, 35, 41)")
        await expect(chat.get_by_role("textbox")).to_be_focused()
        await write(chat, "出差住宿标准是多少？")
        await expect(chat.locator("#progress")).to_contain_text("正在")
        await expect(chat.locator(".assistant .bubble")).to_have_text("出差住宿每晚不超过 500 元。")
        await chat.get_by_role("button", name="没帮助").click()
        await expect(chat.get_by_role("button", pressed=True)).to_have_count(1)
        assert [each["rating"] for each in await items(tenant, "learning/feedback")] == ["down"]

        await page.keyboard.press("Escape")
        await expect(chat.get_by_role("button", name="联系龙虾商城")).to_be_focused()
        await (await site.thread()).staff("reply", text=f"{MARKUP} 请付款：{LINK}。")
        await expect(chat.locator("#dot")).to_be_visible()
        await page.screenshot(path=tmp_path / "closed.png")

        chat = await opened(page, host)
        await expect(chat.get_by_role("button", name="没帮助", pressed=True)).to_be_visible()
        await write(chat, MARKUP)
        await expect(chat.locator("#log .bubble")).to_contain_text(["出差", "500", MARKUP, MARKUP])
        await expect(chat.get_by_role("link")).to_have_attribute("href", LINK)
        await page.screenshot(path=tmp_path / "desktop.png")
        assert all(url.startswith((host.origin, tenant.server.url)) for url in page.requested)


async def test_a_signed_in_customer_on_a_phone_sends_a_picture_and_gets_a_follow_up(
    browser, host, tenant, model, tmp_path
):
    site, signed = (
        await Site.of(tenant, "Hi! Ask us anything.", title="Tea & Co", color="#ffd84d", secret=SECRET),
        vouched("demo"),
    )
    named = 'data-customer="{id}" data-expires="{expires}" data-signature="{signature}"'.format(**signed)
    host.snippet = site.snippet.replace(" async", f" {named} async")
    model.script("vision", "A parcel label for order A-1024")
    async with tab(browser, locale="en-GB", **PHONE) as page:
        chat = await opened(page, host)
        await expect(chat.get_by_role("heading")).to_have_text("Tea & Co")
        await expect(page.locator("iframe")).to_have_css("width", "390px")
        await chat.locator("#file").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": b"no"})
        await expect(chat.get_by_role("alert")).to_contain_text("cannot be read")
        photo = {"name": "b.png", "mimeType": "image/png", "buffer": await page.screenshot()}
        await chat.locator("#file").set_input_files(photo)
        await expect(chat.locator(".assistant .bubble")).to_contain_text("SF1024001")

        chat = await opened(page, host)
        await expect(chat.get_by_role("img", name="Picture")).to_be_visible()
        await expect(chat.locator(".customer .bubble")).to_have_text("")
        ok(await tenant.http.post("/api/workflows", json=document([say("after", "Did it arrive?")])))
        ok(await tenant.http.patch("/api/settings", json={"outreach": {"quiet_from": "08:00"}}))
        ok(await tenant.http.post("/api/instances", json={"assistant_id": "flow", "contact_id": "demo"}))
        await expect(chat.get_by_text("Did it arrive?")).to_be_visible()
        await page.screenshot(path=tmp_path / "phone.png")

        host.snippet = site.snippet
        await expect((await opened(page, host)).locator(".message")).to_have_text(["Hi! Ask us anything."])


async def test_a_message_whose_answer_is_lost_is_sent_again_and_counts_once(browser, host, rules_tenant):
    site, tries = await Site.of(rules_tenant), []
    host.snippet = site.snippet

    async def losing_the_first(route):
        tries.append(response := await route.fetch())
        await (route.abort() if len(tries) == 1 else route.fulfill(response=response))

    async with tab(browser) as page:
        await page.route("**/messages", losing_the_first)
        chat = await opened(page, host)
        await write(chat, "你好")
        await expect(chat.locator("#log .message")).to_have_class(["message customer", "message assistant"])
    assert (len(tries), len((await (await site.thread()).state()).texts)) == (2, 2)


async def test_a_site_that_is_not_listed_cannot_show_it(browser, host, rules_tenant):
    host.snippet = (await Site.of(rules_tenant, origins=["https://shop.example"])).snippet
    async with tab(browser) as page:
        async with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
            await page.goto(host.origin)
        await expect(page.locator("iframe")).to_be_hidden()


async def test_as_a_page_of_its_own_it_shows_a_long_history_in_pages(browser, rules_tenant):
    site = await Site.of(rules_tenant)
    async with tab(browser, locale="en-GB") as page:
        await page.goto(f"{rules_tenant.server.url}/chat/{site.id}/")
        await write(page, "Hello")
        await expect(page.locator("#log .message")).to_have_count(2)
        await page.goto("about:blank")
        thread = await site.thread()
        for number in range(50):
            await thread.staff("reply", text=f"Note {number}")
        await page.go_back()
        await page.reload()
        await expect(page.get_by_text("Note 49")).to_be_in_viewport()
        await page.get_by_role("button", name="Show earlier messages").click()
        await expect(page.locator("#log .bubble").first).to_have_text("Hello")
        await expect(page.locator("#log .message")).to_have_count(52)
        await expect(page.locator("#earlier")).to_be_hidden()
