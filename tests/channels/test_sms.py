import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from channels.errors import Failure
from channels.platforms.aliyun_sms import fitted
from domain.channels import Outbound, Party
from domain.errors import Unauthorized
from tests.channels.kit import answer
from tests.outside import site

aliyun, twilio = (pytest.mark.parametrize("kind", [name]) for name in ("aliyun_sms", "twilio"))


def notice(to, text="好的"):
    return Outbound(id="1", to=Party(id=to), text=text)


@pytest.mark.parametrize("kind", ["aliyun_sms", "twilio"])
@pytest.mark.parametrize("to", ["+8613800000000,+8613900000000", "alice", "+", "12"])
async def test_only_one_number_is_written_to(platform, line, to):
    assert (await line.channel.send(notice(to))).status == "refused"
    assert not platform.delivered


@aliyun
async def test_the_customer_gets_exactly_the_text_by_way_of_its_template(platform, line):
    text = '您的订单A 1+2&"*~已发货（单号 SF1024001）。'
    assert (await line.channel.send(notice("138 0000-0000", *line.channel.parts(text)))).status == "sent"
    assert platform.delivered == {"13800000000": [text]}


@aliyun
@pytest.mark.parametrize(
    ("text", "reason"),
    [("随便聊聊", "approved templates"), (f"您的订单{'1' * 36}已发货（单号 1）。", "too long"), ("好" * 501, "limit")],
)
async def test_what_aliyun_cannot_send_is_refused_whole(platform, line, text, reason):
    result = await line.channel.send(notice("13800000000", *line.channel.parts(text)))
    assert (result.status, reason in result.reason, platform.delivered) == ("refused", True, {})


@aliyun
async def test_the_connection_test_finds_a_template_that_differs(line):
    with pytest.raises(Failure, match="SMS_2 is not the one"):
        await line.another(templates={"SMS_2": "不好"}).check()


def test_the_most_exact_template_wins_and_a_repeated_variable_must_agree():
    templates = {"any": "您的${what}", "order": "您的订单${id}", "twice": "${a}和${a}"}
    assert fitted("您的订单7", templates) == ("order", {"id": "7"})
    with pytest.raises(Failure):
        fitted("甲和乙", templates)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(*[st.text("好a.*(\\$ \n，", min_size=1, max_size=6)] * 2), min_size=1, max_size=12))
def test_a_filled_template_gives_values_that_spell_the_same_text(pieces):
    text = "".join(fixed + value for fixed, value in pieces)
    _, values = fitted(text, {"t": "".join(f"{fixed}${{v{n}}}" for n, (fixed, _) in enumerate(pieces))})
    assert "".join(fixed + values[f"v{n}"] for n, (fixed, _) in enumerate(pieces)) == text


@twilio
@pytest.mark.parametrize(
    ("written", "country", "dialled"),
    [
        ("13800000000", None, None),
        ("138 0000 0000", 86, "+8613800000000"),
        ("0086 13800000000", None, "+8613800000000"),
        ("07700 900123", 44, "+447700900123"),
        ("+44 (0)7700 900123", 1, "+447700900123"),
        ("1 (415) 555-0123", 1, "+14155550123"),
    ],
)
async def test_a_numbers_country_is_never_guessed(platform, line, written, country, dialled):
    await line.another(country_code=country).send(notice(written))
    assert list(platform.delivered) == ([dialled] if dialled else [])


@twilio
async def test_the_signature_covers_the_url_with_or_without_its_port(platform, line):
    call = platform.says("alice", "你好")
    assert line.channel.receive(call.webhook("https://lobster.example:8443/webhook")).events
    with pytest.raises(Unauthorized):
        line.channel.receive(call.webhook("https://lobster.example/another"))
    platform.webhook_url = "https://lobster.example:443/webhook"
    assert line.channel.receive(platform.says("alice", "你好").webhook("https://lobster.example/webhook")).events


@twilio
async def test_a_shared_key_signs_in_place_of_the_token(platform, line):
    platform.shared_key = "shared"
    request = platform.says("alice", "你好").webhook(platform.webhook_url)
    assert line.another(shared_key="shared").receive(request).events
    with pytest.raises(Unauthorized, match="shared_key"):
        line.channel.receive(request)


@twilio
async def test_an_answer_comes_from_the_number_written_to_and_its_failure_is_reported(platform, line):
    platform.numbers.add("+14155550199")
    (heard,) = await line.events(platform.says("alice", "你好", To="+14155550199"))
    id = (await line.channel.send(answer(heard))).platform_id
    assert (platform.sent[0]["From"], platform.sent[0]["StatusCallback"]) == ("+14155550199", platform.webhook_url)
    assert await line.events(platform.reports("alice", id, "delivered")) == []
    (failed,) = await line.events(platform.reports("alice", id, "undelivered", ErrorCode="30007"))
    assert (failed.platform_id, failed.party.id, "filtered" in failed.reason) == (id, heard.party.id, True)


@twilio
async def test_the_auth_token_goes_only_to_twilio(platform, line):
    async with site({}) as other:
        call = platform.says("alice", "", NumMedia="1", MediaUrl0=other.url, MediaContentType0="audio/amr")
        (event,) = await line.events(call)
        await line.channel.download(event.media[0], 100)
    assert (event.media[0].kind, "Authorization" in other.seen[0].headers) == ("voice", False)
