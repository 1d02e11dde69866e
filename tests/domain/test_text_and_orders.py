import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.order_numbers import order_numbers, phone_digits
from domain.orders import order_key
from domain.text import fold, language_of


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("订单 A-1024 到哪了", "zh"),
        ("iPhone 有货吗", "zh"),
        ("Where is 顺丰 taking it?", "en"),
        ("A-1024", None),
        ("ok", None),
    ],
)
def test_the_language_is_the_customers_and_codes_do_not_change_it(text, language):
    assert [language_of(text, before) for before in ("zh", "en")] == [language or "zh", language or "en"]


def test_folding_removes_width_case_script_and_invisible_marks():
    assert fold("ＡＢ轉\u200b人工") == "ab转人工"


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("订单A1001和b-2002呢", ["A1001", "B-2002"]),
        ("单号：0010", ["0010"]),
        ("order #159001810629457001 please", ["159001810629457001"]),
        ("我的电话 13800005678，2027-01-05 送到，预算 5000", []),
        ("order 2 of them", []),
        ("我的订单399元的到哪了", []),
    ],
)
def test_order_numbers_are_told_from_phones_dates_and_amounts(text, numbers):
    assert order_numbers(text) == numbers


@pytest.mark.parametrize(
    ("text", "asked", "digits"),
    [
        ("尾号是５６７８", False, "5678"),
        ("it ends in 5678", False, "5678"),
        ("5678", False, None),
        ("5678", True, "5678"),
        ("A-1024", True, None),
    ],
)
def test_phone_digits_need_a_cue_or_a_question(text, asked, digits):
    assert phone_digits(text, asked=asked) == digits


@settings(derandomize=True)
@given(
    st.from_regex(r"[A-Z]{1,3}-?[0-9]{3,12}", fullmatch=True),
    st.sampled_from(["查{}呢", "订单 {} 到哪了？", "is {} here?"]),
)
def test_an_order_number_is_found_however_it_is_typed(number, sentence):
    wide = "".join(chr(ord(char) + 0xFEE0) for char in number)
    for typed in (number, number.lower(), number.replace("-", ""), wide):
        assert [order_key(found) for found in order_numbers(sentence.format(typed))] == [order_key(number)]
