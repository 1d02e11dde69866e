import asyncio

from domain.contacts import TAGS_PER_CONTACT
from storage import campaigns, channel_work
from tests.delivery.kit import listed, settle, work
from tests.harness import ok
from tools import taggings
from tools.taggings import tag_some

NEWS = "本周上新"


async def bound(shop, bridge, people):
    """Customers who have written on the channel, and a workflow that the tag `news` starts."""
    await bridge.hears(*(bridge.platform.says(f"c{n}", "运费多少") for n in range(people)))
    await shop.publish([{"id": "news", "type": "message", "text": NEWS}])
    ok(await shop.http.put("/api/bindings/flow", json={"tags": ["news"]}))


async def tag(shop, **audience):
    return ok(await shop.http.post("/api/taggings", json={"audience": audience, "add": ["news"]}))


async def work_off(shop):
    while await tag_some(shop.server.engine.services.db, shop.server.now):
        pass


def told(bridge):
    return {customer: texts.count(NEWS) for customer, texts in bridge.platform.delivered.items() if NEWS in texts}


async def test_a_tagging_starts_each_of_its_audience_once_though_processes_race(shop, bridge, monkeypatch):
    monkeypatch.setattr(taggings, "BATCH", 2)
    await bound(shop, bridge, 6)
    full = {"id": "c4", "tags": ["club", *map(str, range(TAGS_PER_CONTACT - 1))]}
    ok(await shop.http.post("/api/contacts", json=[full, *({"id": f"c{n}", "tags": ["club"]} for n in range(4))]))
    await tag(shop, tag="club")
    ok(await shop.http.post("/api/contacts", json={"id": "late", "tags": ["club"]}))
    await asyncio.gather(work_off(shop), work_off(shop))
    await tag(shop, q="c0")
    await work_off(shop)
    await settle(shop.server)
    assert told(bridge) == {"c0": 1, "c1": 1, "c2": 1, "c3": 1}
    outcomes = [(each["status"], each["tagged"], each["skipped"]) for each in await listed(shop, "taggings")]
    assert outcomes == [("done", 4, 1), ("done", 1, 0)]


async def test_a_tagging_can_be_stopped_and_a_wrong_one_is_refused(shop, monkeypatch):
    monkeypatch.setattr(taggings, "BATCH", 2)
    ok(await shop.http.post("/api/contacts", json=[{"id": f"c{n}"} for n in range(5)]))
    made = await tag(shop)
    await tag_some(shop.server.engine.services.db, shop.server.now)
    assert ok(await shop.http.post(f"/api/taggings/{made['id']}/stop"))["status"] == "stopped"
    await work_off(shop)
    assert len(await listed(shop, "contacts", tag="news")) == 2
    for body, cause in (
        ({"add": ["x"]}, "audience"),
        ({"audience": {}}, "name a tag"),
        ({"audience": {"q": " "}, "add": ["x"]}, "q"),
        ({"audience": {"segment": "nobody"}, "add": ["x"]}, "no segment"),
    ):
        refused = await shop.http.post("/api/taggings", json=body)
        assert (refused.status_code, cause in refused.text) == (422, True)


async def test_a_campaign_goes_at_its_channels_pace_and_holds_up_neither_replies_nor_single_starts(shop, bridge):
    server = shop.server
    await bound(shop, bridge, 6)
    await bridge.change(pace=0.001)
    await tag(shop)
    await work_off(shop)
    for _ in range(4):
        await server.jobs.queue_timers()
        await server.jobs.work(wait=False)
        await work(server, "send")
    # One has gone and one is ready. The rest have not begun, so their workflows' clocks are not running.
    assert (len(told(bridge)), len(await listed(shop, "outbox"))) == (1, 2)

    await bridge.post(bridge.platform.says("alice", "运费多少"))
    await work(server, "hear")
    await server.settle()
    await work(server, "send")
    assert len(bridge.platform.delivered["alice"]) == 1
    ok(await shop.http.post("/api/contacts/alice/tags", json={"add": ["news"]}))
    await server.jobs.queue_timers()
    await server.jobs.work(wait=False)
    assert len(await listed(shop, "outbox", contact_id="alice")) == 1

    assert (await bridge.change(pace=None))["pace"] == 20
    await settle(server)
    assert told(bridge) == dict.fromkeys(["alice", *(f"c{n}" for n in range(6))], 1)


async def test_a_campaign_shows_how_many_wait_and_once_ended_writes_to_none_of_them(shop, bridge, monkeypatch):
    monkeypatch.setattr(campaigns, "BATCH", 2)
    await bound(shop, bridge, 6)
    await bridge.change(pace=0.001)
    await tag(shop)
    await work_off(shop)
    await shop.server.jobs.queue_timers()
    await shop.server.jobs.work(wait=False)
    (campaign,) = await listed(shop, "campaigns")
    assert (campaign["waiting"], campaign["more"], campaign["postponed"]) == (5, False, False)
    monkeypatch.setattr(campaigns, "COUNTED", 3)
    assert [(each["waiting"], each["more"]) for each in await listed(shop, "campaigns")] == [(3, True)]

    assert ok(await shop.http.post("/api/campaigns/flow/end")) == {"ended": 5}
    await bridge.change(pace=None)
    await settle(shop.server)
    assert await listed(shop, "campaigns") == []
    ended = await listed(shop, "instances", status="terminated")
    assert (len(ended), len(told(bridge))) == (5, 1)
    await bridge.hears(bridge.platform.says(ended[0]["contact_id"], "运费多少"))
    await settle(shop.server)
    assert (len(bridge.platform.delivered[ended[0]["contact_id"]]), len(told(bridge))) == (2, 1)


async def test_processes_share_one_pace_and_a_notice_goes_before_marketing(shop, bridge):
    await bridge.change(pace=0.001)
    shop.server.sql(
        """INSERT INTO deliveries (tenant_id, channel_id, party, contact_id, kind, purpose, queued_at)
           SELECT %s, %s, n, n, 'direct', CASE n WHEN 9 THEN 'service' ELSE 'marketing' END, %s
           FROM generate_series(1, 9) n""",
        *(shop.id, bridge.id, shop.server.now),
    )
    db = shop.server.engine.services.db
    taken = await asyncio.gather(*(channel_work.take_paced(db, "send", shop.server.now, 8, []) for _ in range(4)))
    assert [each.key for some in taken for each in some] == ["9"]
