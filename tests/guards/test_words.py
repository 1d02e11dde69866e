from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.words import PATTERN_STEPS, PATTERNS_A_LIST, pattern_of
from guards.repeats import similarity
from guards.words import Screen, WordList


def screen(*words, severity=2, **fields):
    return Screen([WordList("tenant", [{"word": word, "severity": severity, **fields} for word in words])])


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("稳赚不赔", "这个稳赚不赔。"),
        ("稳赚不赔", "这个穩賺不賠。"),
        ("稳赚不赔", "稳 赚\u200b不*赔"),
        ("稳赚不赔", "包您稳赚，不赔的"),
        ("risk-free", "It is RISK FREE."),
        ("guaranteed", "Ｇｕａｒａｎｔｅｅｄ!"),
        ("guaranteed", "**guaranteed** returns"),
        ("scam", "not a s-c-a-m"),
        ("cafe", "Café"),
        ("100%", "１００％ 有效"),
        ("VX", "加vx吧"),
    ],
)
def test_a_word_is_found_however_it_is_typed(word, text):
    assert screen(word, severity=3).check(text).severity == 3


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("ass", "A first class pass"),
        ("therapist", "the rapist"),
        ("最好", "这是之最，好多人买"),
        ("100%", "100 元"),
        ("250", "单价 12500 元"),
        ("sb", "工单号 T-SB12345678"),
    ],
)
def test_a_word_is_not_found_inside_another_or_across_two(word, text):
    assert screen(word, severity=3).check(text).severity == 0


@pytest.mark.parametrize(
    ("word", "replacement", "text", "sent"),
    [
        ("最好", "很好", "最好的，最好了", "很好的，很好了"),
        ("最好", None, "這是最 好的", "這是***的"),
        ("绝对", "", "绝对安全", "安全"),
        ("100%有效", "效果因人而异", "它100%有效。", "它效果因人而异。"),
        ("rival.com", None, "去 rival.com 看看", "去 *** 看看"),
        ("4001234567", None, "请打 4001234567。", "请打 ***。"),
        ("最好", r"\1{{ x }}", "最好", r"\1{{ x }}"),
        ("只要", "8", "只要500 元", "8 500 元"),
    ],
)
def test_severity_two_is_replaced_and_the_rest_stays_as_typed(word, replacement, text, sent):
    assert screen(word, replacement=replacement).check(text).text == sent


@pytest.mark.parametrize(
    ("word", "text"), [("500", "每晚 500 元"), ("1024", "订单 A-1024"), ("pay", "https://shop.example/pay/7")]
)
def test_part_of_a_price_a_number_or_a_link_is_kept_and_the_hit_says_so(word, text):
    screened = screen(word).check(text)
    assert (screened.text, [hit.kept for hit in screened.hits]) == (text, [True])


def test_severity_one_changes_nothing():
    screened = screen("便宜", severity=1).check("很便宜")
    assert (screened.text, screened.severity) == ("很便宜", 1)


def test_a_replacement_cannot_make_a_forbidden_word():
    words = [{"word": "绝对", "severity": 2, "replacement": ""}, {"word": "保本", "severity": 3}]
    assert Screen([WordList("tenant", words)]).check("保绝对本").severity == 3


def test_a_pattern_reads_folded_text_and_masks_a_phone_number():
    phones = screen(r"1[3-9]\d{9}", is_regex=True)
    assert phones.check("电话１３８００１３８０００，订单 L27130165260406").text == "电话***，订单 L27130165260406"


def test_a_full_list_of_the_largest_patterns_compiles_and_matches():
    patterns = [f"q{n}.{{0,160}}保本" for n in range(PATTERNS_A_LIST)]
    assert pattern_of(patterns[-1]).programsize > 0.95 * PATTERN_STEPS
    assert screen(*patterns, severity=3, is_regex=True).check("q499 号产品保本").severity == 3


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("稳赚不赔保本 ，*a1\u200b穩ﬁ😀", max_size=16))
def test_no_replaced_word_is_left_in_what_is_sent(text):
    words = screen("稳赚", "赚不赔", "保本", replacement="")
    assert words.check(words.check(text).text).hits == ()


def test_similarity_is_the_jaccard_index_of_bigrams_without_punctuation():
    assert similarity("一二三四", "一二，三五！") == 2 / 4
    assert (similarity("Hello there", "hello, THERE"), similarity("👍", "👎")) == (1, 0)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text("甲乙丙%", min_size=1, max_size=3), min_size=1, max_size=9), st.text("甲乙丙% ", max_size=12))
def test_a_list_in_parts_finds_what_one_part_does_whatever_versions_came_before(listed, text):
    whole = screen(*listed).check(text)
    with patch("guards.words.WORDS_A_PART", 2):
        earlier = [screen(*listed[:-1]), screen(*listed, severity=3), screen("丙", *listed)]
        assert screen(*listed).check(text) == whole, earlier
