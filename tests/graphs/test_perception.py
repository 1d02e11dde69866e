"""Pictures and voice notes, against an endpoint that holds requests to OpenAI's rules."""

import asyncio
import base64
import re

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from domain.models import ModelSpec
from graphs.perception import perceive
from llm.breaker import THRESHOLD
from llm.media import IMAGE_BYTES
from tests.turns import turn_of

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 2000
WAV = b"RIFF\0\0\0\0WAVE\r\n--" + bytes(range(256))
FORMATS = ("flac", "mp3", "mp4", "mpeg", "mpga", "m4a", "ogg", "wav", "webm")


class Provider:
    """The model's name chooses how it behaves."""

    def __init__(self):
        self.received = []
        self.app = web.Application(client_max_size=25 * 2**20)
        self.app.router.add_post("/v1/chat/completions", self.complete)
        self.app.router.add_post("/v1/audio/transcriptions", self.transcribe)

    async def complete(self, request):
        body = await request.json()
        system, user = body["messages"]
        (url,) = [part["image_url"]["url"] for part in user["content"] if part["type"] == "image_url"]
        image = re.fullmatch(r"data:image/(?:png|jpeg|webp|gif);base64,(.+)", url)
        if not (request.content_type == "application/json" and image and isinstance(system["content"], str)):
            raise web.HTTPBadRequest
        text = "NO_IMAGE" if body["model"] == "blank" else "快递面单，单号 SF1024001。"
        data = base64.b64decode(image[1], validate=True)
        return await self.answer(request, body["model"], data, {"choices": [{"message": {"content": text}}]})

    async def transcribe(self, request):
        form = await request.post()
        if request.content_type != "multipart/form-data" or form["file"].filename.rpartition(".")[2] not in FORMATS:
            raise web.HTTPBadRequest
        with form["file"].file as file:
            data = file.read()
        usage = {"type": "tokens", "input_tokens": 14, "output_tokens": 6}
        body = {"text": " " if form["model"] == "blank" else "我的订单到哪了", "usage": usage}
        return await self.answer(request, form["model"], data, body)

    async def answer(self, request, model, data, body):
        if request.headers.get("Authorization") != "Bearer key":
            raise web.HTTPUnauthorized
        self.received.append((request.headers["X-Lobster-Scene"], model, data))
        await asyncio.sleep(30 if model == "slow" else 0)
        if status := {"absent": 404, "refusing": 400}.get(model):
            return web.json_response({"error": {"code": "content_filter" if status == 400 else None}}, status=status)
        return web.json_response({} if model == "garbled" else body)


@pytest.fixture
async def provider():
    provider = Provider()
    async with TestServer(provider.app) as server:
        provider.url = str(server.make_url("/v1"))
        yield provider


@pytest.fixture
def turn_with(shop, provider):
    async def build(*names):
        chain = tuple(
            ModelSpec(model=name, base_url=provider.url, api_key="key", deadline=0.3 if name == "slow" else 20)
            for name in names
        )
        return await turn_of(shop, chains={(scene, "standard"): chain for scene in ("vision", "transcribe", "reply")})

    return build


async def test_a_picture_is_described_and_not_billed_by_its_bytes(turn_with, provider):
    turn = await turn_with("good")
    assert await perceive(turn, "image", "IMAGE/PNG", PNG) == "快递面单，单号 SF1024001。"
    assert provider.received == [("vision", "good", PNG)]
    assert [(used.scene, used.input_tokens) for used in turn.usage] == [("vision", 1500)]


async def test_a_voice_note_goes_down_the_chain_to_a_model_that_answers(turn_with, provider):
    turn = await turn_with("slow", "absent", "good")
    assert await perceive(turn, "voice", "audio/x-wav; codecs=1", WAV) == "我的订单到哪了"
    assert provider.received[-2:] == [("transcribe", "absent", WAV), ("transcribe", "good", WAV)]
    assert [(used.scene, used.input_tokens, used.output_tokens) for used in turn.usage] == [("transcribe", 14, 6)]


@pytest.mark.parametrize("names", [(), ("blank",), ("refusing",), ("garbled",)])
async def test_nothing_is_perceived_without_a_usable_answer(turn_with, names):
    turn = await turn_with(*names)
    assert await perceive(turn, "image", "image/png", PNG) is None
    assert await perceive(turn, "voice", "audio/wav", WAV) is None


async def test_a_file_that_no_provider_takes_is_not_sent(turn_with, provider):
    turn = await turn_with("good")
    assert await perceive(turn, "image", "image/svg+xml", PNG) is None
    assert await perceive(turn, "image", "image/png", bytes(IMAGE_BYTES + 1)) is None
    assert await perceive(turn, "voice", "audio/wav", b"") is None
    assert await perceive(turn, "voice", "video/mp4", WAV) is None
    assert provider.received == []


async def test_a_model_that_cannot_hear_is_skipped_for_voice_and_stays_up_for_chat(turn_with, provider):
    turn = await turn_with("absent", "good")
    for _ in range(THRESHOLD + 2):
        assert await perceive(turn, "voice", "audio/wav", WAV)
    assert [model for _, model, _ in provider.received].count("absent") == THRESHOLD
    assert turn.services.gateway.healthy(turn.chain("reply"))
