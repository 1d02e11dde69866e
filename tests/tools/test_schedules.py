import asyncio
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from storage import starts
from storage.database import connect
from tests.harness import ok
from tools import schedules
from tools.schedules import start_scheduled


@pytest.fixture
async def db(shop):
    """Connections of their own, as another process has."""
    async with connect(shop.server.database, prepare=False) as it:
        yield it
    shop.server.sql("DELETE FROM schedules WHERE tenant_id = %s", shop.id)
    shop.server.sql("DELETE FROM timers WHERE tenant_id = %s", shop.id)


async def schedule(shop, people=1, **fields):
    await shop.publish([{"id": "news", "type": "message", "text": "本周上新"}])
    members = [{"id": f"c{n}", "tags": ["club"]} for n in range(people)]
    ok(await shop.http.post("/api/contacts", json=[*members, {"id": "outsider"}]))
    body = {"assistant_id": "flow", "cron": "0 10 * * *"} | (fields or {"tag": "club"})
    return datetime.fromisoformat(ok(await shop.http.post("/api/schedules", json=body))["next_at"])


async def next_at(shop):
    return datetime.fromisoformat(ok(await shop.http.get("/api/schedules"))["items"][0]["next_at"])


def completed(shop):
    """Everyone who has been started. Their instances end, so that nothing but the schedule stops a second start."""
    rows = shop.server.sql(
        "UPDATE instances SET status = 'completed' WHERE tenant_id = %s RETURNING contact_id", shop.id
    )
    return sorted(contact for (contact,) in rows)


async def test_a_schedule_sends_to_its_audience_each_day_until_it_is_removed(shop):
    due = await schedule(shop)
    assert due.astimezone(ZoneInfo("Asia/Shanghai")).hour == 10
    await shop.server.advance(days=1)
    await shop.server.advance(seconds=1)
    assert [(m["contact_id"], m["text"]) for m in ok(await shop.http.get("/api/outbox"))["items"]] == [
        ("c0", "本周上新")
    ]
    (listed,) = ok(await shop.http.get("/api/schedules"))["items"]
    ok(await shop.http.delete(f"/api/schedules/{listed['id']}"))
    await shop.server.advance(days=1)
    assert completed(shop) == ["c0"]


async def test_processes_that_race_or_fail_midway_start_each_contact_once(shop, db, monkeypatch):
    monkeypatch.setattr(schedules, "BATCH", 2)
    due, start = await schedule(shop, people=7), starts.start
    await start_scheduled(db, due - timedelta(seconds=1))
    assert completed(shop) == []

    async def dying(tx, workflow_id, contact_id, *rest, **options):
        if contact_id == "c4":
            raise SystemError
        await start(tx, workflow_id, contact_id, *rest, **options)

    with monkeypatch.context() as patch, pytest.raises(SystemError):
        patch.setattr(starts, "start", dying)
        await start_scheduled(db, due)
    assert completed(shop) == ["c5", "c6"]
    for _ in range(2):
        await asyncio.gather(*(start_scheduled(db, due) for _ in range(4)))
        assert completed(shop) == [f"c{n}" for n in range(7)]


async def test_missed_firings_become_one(shop, db):
    due = await schedule(shop)
    for _ in range(2):
        await start_scheduled(db, due + timedelta(days=30, hours=1))
        assert completed(shop) == ["c0"]
    assert await next_at(shop) == due + timedelta(days=31)


async def test_a_segment_is_an_audience_and_marketing_passes_over_those_who_opted_out(shop, db):
    ok(await shop.http.put("/api/segments/club", json={"when": "'club' in contact.tags"}))
    due = await schedule(shop, people=2, segment="club")
    ok(await shop.http.post("/api/contacts/c0/opt-out"))
    await start_scheduled(db, due)
    assert completed(shop) == ["c1"]
    assert (await shop.http.delete("/api/segments/club")).status_code == 409


async def test_a_new_time_zone_moves_the_next_firing(shop, db):
    due = await schedule(shop)
    ok(await shop.http.patch("/api/settings", json={"timezone": "Asia/Tokyo"}))
    await start_scheduled(db, due - timedelta(hours=2))
    assert (await next_at(shop), completed(shop)) == (due - timedelta(hours=1), [])


@pytest.mark.parametrize(("audience", "cause"), [({}, "either"), ({"segment": "gone"}, "no segment `gone`")])
async def test_a_schedule_needs_an_audience_that_exists(shop, audience, cause):
    await shop.publish([{"id": "news", "type": "message", "text": "本周上新"}])
    response = await shop.http.post("/api/schedules", json={"assistant_id": "flow", "cron": "0 10 * * *", **audience})
    assert (response.status_code, cause in response.text) == (422, True)
