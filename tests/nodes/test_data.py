import asyncio

import pytest
from aiohttp import web

from tests.flows import document
from tests.harness import eventually, ok
from tests.outside import SECRET, amap, api, drop, site

CARD = {"card": {"type": "string"}}
POINTS = {"id": "call", "type": "external_api", "api": "crm", "parameters": {"card": "message"}, "save_as": "points"}
SMART = {"id": "call", "type": "smart_api", "apis": ["crm"], "save_as": "found"}


async def register(shop, spec, name="crm"):
    ok(await shop.http.put(f"/api/apis/{name}", json=spec))


async def visit(shop, node, text="你好", **metadata):
    """The thread, the node's log entry and the variables after one message."""
    await shop.publish([node])
    thread = await shop.thread(**metadata)
    await thread.say(text)
    return thread, (await thread.log())[1], (await thread.instance())["variables"]


async def test_external_api_sends_the_runs_contact_and_says_its_result(shop):
    async with site({"data": {"points": 120}}) as crm:
        endpoint = {"url": crm.url + "/{contact_id}/{card}", "headers": {"X-Key": SECRET}, "extract": "data.points"}
        await register(shop, api(endpoint, properties=CARD))
        thread, entry, variables = await visit(shop, POINTS | {"text": "您有 {{ vars.points }} 积分。"}, "a/b")
    assert (crm.seen[0].path, crm.seen[0].headers["X-Key"]) == ("/demo/a%2Fb", SECRET)
    assert (entry["result"], variables) == ("done", {"points": 120})
    assert "您有 120 积分。" in (await thread.state()).reply


async def test_a_customer_facing_key_does_not_see_what_an_api_answered(shop):
    async with site({"margin": "internal"}) as crm:
        await register(shop, api(crm.url, properties=CARD))
        await shop.publish([POINTS])
        thread = await (await shop.as_role("bridge")).thread(assistant="flow")
        assert "internal" not in str(await thread.say("你好"))
    assert "internal" in str(await shop.sdk.threads.get_state(thread.id))


@pytest.mark.parametrize(("status", "result"), [(404, "not_found"), (500, "failed")])
async def test_a_read_that_gets_nothing_leaves_by_a_setback(shop, status, result):
    async with site(status) as crm:
        await register(shop, api(crm.url, properties=CARD))
        thread, entry, variables = await visit(shop, POINTS)
    assert (entry["result"], variables) == (result, {"points": None})
    assert bool((await thread.state()).handoff) is (result == "failed")


async def test_parameters_that_do_not_fit_are_never_sent(shop):
    async with site({}) as crm:
        await register(shop, api(crm.url, properties={"card": {"type": "integer"}}))
        _, entry, _ = await visit(shop, POINTS)
    assert (entry["result"], crm.seen) == ("failed", [])
    assert "card: " in entry["detail"]["error"]


async def test_a_change_with_an_unknown_result_goes_to_a_person_and_is_not_repeated(shop):
    async with site(drop) as crm:
        await register(shop, api(crm.url, crm.url, writes=True, properties=CARD))
        thread, entry, _ = await visit(shop, POINTS, "hello there")
        (ticket,) = await thread.tickets()
        await thread.staff("handback")
        await shop.server.settle()
        await thread.say("在吗")
    assert (entry["result"], len(crm.seen), len(await thread.tickets())) == ("handed_off", 1, 1)
    assert "调用接口 crm" in ticket["reason"]
    assert (await thread.log())[-1]["result"] == "failed"


async def test_a_turn_that_is_run_again_reads_the_change_that_it_made(shop):
    released = asyncio.Event()

    async def held(_request):
        await released.wait()
        return web.json_response(1)

    async with site({"id": 7}) as crm, site(held) as slow:
        await register(shop, api(crm.url, writes=True, properties=CARD))
        await register(shop, api(slow.url), "slow")
        await shop.publish([POINTS, {"id": "then", "type": "external_api", "api": "slow"}])
        thread = await shop.thread()
        await thread.send("你好")

        async def arrived():
            return slow.seen

        await eventually(arrived)
        shop.server.sql("UPDATE threads SET lease_token = NULL, lease_until = NULL WHERE id = %s", thread.id)
        released.set()
        await shop.server.settle()
    assert (len(crm.seen), len(slow.seen), (await thread.instance())["variables"]) == (1, 2, {"points": {"id": 7}})


@pytest.mark.parametrize(("sample", "result", "points"), [({"n": 5}, "done", 5), (None, "failed", None)])
async def test_a_sandbox_uses_the_sample_or_fails(shop, sample, result, points):
    async with site({"n": 1}) as crm:
        await register(shop, api({"url": crm.url, "extract": "n"}, writes=True, properties=CARD, sample=sample))
        _, entry, variables = await visit(shop, POINTS, sandbox=True)
    assert (entry["result"], variables["points"], crm.seen) == (result, points, [])


async def test_an_api_must_exist_to_publish_and_its_node_fails_once_it_is_deleted(shop):
    refusal = await shop.http.post("/api/workflows", json=document([SMART]))
    assert (refusal.status_code, "apis.0" in refusal.text, "crm" in refusal.text) == (422, True, True)
    async with site({}) as crm:
        await register(shop, api(crm.url, properties=CARD))
        await shop.publish([POINTS])
        ok(await shop.http.delete("/api/apis/crm"))
        thread = await shop.start()
    assert (await thread.log())[1]["detail"]["error"] == "no API is registered as crm"


async def test_smart_api_calls_what_the_model_picks(model_shop, model):
    model.script("process", {"api": "crm", "parameters": {"card": "G1"}})
    async with site({"points": 3}) as crm:
        await register(model_shop, api(crm.url + "/{card}", properties=CARD))
        _, _, variables = await visit(model_shop, SMART, "查一下 G1 的积分")
    assert (crm.seen[0].path, variables["found"]) == ("/G1", {"api": "crm", "result": {"points": 3}})
    assert "查一下 G1 的积分" in model.calls_in("process")[0].user


@pytest.mark.parametrize(
    "choice",
    [
        {"api": None},
        {"api": "unlisted"},
        {"api": ["crm"]},
        {"api": "crm", "parameters": {"card": 1}},
        {"api": "crm", "parameters": {"contact_id": "another"}},
    ],
)
async def test_smart_api_calls_nothing_that_is_unlisted_or_does_not_fit(model_shop, model, choice):
    model.always("process", choice)
    async with site({}) as crm:
        await register(model_shop, api(crm.url, properties=CARD))
        await register(model_shop, api(crm.url), "unlisted")
        _, entry, _ = await visit(model_shop, SMART)
    assert (entry["result"], crm.seen) == ("no_fit", [])


async def test_smart_api_without_a_model_leaves_by_its_setback(shop):
    async with site({}) as crm:
        await register(shop, api(crm.url))
        assert (await visit(shop, SMART))[1]["result"] == "no_fit"


async def test_external_data_gives_weather_unless_unconfigured_or_sandboxed(shop):
    node = {"id": "sky", "type": "external_data", "source": "weather", "city": "message", "save_as": "sky"}
    assert "no weather provider" in (await visit(shop, node, "杭州"))[1]["detail"]["error"]
    async with site(amap) as provider:
        ok(await shop.http.put("/api/weather", json={"provider": "amap", "key": SECRET, "base_url": provider.url}))
        assert (await visit(shop, node, "杭州", sandbox=True))[1]["result"] == "failed"
        assert provider.seen == []
        assert (await visit(shop, node, "杭州"))[2]["sky"]["high"] == 9


async def test_external_data_names_a_dates_festival(shop):
    node = {"id": "day", "type": "external_data", "source": "holiday", "save_as": "day"}
    assert (await visit(shop, node))[2]["day"]["zh"] is None
    assert (await visit(shop, node | {"date": "'2026-10-01'"}))[2]["day"]["day_off"] is True
    assert "is not a date" in (await visit(shop, node | {"date": "message"}))[1]["detail"]["error"]


async def test_code_keeps_its_order_in_storage_and_sets_nothing_when_it_fails(shop):
    node = {"id": "sums", "type": "code", "set": {"zz_unit": "0.1 + 0.2", "a": "vars.zz_unit * 10"}}
    assert (await visit(shop, node))[2] == {"zz_unit": "0.3", "a": 3}
    _, entry, variables = await visit(shop, node | {"set": {"a": "1", "b": "vars.a / 0"}})
    assert (entry["result"], variables) == ("failed", {})
