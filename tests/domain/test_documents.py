import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.documents import read_document, read_json, write_yaml
from domain.errors import Invalid
from domain.messages import WINDOW, last_rounds
from domain.state import add_to_window

TEXT = st.text(st.characters(exclude_characters="\0", exclude_categories=["Cs"]))
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63 - 1) | TEXT,
    lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner),
    max_leaves=10,
)


@settings(derandomize=True)
@given(JSON)
def test_storable_json_is_read_unchanged(value):
    assert read_json(json.dumps(value).encode()) == value


@settings(derandomize=True)
@given(st.binary(max_size=40) | st.text("{}[]:,-&*!?|>'\" \na1", max_size=40).map(str.encode))
def test_any_bytes_are_read_or_refused_with_a_cause(data):
    try:
        value = read_document(data)
    except Invalid as error:
        assert str(error)
    else:
        assert read_document(data) == value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["name: 客服\r\n", '{"name": "客服"}'])
def test_a_document_reads_the_same_however_it_was_saved(text, encoding):
    assert read_document(text.encode(encoding)) == {"name": "客服"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"a: &x [1]\nb: *x", "aliases"),
        (b"a: 1\na: 2", "line 2"),
        ("名称: 客服".encode("gb18030"), "UTF-8"),
        (b"[" * 900_000, "nest"),
        (b"- " * 400_000, "nested"),
        (b"? " * 400_000, "nested"),
        (b"{" + b'"a":{' * 100_000, "nested"),
        (b'{"a": 1, "a": 2}', "`a` appears twice"),
        (b"when: !vars.paid", "tags"),
        (b"text: {{ goals.date }}", "in quotes"),
        (b"a: 1\n---\na: 2", "several"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_document_that_would_be_misread_is_refused(data, cause):
    with pytest.raises(Invalid, match=cause):
        read_document(data)


@settings(derandomize=True)
@given(st.lists(st.sampled_from(["human", "ai"]), max_size=120))
def test_the_window_is_bounded_ordered_and_ignores_repeats(kinds):
    messages = [{"type": kind, "content": "x", "id": str(n)} for n, kind in enumerate(kinds)]
    window = []
    for message in messages:
        window = add_to_window(add_to_window(window, [message]), [message])
    assert window == messages[-WINDOW:]
    rounds = last_rounds(window)
    assert list(rounds) == window[len(window) - len(rounds) :]


@pytest.mark.parametrize(
    "text",
    ["no", "Off", "y", "2027-05-01", "0010", "0x1F", "21:00", "1_000", "+8613800138000", "12e3", ".inf", "=", "<<"],
)
def test_what_yaml_would_turn_into_another_value_stays_text(text):
    assert read_document(f"{text}: {text}".encode()) == {text: text}


def test_numbers_and_literals_are_read_as_in_json_and_no_digit_is_lost():
    read = read_document(b"[1, -2, 19.90, true, False, null, '1', 0.12345678901234567891]")
    assert json.dumps(read) == '[1, -2, 19.9, true, false, null, "1", "0.12345678901234567891"]'


@settings(derandomize=True)
@given(st.dictionaries(TEXT, JSON | st.floats(allow_nan=False, allow_infinity=False), min_size=1))
def test_written_yaml_reads_back_the_same_and_in_order(value):
    assert json.dumps(read_document(write_yaml(value).encode())) == json.dumps(value)
