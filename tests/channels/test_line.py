import pytest

from domain.channels import ContactChanged, Entered, Party
from tests.channels.kit import answer


@pytest.fixture
def kind():
    return "line"


async def test_free_replies_spend_the_token_and_then_push(platform, line):
    channel, heard = line.another(free_replies=True), await line.hears()
    left = []
    for text in "一二":
        await channel.send(answer(heard, text))
        left.append(platform.pushes_left)
    assert (platform.delivered["alice"], left) == (["一", "二"], [200, 199])
    assert (channel.idempotent, line.channel.idempotent) == (False, True)


async def test_a_spent_monthly_quota_is_not_retried(platform, line):
    platform.pushes_left = 0
    result = await line.channel.send(answer(await line.hears()))
    assert (result.status, "month" in result.reason) == ("refused", True)


async def test_follows_and_blocks_are_heard_and_groups_are_not(platform, line):
    group = platform.event("bob", "message", source="group", message={"type": "text", "text": "你好"})
    call = platform.signed(platform.event("alice", "follow"), group, {}, platform.event("alice", "unfollow"))
    assert [type(event) for event in await line.events(call)] == [Entered, ContactChanged]


async def test_a_name_is_looked_up(line):
    assert (await line.channel.identify((await line.hears()).party)).name == "alice"
    assert (await line.channel.identify(Party(id="U0"))).name is None
