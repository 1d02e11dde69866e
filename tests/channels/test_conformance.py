"""What every channel does, against a double of its platform. A new file in `doubles` joins by itself."""

import asyncio
import json
import logging
import traceback
from dataclasses import replace
from datetime import timedelta

import pytest
from pydantic import TypeAdapter

from channels.errors import Failure
from channels.registry import channel_type, channel_types
from domain.channels import Event, Message, StaffMessage, Sticker
from domain.errors import Invalid, TooLarge, Unauthorized
from domain.outside.base import MASK, REVEALED
from evals.doubles.base import Call
from tests.channels.kit import DOUBLES, Line, answer, double_for
from tests.outside import refusing

AWKWARD = '两大一小 <b>&amp; "引号" ]]> 100% a+b\n第二行 👨‍👩‍👧'
LINK = "https://shop.example/o/a_b_c?x=1&copy=2"
IMAGE = b"\xff\xd8" + bytes(range(256)) * 6000


def channels(*features, without=None, only=lambda channel: True):
    kinds = [kind for kind, it in DOUBLES.items() if it.features >= set(features) and without not in it.features]
    return pytest.mark.parametrize("kind", [kind for kind in kinds if only(channel_type(kind).channel)])


def secrets_of(platform):
    names = channel_type(platform.type).described()["secrets"]
    return {name: value for name, value in platform.config.items() if name in names}


def test_every_channel_has_a_double():
    assert {it.channel for it in channel_types().values()} == {channel_type(kind).channel for kind in DOUBLES}


@channels()
async def test_secrets_are_marked_and_shown_only_for_storage(platform, line):
    config, secrets = line.channel.config, secrets_of(platform)
    assert secrets
    for name, secret in secrets.items():
        assert config.model_dump(mode="json")[name] == MASK
        assert secret not in repr(config)
        with pytest.raises(Invalid, match=name):
            line.another(**{name: MASK})
    assert channel_type(platform.type).configured(config.model_dump(mode="json", context=REVEALED)) == config


@channels(without="notices")
async def test_a_customers_words_arrive_unchanged_and_can_be_stored(platform, line):
    event = await line.hears(AWKWARD)
    assert isinstance(event, Message)
    assert (event.party.id, event.text, event.media) == (platform.address("alice"), AWKWARD, ())
    assert TypeAdapter(Event).validate_json(event.model_dump_json()) == event


@channels(without="notices")
async def test_two_equal_messages_have_two_ids(line):
    assert (await line.hears()).id != (await line.hears()).id


@channels("webhooks")
async def test_a_redelivery_is_acknowledged_and_brings_nothing_new(platform, line):
    call = platform.says("alice", "你好")
    assert len({event.id for _ in range(3) for event in await line.events(call)}) == 1
    assert platform.is_acknowledged(line.receive(call).body)


@channels("handshake")
async def test_the_handshake_is_answered_only_for_the_platform(kind, platform, line):
    call, expected = platform.handshake()
    received = line.receive(call)
    assert (received.body, list(received.events)) == (expected, [])
    with pytest.raises(Unauthorized):
        line.receive(double_for(kind).handshake()[0])


@channels("webhooks")
async def test_forged_and_unsigned_requests_are_refused(kind, platform, line):
    genuine = platform.says("alice", "你好")
    garbled = {"headers": dict.fromkeys(genuine.headers, "é\udcff"), "query": dict.fromkeys(genuine.query, "é")}
    unsigned = [Call(genuine.body), Call(), Call(method="GET"), Call(b"\xff<{"), Call(genuine.body, **garbled)]
    for call in [double_for(kind).says("alice", "你好"), *unsigned]:
        with pytest.raises(Unauthorized):
            line.receive(call)


@channels("signed_body")
async def test_a_changed_body_is_refused(platform, line):
    call = platform.says("alice", "你好")
    for changed in (platform.tampered(call), replace(call, body=platform.says("mallory", "退款").body)):
        with pytest.raises(Unauthorized):
            line.receive(changed)


@channels("timestamps")
async def test_a_stale_request_is_refused_and_a_late_retry_is_not(platform, line):
    assert line.receive(platform.says("alice", "你好", age=60)).events
    for age in (3600, -3600):
        with pytest.raises(Unauthorized):
            line.receive(platform.says("alice", "你好", age=age))


@channels("dated")
async def test_an_event_older_than_any_redelivery_is_refused(platform, line):
    assert line.receive(platform.says("alice", "你好", age=7 * 86_400)).events
    with pytest.raises(Unauthorized, match="days old"):
        line.receive(platform.says("alice", "你好", age=9 * 86_400))


@channels("media")
async def test_media_is_downloaded_within_the_limit(platform, line):
    (event,) = await line.events(platform.sends_image("alice", IMAGE))
    (media,) = event.media
    file = await line.channel.download(media, len(IMAGE))
    assert (media.kind, file.mime, file.data) == ("image", "image/jpeg", IMAGE)
    with pytest.raises(TooLarge):
        await line.channel.download(media, len(IMAGE) - 1)


@channels("media")
async def test_an_error_is_not_taken_for_a_file(platform, line):
    (event,) = await line.events(platform.sends_image("alice", b"\xff\xd8"))
    platform.files.clear()
    with pytest.raises(Failure) as caught:
        await line.channel.download(event.media[0], 10_000)
    assert caught.value.status == "refused"


@channels("stickers")
async def test_a_sticker_is_not_a_message(platform, line):
    assert [type(event) for event in await line.events(platform.sends_sticker("alice"))] == [Sticker]


@channels("staff")
async def test_what_staff_type_belongs_to_the_customers_conversation(platform, line):
    heard = await line.hears()
    (event,) = await line.events(platform.staff_says("alice", "我来处理"))
    assert isinstance(event, StaffMessage)
    assert (event.party, event.text, event.staff_id) == (heard.party, "我来处理", "lin")


@channels("echoes")
async def test_our_own_echo_is_dropped(platform, line):
    assert await line.events(platform.echoes("alice", "好的")) == []


@channels("identity")
async def test_an_identity_is_looked_up(platform, line):
    heard = await line.hears()
    assert (await line.channel.identify(heard.party)).unionid is None
    platform.knows("alice", "王女士", "union-1")
    assert (await line.channel.identify(heard.party)).unionid == "union-1"


@channels()
async def test_links_survive_rendering_and_a_blank_reply_has_no_parts(line):
    (part,) = line.channel.parts(f"**请看**[订单]({LINK})")
    assert LINK in part
    assert "**" not in part or line.channel.config.markdown
    assert line.channel.parts(" \n") == []


@channels("sending", without="notices")
async def test_a_long_reply_arrives_whole_and_in_order(platform, line):
    heard, limit = await line.hears(), line.channel.limit
    text = "退" * (limit.most // limit.size("退")) + "😀好"
    parts = line.channel.parts(text)
    assert [(await line.channel.send(answer(heard, part))).status for part in parts] == ["sent", "sent"]
    assert "".join(platform.delivered["alice"]) == text


@channels()
async def test_a_part_over_the_limit_is_refused_and_not_cut(platform, line):
    heard = await line.hears()
    assert (await line.channel.send(answer(heard, "a" * (line.channel.limit.most + 1)))).status == "refused"
    assert platform.delivered["alice"] == []


@channels("sending")
async def test_a_platform_that_is_down_is_tried_again(platform, line):
    part = answer(await line.hears())
    platform.down = True
    assert (await line.channel.send(part)).status == "retry"
    platform.down = False
    assert (await line.channel.send(part)).status == "sent"
    assert platform.delivered["alice"] == ["好的"]


@channels("sending")
async def test_a_platform_that_cannot_be_reached_is_tried_again(platform, line):
    part = answer(await line.hears())
    async with refusing() as url:
        assert (await line.another(**platform.moved_to(url)).send(part)).status == "retry"


@channels("sending")
async def test_a_private_address_is_reached_only_if_the_operator_allows_it(platform, line):
    result = await line.another(allowed_hosts=()).send(answer(await line.hears()))
    assert "LOBSTER_ALLOW_HOSTS" in result.reason
    assert line.channel.config.hosts == ["127.0.0.1"]
    assert platform.delivered["alice"] == []


@channels("sending")
async def test_a_rate_limit_names_a_delay(platform, line):
    part = answer(await line.hears())
    platform.throttled = True
    result = await line.channel.send(part)
    assert result.status == "retry"
    assert result.delay > 0


@channels("sending")
async def test_a_time_out_is_unknown_and_a_repeat_is_safe_where_the_channel_says_so(platform, line):
    heard = await line.hears()
    await line.channel.send(answer(heard, "一"))
    part = answer(heard, "二")
    platform.slow()
    assert (await line.another(timeout=0.5).send(part)).status == "unknown"
    platform.slow(False)
    assert await platform.until_delivered("alice", 2) == ["一", "二"]
    assert (await line.channel.send(part)).status == "sent"
    assert (platform.delivered["alice"] == ["一", "二"]) == line.channel.idempotent


@channels("blocking")
async def test_a_customer_who_cannot_be_reached_is_refused_for_good(platform, line):
    part = answer(await line.hears())
    platform.blocked.add("alice")
    assert (await line.channel.send(part)).status == "refused"


@channels("sending", only=lambda channel: channel.window.messages)
async def test_the_declared_quota_is_the_platforms_and_a_message_renews_it(platform, line):
    heard, window = await line.hears(), line.channel.window
    for sent in range(window.messages + 1):
        allowed = window.allows(1, opened_at=heard.at, sent=sent, now=platform.clock())
        assert (await line.channel.send(answer(heard))).status == ("sent" if allowed else "closed")
    assert len(platform.delivered["alice"]) == window.messages
    assert (await line.channel.send(answer(await line.hears()))).status == "sent"


@channels("sending", only=lambda channel: channel.window.seconds)
async def test_the_declared_window_is_the_platforms(platform, line):
    heard, window = await line.hears(), line.channel.window
    for seconds, allowed in ((window.seconds - 1, True), (window.seconds, False)):
        now = heard.at + timedelta(seconds=seconds)
        platform.clock = lambda now=now: now
        assert window.allows(1, opened_at=heard.at, sent=0, now=now) == allowed
        outcomes = [await line.channel.send(answer(heard)), *await line.events(None)]
        assert outcomes[-1].status == ("sent" if allowed else "closed")
    assert len(platform.delivered["alice"]) == 1


@channels("tokens")
async def test_processes_share_one_token_and_renew_it_once(platform, line):
    heard = [await line.hears(customer=f"customer{number}") for number in range(6)]
    for tokens in (1, 2):
        results = await asyncio.gather(*(line.another().send(answer(each)) for each in heard))
        assert ({result.status for result in results}, len(platform.issued)) == ({"sent"}, tokens)
        platform.expire_tokens()


@channels("tokens")
async def test_a_token_near_its_end_is_renewed_before_use(platform, line):
    heard = await line.hears()
    await line.channel.send(answer(heard))
    line.tokens.stored = {key: replace(it, expires=it.expires - 10**8) for key, it in line.tokens.stored.items()}
    assert ((await line.channel.send(answer(heard))).status, len(platform.issued)) == ("sent", 2)


@channels("tokens")
async def test_a_time_out_before_the_message_left_is_not_unknown(platform, line):
    part = answer(await line.hears())
    line.tokens.stored.clear()
    platform.slow()
    assert (await line.another(timeout=0.1).send(part)).status == "retry"


@channels()
async def test_the_connection_test_passes_and_reaches_nobody(platform, line):
    await line.channel.check()
    assert not any(platform.delivered.values())


@channels("credentials")
async def test_wrong_secrets_fail_borrow_no_token_and_appear_nowhere(kind, platform, line, caplog):
    caplog.set_level(logging.DEBUG)
    part = answer(await line.hears())
    await line.channel.send(part)
    async with double_for(kind) as other:
        wrong = line.another(**secrets_of(other))
        with pytest.raises(Failure) as caught:
            await wrong.check()
        refused = await wrong.send(answer(await Line(other).hears()))
        platform.throttled = True
        throttled = await line.channel.send(part)
        said = json.dumps([traceback.format_exception(caught.value), repr(refused), repr(throttled), caplog.text])
        hidden = [*secrets_of(platform).values(), *secrets_of(other).values(), *platform.issued]
    assert (caught.value.status, refused.status) == ("refused", "refused")
    assert [secret for secret in hidden if secret in said] == []
