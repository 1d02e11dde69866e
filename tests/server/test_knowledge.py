"""Entries and search through the API, and in a turn."""

import asyncio

import pytest

from prompts.documents import demo
from tests.flows import branches
from tests.harness import ok
from tools import entries, indexing
from tools.knowledge import NAME, attachments

PATH = "/api/knowledge/entries"
LINK = "https://example.com/map.png"
PARKING = {"title": "门店能停车吗", "text": "地下二层可以免费停车。"}


async def save(tenant, *given):
    ok(await tenant.http.post(PATH, json=given))
    return ok(await tenant.http.get(PATH))["items"][0]


async def search(tenant, query):
    return ok(await tenant.http.post("/api/knowledge/search", json={"query": query}))


async def texts(tenant, query):
    """Without the demo's entries, which every tenant here has."""
    known = {entry.text for entry in demo().knowledge}
    return [hit["text"] for hit in (await search(tenant, query))["hits"] if hit["text"] not in known]


async def test_an_entry_is_read_and_retitled_by_its_id_but_never_over_another(shop):
    await save(shop, {"title": "已有", "text": "原文"})
    entry = await save(shop, PARKING)
    path = f"{PATH}/{entry['id']}"
    assert (await shop.http.put(path, json={"title": "已有", "text": "新文"})).status_code == 409
    assert ok(await shop.http.get(path)) == entry
    edit = {"title": "充电桩", "text": "有四个。"}
    assert ok(await shop.http.put(path, json=edit)) == entry | edit
    assert [await texts(shop, query) for query in ("充电桩", "停车", "已有")] == [["有四个。"], [], ["原文"]]
    assert (await (await shop.as_role("agent")).http.put(path, json=edit)).status_code == 403
    ok(await shop.http.delete(path))
    assert (await shop.http.get(path)).status_code == (await shop.http.put(path, json=edit)).status_code == 404


async def test_an_entry_holds_through_its_last_day_in_the_tenants_zone(shop):
    await save(shop, PARKING | {"expires_at": "2027-03-01", "approved": True})
    await shop.server.advance(hours=13, minutes=59)
    assert (await search(shop, PARKING["title"]))["confident"]
    await shop.server.advance(minutes=1)
    assert await texts(shop, PARKING["title"]) == []
    assert PARKING["text"] not in (await (await shop.thread(assistant="support")).say(PARKING["title"])).reply


async def test_an_approved_answer_costs_no_model_call_unless_more_is_asked(model_shop, model):
    await save(model_shop, PARKING | {"approved": True, "attachment": LINK})
    thread = await model_shop.thread(assistant="support")
    assert (await thread.say("请问门店能停车吗？")).reply == f"{PARKING['text']}\n{LINK}"
    assert model.calls == []
    await thread.say("门店能停车吗？另外运费是多少")
    assert model.calls_in("understand")


async def test_a_knowledge_node_sends_the_attachment(shop):
    await save(shop, PARKING | {"attachment": LINK})
    await shop.publish(*branches({"id": "faq", "type": "knowledge_answer"}, more="answered", sorry="unknown"))
    assert (await (await shop.thread()).say(PARKING["title"])).reply.split()[:2] == [PARKING["text"], LINK]


@pytest.mark.parametrize(
    ("reply", "links"),
    [
        ("可以停车 [2]", [LINK]),
        ("都可以【1，2】", [LINK]),
        ("地下二层可以免费停车哦", [LINK]),
        ("运费八元 [1]", []),
        ("运费八元", []),
        (f"可以停车 [2] {LINK}", []),
    ],
)
def test_a_draft_gets_the_attachments_of_the_sources_that_it_uses(reply, links):
    sources = [{"n": 1, "text": "运费八元。"}, {"n": 2, "attachment": LINK, **PARKING}]
    assert attachments([{"task": NAME, "data": {"sources": sources}}], reply) == links


@pytest.mark.parametrize("in_a_thread", [10**9, 5_000], ids=["in a thread", "in a process"])
async def test_edits_to_a_large_index_are_found_at_once_and_old_wording_never(shop, monkeypatch, in_a_thread):
    monkeypatch.setattr(entries, "SMALL", 2_000)
    monkeypatch.setattr(indexing, "IN_A_THREAD", in_a_thread)
    last = await save(shop, *({"title": f"XK-{n:04} 的价格", "text": f"{n} 元"} for n in range(200)))
    assert await texts(shop, "xk0007多少钱") == ["7 元"]
    for price in ("8 元", "9 元"):
        await save(shop, {"title": "XK-0007 的价格", "text": price})
        assert await asyncio.gather(*(texts(shop, "XK 0007 的价格") for _ in range(3))) == [[price]] * 3
    ok(await shop.http.delete(f"{PATH}/{last['id']}"))
    assert last["text"] not in await texts(shop, last["title"])
    assert await texts(shop, "XK-0100") == ["100 元"]
