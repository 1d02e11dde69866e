"""The store, as the official SDK sees it."""

import random

import pytest
from langgraph_sdk.errors import PermissionDeniedError, UnprocessableEntityError


@pytest.fixture
def store(rules_tenant):
    return rules_tenant.sdk.store


async def keys(store, prefix=(), **options):
    return [item["key"] for item in (await store.search_items(prefix, **options))["items"]]


async def namespaces(store, **options):
    return ["/".join(labels) for labels in (await store.list_namespaces(**options))["namespaces"]]


async def test_an_item_is_put_replaced_and_deleted_and_a_missing_one_is_none(store):
    assert await store.get_item(["users", "小王"], "taste") is None
    await store.put_item(["users", "小王"], "taste", {"hot": True, "size": 2})
    first = await store.get_item(["users", "小王"], "taste")
    assert (first["namespace"], first["key"], first["value"]) == (["users", "小王"], "taste", {"hot": True, "size": 2})
    await store.put_item(["users", "小王"], "taste", {"hot": False}, index=False)
    second = await store.get_item(["users", "小王"], "taste", refresh_ttl=True)
    assert (second["value"], second["created_at"]) == ({"hot": False}, first["created_at"])
    assert second["updated_at"] > first["updated_at"]
    for _ in range(2):
        await store.delete_item(["users", "小王"], "taste")
    assert await store.get_item(["users", "小王"], "taste") is None
    assert await namespaces(store) == []


async def test_a_search_takes_whole_labels_and_pages_from_the_last_written(store):
    for path in ("a", "a/b", "a/b/c", "ab", "b/a"):
        await store.put_item(path.split("/"), path, {})
    assert await keys(store, ["a"]) == ["a/b/c", "a/b", "a"]
    assert await keys(store, ["a", "b"]) == ["a/b/c", "a/b"]
    assert await keys(store, limit=2, offset=1) == ["ab", "a/b/c"]


async def test_labels_stay_text(store):
    labels = ["a", "a%", "a_", "ab", "a/b", "%", "*", "a,b", "{a}", '"a"', "a\\", "NULL", "a'--", "a b", "%(tenant)s"]
    await store.put_item(["a", "b"], "a", {})
    for label in labels:
        await store.put_item([label], label, {"label": label})
    for label in labels:
        assert set(await keys(store, [label])) == {label}
        assert (await store.get_item([label], label))["value"] == {"label": label}
        if label != "*":
            assert await namespaces(store, prefix=[label], max_depth=1) == [label]
    with pytest.raises(UnprocessableEntityError, match="dot"):
        await store.delete_item(["a.b"], "a")
    assert await keys(store, ["a", "b"]) == ["a"]


async def test_a_filter_compares_fields(store):
    await store.put_item(["n"], "two", {"n": 2, "tags": ["x"], "home": {"city": "杭州", "zip": 1}})
    await store.put_item(["n"], "ten", {"n": 10, "tags": ["x", "y"], "it's.{odd}%": True})
    await store.put_item(["n"], "text", {"n": "3"})
    for wanted, found in [
        ({"n": 2.0}, {"two"}),
        ({"n": {"$eq": "3"}}, {"text"}),
        ({"n": {"$ne": 2}}, {"ten", "text"}),
        ({"n": {"$gt": 2}}, {"ten"}),
        ({"n": {"$lte": 10}}, {"two", "ten"}),
        ({"n": {"$gte": 2, "$lt": 10}}, {"two"}),
        ({"tags": ["x"]}, {"two"}),
        ({"home": {"city": "杭州"}}, {"two"}),
        ({"home": None}, {"ten", "text"}),
        ({"it's.{odd}%": True}, {"ten"}),
        ({"n": 2, "tags": []}, set()),
    ]:
        assert set(await keys(store, filter=wanted)) == found, wanted


async def test_namespaces_are_listed_by_prefix_suffix_and_depth(store):
    for n, path in enumerate(("b/x/z", "a/y/z", "a/x", "a/x", "a")):
        await store.put_item(path.split("/"), str(n), {})
    assert await namespaces(store) == ["a", "a/x", "a/y/z", "b/x/z"]
    assert await namespaces(store, prefix=["a", "*"]) == ["a/x", "a/y/z"]
    assert await namespaces(store, suffix=["x", "z"]) == ["b/x/z"]
    assert await namespaces(store, prefix=["a"], suffix=["z"], max_depth=2) == ["a/y"]
    assert await namespaces(store, max_depth=1) == ["a", "b"]
    assert await namespaces(store, limit=2, offset=1) == ["a/x", "a/y/z"]


async def test_the_largest_item_fits(store):
    seeded = random.Random(0)
    wide = "".join(chr(seeded.randrange(0x20000, 0x2A000)) for _ in range(450))  # Four bytes each, and incompressible.
    namespace, key, value = [wide[n : n + 25] for n in range(0, 250, 25)], wide[250:], {"v": "x" * 31_992}
    await store.put_item(namespace, key, value)
    assert (await store.get_item(namespace, key))["value"] == value


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"namespace": []}, "namespace"),
        ({"namespace": ["a", ""]}, "empty"),
        ({"namespace": ["a.b"]}, "dot"),
        ({"namespace": ["a"] * 11}, "10 labels"),
        ({"namespace": ["虾" * 334]}, "1,000 bytes"),
        ({"key": ""}, "key"),
        ({"key": "k" * 201}, "200"),
        ({"value": [1]}, "value"),
        ({"value": {"v": "x" * 31_993}}, "32,000 bytes"),
    ],
)
async def test_a_bad_item_is_refused_with_its_cause(rules_tenant, store, change, cause):
    response = await rules_tenant.http.put("/store/items", json={"namespace": ["a"], "key": "k", "value": {}} | change)
    assert response.status_code == 422
    assert cause in response.json()["detail"]
    assert await keys(store) == []


async def test_what_is_not_supported_says_so(store):
    with pytest.raises(UnprocessableEntityError, match="`ttl` is not supported"):
        await store.put_item(["a"], "k", {}, ttl=5)
    with pytest.raises(UnprocessableEntityError, match="`query` is not supported"):
        await store.search_items(["a"], query="tea")
    with pytest.raises(UnprocessableEntityError, match=r"no operator `\$in`"):
        await store.search_items(["a"], filter={"n": {"$in": [1]}})
    with pytest.raises(UnprocessableEntityError, match="4,000 bytes"):
        await store.search_items(["a"], filter={"n": "x" * 4_000})
    assert await keys(store) == []


async def test_each_tenant_has_its_own_store(rules_server, store):
    await store.put_item(["a"], "k", {"mine": True})
    other = (await rules_server.tenant()).sdk.store
    assert (await other.get_item(["a"], "k"), await keys(other), await namespaces(other)) == (None, [], [])
    await other.put_item(["a"], "k", {"mine": False})
    await other.delete_item(["a"], "k")
    assert (await store.get_item(["a"], "k"))["value"] == {"mine": True}


@pytest.mark.parametrize("role", ["agent", "bridge", "client"])
async def test_the_store_is_for_managers(rules_tenant, role):
    await (await rules_tenant.as_role("manager")).sdk.store.put_item(["a"], "k", {})
    store = (await rules_tenant.as_role(role)).sdk.store
    for call in (
        lambda: store.put_item(["a"], "k", {}),
        lambda: store.get_item(["a"], "k"),
        lambda: store.delete_item(["a"], "k"),
        lambda: store.search_items([]),
        store.list_namespaces,
    ):
        with pytest.raises(PermissionDeniedError):
            await call()
