"""Search by meaning, with the embedded index and with Qdrant, and what is left of it in an outage."""

from types import SimpleNamespace
from uuid import UUID

import pytest

from domain.models import ModelSpec
from graphs import embedding
from llm.embeddings import Embedder
from tests.embeddings import KEY, Embeddings, Qdrant, serving
from tests.harness import Server, eventually, new_database, ok
from tools import vectors

pytestmark = pytest.mark.filterwarnings("ignore:Api key is used with an insecure connection")

WARRANTY = {"title": "保修说明", "text": "整机一年。"}
BY_MEANING = "东西坏了"


@pytest.fixture(params=["embedded", "qdrant"])
async def rig(request, shop):
    """The shared server, given an embedding model for one test."""
    services = shop.server.engine.services
    async with serving(Embeddings()) as model, serving(Qdrant()) as qdrant:

        async def restart(name="double"):
            if services.vectors:
                await services.vectors.close()
            url = qdrant.url.replace("//", f"//:{KEY}@") if request.param == "qdrant" else None
            spec = ModelSpec(model=name, base_url=model.url, api_key=KEY)
            services.vectors = vectors.Vectors(services.db, Embedder(spec), url)

        async def catch_up():
            shop.server.sql("UPDATE embedding_progress SET busy_until = now(), stalled = false")
            await embedding.make_searchable(services, UUID(shop.id))

        await restart()
        yield SimpleNamespace(model=model, qdrant=qdrant, restart=restart, catch_up=catch_up)
        await services.vectors.close()
        services.vectors = None


only_embedded = pytest.mark.parametrize("rig", ["embedded"], indirect=True)
only_qdrant = pytest.mark.parametrize("rig", ["qdrant"], indirect=True)


async def save(tenant, *entries):
    ok(await tenant.http.post("/api/knowledge/entries", json=entries))


async def search(tenant, query=BY_MEANING):
    return ok(await tenant.http.post("/api/knowledge/search", json={"query": query}))


async def finds(tenant, query=BY_MEANING):
    return [hit["title"] for hit in (await search(tenant, query))["hits"]][:1] == [WARRANTY["title"]]


async def test_an_entry_is_found_by_meaning_as_soon_as_it_is_saved_but_never_with_confidence(shop, rig):
    assert not await finds(shop)
    await save(shop, WARRANTY)
    assert await finds(shop)
    assert not (await search(shop))["confident"]
    assert WARRANTY["title"] in (await (await shop.thread(assistant="support")).say("东西坏了咋整？")).reply


async def test_a_removed_or_expired_entry_is_not_found_by_meaning(shop, rig):
    await save(shop, WARRANTY | {"expires_at": "2027-03-01"})
    entry = (await search(shop))["hits"][0]
    await shop.server.advance(days=1)
    assert not await finds(shop)
    await save(shop, WARRANTY)
    assert await finds(shop)
    ok(await shop.http.delete(f"/api/knowledge/entries/{entry['id']}"))
    assert not await finds(shop)


async def test_one_tenants_vectors_do_nothing_for_another(shop, rig):
    other = await shop.server.tenant()
    await save(shop, WARRANTY)
    await save(other, {"title": "门店", "text": "在三楼。"})
    assert await finds(shop)
    assert not await finds(other)


async def test_a_text_is_paid_for_once_whatever_is_edited_or_restarted(shop, rig):
    await save(shop, WARRANTY)
    rig.model.texts.clear()
    await save(shop, WARRANTY | {"text": "整机两年。"})
    await save(shop, WARRANTY)
    rig.qdrant.wipe()
    await rig.restart()
    await eventually(lambda: finds(shop))
    assert set(rig.model.texts) == {"整机两年。", BY_MEANING}
    assert "embed" in {line["scene"] for line in ok(await shop.http.get("/api/usage"))["lines"]}


async def test_another_model_gets_vectors_of_its_own(shop, rig):
    await save(shop, WARRANTY)
    await rig.restart("another")
    assert not await finds(shop)
    await rig.catch_up()
    assert await finds(shop)
    assert rig.model.texts.count(WARRANTY["title"]) == 2


@only_embedded
@pytest.mark.parametrize("fault", [500, 401, "hang", *({"data": [{"embedding": [1] * n}]} for n in (0, 1, 8))], ids=str)
async def test_search_is_lexical_while_the_model_fails(shop, rig, fault, monkeypatch):
    await save(shop, WARRANTY)
    rig.model.fault = fault
    with monkeypatch.context() as hurried:
        hurried.setattr(vectors, "PATIENCE", 0.2)
        assert not await finds(shop)
        assert await finds(shop, "整机保修几年")
    rig.model.fault = None
    assert await finds(shop)


@only_embedded
@pytest.mark.parametrize("fault", [503, "hang"])
async def test_what_is_saved_in_an_outage_is_found_by_wording_and_gets_its_vectors_later(shop, rig, fault, monkeypatch):
    rig.model.fault = fault
    with monkeypatch.context() as hurried:
        hurried.setattr(embedding, "PATIENCE", 0.3)
        await save(shop, WARRANTY)
    assert (await search(shop, "保修"))["confident"]
    rig.model.fault = None
    await rig.catch_up()
    assert await finds(shop)


@only_embedded
async def test_a_text_that_the_provider_refuses_does_not_hold_back_the_rest(shop, rig):
    await save(shop, {"title": "违禁品", "text": "长" * 8000}, WARRANTY)
    assert await finds(shop)
    assert (await search(shop, "违禁品能寄吗"))["hits"][0]["title"] == "违禁品"


@only_embedded
async def test_more_texts_than_one_slice_are_all_embedded(shop, rig, monkeypatch):
    monkeypatch.setattr(embedding, "SLICE", 7)
    await save(shop, WARRANTY)
    assert await finds(shop)
    assert len(rig.model.texts) == len(set(rig.model.texts)) > 14


@only_qdrant
async def test_qdrant_may_go_down_and_come_back_empty(shop, rig):
    await save(shop, WARRANTY)
    held = rig.qdrant.count(shop.id)
    assert held == len(rig.model.texts)
    rig.qdrant.is_down = True
    await save(shop, {"title": "门店", "text": "在三楼。"})
    assert not await finds(shop)
    assert await finds(shop, "整机保修几年")
    rig.qdrant.wipe()
    rig.qdrant.is_down = False
    await eventually(lambda: finds(shop))
    assert rig.qdrant.count(shop.id) == held + 2
    rig.qdrant.wipe()
    await eventually(lambda: finds(shop))


async def test_a_server_with_the_settings_embeds_what_it_already_had(tmp_path, cluster_url):
    async with serving(Embeddings()) as model:
        settings = {"LOBSTER_EMBEDDING_MODEL": "double", "LOBSTER_EMBEDDING_BASE_URL": model.url}
        settings |= {"LOBSTER_EMBEDDING_API_KEY": KEY, "OPENAI_API_KEY": "another-providers"}
        async with Server(tmp_path, new_database(cluster_url), **settings) as server:
            demo = SimpleNamespace(http=server.http(server.settings["LOBSTER_DEMO_KEY"]))

            async def finds_shipping():
                return any("运费" in hit["title"] + hit["text"] for hit in (await search(demo, "postage"))["hits"])

            await eventually(finds_shipping)
