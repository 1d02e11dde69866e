import base64
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from channels.wechat.crypto import decrypt, fields, signature
from domain.errors import Invalid, Unauthorized
from evals.doubles.wechat import encrypt, xml
from tests.channels.kit import Line, double_for

KEY, RECEIVER = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG", "wxb11529c136998cb6"
seeded = settings(derandomize=True, deadline=None, max_examples=100, database=None)


def test_the_published_handshake_matches():
    echo = "4ByGGj+sVCYcvGeQYhaKIk1o0pQRNbRjxybjTGblXrBaXlTXeOo1+bXFXDQQb1o6co6Yh9Bv41n7hOchLF6p+Q=="
    assert signature("123456", "1411443780", "437374425", echo) == "dd6b9c95b495b3f7e2901bfbc76c664930ffdb96"
    assert decrypt(echo, "kWxPEV2UEDyxWpmPdKC3F4dgPDmOvfKX1HGnEUDS1aR", "wx49f0ab532d5d035a") == b"5927782489442352469"
    assert signature("test", "1410685589", "test") == "f21891de399b4e33a1a93c9a7b8a8fffb5a443ff"


def test_the_published_ciphertext_matches_both_the_channel_and_the_double():
    text = "jn1L23DB+6ELqJ+6bruv21Y6MD7KeIfP82D6gU39rmkgczbWwt5+3bnyg5K55bgVtVzd832WzZGMhkP72vVOfg=="
    assert decrypt(text, KEY, RECEIVER).decode() == "我是中文abcd123"
    assert encrypt("我是中文abcd123".encode(), KEY, RECEIVER, b"aaaabbbbccccdddd") == text


def test_every_length_of_padding_decrypts():
    assert all(decrypt(encrypt(b"x" * size, KEY, RECEIVER), KEY, RECEIVER) == b"x" * size for size in range(65))


def test_another_companys_message_is_refused():
    with pytest.raises(Unauthorized, match="another CorpID"):
        decrypt(encrypt(b"x", KEY, "wxOther"), KEY, RECEIVER)


@seeded
@given(st.text() | (st.binary() | st.binary(min_size=64, max_size=64)).map(lambda it: base64.b64encode(it).decode()))
def test_no_noise_decrypts(text):
    with pytest.raises(Unauthorized):
        decrypt(text, KEY, RECEIVER)


@seeded
@given(st.text(st.characters(exclude_categories=("Cc", "Cs"), exclude_characters="\ufffe\uffff")))
def test_any_text_comes_through_the_xml(text):
    assert fields(xml(Content=text)) == {"Content": text}


def test_a_pasted_control_character_does_not_lose_the_message():
    assert fields(xml(Content="a\x08b\x00")) == {"Content": "ab"}


@pytest.mark.parametrize("document", [b'<!DOCTYPE x [<!ENTITY a "aaaa">]><xml><A>&a;&a;</A></xml>', b"<xml>", b""])
def test_entities_and_broken_xml_are_refused(document):
    with pytest.raises(Invalid):
        fields(document)


NAMES = "FromUserName CreateTime MsgId Content MediaId UserID ExternalUserID Token OpenKfId EventKey"
DOCUMENTS = st.fixed_dictionaries(
    {
        "MsgType": st.sampled_from(["text", "image", "event", "link"]),
        "Event": st.sampled_from(["subscribe", "change_external_contact", "kf_msg_or_event"]),
        "ChangeType": st.just("add_external_contact"),
    },
    optional=dict.fromkeys(NAMES.split(), st.text(max_size=5) | st.integers(-(10**20), 10**20)),
).map(lambda it: xml(**it))


@pytest.mark.parametrize("kind", ["wechat_kf", "wechat_oa", "wecom"])
def test_a_signed_message_of_any_shape_is_read_or_called_invalid(kind):
    platform = double_for(kind)
    platform.url = "https://wechat.example"
    line = Line(platform)

    @settings(seeded, max_examples=60)
    @given(DOCUMENTS | st.binary())
    def check(document):
        with suppress(Invalid):
            assert line.receive(platform.sealed(document)).body == b""

    check()
