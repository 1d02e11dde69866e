"""Pictures, voice notes, stickers and files, on channels and in run input."""

import base64

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from domain.messages import CustomerMessage
from domain.models import ModelSpec
from tests.delivery.kit import listed
from tests.graphs.test_perception import WAV, Provider

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256))
DATA = base64.b64encode(PNG).decode()
SEEN = "快递面单，订单 A-1024"
BLOCKS = [
    {"type": "image", "base64": DATA, "mime_type": "image/png"},
    {"type": "image", "source_type": "base64", "data": DATA, "mime_type": "image/png"},
    {"type": "image", "data": DATA, "mimeType": "image/png", "metadata": {"name": "a.png"}},
    {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{DATA}"}},
    {"type": "image_url", "image_url": f"data:image/png;base64,{DATA}"},
]


@pytest.mark.parametrize("kind", ["bridge", "wechat_kf"])
async def test_a_picture_is_described_once_and_answered_like_typed_words(model_shop, model, connect, kind):
    link = await connect(model_shop, kind)
    model.script("vision", SEEN)
    await link.hears(link.platform.sends_image("demo", PNG))
    await link.say("谢谢", "demo")
    (call,) = model.calls_in("vision")
    assert DATA in str(call.body)
    assert (await (await link.thread()).state()).texts[0] == f"[图片] {SEEN}"
    assert SEEN in model.calls_in("understand")[0].user
    assert len(link.platform.delivered["demo"]) == 2


async def test_a_voice_note_is_fetched_from_the_platform_and_its_transcript_is_answered(bridge, monkeypatch):
    provider = Provider()
    provider.app.router.add_get("/note", recording)
    async with TestServer(provider.app) as outside:
        listener = ModelSpec(model="listener", base_url=str(outside.make_url("/v1")), api_key="key")

        async def chains(_tenant):
            return {("transcribe", "standard"): (listener,)}

        monkeypatch.setattr(bridge.server.engine.services, "chains", chains)
        await bridge.hears(
            bridge.platform.posts("demo", media={"type": "voice", "url": str(outside.make_url("/note"))})
        )
    state = await (await bridge.thread()).state()
    assert (provider.received, state.texts[0], state.route) == (
        [("transcribe", "listener", WAV)],
        "我的订单到哪了",
        "order",
    )
    assert bridge.platform.delivered["demo"] == [state.reply]


@pytest.mark.parametrize(("sound", "answer"), [("订单 A-1024 到哪了".encode(), "SF1024001"), (WAV, "文字")])
async def test_the_scripted_model_lets_a_voice_note_be_tried_end_to_end(model_shop, model, sound, answer):
    note = {"type": "audio", "base64": base64.b64encode(sound).decode(), "mime_type": "audio/wav"}
    assert answer in (await (await model_shop.thread("demo", "support")).say([note])).reply
    assert [call.body["file"] for call in model.calls_in("transcribe")] == [sound]


async def recording(_request):
    return web.Response(body=WAV, content_type="audio/wav")


async def test_with_no_model_the_customer_is_asked_to_type_and_words_beside_it_are_answered(bridge):
    await bridge.hears(bridge.platform.sends_image("alice", PNG))
    await bridge.hears(bridge.platform.sends_image("alice", PNG), bridge.platform.says("alice", "出差住宿标准是多少？"))
    alone, beside = bridge.platform.delivered["alice"]
    assert ("文字" in alone, "文字" in beside, "500" in beside) == (True, True, True)


async def test_a_picture_that_cannot_be_fetched_is_unreadable(model_shop, connect):
    link = await connect(model_shop, "bridge")
    await link.hears(link.platform.posts("alice", media=[{"type": "image", "url": f"{link.platform.url}/gone"}]))
    assert "文字" in link.platform.delivered["alice"][0]


async def test_a_sticker_is_ignored(bridge):
    await bridge.hears(bridge.platform.sends_sticker("alice"))
    assert (await bridge.threads(), bridge.platform.received) == ([], {})


@pytest.mark.parametrize("kind", ["file", "video"])
async def test_a_file_or_video_goes_to_a_person_who_can_open_it(bridge, kind):
    url = f"{bridge.platform.url}/{bridge.platform.keep(b'%PDF')}"
    await bridge.hears(bridge.platform.posts("alice", media=[{"type": kind, "url": url, "name": "合同\r\n.pdf"}]))
    thread = await bridge.thread()
    (ticket,) = await thread.tickets()
    assert ticket["id"] in bridge.platform.delivered["alice"][0]
    (file,) = await listed(bridge.tenant, f"threads/{thread.id}/media")
    opened = await bridge.tenant.http.get(f"/api/threads/{thread.id}/media/{file['id']}")
    assert (opened.content, opened.headers["content-disposition"][:10]) == (b"%PDF", "attachment")


async def test_run_input_takes_a_picture_and_a_repeat_of_it_adds_nothing(model_shop, model):
    thread = await model_shop.thread(assistant="support")
    model.script("vision", SEEN)
    content = [{"type": "text", "text": "这个到哪了"}, BLOCKS[0]]
    first, again = [await thread.say(content, id="m1") for _ in range(2)]
    assert first.texts == again.texts == [f"这个到哪了\n[图片] {SEEN}", first.reply]
    assert "SF1024001" in first.reply


async def test_run_input_with_a_voice_note_or_a_file_and_no_model(shop):
    thread = await shop.thread(assistant="support")
    assert "文字" in (await thread.say([{"type": "audio", "base64": DATA, "mime_type": "audio/wav"}])).reply
    assert (await thread.say("[📎]")).handoff is None
    thread = await shop.thread(assistant="support")
    assert (await thread.say([{"type": "file", "base64": DATA, "mime_type": "application/pdf"}])).handoff


@pytest.mark.parametrize("block", BLOCKS)
def test_each_clients_spelling_of_a_picture_is_read(block):
    (media,) = CustomerMessage(content=[block]).media
    assert (media.kind, media.mime, media.data) == ("image", "image/png", PNG)


_VALUES = st.one_of(st.none(), st.integers(), st.text(max_size=8), st.sampled_from([DATA, "data:,", "image/png"]))
_FIELDS = st.dictionaries(st.sampled_from(["url", "data", "base64", "mime_type", "format", "text"]), _VALUES)


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(["image", "image_url", "input_audio", "file", "tool_use", None]), _FIELDS, _FIELDS | _VALUES)
def test_any_block_is_read_or_refused_with_a_cause(kind, fields, inner):
    try:
        message = CustomerMessage(content=[{"type": kind, kind or "x": inner, **fields}])
    except ValidationError as error:
        assert "block" in str(error) or "empty" in str(error)
    else:
        assert all(each.data or each.ref for each in message.media)
