import pytest

from channels.errors import Failure


@pytest.fixture
def kind():
    return "openim"


async def test_other_users_chats_typing_and_other_callbacks_are_dropped(platform, line):
    calls = [
        platform.writes("alice", 101, {"content": "私聊"}, to="bob"),
        platform.writes("alice", 113, {}),
        platform.writes("alice", 2101, {}),
        platform.writes("alice", 101, {"content": "你好"}, command="callbackBeforeSendSingleMsgCommand"),
    ]
    assert [await line.events(call) for call in calls] == [[]] * 4


async def test_a_quoting_reply_is_its_own_words(platform, line):
    (event,) = await line.events(platform.writes("alice", 114, {"text": "这个", "quoteMessage": {}}))
    assert event.text == "这个"


@pytest.mark.parametrize("path", ["/auth/x", "/objects/x", "/object/../auth/x", "/object/%2e%2e%2fauth"])
async def test_a_file_outside_the_servers_store_is_not_fetched(platform, line, path):
    (event,) = await line.events(platform.writes("alice", 105, {"sourceUrl": platform.url + path, "fileName": "a"}))
    assert [(media.name, media.ref) for media in event.media] == [("a", "")]


async def test_the_connection_test_finds_an_unregistered_user(line):
    with pytest.raises(Failure, match="not registered"):
        await line.another(user_id="nobody").check()
