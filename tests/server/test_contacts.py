import pytest

from storage import contacts
from tests.harness import ok


async def ids(shop, **params):
    found, cursor = [], {}
    while cursor is not None:
        page = ok(await shop.http.get("/api/contacts", params=params | cursor))
        found += [contact["id"] for contact in page["items"]]
        cursor = page["next"] and {"cursor": page["next"]}
    return found


async def test_a_save_keeps_what_it_leaves_out_and_null_clears(shop):
    first = {"id": "wx/a+b", "name": "王芳", "phone": "13800138000", "tags": ["vip"], "profile": {"a": 1, "b": 2}}
    assert ok(await shop.http.post("/api/contacts", json=first)) == {"saved": 1}
    change = {"id": "wx/a+b", "phone": None, "tags": [618], "profile": {"a": None, "c": 3}}
    ok(await shop.http.post("/api/contacts", json=[change]))
    saved = ok(await shop.http.get("/api/contacts/wx/a+b"))
    assert (saved["name"], saved["phone"], saved["tags"]) == ("王芳", None, ["vip", "618"])
    assert saved["profile"] == {"b": 2, "c": 3}
    retagged = ok(await shop.http.post("/api/contacts/wx/a+b/tags", json={"add": ["a,'b"], "remove": ["vip"]}))
    assert retagged["tags"] == ["618", "a,'b"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"profile": {"notes": "字" * 6000}}, "16,000 bytes"),
        ({"tags": [f"t{n}" for n in range(101)]}, "100"),
        ({"tags": ["x" * 51]}, "50"),
        ({"tags": ["a\nb"]}, "tags"),
        ({"email": "a@b.cn\r\nBcc: c@d.cn"}, "email"),
        ({"phone": "call me"}, "phone"),
    ],
)
async def test_one_bad_contact_saves_none(shop, fields, cause):
    response = await shop.http.post("/api/contacts", json=[{"id": "a"}, {"id": "b", **fields}])
    assert response.status_code == 422
    assert cause in response.text
    assert await ids(shop) == []


async def test_the_limit_on_tags_counts_those_that_a_contact_has(shop):
    ok(await shop.http.post("/api/contacts", json={"id": "a", "tags": [f"t{n}" for n in range(100)]}))
    assert "more than 100 tags" in (await shop.http.post("/api/contacts/a/tags", json={"add": ["x"]})).text
    ok(await shop.http.post("/api/contacts/a/tags", json={"add": ["x"], "remove": ["t0"]}))


async def test_an_unknown_contact_or_segment_is_not_found(shop):
    for action in ("tags", "opt-out", "opt-in"):
        assert (await shop.http.post(f"/api/contacts/nobody/{action}", json={})).status_code == 404
    assert (await shop.http.get("/api/contacts/nobody")).status_code == 404
    assert (await shop.http.get("/api/contacts", params={"segment": "none"})).status_code == 404


@pytest.mark.parametrize("limit", [1, 2, 100])
async def test_pages_by_tag_and_by_segment_miss_nobody(shop, monkeypatch, limit):
    monkeypatch.setattr(contacts, "SCANNED", 3)
    people = [{"id": f"c{n}", "tags": ["odd"] * (n % 2), "profile": {"age": 10 * n}} for n in range(10)]
    ok(await shop.http.post("/api/contacts", json=people))
    when = {"any": ["contact.profile.age < 30", {"field": "contact.profile.age", "op": "gt", "value": 80}]}
    ok(await shop.http.put("/api/segments/老少", json={"when": when}))
    assert await ids(shop, limit=limit, tag="odd") == ["c9", "c7", "c5", "c3", "c1"]
    assert await ids(shop, limit=limit, segment="老少") == ["c9", "c2", "c1", "c0"]
    assert await ids(shop, limit=limit, segment="老少", tag="odd") == ["c9", "c1"]


async def test_a_segment_chooses_wording_while_personalisation_is_on(shop):
    ok(await shop.http.put("/api/segments/vip", json={"when": "'vip' in contact.tags"}))
    ok(await shop.http.post("/api/contacts", json={"id": "a", "tags": ["vip"]}))
    await shop.publish([{"id": "hi", "type": "message", "text": {"zh": "普通欢迎", "segments": {"vip": "贵宾欢迎"}}}])

    async def greeting(contact):
        return (await (await shop.thread(contact, assistant="flow")).say("你好")).reply

    assert "贵宾欢迎" in await greeting("a")
    assert "普通欢迎" in await greeting("b")
    ok(await shop.http.patch("/api/settings", json={"personalisation": False}))
    assert "普通欢迎" in await greeting("a")
    ok(await shop.http.delete("/api/segments/vip"))
    assert ok(await shop.http.get("/api/contacts/a"))["segments"] == []


@pytest.mark.parametrize("when", ["goals.budget > 1", "'a' in contact.segments", "contact.city == 'x'"])
async def test_a_segment_reads_only_the_contact(shop, when):
    assert "a segment cannot read" in (await shop.http.put("/api/segments/s", json={"when": when})).text


@pytest.mark.parametrize("near", [1, 100])
async def test_a_search_finds_the_same_among_the_newest_as_by_the_index(shop, monkeypatch, near):
    monkeypatch.setattr("storage.contacts.NEAR", near)
    people = [("a", "王小明", ["x"]), ("b", "小王", []), ("c", "Anna 王小丫", ["x"]), ("d", "an nna", [])]
    for contact_id, name, tags in people:
        ok(await shop.http.post("/api/contacts", json={"id": contact_id, "name": name, "tags": tags}))

    async def found(**query):
        page = ok(await shop.http.get("/api/contacts", params=query | {"limit": 1}))
        rest = await found(**query | {"cursor": page["next"]}) if page["next"] else ""
        return "".join(each["id"] for each in page["items"]) + rest

    assert [await found(q=q) for q in ("王", "王小", "ANNA", "小李")] == ["cba", "ca", "c", ""]
    assert (await found(tag="x"), await found(tag="x", q="小明"), await found(tag="y")) == ("ca", "a", "")
