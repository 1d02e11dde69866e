import json

import pytest

from channels.registry import channel_type
from domain.channels import Outbound, Party


@pytest.fixture
def kind():
    return "douyin_dm"


def test_it_is_marked_experimental():
    assert channel_type("douyin_dm").described()["way"] == "experimental"


async def test_content_may_be_a_string_of_json(platform, line):
    (event,) = await line.events(platform.writes("alice", "text", form=json.dumps, text="你好"))
    assert (event.text, event.identity.name) == ("你好", "alice")


async def test_a_lead_card_becomes_words_and_a_picture_is_noted(platform, line):
    (card,) = await line.events(
        platform.writes("alice", "retain_consult_card", card_data=[{"label": "城市", "value": "昆明"}])
    )
    (picture,) = await line.events(platform.writes("alice", "image"))
    assert (card.text, picture.media[0].kind) == ("城市: 昆明", "image")


async def test_another_accounts_message_is_dropped(platform, line):
    assert await line.events(platform.writes("alice", "text", to="other", text="你好")) == []


async def test_nothing_goes_but_an_answer(line):
    assert (await line.channel.send(Outbound(id="1", to=Party(id="alice"), text="你好"))).status == "closed"
