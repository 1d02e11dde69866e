"""Who a customer is, which workflow answers them, and tags in both directions."""

import pytest

from tests.channels.kit import double_for
from tests.delivery.kit import listed, settle
from tests.flows import say
from tests.harness import ok

ASKING = [say("hello", "想去哪里玩？"), {"id": "listen", "type": "wait", "reply": True}, say("thanks", "记下了")]


async def contact_ids(shop):
    return [each["id"] for each in await listed(shop, "contacts")]


async def bind(shop, tag):
    ok(await shop.http.put("/api/bindings/flow", json={"tags": [tag]}))


@pytest.fixture
async def company(shop, connect):
    """WeCom and Customer Service of one company."""
    wecom = await connect(shop, "wecom")
    async with double_for("wechat_kf") as platform:
        platform.receiver = wecom.platform.receiver
        yield wecom, await connect(shop, "wechat_kf", platform=platform)


async def test_one_unionid_on_two_channels_is_one_contact_with_a_thread_on_each(shop, connect):
    links = [await connect(shop, kind) for kind in ("wechat_kf", "wechat_oa")]
    for link, name in zip(links, ("alice", "o-123"), strict=True):
        link.platform.knows(name, "小艾", "union-1")
        await link.say("你好", name)
        await link.say("谢谢", name)
    (contact,) = await listed(shop, "contacts")
    threads = await shop.sdk.threads.search(metadata={"contact_id": contact["id"]})
    assert (contact["name"], len(threads)) == ("小艾", 2)


async def test_a_verified_phone_joins_but_one_that_was_only_typed_does_not(shop, connect):
    sms, bridge = await connect(shop, "twilio"), await connect(shop, "bridge")
    phone = sms.platform.address("alice")
    ok(await shop.http.post("/api/contacts", json={"id": "claims-it", "phone": phone}))
    await sms.say("你好")
    assert len(await contact_ids(shop)) == 2
    await bridge.say("你好", "demo", contact={"phone": phone})
    assert await contact_ids(shop) == ["claims-it", "demo"]
    assert "SF1024001" in (await sms.say("订单 A-1024 到哪了"))[0]


async def test_the_same_id_on_two_marketplaces_is_two_people_and_neither_is_the_tenants_own(shop, connect):
    for kind in ("tmall", "jd"):
        async with double_for("bridge") as platform:
            link = await connect(shop, kind, platform=platform)
            assert "SF1024001" not in (await link.say("订单 A-1024 到哪了", "demo"))[0]
    assert await contact_ids(shop) == ["tmall:demo", "jd:demo"]


async def test_a_merge_by_hand_moves_everything_and_the_channel_follows(bridge):
    shop = bridge.tenant
    both = [
        {"id": "demo", "name": "甲", "tags": ["a"]},
        {"id": "x", "name": "乙", "phone": "13800000000", "tags": ["b"]},
    ]
    ok(await shop.http.post("/api/contacts", json=both))
    await bridge.say("退订", "x")
    for contact in ("demo", "x"):
        shop.server.sql("INSERT INTO order_proofs VALUES (%s, %s, 'A-1024')", shop.id, contact)
    merged = ok(await shop.http.post("/api/contacts/demo/merge", json={"contact_id": "x"}))
    assert [merged[name] for name in ("name", "phone", "tags", "opted_out")] == ["甲", "13800000000", ["a", "b"], True]
    assert "SF1024001" in (await bridge.say("订单 A-1024 到哪了", "x"))[0]
    assert (await contact_ids(shop), len(await bridge.threads())) == (["demo"], 1)
    for other, status in (("x", 404), ("demo", 422)):
        assert (await shop.http.post("/api/contacts/demo/merge", json={"contact_id": other})).status_code == status


async def test_a_bound_tag_chooses_the_workflow_and_the_rest_get_the_default_or_silence(bridge):
    shop = bridge.tenant
    ok(await shop.http.post("/api/contacts", json={"id": "vip", "tags": ["旅游"]}))
    await shop.publish(ASKING)
    await bind(shop, "旅游")
    assert "想去哪里玩" in (await bridge.say("你好", "vip"))[0]
    assert "想去哪里玩" not in (await bridge.say("你好", "other"))[0]
    await bridge.change(only_bound=True, assistant_id="flow")
    assert await bridge.say("有人吗", "stranger") == []
    assert (await (await bridge.threads())[-1].state()).texts == ["有人吗"]
    ok(await shop.http.post("/api/contacts/stranger/tags", json={"add": ["旅游"]}))
    await settle(shop.server)
    assert bridge.platform.delivered["stranger"] == ["想去哪里玩？"]
    assert await bridge.say("我不想活了", "in-danger")


async def test_a_tag_in_wecom_starts_its_workflow_on_the_customer_service_thread(shop, company):
    wecom, kf = company
    await shop.publish(ASKING)
    await bind(shop, "旅游")
    await kf.say("你好")
    await wecom.hears(wecom.platform.staff_tags("alice", "旅游"))
    assert kf.platform.delivered["alice"][1:] == ["想去哪里玩？"]
    assert "记下了" in (await kf.say("云南"))[0]
    assert (len(await shop.sdk.threads.search()), wecom.platform.calls.count("externalcontact/mark_tag")) == (1, 0)


async def test_before_they_have_written_its_opening_is_a_to_do_and_then_the_workflow_goes_on(shop, company):
    wecom, kf = company
    await shop.publish(ASKING)
    await bind(shop, "旅游")
    await wecom.hears(wecom.platform.staff_tags("alice", "旅游"))
    assert [todo["text"] for todo in await listed(shop, "todos")] == ["想去哪里玩？"]
    assert "记下了" in (await kf.say("云南"))[0]
    assert len(await shop.sdk.threads.search()) == 1


async def test_the_tag_node_writes_back_and_a_tag_removed_in_wecom_goes_here_too(shop, company):
    wecom, kf = company
    await shop.publish([{"id": "mark", "type": "tag", "add": ["高意向"], "remove": ["新客"]}])
    await kf.change(assistant_id="flow")
    await wecom.hears(wecom.platform.staff_tags("alice", "新客"), wecom.platform.staff_tags("alice", "上海"))
    await kf.say("你好")
    assert wecom.platform.tags_of("alice") == {"上海", "高意向"}
    wecom.platform.followers["alice"]["lin"].clear()
    await shop.server.advance(seconds=5)
    await wecom.hears(wecom.platform.staff_tags("alice", "老客"))
    assert [each["tags"] for each in await listed(shop, "contacts")] == [["老客"]]


async def test_a_workflow_that_starts_again_on_the_same_thread_acts_again(bridge):
    shop = bridge.tenant
    await shop.publish([{"id": "mark", "type": "tag", "add": ["到访"]}])
    await bridge.say("你好")
    for _ in range(2):
        assert (await shop.start("alice")).id == (await bridge.thread()).id
        assert ok(await shop.http.get("/api/contacts/alice"))["tags"] == ["到访"]
        ok(await shop.http.post("/api/contacts/alice/tags", json={"remove": ["到访"]}))
