import pytest
from aiohttp import web

from domain.outside.apis import Api
from tests.outside import HOSTS, api, drop, redirect, refusing, site
from tools.outside.apis import send


async def sent(*endpoints, writes=False, **fields):
    return await send("crm", Api(**api(*endpoints, writes=writes, **fields)), {}, HOSTS, "k1" if writes else None)


async def page(_request):
    return web.Response(text="<html>busy\0</html>")


@pytest.mark.parametrize("trouble", [500, 404, drop, page, {"errcode": 7}])
async def test_a_read_falls_back_by_priority(trouble):
    async with site(trouble) as first, site({"data": {"n": 1}}) as backup, site({}) as last:
        made = await sent(
            {"url": last.url, "priority": 9},
            {"url": backup.url, "priority": 2, "extract": "data.n"},
            {"url": first.url, "priority": 1, "success": "errcode == `0`"},
        )
    assert (made["status"], made["data"]["result"], made["private"]) == ("done", 1, True)
    assert (len(first.seen), last.seen) == (1, [])


async def test_a_read_is_not_found_only_when_every_endpoint_says_so():
    async with site(404) as missing, site(503) as down:
        assert (await sent(missing.url, missing.url))["status"] == "not_found"
        made = await sent(down.url, missing.url)
    assert (made["status"], made["data"]["error"]) == ("failed", "it answered HTTP 503; then it answered HTTP 404")


async def test_a_change_goes_to_the_backup_when_it_certainly_did_not_arrive():
    async with refusing() as closed, site(204) as backup:
        made = await sent(closed, backup.url, writes=True, acts=["booked"])
    assert (made["status"], made["acts"], backup.seen[0].headers["Idempotency-Key"]) == ("done", ["booked"], "k1")


@pytest.mark.parametrize(
    ("trouble", "status"),
    [
        (drop, "pending"),
        (502, "pending"),
        (redirect("/a"), "pending"),
        (page, "pending"),
        (422, "failed"),
        ({}, "failed"),
    ],
)
async def test_a_change_that_may_have_arrived_goes_nowhere_else(trouble, status):
    async with site(trouble) as first, site({}) as backup:
        made = await sent({"url": first.url, "success": "ok"}, backup.url, writes=True, acts=["booked"])
    assert (made["status"], made.get("acts"), len(first.seen), backup.seen) == (status, None, 1, [])


async def test_an_accepted_change_is_done_even_if_its_answer_is_too_large_to_keep():
    async with site({"a": "x" * 40_000}) as large:
        assert [(await sent(large.url, writes=writes))["status"] for writes in (True, False)] == ["done", "failed"]


async def test_an_answer_is_made_storable():
    async with site({"a": "x\0y"}) as data, site(page) as text:
        assert [(await sent(it.url))["data"]["result"] for it in (data, text)] == [{"a": "xy"}, "<html>busy</html>"]
