import asyncio
import os
import sys
from pathlib import Path

import pytest
from aiohttp import web

from channels.base import Webhook
from channels.registry import channel_type
from domain.channels import Media, Outbound, Party
from domain.errors import Invalid, Unauthorized
from tests.channels.kit import answer
from tests.outside import site

EXAMPLE = Path(__file__).parents[2] / "examples" / "bridge.py"


@pytest.fixture
def kind():
    return "bridge"


async def test_a_reply_has_the_documented_fields(platform, line):
    await line.channel.send(answer(await line.hears(), id="1", thread_id="t"))
    (heard,) = await line.events(platform.says("alice", "你好", account="sales-2"))
    await line.channel.send(answer(heard, id="2", thread_id="t", media=[Media(kind="image", ref="https://a.example")]))
    common = {"contact_id": "alice", "thread_id": "t", "text": "好的"}
    media = [{"type": "image", "url": "https://a.example", "name": None}]
    assert list(platform.received.values()) == [
        {"id": "1", **common},
        {"id": "2", **common, "account": "sales-2", "media": media},
    ]


async def test_the_far_side_can_say_who_wrote_and_when(platform, line):
    more = {"contact": {"name": "王女士", "phone": "13800000000"}, "sent_at": "2027-01-01T08:00:00+08:00", "id": 7}
    (event,) = await line.events(platform.says(42, "你好", shop="unknown fields are ignored", **more))
    assert (event.id, event.party.id, event.identity.phone) == ("7", "42", "13800000000")
    assert event.at.timestamp() == 1798761600


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({}, "text or media"),
        ({"text": "好" * 8001}, "text"),
        ({"text": "好", "contact_id": ""}, "contact_id"),
        ({"text": "好", "id": "a\x00"}, "id"),
        ({"text": "好", "sender": "boss"}, "sender"),
        ({"media": {"type": "image", "url": "ftp://a.example"}}, "media.0.url"),
    ],
)
async def test_a_signed_but_malformed_message_names_its_fault(platform, line, fields, named):
    with pytest.raises(Invalid, match=named):
        line.receive(platform.posts("alice", **fields))


async def test_a_preset_differs_in_rendering_and_the_config_can_shorten_parts(line):
    assert [line.another(name).parts("**好**") for name in ("bridge", "app", "tmall")] == [
        ["**好**"],
        ["**好**"],
        ["好"],
    ]
    assert line.another("jd", max_characters=50).parts("好" * 60) == ["好" * 50, "好" * 10]


@pytest.mark.parametrize(
    ("status", "outcome"),
    [(200, "sent"), (302, "refused"), (404, "refused"), (423, "closed"), (503, "retry"), (500, "unknown")],
)
async def test_the_far_sides_status_decides_the_result(line, status, outcome):
    async with site(status) as far:
        assert (await line.another(callback_url=far.url).send(answer(await line.hears()))).status == outcome


@pytest.mark.parametrize("outcome", ["sent", "retry", "refused", "closed", "unknown"])
async def test_the_test_channel_rehearses_each_result_and_takes_nothing_unsigned(platform, line, outcome):
    channel = channel_type("test").open({"outcome": outcome}, line.channel.wiring)
    assert (await channel.send(Outbound(id="1", to=Party(id="alice"), text="好"))).status == outcome
    with pytest.raises(Unauthorized, match="no secret"):
        channel.receive(platform.says("alice", "你好").webhook(platform.webhook_url))


async def test_the_example_carries_a_conversation(platform, line):
    events = asyncio.Queue()

    async def lobster(request):
        headers = {name.lower(): value for name, value in request.headers.items()}
        events.put_nowait(
            *line.channel.receive(Webhook("POST", str(request.url), headers, await request.read())).events
        )
        return web.Response()

    async with site(lobster) as near, asyncio.timeout(30):
        pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
        env = {"BRIDGE_SECRET": platform.secret, "PYTHONUTF8": "1", "PATH": os.environ["PATH"]}
        example = await asyncio.create_subprocess_exec(sys.executable, EXAMPLE, near.url, "--port=0", env=env, **pipes)
        try:
            url = (await example.stdout.readline()).split()[-1].decode()
            example.stdin.write("你好\n".encode())
            heard = await events.get()
            channel, part = line.another(callback_url=url), answer(heard)
            await channel.check()
            forger = line.another(callback_url=url, secret="whsec_" + "A" * 32)
            results = [(await each.send(part)).status for each in (forger, channel, channel)]
        finally:
            example.stdin.close()
        shown, _ = await example.communicate()
    assert (heard.text, results) == ("你好", ["refused", "sent", "sent"])
    assert shown.decode() == "Lobster to terminal: 好的\n"


async def test_unset_fields_may_be_null_or_empty_and_no_kind_of_media_loses_the_message(platform, line):
    media = [{"type": "audio", "url": "https://a.example/1.amr"}, {"type": "location", "url": ""}]
    (event,) = line.receive(platform.posts("alice", text=None, account="", sender=None, media=media)).events
    assert (event.kind, event.party.account, [it.kind for it in event.media]) == ("message", None, ["voice", "other"])
