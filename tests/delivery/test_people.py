"""Owners and pilot mode, on channels."""

from tests.delivery.kit import settle
from tests.harness import ok
from tests.staff import give, hire, items


async def test_in_pilot_mode_a_channel_carries_only_what_staff_approve(shop, kf):
    await shop.configure(inbox={"pilot": True})
    assert await kf.say("运费多少") == await kf.say("出差住宿标准是多少？") == []
    second, first = await items(shop, "held-replies")
    ok(await shop.http.post(f"/api/held-replies/{first['id']}/reject"))
    ok(await shop.http.post(f"/api/held-replies/{second['id']}/approve", json={"text": "每晚 600 元"}))
    await settle(shop.server)
    assert kf.platform.delivered["alice"] == ["每晚 600 元"]


async def test_outside_hours_a_channel_carries_answers_while_the_hand_off_waits(shop, bridge):
    await shop.configure(inbox={"hours": [{"start": "21:00", "end": "02:00"}]})
    assert "21:00" in (await bridge.say("转人工"))[0]
    assert "包邮" in (await bridge.say("运费多少"))[0]


async def test_the_member_who_has_a_contact_in_wecom_becomes_its_owner_unless_it_has_one(shop, connect):
    lin, bob = await hire(shop, "lin", wecom_id="lin"), await hire(shop, "bob")
    wecom = await connect(shop, "wecom")
    await wecom.hears(wecom.platform.adds("alice"))
    (contact,) = await items(lin, "contacts")
    await give(shop, bob, contact["id"])
    await wecom.hears(wecom.platform.staff_tags("alice", "高意向"))
    assert [each["tags"] for each in await items(bob, "contacts")] == [["高意向"]]


async def test_a_merged_contact_keeps_an_owner(shop):
    ann = await hire(shop, "ann")
    ok(await shop.http.post("/api/contacts", json=[{"id": "gone"}, {"id": "kept"}]))
    await give(shop, ann, "gone")
    ok(await shop.http.post("/api/contacts/kept/merge", json={"contact_id": "gone"}))
    assert [contact["id"] for contact in await items(ann, "contacts")] == ["kept"]
