"""What every provider must do, from the link in the chat to the money going back."""

import asyncio
from datetime import timedelta
from decimal import Decimal

from evals.doubles.payments import private_pem, public_pem
from tests.commerce import left, tea
from tests.harness import ok
from tests.payments.counter import PHONE, connect, sale_in


async def test_a_payment_advances_the_order_once_however_it_is_reported(sale, platform):
    assert sale.link.startswith(f"{sale.shop.server.url}/pay/")
    clicks = await asyncio.gather(*(sale.begin(platform) for _ in range(3)))
    assert len({ok(click)["qr"] for click in clicks}) == len(platform.trades) == 1
    assert platform.pay().fen == 10010
    *answers, _ = await asyncio.gather(*(platform.notify() for _ in range(3)), sale.wait(seconds=10))
    assert all(map(platform.accepted, answers))
    money = await sale.money()
    assert (money["status"], money["received"], money["link"]) == ("paid", "100.10", None)
    assert (len(await sale.told("已收到")), await sale.tickets()) == (1, [])
    assert (await sale.begin(platform)).status_code == 409


async def test_a_notification_that_does_not_match_stores_nothing(sale, platform):
    ok(await sale.begin(platform))
    platform.pay()
    other = await sale.shop.server.shop()
    await connect(other, platform)
    before = await sale.money()
    stale = timedelta(minutes=5) if platform.name == "wechat_pay" else timedelta(hours=27)
    for changes in (
        {"signer": "merchant"},
        {"age": stale},
        {"fen": 10009},
        {"fen": 10011},
        {"merchant": "2088999"},
        {"app": "other"},
        {"id": sale.order_no},
        {"url": platform.last.notify_url.replace(sale.shop.id, other.id)},
    ):
        answer = await platform.notify(**changes)
        assert (answer.status_code in (400, 401), platform.accepted(answer)) == (True, False), changes
    headers, body = platform.notification(platform.last)
    for content in (body.replace(b"SUCCESS", b"SUCCESs"), b"", b"\xff\x00=\xfe"):
        assert (await sale.customer.post(platform.last.notify_url, headers=headers, content=content)).status_code == 401
    assert platform.accepted(await platform.notify(is_payment=False))
    assert (await sale.money(), await sale.tickets()) == (before, [])


async def test_polling_finds_a_missed_payment_after_an_outage_but_believes_no_unsigned_answer(sale, platform):
    ok(await sale.begin(platform))
    await sale.wait(minutes=1)
    platform.pay()
    for platform.fault, platform.signer in (("down", "platform"), (None, "merchant")):
        await sale.wait(minutes=1)
        assert await sale.status() == "unpaid"
    platform.signer = "platform"
    await sale.wait(minutes=1)
    assert (await sale.status(), len(await sale.told("已收到"))) == ("paid", 1)


async def test_an_order_paid_in_its_last_minute_does_not_expire_for_want_of_a_notification(sale, platform):
    await sale.wait(minutes=119, seconds=30)
    ok(await sale.begin(platform))
    platform.pay()
    await sale.wait(minutes=1)
    assert (await sale.status(), await sale.tickets()) == ("paid", [])


async def test_an_unpaid_order_expires_and_is_closed_at_the_provider(shop, platform):
    sale = await sale_in(shop, tea(stock=1))
    await sale.wait(minutes=100)
    ok(await sale.begin(platform))
    platform.last.state = "open"  # Scanned, and left.
    await sale.wait(minutes=20)
    assert (await sale.status(), platform.last.state, await left(shop, "tea")) == ("expired", "closed", 1)
    assert (await sale.begin(platform)).status_code == 409


async def test_money_that_is_learned_of_after_expiry_raises_one_ticket_and_can_be_refunded(sale, platform):
    ok(await sale.begin(platform))
    platform.pay()
    platform.fault = "down"
    await sale.wait(hours=3)
    platform.fault = None
    for _ in range(2):
        assert platform.accepted(await platform.notify())
    (ticket,) = await sale.tickets()
    assert ("关闭后收到 ¥100.10" in ticket, await sale.status(), await sale.told("已收到")) == (True, "expired", [])
    ok(await sale.staff("refund"))
    await sale.wait(minutes=1)
    assert (await sale.status(), platform.refunded) == ("refunded", Decimal("100.10"))


async def test_a_cancelled_order_is_closed_at_the_provider(sale, platform):
    ok(await sale.begin(platform))
    platform.last.state = "open"
    ok(await sale.staff("cancel"))
    await sale.wait(seconds=0)
    assert not platform.can_pay(platform.last)


async def test_a_trade_that_cannot_be_checked_for_a_day_goes_to_staff(sale, platform):
    ok(await sale.begin(platform))
    ok(await sale.shop.http.delete(f"/api/payment-providers/{platform.name}"))
    await sale.wait(hours=24)
    assert await sale.tickets() == []
    await sale.wait(hours=1)
    (ticket,) = await sale.tickets()
    assert platform.last.id in ticket


async def test_a_second_try_finds_that_the_first_was_paid(sale, platform):
    ok(await sale.begin(platform))
    platform.pay()
    assert (await sale.begin(platform, agent=PHONE)).status_code == 409
    assert await sale.status() == "paid"


async def test_a_provider_that_is_down_is_no_error_page_and_the_next_click_works(sale, platform):
    platform.fault = "mute"
    assert (await sale.begin(platform)).status_code == 503
    platform.fault = None
    await sale.pay(platform)
    assert (await sale.status(), len(platform.trades)) == ("paid", 1)


async def test_a_deposit_and_its_balance_are_paid_on_one_page(shop, platform):
    sale = await sale_in(shop, tea(deposit_percent=30) | {"name": "茶/礼&盒=🍵" + "长" * 80})
    assert (await sale.begin(platform, "balance")).status_code == 409
    assert (await sale.pay(platform, "deposit")).fen == 3000
    assert sale.link in (await sale.told("尾款还有 ¥70"))[0]
    await sale.wait(days=30)
    assert (await sale.begin(platform, "full")).status_code == 409
    assert (await sale.pay(platform, "balance")).fen == 7000
    assert (await sale.money())["payments"] == {"deposit": "30.00", "balance": "70.00"}


async def test_partial_refunds_happen_once_each_and_never_pass_what_was_paid(sale, platform):
    await sale.pay(platform)
    repeats = await asyncio.gather(*(sale.staff("refund", id="a", amount="30", reason="少发" * 50) for _ in range(3)))
    assert {ok(each)["refundable"] for each in repeats} == {"70.10"}
    assert "in use" in (await sale.staff("refund", id="a", amount="31")).text
    rivals = await asyncio.gather(*(sale.staff("refund", id=id, amount="40") for id in "bc"))
    assert sorted(each.status_code for each in rivals) == [200, 409]
    await sale.wait(minutes=1)
    assert (await sale.status(), platform.refunded, len(await sale.told("退回"))) == ("paid", 70, 2)
    for _ in range(2):
        ok(await sale.staff("refund"))
        await sale.wait(minutes=1)
    assert (await sale.status(), platform.refunded) == ("refunded", Decimal("100.10"))
    assert len(await sale.told("累计已退款 ¥100.10")) == 1


async def test_a_refund_whose_answer_is_lost_is_held_and_then_done_once(sale, platform):
    await sale.pay(platform)
    for id, platform.fault in (("arrived", "mute"), ("never arrived", "down")):
        assert ok(await sale.staff("refund", id=id, amount="50"))["refunds"][-1]["status"] == "pending"
    assert ((await sale.staff("refund", id="c", amount="1")).status_code, await sale.told("退")) == (409, [])
    platform.fault = None
    for _ in range(2):
        await sale.wait(minutes=1)
    assert ((await sale.money())["refunded"], platform.refunded) == ("100.00", 100)


async def test_a_refused_refund_says_why_and_frees_its_amount(sale, platform):
    await sale.pay(platform)
    platform.has_funds = False
    refused = await sale.staff("refund")
    assert (refused.status_code, "NOT_ENOUGH" in refused.text) == (409, True)
    money = await sale.money()
    assert (money["status"], money["refundable"], await sale.told("退")) == ("paid", "100.10", [])
    assert (ok(await sale.staff("refund", by_hand=True))["status"], platform.refunded) == ("refunded", 0)


async def test_a_refund_that_may_have_gone_is_not_freed_by_a_later_refusal(sale, platform):
    await sale.pay(platform)
    platform.fault = "mute"
    ok(await sale.staff("refund"))
    platform.fault = None
    await connect(sale.shop, platform, private_key=private_pem("platform"))
    for _ in range(3):
        await sale.wait(days=2)
    assert ((await sale.money())["refundable"], len(await sale.tickets())) == ("0.00", 1)


async def test_the_connection_test_names_the_key_that_is_wrong(shop, platform):
    async def tried(**changes):
        await connect(shop, platform, **changes)
        return ok(await shop.http.post(f"/api/payment-providers/{platform.name}/test"))

    good = await tried()
    assert (good["ok"], "LOBSTER_PUBLIC_URL" in good["warnings"][0], platform.trades) == (True, True, {})
    assert "sign" in (await tried(private_key=private_pem("platform")))["problems"][0].lower()
    ours = public_pem("merchant")
    wrong = {"public_keys": {platform.KEY_ID: ours}} if platform.name == "wechat_pay" else {"public_key": ours}
    assert "public_key" in (await tried(**wrong))["problems"][0]


async def test_credentials_are_an_admins_and_are_never_shown_or_stored_in_clear(shop, platform):
    path, settings = f"/api/payment-providers/{platform.name}", platform.settings()
    manager = await shop.as_role("manager")
    assert (await manager.http.put(path, json=settings)).status_code == 403
    assert (await manager.http.get("/api/payment-providers")).status_code == 403
    refused = await shop.http.put(path, json=settings | {"private_key": settings["private_key"][:-90]})
    assert (refused.status_code, "not an RSA private key" in refused.text) == (422, True)
    listed = await shop.http.get("/api/payment-providers")
    assert ok(listed)["items"][0]["name"] == platform.name
    seen = refused.text + listed.text + str(shop.server.sql("SELECT * FROM integrations"))
    secrets = [private_pem("merchant").splitlines()[8], settings.get("api_v3_key"), settings.get("app_secret")]
    assert not any(secret in seen for secret in filter(None, secrets))
