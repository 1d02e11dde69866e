import pytest

from domain.channels import ContactChanged, Entered, Outbound, Party


@pytest.fixture
def kind():
    return "telegram"


async def test_start_is_an_entry_with_its_source_and_a_block_is_a_removal(platform, line):
    entered = await line.hears("/start spring")
    assert (type(entered), entered.source, entered.identity.name) == (Entered, "spring", "alice")
    (left,) = await line.events(platform.update("alice", "my_chat_member", new_chat_member={"status": "kicked"}))
    assert (type(left), left.change, left.party) == (ContactChanged, "removed", entered.party)


@pytest.mark.parametrize(
    ("fields", "text", "media"),
    [
        ({"kind": "edited_message", "text": "四个人"}, "四个人", []),
        ({"document": {"file_id": "f", "file_name": "a.pdf"}, "caption": "发票"}, "发票", ["file"]),
        ({"voice": {"file_id": "f"}}, "", ["voice"]),
        ({"location": {"latitude": 25.04, "longitude": 102.71}}, "25.04 102.71", []),
        ({"contact": {"first_name": "王", "phone_number": "+8613800000000"}}, "王 +8613800000000", []),
        ({"poll": {"question": "?"}}, "", ["other"]),
    ],
)
async def test_each_kind_of_message_is_heard(platform, line, fields, text, media):
    (event,) = await line.events(platform.update("alice", **fields))
    assert (event.text, [each.kind for each in event.media]) == (text, media)


@pytest.mark.parametrize(
    "fields",
    [
        {"chat_type": "group", "text": "你好"},
        {"kind": "channel_post", "text": "你好"},
        {"kind": "edited_message", "location": {"latitude": 1, "longitude": 1}},
        {"pinned_message": {}},
    ],
)
async def test_groups_moving_locations_and_notices_are_dropped(platform, line, fields):
    assert await line.events(platform.update("alice", **fields)) == []


async def test_a_bot_cannot_write_first(line):
    assert (await line.channel.send(Outbound(id="1", to=Party(id="42"), text="你好"))).status == "refused"
