"""The dashboard's figures, against stories whose every number is known."""

import csv
import io
from datetime import timedelta

import pytest

from domain.dashboard import THANKS
from domain.sheets import as_csv
from server.chores.dashboard import count_chats
from storage.reply_events import LEARNABLE
from tests.harness import DEMO_KEY, Tenant, Thread, eventually, ok

PRODUCTS = [
    {"sku": sku, "name": sku, "currency": currency, "variants": [{"code": "v", "prices": {"adult": price}}]}
    for sku, currency, price in (("tea", "CNY", "100.10"), ("mug", "USD", "7"))
]


async def board(tenant, **period):
    async def counted():
        found = ok(await tenant.http.get("/api/dashboard", params=period))
        return not found["counting"] and found

    return await eventually(counted)


async def chat(tenant, contact, *texts, **metadata):
    thread = await tenant.thread(contact, **metadata)
    for text in texts:
        await thread.say(text)
    return thread


async def behind(tenant, kind, **wanted):
    return ok(await tenant.http.get(f"/api/dashboard/{kind}", params=wanted))["items"]


async def test_a_day_of_chats_is_counted_and_silence_is_not_resolved(rules_tenant):
    tenant = rules_tenant
    await chat(tenant, "thankful", "运费多少", "好的，谢谢")
    quiet = await chat(tenant, "quiet", "运费多少")
    await chat(tenant, "lost", "可以带宠物上飞机吗")
    await chat(tenant, "tester", "运费多少", "转人工", sandbox=True)
    for contact, rating in (("pleased", "up"), ("displeased", "down")):
        thread = await chat(tenant, contact, "怎么开发票")
        ok(await tenant.http.post(f"/threads/{thread.id}/feedback", json={"rating": rating}))
    handed = await chat(tenant, "handed", "转人工")
    await handed.staff("reply", text="您好")
    await handed.say("谢谢")

    found = await board(tenant)
    assert found["conversations"] == {"total": 6, "resolved": 2, "quiet": 1, "unresolved": 2, "handed_off": 1}
    assert (found["resolution_rate"], found["handoff_rate"]) == (0.3333, 0.1667)
    assert found["messages"] == {"customer": 8, "assistant": 7, "staff": 1}
    assert found["channels"] == [{"name": "api", "conversations": 6}]
    assert found["knowledge"] == [{"name": "发票", "answers": 2}, {"name": "运费说明", "answers": 2}]
    assert all(seconds > 0 for seconds in found["response_seconds"].values())
    assert (len(found["days"]), sum(day["messages"] for day in found["days"])) == (30, 16)
    assert (found["dead_letters"], bool(found["heartbeat_seconds"])) == (0, True)
    resolved = await behind(tenant, "chats", fact="outcome:resolved")
    assert {each["contact_id"] for each in resolved} == {"thankful", "pleased"}

    await quiet.say("谢谢")
    await tenant.sdk.threads.delete(handed.id)
    assert (await board(tenant))["conversations"] == {
        "total": 5,
        "resolved": 3,
        "quiet": 0,
        "unresolved": 2,
        "handed_off": 0,
    }
    assert (await board(await tenant.server.tenant()))["conversations"]["total"] == 0


async def test_days_are_the_tenants_and_move_with_its_time_zone(rules_tenant):
    thread = await chat(rules_tenant, "late", "运费多少")
    rules_tenant.server.sql(
        """UPDATE messages SET created_at = '2026-03-01 16:30Z'::timestamptz + CASE author WHEN 'customer'
           THEN interval '0' ELSE interval '2.5 s' END WHERE thread_id = %s""",
        thread.id,
    )
    for zone, counts in (("America/New_York", [1, 0]), ("Asia/Shanghai", [0, 1])):
        ok(await rules_tenant.http.patch("/api/settings", json={"timezone": zone}))
        found = await board(rules_tenant, start="2026-03-01", end="2026-03-02")
        assert [day["quiet"] for day in found["days"]] == counts
        assert found["response_seconds"] == {"assistant": 2.5, "staff": None}


async def test_revenue_is_money_kept_by_currency_and_stays_with_who_sold_it(rules_tenant):
    http, name = rules_tenant.http, "=HYPERLINK(1)"
    account = {"username": "seller", "name": name, "role": "agent", "password": "a long enough password"}
    seller = ok(await http.post("/api/staff", json=account))["id"]
    thread = await rules_tenant.thread("buyer")
    ok(await http.put("/api/contacts/owner", json={"contact_ids": ["buyer"], "owner_id": seller}))
    ok(await http.post("/api/products", json=PRODUCTS))

    async def sell(sku, quantity, total, *, pays=True, **more):
        items = [{"sku": sku, "variant": "v", "quantity": quantity}]
        sale = {"contact_id": "buyer", "items": items, "total": total, **more}
        number = ok(await http.post("/api/payment-links", json=sale))["order_no"]
        if pays:
            ok(await http.post(f"/api/orders/{number}/pay", json={"amount": total}))
        return number

    number = await sell("tea", 2, "200.20", thread_id=thread.id)
    ok(await http.post(f"/api/orders/{number}/refund", json={"id": "chipped", "amount": "0.15"}))
    ok(await http.post(f"/api/orders/{await sell('tea', 3, '300.30')}/refund", json={}))
    await sell("mug", 1, "7")
    await sell("tea", 1, "100.10", pays=False)
    ok(await http.put("/api/contacts/owner", json={"contact_ids": ["buyer"], "owner_id": None}))

    yuan, dollars = (await board(rules_tenant))["revenue"]
    assert [(each["currency"], each["amount"]) for each in (yuan, dollars)] == [("CNY", "599.05"), ("USD", "7.00")]
    assert [(each["name"], each["amount"]) for each in yuan["sellers"]] == [(None, "399.00"), (name, "200.05")]
    assert [each["name"] for each in yuan["sources"] + dollars["sources"]] == ["imported", "api", "staff"]
    (order,) = await behind(rules_tenant, "orders", currency="CNY", seller_id=seller)
    assert (order["order_no"], order["amount"]) == (number, "200.05")
    assert [each["order_no"] for each in await behind(rules_tenant, "orders", seller_id="none")] == ["A-1024"]
    rows = list(csv.reader(io.StringIO((await http.get("/api/dashboard/export")).content.decode("utf-8-sig"))))
    assert ["revenue.sellers.amount", f"CNY / {name}", "200.05"] in rows


async def test_a_funnel_counts_a_chat_in_every_stage_up_to_its_furthest(shop):
    for contact, texts in {"a": ["你好"], "b": ["下个月出发，两个人，预算每人5000"]}.items():
        thread = await shop.travel(contact)
        for text in texts:
            await thread.say(text)
    await count_chats(shop.server.engine)
    today = shop.server.sql("SELECT max(at)::date FROM reply_events WHERE tenant_id = %s", shop.id)[0][0]
    period = {"start": str(today - timedelta(1)), "end": str(today + timedelta(1))}
    (funnel,) = (await board(shop, **period))["funnels"]
    assert [stage["chats"] for stage in funnel["stages"]] == [2, 1, 0, 0]
    (proposed,) = await behind(shop, "chats", fact=funnel["stages"][1]["facts"], **period)
    assert proposed["contact_id"] == "b"


async def test_tokens_are_the_statements_but_for_test_chats(tenant):
    real = await chat(tenant, "real", "运费多少", "怎么开发票")
    await chat(tenant, "tester", "运费多少", sandbox=True)

    async def agree():
        used = ok(await tenant.http.get("/api/usage", params={"thread_id": real.id}))["total"]
        (model,) = (await board(tenant))["models"]
        return model["tokens"] == used["input_tokens"] + used["output_tokens"] > 0

    await eventually(agree)


@pytest.mark.parametrize("period", ["start=2026-02-02&end=2026-02-01", "start=2020-01-01", "end=0001-01-01", "end=x"])
async def test_a_bad_period_is_refused(rules_tenant, period):
    assert (await rules_tenant.http.get(f"/api/dashboard?{period}")).status_code == 422


async def test_only_plain_thanks_are_thanks(rules_server):
    thanks = ["谢谢", "好的，谢谢您！", "问题解决了，多谢", "Thank you so much!", "OK thanks 🙏"]
    others = ["还没解决，谢谢", "不用了谢谢", "no thanks", "解决了？", "好的", "谢谢，那运费呢", ""]
    assert [text for text in thanks + others if rules_server.sql("SELECT %s ~* %s", text, THANKS)[0][0]] == thanks


def test_text_that_starts_like_a_formula_stays_text():
    cells = as_csv([["=1+1", " @x", "\t-2", "＝A1", "a;=b", -3]]).decode("utf-8-sig")
    assert cells == """"'=1+1","' @x","'\t-2","'＝A1","a;=b",-3\r\n"""


async def test_the_demos_samples_fill_the_dashboard_and_can_be_worked_on(rules_server):
    demo = Tenant(rules_server, DEMO_KEY)
    found = await board(demo)
    assert all([*found["conversations"].values(), found["knowledge"], found["funnels"][0]["stages"][-1]["chats"]])
    contacts = ok(await demo.http.get("/api/contacts", params={"q": "SAMPLE-", "limit": 1000}))["items"]
    assert contacts and all("示例" in contact["name"] for contact in contacts)
    assert rules_server.sql("SELECT 1 FROM timers WHERE contact_id ^@ 'sample-'") == []
    assert rules_server.sql(f"SELECT 1 FROM {LEARNABLE} e WHERE contact_id ^@ 'sample-'") == []

    ticket = next(t for t in ok(await demo.http.get("/api/inbox"))["items"] if t["id"].startswith("T-SAMPLE"))
    thread = Thread(demo, ticket["thread_id"])
    await thread.staff("reply", text="您好")
    await thread.staff("handback")
    assert (await thread.say("运费多少")).handoff is None
    stock = ok(await demo.http.get("/api/products"))
    for status, action in (("unpaid", "cancel"), ("paid", "refund")):
        order = ok(await demo.http.get("/api/orders", params={"status": status}))["items"][-1]
        ok(await demo.http.post(f"/api/orders/{order['order_no']}/{action}", json={}))
    assert ok(await demo.http.get("/api/products")) == stock
