"""Making and changing channels, and what their webhooks let in."""

import asyncio
import json
from uuid import uuid4

import pytest

from channels.tokens import Token
from graphs.channels.lines import wiring
from tests.channels.kit import DOUBLES, double_for
from tests.delivery.kit import listed, settle
from tests.harness import ok

TALKING = [name for name, it in DOUBLES.items() if "sending" in it.features and "notices" not in it.features]
CALLING = [name for name, it in DOUBLES.items() if "webhooks" in it.features]


def stored(link):
    tables = ("channel_events", "channel_streams", "chats", "threads")
    return [link.server.sql(f"SELECT * FROM {name} WHERE tenant_id = %s", link.tenant.id) for name in tables]


async def test_every_type_is_listed_and_its_name_ignores_case(shop):
    types = {each["type"]: each for each in await listed(shop, "channel-types")}
    assert {"wechat_kf", "wecom", "email", "bridge", "test"} <= types.keys()
    assert types["tmall"]["way"] == "bridged"
    made = ok(await shop.http.post("/api/channels", json={"type": "TEST", "assistant_id": "support", "config": {}}))
    assert (made["type"], made["name"], made["webhook_path"]) == ("test", "测试渠道", f"/webhooks/{made['id']}")


@pytest.mark.parametrize("kind", TALKING)
async def test_a_question_on_any_channel_is_answered_once_on_it(shop, connect, kind):
    link = await connect(shop, kind)
    await settle(shop.server)
    call = link.platform.says("alice", "出差住宿标准是多少？")
    await link.hears(call, call)
    await link.hears(call)
    (reply,) = link.platform.delivered["alice"]
    assert "500" in reply
    assert await link.statuses() == ["sent"]
    assert ok(await shop.http.post(f"{link.path}/test")) == {"ok": True, "reason": None}


@pytest.mark.parametrize("kind", CALLING)
async def test_a_forged_or_stale_webhook_gets_401_and_stores_nothing(shop, connect, kind):
    link = await connect(shop, kind)
    forger, features = double_for(kind), link.platform.features
    forger.url, forger.webhook_url = link.platform.url, link.platform.webhook_url
    calls = [forger.says("alice", "你好")]
    calls += [link.platform.tampered(link.platform.says("alice", "你好"))] if "signed_body" in features else []
    calls += [link.platform.says("alice", "你好", age=600)] if "timestamps" in features else []
    before = stored(link)
    assert [(await link.platform.deliver(call))[0] for call in calls] == [401] * len(calls)
    assert stored(link) == before


async def test_a_handshake_is_answered_and_an_unknown_channel_is_not_found(kf):
    call, expected = kf.platform.handshake()
    assert await kf.platform.deliver(call) == (200, expected)
    for name in (uuid4(), "nonsense"):
        assert (await kf.server.http(None).post(f"/webhooks/{name}")).status_code == 404


async def test_a_genuine_but_malformed_or_huge_webhook_is_refused_with_its_cause(bridge):
    status, body = await bridge.platform.deliver(bridge.platform.signed(b'{"id": "1", "text": "x"}'))
    assert (status, b"contact_id" in body) == (422, True)
    assert (await bridge.platform.deliver(bridge.platform.signed(b" " * 1_000_001)))[0] == 413
    assert len(await bridge.say("你好\0")) == 1


async def test_secrets_and_tokens_are_encrypted_and_never_sent_back(kf):
    await kf.say("你好")
    shown = [ok(await kf.tenant.http.get(kf.path)), await listed(kf.tenant, "channels"), await kf.change(name="客服")]
    tables = kf.server.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    rows = [kf.server.sql(f"SELECT * FROM {table}") for (table,) in tables]
    for secret in (kf.platform.secret, kf.platform.token, kf.platform.aes_key, *kf.platform.issued):
        assert secret not in json.dumps(shown) + str(rows)
    assert shown[0]["config"]["corp_id"] == kf.platform.receiver


async def test_only_an_admin_touches_credentials(bridge):
    manager, agent = await bridge.tenant.as_role("manager"), await bridge.tenant.as_role("agent")
    new = {"type": "test", "assistant_id": "support"}
    refused = [
        await manager.http.post("/api/channels", json=new),
        await manager.http.patch(bridge.path, json={"config": {"markdown": False}}),
        await manager.http.delete(bridge.path),
        await agent.http.get(bridge.path),
    ]
    assert [response.status_code for response in refused] == [403] * 4
    assert ok(await manager.http.patch(bridge.path, json={"name": "官网"}))["name"] == "官网"


async def test_a_change_keeps_the_secrets_unless_it_would_send_them_to_another_host(bridge):
    config = ok(await bridge.tenant.http.get(bridge.path))["config"]
    assert (await bridge.change(config=config | {"max_characters": 50}))["config"]["max_characters"] == 50
    assert await bridge.say("你好")
    moved = await bridge.tenant.http.patch(bridge.path, json={"config": {"callback_url": "https://other.example/"}})
    assert (moved.status_code, "secret" in moved.text) == (422, True)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"type": "pigeon"}, 422, "wechat_kf"),
        ({"type": "bridge", "config": {"secret": "hunter2", "callback_url": "https://a.example"}}, 422, "whsec_"),
        ({"assistant_id": "nobody"}, 404, "assistant"),
        ({"fallback_id": str(uuid4())}, 422, "fallback_id"),
    ],
)
async def test_a_bad_channel_is_refused_with_its_cause(shop, body, status, cause):
    response = await shop.http.post("/api/channels", json={"type": "test", "assistant_id": "support"} | body)
    assert (response.status_code, cause in response.text, "hunter2" in response.text) == (status, True, False)
    assert await listed(shop, "channels") == []


async def test_the_connection_test_and_a_failing_pull_name_the_cause(kf):
    kf.platform.trusts_our_address = False
    tested = ok(await kf.tenant.http.post(f"{kf.path}/test"))
    await settle(kf.server)
    assert tested == {"ok": False, "reason": ok(await kf.tenant.http.get(kf.path))["problem"]}
    kf.platform.trusts_our_address = True
    await settle(kf.server, seconds=5)
    assert ok(await kf.tenant.http.get(kf.path))["problem"] is None


async def test_a_channel_that_is_off_keeps_what_comes_and_is_not_deleted_by_accident(bridge):
    await bridge.change(enabled=False)
    assert await bridge.say("你好") == []
    assert (await bridge.tenant.http.delete(bridge.path)).status_code == 409
    await bridge.change(enabled=True)
    await settle(bridge.server)
    assert len(bridge.platform.delivered["alice"]) == 1
    thread = await bridge.thread()
    ok(await bridge.tenant.http.delete(bridge.path))
    assert len((await thread.state())["messages"]) == 2


async def test_many_processes_that_need_a_token_fetch_one_between_them(shop):
    fetched, key = [], uuid4().hex

    async def renew(stored):
        if stored is None:
            await asyncio.sleep(0.05)
            fetched.append(stored := Token(uuid4().hex, 2e9))
        return stored

    stores = [wiring(shop.server.engine.services).tokens for _ in range(4)]
    assert await asyncio.gather(*(store.update(key, renew) for store in stores)) == fetched * 4


async def test_a_diallers_conversation_is_drafted_in_its_own_scene_which_follows_reply_until_set(
    model_shop, model, connect
):
    platform = model_shop.server.platform
    async with double_for("bridge") as dialler:
        call, chat = await connect(model_shop, "dialler", platform=dialler), await connect(model_shop, "bridge")
        try:
            for scene in ("reply", "outbound_dialogue"):
                ok(await platform.put(f"/api/models/{scene}", json={"model": f"for-{scene}", "base_url": model.url}))
                ok(await platform.put(f"/api/scenes/{scene}", json={"standard": [scene]}))
                for link in (call, chat):
                    assert "500 元" in (await link.say("出差住宿标准是多少？", scene))[0]
        finally:
            for scene in ("reply", "outbound_dialogue"):
                await platform.delete(f"/api/scenes/{scene}")
                await platform.delete(f"/api/models/{scene}")
    asked = {scene: [each.body["model"] for each in model.calls_in(scene)] for scene in ("reply", "outbound_dialogue")}
    assert asked == {"reply": ["for-reply"] * 2, "outbound_dialogue": ["for-reply", "for-outbound_dialogue"]}
    assert "outbound_dialogue" in str(ok(await model_shop.http.get("/api/usage")))
