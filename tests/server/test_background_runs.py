"""Runs that nobody waits for: delayed ones, batches, webhooks, and threads that expire."""

from datetime import timedelta

import pytest
from aiohttp import web
from langgraph_sdk.errors import NotFoundError, RateLimitError, UnprocessableEntityError

from graphs.deleting import delete_expired
from graphs.run_webhooks import call_due
from tests.harness import Thread, ok, said
from tests.outside import site

ORDER = "订单 A-1024 到哪了？"


async def pass_time(shop, **duration):
    shop.server.now += timedelta(**duration)
    await shop.server.engine.start_postponed()
    await shop.server.settle()


async def test_a_delayed_run_holds_nothing_up_and_takes_its_place_when_due(shop):
    thread = await shop.thread(assistant="support")
    late = await shop.sdk.runs.create(thread.id, "support", input=said(ORDER, "late"), after_seconds=60)
    again = await shop.sdk.runs.create(thread.id, "support", input=said(ORDER, "late"), after_seconds=61)
    await pass_time(shop, seconds=59)
    assert (await thread.say("你好")).texts[::2] == ["你好"]
    await pass_time(shop, seconds=2)
    assert (await thread.join(late["run_id"])).texts[::2] == ["你好", ORDER]
    assert "sent already" in (await thread.join(again["run_id"]))["__error__"]["message"]
    assert len((await thread.state()).texts) == 4


async def test_a_webhook_is_called_once_the_run_is_over_and_again_until_it_answers(shop):
    statuses, services = [503, 200], shop.server.engine.services

    async def answer(_request):
        return web.Response(status=statuses.pop(0))

    async def webhook_status():
        shop.server.sql("UPDATE run_webhooks SET due_at = now() WHERE due_at IS NOT NULL")
        await call_due(services)
        return (await shop.sdk.runs.get(thread.id, run["run_id"]))["webhook_status"]

    thread = await shop.thread(assistant="support")
    async with site(answer) as hook:
        options = {"input": said(ORDER), "after_seconds": 5, "webhook": f"{hook.url}/done?token=zq-token"}
        run = await shop.sdk.runs.create(thread.id, "support", **options)
        assert await webhook_status() == "pending"
        await pass_time(shop, seconds=5)
        assert [await webhook_status() for _ in range(3)] == ["retrying: it answered 503", "delivered", "delivered"]
    assert [call.headers["webhook-id"] for call in hook.seen] == [run["run_id"]] * 2
    assert (hook.seen[1].json["status"], hook.seen[1].json["values"]) == ("success", await thread.state())
    assert "zq-token" not in str([run, shop.server.sql("SELECT * FROM runs, run_webhooks")])


async def test_a_webhook_must_be_a_public_url(rules_tenant):
    async with site(200) as hook:
        for url in (hook.url, "/done"):
            with pytest.raises(UnprocessableEntityError, match="webhook"):
                await rules_tenant.sdk.runs.create(None, "support", input=said("你好"), webhook=url)
    assert (hook.seen, await rules_tenant.sdk.threads.count()) == ([], 0)


async def test_a_batch_is_accepted_whole_or_not_at_all(rules_tenant):
    good = {"assistant_id": "support", "input": said("你好")}
    with pytest.raises(NotFoundError):
        await rules_tenant.sdk.runs.create_batch([good, good | {"assistant_id": "nobody"}])
    ok(await rules_tenant.server.platform.put(f"/api/tenants/{rules_tenant.id}/limits", json={"turns_per_minute": 2}))
    with pytest.raises(RateLimitError):
        await rules_tenant.sdk.runs.create_batch([good] * 3)
    assert rules_tenant.server.sql("SELECT id FROM runs WHERE tenant_id = %s", rules_tenant.id) == []


async def test_many_runs_are_cancelled_at_once(shop):
    made = [await shop.sdk.runs.create(None, "support", input=said("你好"), after_seconds=60) for _ in range(3)]
    await shop.sdk.runs.cancel_many(thread_id=made[0]["thread_id"], run_ids=[made[0]["run_id"]], action="rollback")
    await shop.sdk.runs.cancel_many(status="pending")
    await pass_time(shop, seconds=60)
    statuses = [[run["status"] for run in await shop.sdk.runs.list(each["thread_id"])] for each in made]
    assert statuses == [[], ["interrupted"], ["interrupted"]]


async def test_a_thread_past_its_ttl_is_deleted_unless_a_person_has_it(shop):
    kept = Thread(shop, (await shop.sdk.threads.create(ttl=1))["thread_id"])
    await kept.say("转人工")
    await shop.sdk.runs.wait(None, "support", input=said("你好"), on_completion="delete")
    lasting = await shop.thread()
    await delete_expired(shop.server.engine.services.db)
    assert await shop.sdk.threads.count() == 3
    shop.server.sql("UPDATE threads SET updated_at = now() - interval '61 seconds' WHERE tenant_id = %s", shop.id)
    await delete_expired(shop.server.engine.services.db)
    assert {thread["thread_id"] for thread in await shop.sdk.threads.search()} == {kept.id, lasting.id}


async def test_threads_are_found_by_their_session_and_shown_in_part(rules_tenant):
    for text in (ORDER, "运费多少"):
        await (await rules_tenant.thread()).say(text)
    wanted = {"values": {"session": {"route": "order"}}, "select": ["status"]}
    found = await rules_tenant.sdk.threads.search(**wanted, extract={"first": "values.messages[0].content"})
    assert found == [{"status": "idle", "extracted": {"first": ORDER}}]


@pytest.mark.parametrize("role", ["bridge", "client"])
async def test_only_staff_can_cancel_a_run_that_they_have_set_for_later(shop, role):
    caller = await shop.as_role(role)
    thread = await caller.thread()
    run = await shop.sdk.runs.create(thread.id, "support", input=said("你好"), after_seconds=60)
    path = f"/threads/{thread.id}/runs/{run['run_id']}"
    assert (await caller.http.post(f"{path}/cancel")).status_code == 403
    assert (await caller.http.get(f"{path}/stream", params={"cancel_on_disconnect": True})).status_code == 403
    assert (await shop.http.post(f"{path}/cancel")).status_code == 204
