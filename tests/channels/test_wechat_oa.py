import pytest

from domain.channels import Media
from domain.errors import Unauthorized
from evals.doubles.base import Call
from evals.doubles.wechat import xml
from tests.channels.kit import answer
from tests.outside import site


@pytest.fixture
def kind():
    return "wechat_oa"


async def test_plain_mode_is_refused_though_its_signature_is_right(platform, line):
    body = xml(FromUserName="alice", CreateTime=1, MsgType="text", Content="你好", MsgId=1)
    with pytest.raises(Unauthorized, match="safe mode"):
        line.receive(Call(body, query=platform.signed(name="signature")))


async def test_a_follow_allows_three_greetings(platform, line):
    (entered,) = await line.events(platform.follows("alice", "poster"))
    assert (entered.source, entered.window.messages) == ("poster", 3)
    assert [(await line.channel.send(answer(entered))).status for _ in range(4)] == ["sent"] * 3 + ["closed"]
    (left,) = await line.events(platform.unfollows("alice"))
    assert left.change == "removed"


async def test_a_video_is_fetched_from_its_address_without_the_token(platform, line):
    async with site({"a": "video"}) as store:
        platform.get_media_get = lambda _: {"video_url": store.url}
        file = await line.channel.download(Media(kind="video", ref="m"), 1000)
    assert (file.data, dict(store.seen[0].query)) == (b'{"a": "video"}', {})
