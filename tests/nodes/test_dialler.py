import asyncio

import pytest

from tests.harness import ok
from tests.outside import api, drop, site

TEXT = {"type": "string"}


async def publish(shop, dialler, *, writes=True, **fields):
    endpoint = {"method": "POST", "url": dialler.url, "body": {"id": "{call_id}", "to": "{phone}"}}
    spec = api(endpoint, writes=writes, properties={"call_id": TEXT, "phone": TEXT}, sample={})
    ok(await shop.http.put("/api/apis/dialler", json=spec))
    await shop.publish([{"id": "ring", "type": "cid_call", "api": "dialler", "phone": "'13800000000'", **fields}])


async def results(thread):
    return [entry["result"] for entry in await thread.log() if entry["node"] == "ring"]


@pytest.fixture
async def dialler():
    async with site({}) as it:
        yield it


@pytest.mark.parametrize(("status", "result"), [("answered", "answered"), ("busy", "no_answer")])
async def test_a_result_moves_the_flow_once_however_often_it_is_posted(shop, dialler, status, result):
    await publish(shop, dialler, save_as="call")
    thread, bridge = await shop.start(), await shop.as_role("bridge")
    (placed,) = dialler.seen
    path, body = f"/calls/{placed.json['id']}/result", {"status": status, "summary": "周末再聊"}
    for response in await asyncio.gather(*(bridge.http.post(path, json=body) for _ in range(4))):
        ok(response)
    await shop.server.advance(days=2)
    assert (placed.json["to"], await results(thread)) == ("13800000000", ["waiting", result])
    assert (await thread.instance())["variables"]["call"]["summary"] == "周末再聊"
    assert shop.server.sql("SELECT count(*) FROM runs WHERE thread_id = %s AND trigger ? 'event'", thread.id) == [(1,)]


async def test_no_client_and_no_other_tenant_can_report_a_call(shop, dialler):
    await publish(shop, dialler)
    await shop.start()
    for caller, status in ((await shop.as_role("client"), 403), (await shop.server.tenant(), 404)):
        response = await caller.http.post(f"/calls/{dialler.seen[0].json['id']}/result", json={"status": "answered"})
        assert response.status_code == status


async def test_a_call_waits_out_quiet_hours_and_times_out_from_when_it_was_placed(shop, dialler):
    await publish(shop, dialler, timeout="1h")
    await shop.server.advance(hours=12)
    thread = await shop.thread()
    await thread.say("你好")
    await shop.server.advance(hours=9, minutes=59)
    assert dialler.seen == []
    await shop.server.advance(minutes=30)
    assert (len(dialler.seen), await results(thread)) == (1, ["waiting", "waiting"])
    await shop.server.advance(hours=1)
    assert (await results(thread))[-1] == "timeout"


async def test_calls_count_toward_the_daily_cap(shop, dialler):
    await publish(shop, dialler)
    for _ in range(3):
        await (await shop.thread()).say("你好")
    assert len(dialler.seen) == 2
    await shop.server.advance(hours=22)
    assert len({placed.json["id"] for placed in dialler.seen}) == 3


@pytest.mark.parametrize(("purpose", "result", "calls"), [("marketing", "skipped", 0), ("service", "waiting", 1)])
async def test_an_opt_out_stops_marketing_calls_only(shop, dialler, purpose, result, calls):
    await publish(shop, dialler, purpose=purpose)
    thread = await shop.thread()
    ok(await shop.http.post("/api/contacts/demo/opt-out"))
    await thread.say("你好")
    assert (await results(thread), len(dialler.seen)) == ([result], calls)


@pytest.mark.parametrize(("trouble", "result", "kept"), [(400, "failed", "cancelled"), (drop, "handed_off", "sent")])
async def test_only_a_call_that_was_certainly_refused_does_not_count(shop, trouble, result, kept):
    async with site(trouble) as dialler:
        await publish(shop, dialler)
        thread = await shop.start()
    assert await results(thread) == [result]
    assert shop.server.sql("SELECT status FROM outbox WHERE thread_id = %s AND channel = 'call'", thread.id) == [
        (kept,)
    ]


@pytest.mark.parametrize(
    ("fields", "cause"), [({"writes": False}, "marked `writes`"), ({"phone": "null"}, "no number")]
)
async def test_a_call_needs_a_number_and_an_api_that_writes(shop, dialler, fields, cause):
    await publish(shop, dialler, **fields)
    assert cause in (await (await shop.start()).log())[1]["detail"]["error"]
    assert dialler.seen == []


async def test_a_sandbox_rings_nobody(shop, dialler):
    await publish(shop, dialler)
    thread = await shop.thread(sandbox=True)
    await thread.say("你好")
    assert (await results(thread), dialler.seen) == (["waiting"], [])
    assert shop.server.sql("SELECT id FROM outbox WHERE thread_id = %s", thread.id) == []
