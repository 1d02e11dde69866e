import json
from contextlib import suppress

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from llm.parsing import json_object, strip_reasoning

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)
PIECES = ["<think>", "</think>", "<thi", "nk>", "<answer>", "{", "}", "[", "]", '"', "'", "\\", ":", ",", "a", "1", " "]
junk = st.lists(st.sampled_from([*PIECES, "```", "/*", "\n", "\x00", "\\ud800", "中"]), max_size=30).map("".join)
words = st.text('ab中 {}[]"\\:,\n', max_size=8)
values = st.recursive(st.none() | st.booleans() | st.integers(-99, 99) | words, st.lists, max_leaves=5)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("<think>想</think>\n答", "答"),
        ("答<think>想", "答"),
        ("想</think>答", "答"),
        ("<think>想", ""),
        ("<think>想<think>想</think>想</think>答", "答"),
        ("一<think>想</think>二<THINKING>想</THINKING>三", "一二三"),
        ("<seed:think>想</seed:think>答", "答"),
        ("◁think▷想◁/think▷答", "答"),
        ("[THINK]想[/THINK]答", "答"),
        ("<think>想</think><answer>答</answer>", "答"),
        ("<|channel|>analysis<|message|>想<|end|><|channel|>final<|message|>答", "答"),
        ("<think />答", "答"),
        ("<thi<think>想</think>nk>想", ""),
        ("I think 1 < 2 and <thinkpad> sells [1]", "I think 1 < 2 and <thinkpad> sells [1]"),
    ],
)
def test_reasoning_is_removed_however_it_is_marked(text, answer):
    assert strip_reasoning(text) == answer


@pytest.mark.parametrize(
    "text",
    [
        '```json\n{"route": "refund"}\n```',
        'Sure: {"route": "refund"} Anything else?',
        'The form is {route}, or {}: {"route": "refund"}',
        '<think>也许 {"route":"order"}</think>{"route":"refund"}',
        "{'route': 'refund',}",
        '{route: "refund"',
        '[{"route": "refund"}]',
        '{"route": "ref\\u0000und\\ud800"}',
    ],
)
def test_an_object_is_found_and_mended(text):
    assert json_object(text) == {"route": "refund"}


def test_part_of_a_broken_object_is_not_taken_for_the_whole():
    assert json_object('{"goals": {"n": 2}, "route": "order",}') == {"goals": {"n": 2}, "route": "order"}


@pytest.mark.parametrize("text", ["", "refund", "[1, 2]", '"text"', "null", '<think>{"route": "order"}'])
def test_text_without_an_object_is_a_value_error(text):
    with pytest.raises(ValueError, match="no JSON object"):
        json_object(text)


@pytest.mark.parametrize("piece", ["{", '{"a":', '{"', "{[", '{\\"', "{x}", "<think "])
def test_a_flood_of_junk_is_refused(piece):
    with pytest.raises(ValueError, match="no JSON object"):
        json_object(piece * 50_000)


@seeded
@given(junk)
def test_stripping_leaves_no_tag_and_nothing_more_to_strip(text):
    stripped = strip_reasoning(text)
    assert "<think>" not in stripped
    assert "</think>" not in stripped
    assert strip_reasoning(stripped) == stripped


@seeded
@given(st.dictionaries(words, values, min_size=1), words, st.sampled_from(["", "Here:\n```json\n"]))
def test_any_object_survives_reasoning_and_prose(value, reasoning, prose):
    assert json_object(f"<think>{reasoning}</think>{prose}{json.dumps(value)}\n``` done") == value


@seeded
@given(junk)
def test_junk_gives_a_storable_object_or_a_value_error(text):
    with suppress(ValueError):
        assert orjson.dumps(json_object("{" + text)).startswith(b"{")
