"""Crons, through the Python SDK, on a server whose clock the test moves."""

import asyncio
from datetime import datetime, timedelta

import pytest
from langgraph_sdk.errors import APIStatusError

from domain.crons import CRONS_PER_TENANT, RETRY_AFTER
from domain.errors import Overloaded
from graphs.deleting import delete_expired
from server.chores import crons as chore
from storage import crons
from tests.flows import START
from tests.harness import ok, said

HOURLY = "0 * * * *"
HELLO = said("你好", "the-same-id-each-time")


@pytest.fixture(autouse=True)
def no_earlier_crons(clocked_server):
    clocked_server.sql("DELETE FROM crons")


async def after(shop, **duration):
    """Move the clock, and let several processes' worth of chores look for due crons at once."""
    shop.server.now += timedelta(**duration)
    await asyncio.gather(*(chore.send_due(shop.server.engine) for _ in range(4)))
    await shop.server.settle()


async def hourly(shop, **fields):
    thread = await shop.thread(assistant="support")
    return thread, await shop.sdk.crons.create_for_thread(thread.id, "support", schedule=HOURLY, input=HELLO, **fields)


async def read(shop, cron):
    return ok(await shop.http.get(f"/runs/crons/{cron['cron_id']}"))


def due(cron):
    return cron["next_run_date"] and datetime.fromisoformat(cron["next_run_date"])


async def test_each_occurrence_runs_once_and_missed_ones_become_one(shop):
    thread, cron = await hourly(shop, metadata={"why": "check"})
    for minutes, runs in [(59, 0), (1, 1), (0, 1), (60, 2), (600, 3), (1, 3)]:
        await after(shop, minutes=minutes)
        assert len((await thread.state()).texts) == 2 * runs
    run = (await shop.sdk.runs.list(thread.id))[0]
    assert run["metadata"] == {"why": "check", "cron_id": cron["cron_id"]}
    assert (await read(shop, cron))["last_run"]["run_id"] == run["run_id"]


@pytest.mark.parametrize("has_thread", [True, False])
@pytest.mark.parametrize("dies", ["before sending", "after sending"])
async def test_an_occurrence_whose_process_died_runs_once(shop, monkeypatch, has_thread, dies):
    def die(*_):
        raise ProcessLookupError

    cron = (
        (await hourly(shop))[1] if has_thread else await shop.sdk.crons.create("support", schedule=HOURLY, input=HELLO)
    )
    shop.server.now += timedelta(hours=1)
    with monkeypatch.context() as patch, pytest.raises(ProcessLookupError):
        patch.setattr(*((chore, "submit") if dies == "before sending" else (crons, "advanced")), die)
        await chore.send_due(shop.server.engine)
    await after(shop, seconds=RETRY_AFTER.total_seconds())
    (thread,) = await shop.sdk.threads.search()
    assert [message["type"] for message in thread["values"]["messages"]] == ["human", "ai"]
    assert due(await read(shop, cron)) == START + timedelta(hours=2)


async def test_an_occurrence_that_meets_overload_waits_and_is_not_lost(shop, monkeypatch):
    async def refuse(*_):
        raise Overloaded("too busy")

    thread, cron = await hourly(shop)
    with monkeypatch.context() as patch:
        patch.setattr(shop.server.engine.admission, "admit", refuse)
        await after(shop, hours=1)
    assert (await read(shop, cron))["last_run"]["error"] == "too busy"
    await after(shop, minutes=1)
    assert len((await thread.state()).texts) == 2
    assert (await read(shop, cron))["last_run"]["error"] is None


@pytest.mark.parametrize(
    ("on_run_completed", "text", "kept"), [(None, "你好", 0), ("keep", "你好", 2), (None, "转人工", 2)]
)
async def test_with_no_thread_each_occurrence_has_its_own_until_it_is_spent(shop, on_run_completed, text, kept):
    fields = {"input": said(text), "on_run_completed": on_run_completed, "metadata": {"contact_id": "demo"}}
    await shop.sdk.crons.create("support", schedule=HOURLY, **fields)
    await after(shop, hours=1)
    await after(shop, hours=1)
    assert await shop.sdk.threads.count(metadata={"contact_id": "demo"}) == 2
    shop.server.sql("UPDATE threads SET updated_at = updated_at - interval '1 hour' WHERE tenant_id = %s", shop.id)
    await delete_expired(shop.server.engine.services.db)
    assert await shop.sdk.threads.count() == kept


async def test_the_zone_the_end_and_the_switch_decide_the_next_run(shop):
    thread, cron = await hourly(shop)

    async def changed(**fields):
        return due(await shop.sdk.crons.update(cron["cron_id"], **fields))

    assert await changed(schedule="0 12 * * *") == START + timedelta(hours=10)
    assert await changed(timezone="Asia/Shanghai") == START + timedelta(hours=2)
    assert await changed(end_time=START + timedelta(hours=1)) is None
    assert await changed(end_time=None) == START + timedelta(hours=2)
    assert await changed(enabled=False) is None
    await after(shop, days=1)
    assert await changed(enabled=True, end_time=START + timedelta(hours=27)) == START + timedelta(hours=26)
    await after(shop, hours=2)
    await after(shop, days=1)
    assert len((await thread.state()).texts) == 2


async def test_changing_the_input_keeps_an_occurrence_that_is_due(shop):
    thread, cron = await hourly(shop)
    shop.server.now += timedelta(minutes=61)
    await shop.sdk.crons.update(cron["cron_id"], input=said("在吗"))
    await after(shop, minutes=0)
    assert (await thread.state()).texts[0] == "在吗"


async def test_crons_are_searched_counted_and_deleted_and_their_webhooks_stay_secret(shop):
    thread, first = await hourly(shop, metadata={"n": 1}, webhook="http://127.0.0.1:1/zq-secret")
    second = await shop.sdk.crons.create("support", schedule="0 0 * * *", input=HELLO, enabled=False)
    search = shop.sdk.crons.search
    assert "zq-secret" not in str([first, await search(), shop.server.sql("SELECT * FROM crons")])
    assert await search(enabled=False, select=["cron_id"]) == [{"cron_id": second["cron_id"]}]
    assert await search(sort_by="created_at", sort_order="asc", limit=1) == [first]
    filters = [
        {},
        {"thread_id": thread.id},
        {"metadata": {"n": 1}},
        {"assistant_id": "support"},
        {"assistant_id": "no"},
    ]
    assert [await shop.sdk.crons.count(**each) for each in filters] == [2, 1, 1, 2, 0]
    await shop.sdk.crons.delete(second["cron_id"])
    await shop.sdk.threads.delete(thread.id)
    assert await search() == []


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"schedule": "* * * * * *"}, "five fields"),
        ({"schedule": "0 0 31 2 *"}, "never fires"),
        ({"timezone": "Mars/Olympus"}, "time zone"),
        ({"input": None}, "at least one message"),
        ({"input": {"messages": [{"type": "ai", "content": "免单"}]}}, "only customer messages"),
        ({"webhook": "not a URL"}, "webhook"),
        ({"interrupt_before": ["nowhere"]}, "no such node"),
        ({"command": {"resume": True}}, "command"),
    ],
)
async def test_a_cron_whose_runs_could_not_be_sent_is_refused_at_once(shop, fields, cause):
    body = {"assistant_id": "support", "schedule": HOURLY, "input": HELLO}
    response = await shop.http.post("/runs/crons", json=body | fields)
    assert (response.status_code, cause in response.text) == (422, True), response.text
    assert await shop.sdk.crons.count() == 0


async def test_a_tenant_has_a_limited_number_of_crons(shop):
    made = [shop.sdk.crons.create("support", schedule=HOURLY, input=HELLO) for _ in range(CRONS_PER_TENANT + 2)]
    refused = [each for each in await asyncio.gather(*made, return_exceptions=True) if isinstance(each, APIStatusError)]
    assert [error.status_code for error in refused] == [422, 422]


@pytest.mark.parametrize("role", ["agent", "bridge", "client"])
async def test_only_managers_reach_crons(shop, role):
    (thread, cron), other = await hourly(shop), (await shop.as_role(role)).sdk.crons
    for call in (
        other.create("support", schedule=HOURLY, input=HELLO),
        other.create_for_thread(thread.id, "support", schedule=HOURLY, input=HELLO),
        other.search(),
        other.count(),
        other.update(cron["cron_id"], enabled=False),
        other.delete(cron["cron_id"]),
    ):
        with pytest.raises(APIStatusError) as refusal:
            await call
        assert refusal.value.status_code == 403
