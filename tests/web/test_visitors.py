"""What a visitor's token opens, and what it does not."""

import asyncio

import pytest

from domain import limits
from tests.delivery.kit import connecting
from tests.harness import ok
from tests.web.kit import SECRET, Site, vouched

ORDER = "订单 A-1024 到哪了"


@pytest.fixture
async def site(rules_tenant):
    return await Site.of(rules_tenant, secret=SECRET)


async def test_a_token_opens_one_visitors_chat_and_nothing_else(site):
    ann, bob = await site.visitor(), await site.visitor()
    reply = await site.say(ann, "出差住宿标准是多少？", id="same")
    assert "500" in reply["text"]
    assert set(reply) == {"id", "author", "text", "at", "place", "has_picture", "rating"}
    assert await site.history(bob) == []
    await site.say(bob, "你好", id="same")
    assert (await site.call("feedback", {"rating": "up", "message_id": reply["id"]}, bob)).status_code == 422
    assert await site.history(await site.visitor(token=ann)) == await site.history(ann)
    other = await Site.of(site.tenant)
    for channel, token in ((other, ann), (site, ""), (site, ann[:-8]), (site, site.tenant.key)):
        assert (await channel.call("messages", token=token)).status_code == 401
    assert (await site.tenant.server.http(ann).post("/threads/search", json={})).status_code == 401


async def test_only_the_sites_signature_names_a_customer(site):
    token = await site.visitor(customer=vouched("demo"))
    assert "SF1024001" in (await site.say(token, ORDER))["text"]
    assert len(await site.history(await site.visitor(customer=vouched("demo", 60)))) == 2
    assert "SF1024001" not in (await site.say(await site.visitor(), ORDER))["text"]
    wrong = [vouched("ann") | {"id": "demo"}, vouched("demo", secret=""), vouched("demo", -1), vouched("demo", 10**7)]
    for body in [*({"customer": each} for each in wrong), {"token": token}]:
        assert (await site.call("visitors", body)).status_code == 401
    await site.change(config={"secret": None})
    assert (await site.call("messages", token=token)).status_code == 401
    assert (await site.call("visitors", {"customer": vouched("demo")})).status_code == 401


async def test_a_message_sent_again_counts_once_and_shows_while_it_waits(site):
    await site.change(burst_seconds=0.7)
    token, message = await site.visitor(), {"id": "one", "text": "你好"}
    for response in await asyncio.gather(*(site.call("messages", message, token) for _ in range(3))):
        ok(response)
    assert [each["id"] for each in await site.history(token)][:1] == ["one"]
    await site.say(token, "谢谢")
    ok(await site.call("messages", message, token))
    assert [each["text"] for each in await site.history(token) if each["author"] == "customer"] == ["你好", "谢谢"]


async def test_a_channel_that_is_off_or_gone_stops_its_tokens_and_open_streams(site):
    await site.say(token := await site.visitor(), "你好")
    http = site.tenant.server.http(None)
    async with http.stream("GET", f"/chat/{site.id}/stream", headers={"x-visitor-token": token}) as stream:
        await site.change(enabled=False)
        await (await site.thread()).staff("reply", text="不该看到")
        assert "不该看到" not in (await stream.aread()).decode()
    assert (await site.call("messages", token=token)).status_code == 404
    ok(await site.tenant.http.delete(f"/api/channels/{site.id}?discard=true"))
    assert (await site.call("messages", token=token)).status_code == 404


async def test_new_visitors_and_messages_are_limited(site):
    tokens = [await site.visitor() for _ in range(limits.VISITORS_PER_ADDRESS)]
    assert (await site.call("visitors", {})).status_code == 429
    message = {"id": "one", "text": "你好"}
    for _ in range(limits.MESSAGES_PER_VISITOR):
        ok(await site.call("messages", message, tokens[0]))
    assert [(await site.call("messages", message, token)).status_code for token in tokens[:2]] == [429, 202]


async def test_bad_input_is_refused(site):
    token = await site.visitor()
    pictures = ["https://a.example/a.png", "data:image/svg+xml;base64,AAAA", "data:image/png;base64,A"]
    for fields in [{"text": " "}, {"text": "x" * 8001}, *({"picture": each} for each in pictures)]:
        assert (await site.call("messages", {"id": "a"} | fields, token)).status_code == 422
    for config in ({"origins": ["https://a.example; script-src *"]}, {"color": "red;"}, {"secret": "short"}):
        assert (await site.tenant.http.patch(f"/api/channels/{site.id}", json={"config": config})).status_code == 422
    await site.change(config={"origins": ["https://shop.example"]})
    assert (await site.call("visitors", {}, origin="https://other.example")).status_code == 403


async def test_another_threads_message_is_never_counted_as_sent_by_the_widget(shop):
    site = await Site.of(shop)
    ok(await shop.http.post("/api/contacts", json={"id": "demo"}))
    shop.server.sql("INSERT INTO chats VALUES (%s, %s, 'customer:demo', NULL, 'demo', NULL, true)", shop.id, site.id)
    async with connecting() as connect:
        refusing = await connect(shop, "test", config={"outcome": "refused"}, fallback_id=site.id)
        await refusing.say("你好", "demo")
        assert await refusing.statuses() == ["dead"]


async def test_a_message_has_the_visitors_own_id_while_it_waits_for_its_burst_to_end(site):
    await site.change(burst_seconds=10)
    ann = await site.visitor()
    ok(await site.call("messages", {"id": "mine", "text": "你好"}, ann))
    assert [each["id"] for each in await site.history(ann)] == ["mine"]
