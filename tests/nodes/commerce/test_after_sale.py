import pytest

from tests.harness import ok


@pytest.mark.parametrize(("contact", "exit"), [("demo", "shipped"), ("stranger", "not_found")])
async def test_logistics_tells_of_the_contacts_own_order_and_leaves_by_its_status(shop, contact, exit):
    ends = [{"id": name, "type": "end", "text": f"[{name}]"} for name in ("shipped", "not_found")]
    edges = [{"from": "start", "to": "track"}, *({"from": "track", "to": e["id"], "exit": e["id"]} for e in ends)]
    await shop.publish([{"id": "track", "type": "logistics", "order": "'A-1024'"}, *ends], edges)
    reply = (await (await shop.thread(contact)).say("你好")).reply
    assert reply.endswith(f"[{exit}]")
    assert reply.count("SF1024001") == (contact == "demo")


async def test_repurchase_reminds_once_when_the_last_paid_order_is_old_enough(shop):
    order = {"contact_id": "regular", "items": [{"name": "龙井茶"}], "placed_at": "2027-02-05T10:00:00+08:00"}
    unpaid = order | {"order_no": "B-2", "status": "unpaid", "placed_at": "2027-02-28T10:00:00+08:00"}
    ok(await shop.http.post("/api/orders", json=[order | {"order_no": "B-1", "status": "delivered"}, unpaid]))
    nodes = [{"id": "pause", "type": "wait", "duration": "4d"}, {"id": "remind", "type": "repurchase", "after": "30d"}]
    edges = [{"from": "start", "to": "pause"}, {"from": "pause", "to": "remind"}, {"from": "remind", "to": "pause"}]
    await shop.publish(nodes, edges)
    thread = await shop.start("regular")
    await shop.server.advance(days=13)
    assert await thread.replies() == ["距离您上次购买龙井茶已经 32 天了，需要再来一份的话，告诉我就可以。"]
    assert [e["result"] for e in await thread.log() if e["node"] == "remind"] == ["not_due", "reminded", "not_due"]
