import json
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.memory import LearnedField
from domain.text import storable
from graphs.digest import read

SAID = ["两个人去，预算三千五，订单 A-1024", "房费 1,280 元，还没有退款", "we have twenty five chairs and 5k to spend"]
FIELDS = [LearnedField(name="age", type="integer"), LearnedField(name="size", type="choice", choices=("S", "M"))]


def digest(answer):
    return read(answer if isinstance(answer, str) else json.dumps(answer), "", SAID, FIELDS, date(2027, 3, 1))


@pytest.mark.parametrize(
    "text",
    ["客户一行 2 人，预算 3500。", "订单 A-1024 还没有退款，房费 1280 元。", "They have 25 chairs and 5000 to spend."],
)
def test_a_figure_may_be_written_another_way(text):
    assert digest({"summary": text, "facts": {"a": text}}).facts == {"a": text}


@pytest.mark.parametrize(
    "text", ["客户一行 7 人。", "订单 A-1025 待处理。", "客户享受八折。", "预算 2万。", "见 https://example.com/pay"]
)
def test_a_new_figure_spoils_a_summary_and_drops_a_fact(text):
    with pytest.raises(ValueError, match="unusable"):
        digest({"summary": text})
    assert digest({"summary": "客户想出游。", "facts": {"a": text, text: "b", "gone": None}}).facts == {"gone": None}


def test_a_field_must_suit_its_type_and_have_been_said():
    assert digest({"summary": "客户想出游。", "profile": {"age": 25, "size": "XL"}}).profile == {"age": 25}
    assert digest({"summary": "客户想出游。", "profile": {"age": 26, "size": "M"}}).profile == {"size": "M"}


def test_plain_text_counts_as_a_summary():
    assert digest("客户想出游。").summary == "客户想出游。"


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["age", "a\0"]) | st.text(), inner),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.just("客户想出游。") | ANY_JSON, ANY_JSON, ANY_JSON)
def test_any_answer_is_refused_or_can_be_stored(summary, facts, profile):
    with suppress(ValueError):
        found = digest({"summary": summary, "facts": facts, "profile": profile})
        texts = [found.summary, *found.facts, *filter(None, found.facts.values())]
        assert all(text == storable(text) for text in texts)
