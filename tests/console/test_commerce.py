from playwright.async_api import expect

from evals.doubles.alipay import Alipay
from tests.console.pages import MARKUP
from tests.harness import ok


async def test_a_product_is_made_repriced_sold_shipped_and_refunded(rules_tenant, open_console):
    http = rules_tenant.http
    console = await open_console(rules_tenant, "/products")
    page, box = console.page, console.page.locator(".el-message-box")
    price = console.field("variants.0.prices").locator("input").last

    await console.click("New product")
    await price.fill("99")
    await console.submit({"sku": "tea", "name": MARKUP, "variants.0.stock": 9, "variants.0.needs_confirmation": True})
    await console.click("Edit", console.row(MARKUP))
    await price.fill("120.50")
    await console.submit({})
    await console.sees("运费说明 (99.00)")

    await rules_tenant.thread("buyer")
    numbers = []
    for quantity, total in ((2, "241.00"), (1, "120.50")):
        items = [{"sku": "tea", "variant": "standard", "quantity": quantity}]
        sale = {"contact_id": "buyer", "items": items, "total": total}
        numbers.append(ok(await http.post("/api/payment-links", json=sale))["order_no"])

    await console.go("/orders")
    await console.click(numbers[0])
    await console.click("Confirm order")
    await console.click("Confirm order", box)
    for step, values in {"Mark paid": {}, "Ship": {"tracking_no": "SF1"}, "Refund": {"amount": "41"}}.items():
        await console.click(step)
        await console.submit(values, step)
    await console.sees("Refunds")
    order = ok(await http.get(f"/api/orders/{numbers[0]}/payments"))
    assert (order["status"], order["tracking_no"], order["refundable"]) == ("shipped", "SF1", "200.00")

    await console.go(f"/orders?number={numbers[1]}")
    await console.click(numbers[1])
    await expect(console.row(numbers[0])).to_have_count(0)
    await console.click("Cancel order")
    await console.click("Cancel order", box)
    await console.sees("Cancelled", console.dialog)

    await console.go("/products?q=TEA")
    await console.click("1 variant")
    await expect(console.dialog.get_by_role("cell").last).to_have_text("7")
    await page.keyboard.press("Escape")
    await console.delete(MARKUP)


async def test_a_product_of_many_departures_opens_folded_and_keeps_them_all(shop, open_console):
    days = [f"2099-{month:02}-{day:02}" for month in range(1, 5) for day in range(1, 26)]
    variants = [{"code": f"d{place}", "date": day, "prices": {"adult": "10"}} for place, day in enumerate(days)]
    ok(await shop.http.post("/api/products", json=[{"sku": "tour", "name": "Tour", "variants": variants}]))
    console = await open_console(shop, "/products?q=tour", language="zh")
    await console.click("编辑")
    await console.click(days[1])
    await expect(console.field("variants.0.stock")).to_have_count(0)
    await console.fill({"variants.1.stock": -1})
    await console.click("保存")
    await console.sees("不能小于 0", console.field("variants.1.stock"))
    await console.submit({"variants.1.stock": 5}, "保存")
    [saved] = ok(await shop.http.get("/api/products", params={"q": "tour"}))["items"]
    assert [each["stock"] for each in saved["variants"]] == [None, 5, *[None] * 98]


async def test_coupons_gifts_slots_and_bookings(shop, open_console):
    console = await open_console(shop, "/perks")
    await console.click("New coupon")
    await console.submit({"code": "ten", "name": MARKUP, "percent_off": "10"})
    await console.click("Edit", console.row("10%"))
    await console.submit({"percent_off": "", "amount_off": "5"})
    await console.delete("¥5.00")
    await console.click("New gift")
    await console.submit({"code": "mug", "name": "Mug", "stock": 3})
    await console.delete("0 / 3")

    await console.go("/bookings")
    await console.click("New slot")
    await console.submit({"starts_at": f"{shop.server.now.year + 1}-01-05 10:00:00", "code": "one", "service": "Trial"})
    await shop.publish([{"id": "book", "type": "appointment"}])
    thread = await shop.thread()
    for text in ("你好", "第一个", "确认"):
        await thread.say(text)
    await console.page.reload()
    await console.click("Cancel booking")
    await console.click("Cancel booking", console.dialog)
    await console.sees("Cancelled", console.row("demo"))
    await console.delete("0 / 1")


async def test_a_provider_is_set_up_tested_and_removed(shop, open_console):
    console = await open_console(shop, "/payments")
    card = console.page.get_by_role("region", name="Alipay")
    async with Alipay(lambda: shop.server.now).running() as alipay:
        await console.click("Set up", card)
        await console.click("More options")
        await console.submit(alipay.settings())
        await console.click("Test", card)
        await console.sees("Both signing keys work")
    await console.click("Edit", card)
    await expect(console.field("private_key").locator("textarea")).to_have_value("")
    await console.click("Cancel")
    await console.click("Delete", card)
    await console.click("Delete", console.dialog)
    await console.sees("Not set up", card)
