import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guards.repair import command

MESSAGES = {
    "confirm": "确认|确认下单|確認！|好的|是的|可以|没问题|对，就这样"
    "|嗯嗯，下单吧|好的，谢谢|👍|OK|yes please|Go ahead.|no problem",
    "deny": "不|不要|不对|先不了|不用了，谢谢|不确认|不可以|好的，不用了|先别下单|no|No thanks|not yet|that's wrong",
    "cancel": "算了|取消|不订了|算了不退了|不要了|还是算了吧|我不想买了|never mind|Cancel|no, forget it",
    "skip": "跳过|不想说|还没想好|随便|都可以|不确定|不知道呢"
    "|not sure|I don't know yet|I'd rather not say|skip this one",
    "opt_out": "退订|TD|ＴＤ|STOP|unsubscribe|别再发了|不要再给我发消息了|请勿打扰|please stop texting me",
    None: (
        "确认一下价格|可以便宜点吗|好的我再想想|好的但是改成三个人|确认？"
        "|可以吗|好的...|可以👎|行了|确认2|谢谢|你好|好贵|yes but cheaper|ok?"
        "|取消政策是什么|取消订单|算了，还是三个人吧|不对，是三个人"
        "|不好意思|不错|随便看看|我要退订单|怎么退订|不要退订|stop by|don't stop"
        "|不要取消|别取消|don't cancel|do not unsubscribe|不要跳过|cancel my order|取消？|退订？|yesterday|nobody| |"
    ),
}


@pytest.mark.parametrize(
    ("text", "expected"), [(t, name) for name, texts in MESSAGES.items() for t in texts.split("|")]
)
def test_a_command_is_the_whole_message(text, expected):
    assert command(text) == expected


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.sampled_from(MESSAGES["confirm"].split("|")), min_size=1, max_size=3),
    st.sampled_from(["不", "别", "吗", "?", "但是", "等等", "3", "not", "no", "if", "再想想"]),
    st.integers(0, 3),
)
def test_assent_with_any_reservation_confirms_nothing(assent, reservation, at):
    assert command(" ".join([*assent[:at], reservation, *assent[at:]])) != "confirm"
