import json
from datetime import UTC, datetime, timedelta

import pytest

from channels.registry import channel_type, channel_types
from domain.channels import Window
from domain.errors import Invalid

PRESETS = "tmall jd douyin_shop xiaohongshu kuaishou app wechat_personal wecom_gateway dialler"
NOW = datetime(2027, 1, 1, tzinfo=UTC)


def test_names_ignore_case_and_an_unknown_one_lists_the_rest():
    assert channel_type("WeChat_KF").name == "wechat_kf"
    with pytest.raises(Invalid, match=r"'fax'.*wechat_kf"):
        channel_type("fax")


def test_the_presets_are_bridged():
    assert {name for name, it in channel_types().items() if it.way == "bridged"} == {"bridge", *PRESETS.split()}


def test_a_type_describes_itself():
    described = json.loads(json.dumps({name: it.described() for name, it in channel_types().items()}))
    assert all(it["label"]["zh"] and it["label"]["en"] for it in described.values())
    found = described["wechat_kf"]
    assert (found["secrets"], found["hosts"]) == (["secret", "token", "aes_key"], ["qyapi.weixin.qq.com"])


@pytest.mark.parametrize(
    ("name", "config", "named"),
    [
        ("wechat_kf", {"corp_id": "ww", "secret": "hush", "token": "hush", "aes_key": "hush"}, "aes_key.*43"),
        ("wechat_kf", {"secret": "hush"}, "corp_id"),
        ("bridge", {"secret": "hush", "callback_url": "https://a.example"}, "secret.*whsec_"),
        ("bridge", {"secret": "whsec_hush", "callback_url": "https://a.example"}, "16 random bytes"),
        ("bridge", {"callback_url": "ftp://hush"}, "callback_url"),
        ("test", {"secrit": "hush"}, "secrit"),
    ],
)
def test_a_wrong_config_names_the_field_and_not_its_value(name, config, named):
    with pytest.raises(Invalid, match=named) as caught:
        channel_type(name).configured(config)
    assert "hush" not in str(caught.value)


@pytest.mark.parametrize(
    ("count", "sent", "hours", "allowed"),
    [(5, 0, 0, True), (2, 3, 47, True), (3, 3, 1, False), (1, 0, 48, False), (1, 0, None, False)],
)
def test_a_window_says_whether_more_may_go(count, sent, hours, allowed):
    state = {"opened_at": None if hours is None else NOW - timedelta(hours=hours), "sent": sent, "now": NOW}
    assert Window(seconds=48 * 3600, messages=5).allows(count, **state) == allowed
    assert Window().allows(count, **state)
