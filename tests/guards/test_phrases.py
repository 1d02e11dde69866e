import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guards.phrases import Phrases, readings

PHRASES = Phrases(["转人工", "投诉", "退款", "法院", "refund", "agent", "human", "real person"])
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


@pytest.mark.parametrize(
    "text",
    [
        "转 人 工",
        "转　人　工",
        "转.人.工",
        "转，人，工",
        "我要转-人-工！",
        "转*人*工",
        "转\u200b人工",
        "轉人工",
        "转\n人\n工",
        "转🙏人工",
    ],
)
def test_a_phrase_is_found_however_it_is_typed(text):
    assert PHRASES.find(text) == "转人工"


@pytest.mark.parametrize("text", ["REFUND!", "ｒｅｆｕｎｄ", "r e f u n d", "我要refund谢谢", "no, refund it"])
def test_an_english_word_is_found_however_it_is_typed(text):
    assert PHRASES.find(text) == "refund"


@pytest.mark.parametrize(
    "text",
    [
        "风扇不会转，人工安装要钱吗",
        "真没办法。院子太小",
        "is it real? Person X said so",
        "reagent",
        "agents",
        "humane",
        "",
    ],
)
def test_parts_of_different_clauses_or_of_longer_words_are_not_a_phrase(text):
    assert PHRASES.find(text) is None


@pytest.mark.parametrize(
    "text",
    [
        *[
            "不用转人工",
            "不用 转 人 工",
            "不需要帮我转人工",
            "先别转人工",
            "你不用转人工",
            "我还不想转人工",
            "转人工就不用了",
        ],
        *[
            "我不是要投诉",
            "我没有要投诉的意思",
            "我不会投诉你们的",
            "不退款了",
            "算了不退款了",
            "我不想申请退款",
            "我们都不想退款",
        ],
        *["我还是不退款了", "不用退款就行", "不用转人工就能解决", "我再也不退款了"],
        *["I don't want a refund", "I don’t need to talk to an agent", "no need for a human", "not a refund"],
        *["I'm not asking for a refund", "please don't transfer me to an agent", "no refund needed"],
        *["a refund is not necessary", "I do not want to speak with a real person", "you don't need to refund me"],
    ],
)
def test_a_negated_phrase_is_not_found(text):
    assert PHRASES.find(text) is None


@pytest.mark.parametrize(
    "text",
    [
        *[
            "能不能转人工",
            "可不可以转人工",
            "要不转人工吧",
            "为什么不转人工",
            "怎么还不转人工",
            "不行就转人工",
            "不，转人工",
        ],
        *[
            "不要机器人转人工",
            "不是说转人工吗",
            "再不解决就投诉",
            "不得不投诉",
            "不能不投诉",
            "别逼我投诉",
            "特别想投诉",
        ],
        *[
            "不退款我就不走",
            "你们不退款",
            "还没退款",
            "是不是要退款",
            "不给退款",
            "不想要了退款",
            "刚才说不用转人工，现在转人工",
        ],
        *["别以为我不会投诉", "退不退款", "我不是不想退款", "为什么你们不给我退款", "一个月了都没退款"],
        *["I don't know how to talk to an agent", "I can't reach a human", "why won't you refund me"],
        *["I didn't get a refund", "if you don't refund me", "still no refund", "I want a human not a bot"],
        *["I don't want a coupon I want a refund", "I didn't want a refund, but now I need a refund"],
    ],
)
def test_what_only_looks_like_a_negation_is_found(text):
    assert PHRASES.find(text) is not None


def test_the_first_listed_phrase_wins_and_comes_back_as_listed():
    assert Phrases(["發票", "VIP 会员"]).find("vip会员能开发票吗") == "發票"
    assert Phrases(["發票", "VIP 会员"]).find("vip会员多少钱") == "VIP 会员"


@pytest.mark.parametrize(
    ("phrase", "says", "does_not"),
    [
        (".*", "a .* b", "anything"),
        ("C++", "c++ 课程", "vitamin c"),
        ("😡", "好😡", "好"),
        ("(a|b", "(a|b", "a"),
        ("??", "??", "a"),
    ],
)
def test_symbols_in_a_phrase_are_literal(phrase, says, does_not):
    assert Phrases([phrase]).find(says) == phrase
    assert Phrases([phrase]).find(does_not) is None


def test_a_blank_phrase_matches_nothing():
    assert Phrases(["", " ", "\u200b"]).find("a b") is None


@seeded
@given(st.lists(st.text(" \t.,，。-_*/~、!", max_size=3), min_size=2, max_size=2))
def test_any_gaps_between_single_characters_are_bridged(gaps):
    assert PHRASES.find(f"转{gaps[0]}人{gaps[1]}工") == "转人工"


@seeded
@given(st.text(), st.text())
def test_any_phrase_can_be_looked_for_in_any_text(phrase, text):
    assert Phrases([phrase]).find(text) in (phrase, None)
    assert all(reading == reading.strip() for reading in readings(text))


ORDERING = Phrases(["我要订", "就订", "下单", "book it"])


@pytest.mark.parametrize(
    ("text", "is_meant"),
    [
        ("我要订票的话要身份证吗", False),
        ("如果我要订，能开发票吗", False),
        ("要是现在下单什么时候能到", False),
        ("下单后多久出票", False),
        ("下單之前需要付定金嗎", False),
        ("If I book it, can I change the date?", False),
        ("Do I need a visa before I book it", False),
        ("有位置的话就订这个", True),
        ("要订的话就订第二个", True),
        ("如果还有名额，我要订", True),
        ("我要订后天的", True),
        ("就订之前那个", True),
        ("就订这个，去的话要带身份证吗", True),
        ("If there is room, book it", True),
    ],
)
def test_what_is_only_supposed_is_not_asked_for(text, is_meant):
    assert ORDERING.find(text)
    assert bool(ORDERING.asks_for(text)) == is_meant
