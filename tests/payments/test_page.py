"""The order page in Chromium, as a desktop, a phone and WeChat's own browser."""

from playwright.async_api import expect

from tests.browser import tab
from tests.commerce import tea
from tests.payments.counter import IN_WECHAT, PHONE, sale_in

SMALL = {"viewport": {"width": 320, "height": 640}, "is_mobile": True, "locale": "zh-CN"}
PATIENCE = 30_000
# The app's own object. It appears after the page has loaded, as it does on a phone.
BRIDGE = """addEventListener("load", () => setTimeout(() => {
  window.WeixinJSBridge = {invoke: (name, call, done) => wallet(name, call).then((err_msg) => done({err_msg}))};
  document.dispatchEvent(new Event("WeixinJSBridgeReady"));
}, 300))"""


async def shows(page, text):
    await expect(page.get_by_text(text).first).to_be_visible(timeout=PATIENCE)


async def test_a_desktop_shows_a_qr_code_in_english_and_turns_to_paid_by_itself(browser, shop, both, wechat):
    sale = await sale_in(shop)
    async with tab(browser, locale="en-GB") as page:
        await page.goto(sale.link)
        await page.get_by_role("button", name="Pay with WeChat Pay").click()
        await shows(page, "Scan this with the camera in WeChat")
        assert await page.locator("#qr img").evaluate("image => image.decode().then(() => image.width)") > 200
        await wechat.notify(wechat.pay())
        await expect(page.get_by_role("heading")).to_have_text("Paid", timeout=PATIENCE)
        assert (wechat.last.method, await page.get_by_role("button").count()) == ("native", 0)
        await page.get_by_role("link", name="中文").click()
        await shows(page, "已付款")
        assert all(url.startswith((sale.link, "data:")) for url in page.requested)


async def test_a_phone_goes_to_the_providers_page_and_coming_back_proves_nothing(browser, shop, platform):
    sale = await sale_in(shop, tea(deposit_percent=30))
    async with tab(browser, user_agent=PHONE, **SMALL) as page:
        await page.goto(sale.link)
        await expect(page.locator("#amount")).to_have_text("¥30")
        await page.get_by_text("付全款").click()
        await expect(page.locator("#amount")).to_have_text("¥100")
        async with page.expect_navigation(url=f"{sale.link}*"):
            await page.get_by_role("button").click()
        assert (platform.last.method in ("h5", "wap"), platform.last.fen, platform.last.state) == (True, 10000, "paid")
        await shows(page, "待付款")
        await sale.wait(seconds=10)
        await shows(page, "已付款")
    if platform.name == "wechat_pay":
        assert platform.referrers == [f"{shop.server.url}/"]


async def test_inside_wechat_it_gets_the_openid_and_calls_the_wallet_again_after_a_cancel(browser, shop, both, wechat):
    sale, calls = await sale_in(shop, tea(deposit_percent=30)), []

    def wallet(name, call):
        calls.append((name, wechat.accepts_jsapi(call)))
        return f"get_brand_wcpay_request:{'cancel' if len(calls) == 1 else 'ok'}"

    async with tab(browser, user_agent=IN_WECHAT, **SMALL) as page:
        await page.expose_function("wallet", wallet)
        await page.add_init_script(BRIDGE)
        await page.goto(sale.link)
        await shows(page, "在浏览器中打开")
        await page.get_by_text("付全款").click()
        async with page.expect_response(lambda response: "code" in (response.request.post_data or "")):
            await page.get_by_role("button").click()
        await page.get_by_role("button").click()
        await shows(page, "正在确认付款结果")
        assert (calls, page.url.partition("#")[0]) == ([("getBrandWCPayRequest", True)] * 2, sale.link)
        assert [(trade.method, trade.fen) for trade in wechat.trades.values()] == [("jsapi", 10000)]
        assert await sale.status() == "unpaid"
        await wechat.notify(wechat.pay())
        await shows(page, "已付款")


async def test_names_stay_text_and_fit_a_small_phone_and_a_failure_is_said_in_words(browser, shop, both, wechat):
    name = '<img src=x onerror="document.title=1">{{ 7*7 }}</script>' + "W" * 40
    sale = await sale_in(shop, tea() | {"name": name})
    wechat.fault = "down"
    async with tab(browser, user_agent=PHONE, **SMALL) as page:
        await page.goto(f"{sale.link}?lang=%22%3E%3Cb%3E")
        await shows(page, name)
        assert (await page.title(), await page.locator("li img").count()) == ("订单付款", 0)
        assert await page.evaluate("document.documentElement.scrollWidth") == 320
        await page.get_by_role("button", name="微信支付").click()
        await shows(page, "暂时无法发起付款")
        await sale.wait(hours=3)
        await shows(page, "订单已超时关闭")


async def test_a_link_that_is_cut_or_guessed_shows_no_order(shop, both):
    sale = await sale_in(shop)
    for link in (sale.link[:-1], sale.link[:-32] + "0" * 32, sale.link[:-32] + sale.order_no):
        answer = await sale.customer.get(link)
        assert (answer.status_code, "找不到这笔订单" in answer.text, sale.order_no in answer.text) == (404, True, False)
        assert (await sale.customer.post(link, json={"provider": "alipay", "part": "full"})).status_code == 404


async def test_a_link_that_runs_on_into_its_sentence_still_opens_the_order(shop, both):
    sale = await sale_in(shop)
    for rest in ("。", "，请在今天付款。", "请付款", ").", " [1]"):
        answer = await sale.customer.get(sale.link + rest, follow_redirects=True)
        assert (str(answer.url), sale.order_no in answer.text) == (sale.link, True)
