import httpx

from domain.errors import Overloaded
from server.app import create_app
from server.traffic import manage_traffic
from tests.harness import said


async def test_a_request_that_finds_its_queue_full_gets_a_429_that_a_browser_can_read(shop, monkeypatch):
    async def full(*_, **__):
        raise Overloaded("full")

    thread, engine = await shop.thread(assistant="support"), shop.server.engine
    manage_traffic(app := create_app(engine))
    headers = {"authorization": f"Bearer {shop.key}", "origin": "https://shop.example"}
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://lobster") as http:
        with monkeypatch.context() as patch:
            patch.setattr("graphs.pacing.Pacer.wait", full)
            body = {"assistant_id": "support", "input": said("你好")}
            refused = await http.post(f"/threads/{thread.id}/runs", json=body, headers=headers)
            assert (await http.get("/ok")).is_success
    assert refused.status_code == 429
    assert {"retry-after", "access-control-allow-origin"} <= refused.headers.keys()
    assert "Retry-After" in refused.headers["access-control-expose-headers"]
    assert await shop.sdk.runs.list(thread.id) == []
    assert engine.metrics.registry.get_sample_value("lobster_responses_total", {"status": "429"}) == 1
