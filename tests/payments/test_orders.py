"""Links, quotes, and money that comes by more than one way."""

from decimal import Decimal

import pytest

from evals.doubles.wechat_pay import Wechat
from tests.commerce import left, stock, tea, tea_shop
from tests.harness import ok
from tests.payments.counter import IN_WECHAT, Sale, connect, sale_in
from tests.staff import give, hire

TWO_BOXES = {"contact_id": "ann", "items": [{"sku": "tea", "variant": "box", "quantity": 2}]}


@pytest.mark.parametrize("why", ["no provider", "no methods", "dollars"])
async def test_an_order_that_cannot_be_paid_online_has_no_link_and_waits_for_staff(shop, wechat, why):
    if why != "no provider":
        await connect(shop, wechat, methods=[] if why == "no methods" else ["qr"])
    sale = await sale_in(shop, tea() | {"currency": "USD" if why == "dollars" else "CNY"})
    assert (sale.link, (await sale.money())["link"], len(await sale.told("同事核实"))) == (None, None, 1)
    assert ok(await sale.staff("pay", amount="100"))["status"] == "paid"


async def test_a_sandbox_gives_no_link_and_calls_no_provider(shop, both, wechat, alipay):
    await tea_shop(shop)
    thread = await shop.thread(sandbox=True)
    await thread.say("下单")
    reply = (await thread.say("确认")).reply
    assert ("已为您下单" in reply, "http" in reply, wechat.calls + alipay.calls) == (True, False, [])


async def test_ordering_again_gives_the_same_link_in_the_customers_language(shop, both):
    sale = await sale_in(shop)
    assert (await sale.thread.say("please let me 下单 for the same thing")).reply.endswith(f"Pay here: {sale.link}")


@pytest.mark.parametrize("is_true", [True, False])
async def test_a_model_may_repeat_the_link_but_not_change_it(model_shop, model, is_true):
    async with Wechat(lambda: model_shop.server.now).running() as wechat:
        await connect(model_shop, wechat)
    sale = await sale_in(model_shop)
    link = sale.link if is_true else sale.link[:-4] + "beef"
    model.always("understand", {"route": "order"})
    model.always("reply", f"您可以打开这个链接付款：{link}")
    assert (link in (await sale.thread.say("我在哪里付款")).reply) is is_true


async def test_paying_twice_raises_a_ticket_and_refunding_the_surplus_leaves_the_order_paid(shop, both, wechat, alipay):
    sale = await sale_in(shop)
    ok(await sale.begin(alipay))  # Alipay cannot close a code that nobody has scanned yet.
    await sale.pay(wechat)
    alipay.pay()
    await sale.wait(minutes=1)
    assert alipay.accepted(await alipay.notify())
    (ticket,) = await sale.tickets()
    assert ("多收了 ¥100.10" in ticket, len(await sale.told("已收到"))) == (True, 1)
    money = ok(await sale.staff("refund", id="surplus", amount="100.10"))
    assert (money["status"], alipay.refunded, wechat.refunded) == ("paid", Decimal("100.10"), 0)


async def test_changing_provider_closes_the_first_trade(shop, both, wechat, alipay):
    sale = await sale_in(shop)
    ok(await sale.begin(wechat))
    ok(await sale.begin(alipay))
    assert (wechat.can_pay(wechat.last), alipay.can_pay(alipay.last)) == (False, True)


async def test_a_refund_goes_back_the_ways_that_the_money_came(shop, both, alipay):
    sale = await sale_in(shop, tea(deposit_percent=30, stock=1))
    ok(await sale.staff("pay", amount="30", part="deposit"))
    await sale.pay(alipay, "balance")
    assert (await sale.staff("refund", amount="80")).status_code == 422
    refunds = ok(await sale.staff("refund", id="a", amount="80"))["refunds"]
    assert [(each["amount"], bool(each["trade_id"])) for each in refunds] == [("70.00", True), ("10.00", False)]
    assert (ok(await sale.staff("refund"))["status"], alipay.refunded, await left(shop, "tea")) == ("refunded", 70, 1)


async def test_no_balance_is_taken_while_the_deposit_is_going_back(shop, both, wechat):
    sale = await sale_in(shop, tea(deposit_percent=30))
    await sale.pay(wechat, "deposit")
    ok(await sale.staff("refund"))
    assert (await sale.begin(wechat, "balance")).status_code == 409
    assert "退款处理中" in (await sale.customer.get(sale.link)).text


@pytest.mark.parametrize(("status", "refundable"), [("CLOSED", "100.10"), ("ABNORMAL", "0.00")])
async def test_a_refund_that_goes_wrong_later_raises_one_ticket(shop, both, wechat, status, refundable):
    sale = await sale_in(shop)
    await sale.pay(wechat)
    wechat.refund_status = status
    ok(await sale.staff("refund"))
    for _ in range(2):
        await sale.wait(hours=1)
    money = await sale.money()
    assert (money["status"], money["refundable"], len(await sale.tickets())) == ("paid", refundable, 1)


async def test_an_order_can_be_tried_only_so_often(shop, both, wechat, alipay):
    sale = await sale_in(shop)
    answers = [await sale.begin(platform) for platform in (wechat, alipay) * 11]
    assert [answer.status_code for answer in answers[19:21]] == [200, 429]


async def test_inside_wechat_a_bad_code_and_alipay_start_nothing(shop, both, wechat, alipay):
    sale = await sale_in(shop)
    assert (await sale.begin(wechat, agent=IN_WECHAT, code="made up")).status_code == 503
    assert (await sale.begin(alipay, agent=IN_WECHAT)).status_code == 409
    await connect(shop, wechat, app_secret=None)
    assert (await sale.money())["trades"] == []
    assert "qr" in ok(await sale.begin(wechat, agent=IN_WECHAT))


async def test_staff_quote_and_make_a_link_that_holds_stock_once(shop, both, alipay):
    await stock(shop, tea(stock=2))
    thread, agent = await shop.thread("ann", "support"), await shop.as_role("agent")
    await thread.say("你好")
    quote = ok(await agent.http.post("/api/quotes", json=TWO_BOXES))
    assert (quote["total"], await left(shop, "tea")) == ("200.00", 2)

    async def link(**fields):
        return await agent.http.post("/api/payment-links", json=TWO_BOXES | {"total": "200"} | fields)

    assert "now 200.00" in (await link(total="150")).text
    assert (await link(thread_id=(await shop.thread("bob", "support")).id)).status_code == 422
    order, again = ok(await link(thread_id=thread.id)), ok(await link(thread_id=thread.id))
    assert (again, await left(shop, "tea")) == (order, 0)
    assert "only 0 left" in (await agent.http.post("/api/quotes", json=TWO_BOXES)).text
    sale = Sale(shop, thread, order["order_no"], order["link"])
    await sale.pay(alipay)
    assert (await sale.status(), len(await sale.told("已收到"))) == ("paid", 1)


async def test_an_agent_sells_only_to_contacts_in_their_scope(shop):
    await stock(shop, tea())
    await shop.thread("ann", "support")
    owner, other = [await hire(shop, name, data_scope="own") for name in ("owner", "other")]
    await give(shop, owner, "ann")
    for path, body in (("quotes", TWO_BOXES), ("payment-links", TWO_BOXES | {"total": "200"})):
        assert (await other.http.post(f"/api/{path}", json=body)).status_code == 404
        order = ok(await owner.http.post(f"/api/{path}", json=body))
    assert (await other.http.get(f"/api/orders/{order['order_no']}/payments")).status_code == 404
