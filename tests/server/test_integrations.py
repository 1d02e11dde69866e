from tests.harness import ok
from tests.outside import SECRET, amap, api, mcp_site, site


async def test_secrets_are_used_but_never_shown_or_stored_in_the_clear(shop):
    async with site(amap) as provider, site({"n": 1}) as crm, mcp_site() as tools:
        endpoint = {"url": crm.url, "headers": {"X-Key": SECRET}, "secret_query": {"key": SECRET}}
        ok(await shop.http.put("/api/apis/crm", json=api(endpoint)))
        ok(await shop.http.put("/api/weather", json={"provider": "amap", "key": SECRET, "base_url": provider.url}))
        shown = [ok(await shop.http.put("/api/mcp-servers/crm", json=tools.address))]
        assert ok(await shop.http.post("/api/apis/crm/try", json={}))["result"] == {"n": 1}
        assert ok(await shop.http.get("/api/weather/forecast", params={"city": "杭州"}))["text"] == "小雨"
    assert crm.seen[0].headers["X-Key"] == crm.seen[0].query["key"] == SECRET
    shown += [ok(await shop.http.get(f"/api/{kind}")) for kind in ("apis", "mcp-servers", "weather")]
    assert SECRET not in str(shown) + str(shop.server.sql("SELECT * FROM integrations"))
    masked = await shop.http.put("/api/apis/crm", json=shown[1]["items"][0]["spec"])
    assert (masked.status_code, "send the secret itself" in masked.text) == (422, True)


async def test_trying_an_api_that_writes_must_be_asked_for(shop):
    async with site({}) as crm:
        ok(await shop.http.put("/api/apis/crm", json=api(crm.url, writes=True)))
        for body in ({}, {"write": True, "parameters": {"unknown": 1}}):
            assert (await shop.http.post("/api/apis/crm/try", json=body)).status_code == 422
        assert crm.seen == []
        assert ok(await shop.http.post("/api/apis/crm/try", json={"write": True}))["status"] == "done"


async def test_only_the_tenants_own_admin_changes_an_api(shop):
    async with site({}) as crm:
        ok(await shop.http.put("/api/apis/crm", json=api(crm.url)))
        manager, stranger = await shop.as_role("manager"), await shop.server.tenant()
        assert (await manager.http.put("/api/apis/crm", json=api(crm.url))).status_code == 403
        assert (await stranger.http.post("/api/apis/crm/try", json={})).status_code == 404
    assert (await stranger.http.delete("/api/apis/crm")).status_code == 404
    assert [len(ok(await key.http.get("/api/apis"))["items"]) for key in (manager, stranger)] == [1, 0]
