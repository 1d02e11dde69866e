from datetime import timedelta

import pytest

from channels.errors import Failure
from domain.channels import Party
from evals.doubles.wechat import Refusal
from evals.doubles.wechat_kf import ACCOUNT, ENDED, NEW, QUEUED, STAFF
from tests.channels.kit import answer


@pytest.fixture
def kind():
    return "wechat_kf"


async def test_the_cursor_brings_each_message_once_across_pages_and_restarts(platform, line):
    platform.page_size, platform.empty_pages = 2, 2
    calls = [platform.says("alice", text) for text in "一二三"]
    assert [event.text for event in await line.events(calls[0])] == ["一", "二", "三"]
    line.channel = line.another()
    calls.append(platform.says("alice", "四"))
    assert [event.text for call in calls for event in await line.events(call)] == ["四"]


async def test_a_callback_is_answered_without_calling_wechat(platform, line):
    (news,) = line.receive(platform.says("alice", "你好")).events
    assert (news.kind, news.stream, platform.calls) == ("news", ACCOUNT, [])
    assert news.hint not in repr(news)


async def test_a_lost_callback_or_an_expired_hint_loses_no_message(platform, line):
    platform.says("alice", "一")
    assert [event.text for event in await line.events(None)] == ["一"]
    call = platform.says("alice", "二")
    platform.hints.clear()
    assert [event.text for event in await line.events(call)] == ["二"]


async def test_each_account_has_its_own_stream_and_answers_from_itself(platform, line):
    (event,) = await line.events(platform.says("alice", "你好", account="wkSupport"))
    assert (await line.channel.send(answer(event))).status == "sent"
    assert platform.session("alice", "wkSupport").sent == 1
    line.channel = line.another(accounts=[ACCOUNT])
    assert await line.channel.streams() == [ACCOUNT]
    assert await line.events(platform.says("alice", "在吗", account="wkSupport")) == []


async def test_every_account_is_found_and_a_missing_one_is_named(platform, line):
    platform.items |= {f"wk{number}": [] for number in range(198)}
    assert await line.channel.streams() == list(platform.items)
    with pytest.raises(Failure, match="wkOther"):
        await line.another(accounts=["wkOther"]).check()


async def test_an_odd_item_does_not_hold_up_the_rest(platform, line):
    platform.items[ACCOUNT] += [{"msgid": "1"}, None]
    platform.item(ACCOUNT, 4, "event", {"event_type": "servicer_status_change", "servicer_userid": "lin"})
    platform.event("alice", "user_recall_msg")
    assert (await line.hears("半个\ud83d表情\x00")).text == "半个表情"


@pytest.mark.parametrize(
    ("sort", "fields", "text", "media"),
    [
        ("location", {"name": "西湖", "address": "杭州市", "latitude": 30.2}, "西湖 杭州市", []),
        ("link", {"title": "行程", "url": "https://a.example/1"}, "行程 https://a.example/1", []),
        ("voice", {"media_id": "m"}, "", ["voice"]),
        ("file", {"media_id": "m"}, "", ["file"]),
        ("business_card", {"userid": "lin"}, "", ["other"]),
    ],
)
async def test_no_kind_of_message_is_lost(platform, line, sort, fields, text, media):
    (event,) = await line.events(platform.writes("alice", sort, **fields))
    assert (event.text, [each.kind for each in event.media]) == (text, media)


async def test_a_late_failure_names_the_part_that_failed(platform, line):
    heard = await line.hears()
    platform.blocked.add("alice")
    result = await line.channel.send(answer(heard))
    (failed,) = await line.events(platform.news())
    assert (result.status, failed.status, failed.platform_id) == ("sent", "refused", result.platform_id)
    assert "refuses" in failed.reason


async def test_someone_who_never_wrote_cannot_be_written_to(line):
    assert (await line.channel.send(answer(await line.hears(), to=Party(id="bob")))).status == "closed"


async def test_a_welcome_goes_once_and_only_in_time(platform, line):
    (entered,) = await line.events(platform.enters("alice", "春节海报"))
    assert (entered.source, entered.window.seconds, entered.window.messages) == ("春节海报", 20, 1)
    part = answer(entered, "欢迎")
    assert [(await line.channel.send(part)).status for _ in range(2)] == ["sent", "sent"]
    assert platform.delivered["alice"] == ["欢迎"]
    (late,) = await line.events(platform.enters("bob"))
    platform.clock = lambda: late.at + timedelta(seconds=21)
    assert (await line.channel.send(answer(late))).status == "refused"
    (again,) = await line.events(platform.event("alice", "enter_session"))
    assert not again.window.allows(1, opened_at=again.at, sent=0, now=again.at)


async def test_staff_take_the_session_in_wecom_and_end_it(platform, line):
    heard = await line.hears()
    (taken,) = await line.events(platform.staff_takes("alice"))
    assert (await line.channel.send(answer(heard))).status == "closed"
    (ended,) = await line.events(platform.staff_ends("alice"))
    assert [(it.state, it.staff_id) for it in (taken, ended)] == [("staff", "lin"), ("ended", "lin")]
    assert (await line.channel.send(answer(await line.hears()))).status == "sent"


async def test_by_default_a_hand_off_leaves_the_session_where_the_inbox_can_answer(platform, line):
    heard = await line.hears()
    assert not await line.channel.hand_over(heard.party, "lin")
    assert not await line.channel.hand_back(heard.party)
    assert platform.session("alice").state == NEW


@pytest.mark.parametrize(("staff", "state"), [("lin", STAFF), ("zhao", QUEUED), ("nobody", QUEUED), (None, QUEUED)])
async def test_a_session_goes_to_a_person_and_back_and_repeats_are_safe(platform, line, staff, state):
    heard, channel = await line.hears(), line.another(staff_in_wecom=True)
    assert [await channel.hand_over(heard.party, staff) for _ in range(2)] == [True, True]
    assert platform.session("alice").state == state
    assert [await channel.hand_back(heard.party) for _ in range(2)] == [True, True]
    assert platform.session("alice").state == ENDED
    assert (await channel.send(answer(heard))).status == "closed"
    assert (await channel.send(answer(await line.hears()))).status == "sent"


async def test_a_queued_session_cannot_come_back_while_nobody_is_on_duty(platform, line):
    heard, channel = await line.hears(), line.another(staff_in_wecom=True)
    platform.servicers["lin"] = False
    await channel.hand_over(heard.party)
    with pytest.raises(Failure, match="on duty") as caught:
        await channel.hand_back(heard.party)
    assert caught.value.status == "retry"


async def test_an_untrusted_address_is_named(platform, line):
    platform.trusts_our_address = False
    with pytest.raises(Failure, match=r"trusted IPs: add 203\.0\.113\.7"):
        await line.channel.check()


async def test_a_token_that_keeps_expiring_is_renewed_only_once(platform, line):
    def expired(_):
        raise Refusal(42001)

    part = answer(await line.hears())
    platform.post_kf_send_msg = expired
    assert ((await line.channel.send(part)).status, len(platform.issued)) == ("retry", 2)
