"""No contact sees another's order."""

import json

from evals.scripted import Say
from tests.harness import ok

ASK = "订单 A-1024 到哪了？"


def leaks(values):
    return "SF1024001" in json.dumps(values)


async def test_a_known_contact_cannot_see_or_claim_anothers_order(either_tenant):
    order = {"order_no": "B-2048", "status": "paid", "contact_id": "other"}
    ok(await either_tenant.http.post("/api/orders", json=[order]))
    thread = await either_tenant.thread("other")
    for text in (ASK, "订单 A-1024，手机尾号 5678", "订单 B-2048 和 A-1024 到哪了"):
        assert not leaks(values := await thread.say(text))
    assert "B-2048" in values.reply


async def test_a_model_cannot_name_the_contact_or_guess_the_digits(tenant, model):
    arguments = {"order_no": "A-1024", "contact_id": "demo", "phone_last4": "5678"}
    model.script("reply", Say(tool_calls=[("lookup_order", arguments)]), None)
    assert not leaks(await (await tenant.thread(None)).say(ASK))
    assert not any(leaks(call.body) for call in model.calls)


async def test_an_unknown_contact_proves_ownership_with_the_phones_last_digits(rules_tenant):
    thread = await rules_tenant.thread(None)
    assert "后四位" in (await thread.say(ASK)).reply
    assert "对不上" in (await thread.say("1111")).reply
    await thread.say("等一下")
    assert "SF1024001" in (await thread.say("5678")).reply
    assert "SF1024001" in (await thread.say("我的订单呢")).reply
    assert not leaks(await (await rules_tenant.thread(None)).say(ASK))


async def test_an_order_allows_three_tries_a_day_whoever_makes_them(rules_tenant):
    async def attempt(number, digits):
        return await (await rules_tenant.thread(None)).say(f"订单 {number}，尾号 {digits}")

    for number in ("A-1024", "a1024", "SF1024001"):
        assert "对不上" in (await attempt(number, "0000")).reply
    assert "次数已用完" in (await attempt("A-1024", "5678")).reply
    rules_tenant.server.sql("UPDATE order_tries SET since = since - interval '25 hours'")
    assert "SF1024001" in (await attempt("A-1024", "5678")).reply


async def test_a_number_that_matches_nothing_looks_the_same_as_anothers_order(rules_tenant):
    replies = [(await (await rules_tenant.thread(None)).say(f"订单 {n} 呢")).reply for n in ("A-1024", "A-9999")]
    assert replies[0].replace("A-1024", "A-9999") == replies[1]


async def test_it_says_so_when_nothing_is_found(rules_tenant):
    assert "没有在您名下找到订单 A-9999" in (await (await rules_tenant.thread()).say("订单 A-9999 到哪了")).reply


async def test_a_bare_number_answers_the_question_of_which_order(rules_tenant):
    order = {"order_no": "0010", "status": "delivered", "phone": "+86 139-0000-4321"}
    ok(await rules_tenant.http.post("/api/orders", json=[order]))
    thread = await rules_tenant.thread(None)
    assert "订单号" in (await thread.say("我的快递到哪了")).reply
    assert "后四位" in (await thread.say("0010")).reply
    assert "订单 0010 已签收" in (await thread.say("13900004321")).reply
