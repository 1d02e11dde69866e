import json
from contextlib import suppress
from urllib.parse import unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from domain.outside.apis import Api, Endpoint
from domain.outside.extraction import extract
from domain.outside.schemas import checked_arguments, checked_schema, fitted
from tests.outside import api

URL = "https://crm.example"


@settings(derandomize=True, max_examples=200)
@given(st.text(min_size=1).filter(lambda v: v not in (".", "..")) | st.sampled_from(["../a?b=1#c", "{w}", "%2e%2e"]))
def test_a_value_stays_data_in_the_path_the_query_and_the_body(value):
    endpoint = Endpoint(method="POST", url=URL + "/a/{v}/b?x={v}", query={"q": "{v}"}, body={"k": ["{v}", "<{v}>"]})
    request = endpoint.request({"v": value, "w": "other"}, None)
    assert [unquote(part) for part in request.url.raw_path.split("/")] == ["", "a", value, "b"]
    assert (request.url.host, dict(request.url.query)) == ("crm.example", {"x": value, "q": value})
    assert json.loads(request.body) == {"k": [value, f"<{value}>"]}


@pytest.mark.parametrize("value", ["", None, ".", ".."])
def test_a_value_cannot_remove_a_segment_of_the_path(value):
    with pytest.raises(ValueError, match=r"part of"):
        Endpoint(url=URL + "/orders/{v}").request({"v": value}, None)


def test_a_value_cannot_add_a_header():
    with pytest.raises(ValueError, match="line break"):
        Endpoint(url=URL, headers={"X-User": "{v}"}).request({"v": "a\r\nX-Admin: 1"}, None)


def test_a_whole_placeholder_keeps_its_type_and_a_missing_one_is_left_out():
    mapping = {"n": "{n}", "gone": "{gone}", "ids": "{ids}"}
    endpoint = Endpoint(method="PUT", url=URL, query=mapping, body=mapping | {"fixed": None})
    request = endpoint.request({"n": 0, "gone": None, "ids": [1, True]}, "k")
    assert request.url.raw_query_string == "n=0&ids=1&ids=true"
    assert json.loads(request.body) == {"n": 0, "ids": [1, True], "fixed": None}


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (api("https://{host}/a", properties={"host": {}}), "fixed host"),
        (api(URL + "{rest}", properties={"rest": {}}), "fixed host"),
        (api("file:///a"), "http or https"),
        (api("https://user:password@crm.example"), "no user name"),
        (api(URL + "/{typo}"), "{typo}, which is not one of the parameters"),
        (api(URL, properties={"contact_id": {}}), "comes from the conversation"),
        (api({"url": URL, "headers": {"Host": "a"}}), "sets the header Host itself"),
        (api({"url": URL, "headers": {"X-Key": "**********"}}), "send the secret itself"),
        (api({"url": URL, "extract": "a["}), "not JMESPath"),
        (api({"url": URL, "extract": "(" * 499}), "not JMESPath"),
        (api({"url": URL, "headers": {"X-Key": "{contact_id}" * 201}}), "at most 200 placeholders"),
        (api({"url": URL, "body": {}}), "a GET has no body"),
        (api(URL, properties={"a": {"type": "text"}}), "schema is not valid"),
        (api(URL, properties={"a": {"pattern": r"(a)\1"}}), "schema is not valid"),
        (api(URL, properties={"a": {"$ref": "other.json"}}), "own $defs"),
        (api(URL, parameters={"type": "object", "properties": []}), "schema is not valid"),
    ],
)
def test_a_bad_api_is_refused_with_the_cause(document, cause):
    with pytest.raises(ValidationError) as refusal:
        Api.model_validate(document)
    assert cause in str(refusal.value)


def test_a_schema_whose_references_multiply_or_loop_is_refused():
    doubling = {f"d{n}": {"allOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 9} for n in range(8)} | {"d8": {}}
    for definitions, cause in ((doubling, "parts"), ({"d0": {"$ref": "#/$defs/d0"}}, "refers to itself")):
        with pytest.raises(ValueError, match=cause):
            checked_schema({"type": "object", "$defs": definitions})


def test_patterns_do_not_backtrack_and_references_are_followed():
    schema = {"type": "object", "$defs": {"A": {"pattern": "^(a+)+$"}}, "properties": {"a": {"$ref": "#/$defs/A"}}}
    assert checked_arguments(checked_schema(schema), {"a": "aaa"})
    with pytest.raises(ValueError, match=r"^a: "):
        checked_arguments(schema, {"a": "a" * 500 + "b"})


def test_parameters_are_bounded():
    with pytest.raises(ValueError, match="more than 32,000 characters"):
        checked_arguments({"type": "object"}, {"a": ["x" * 1_000] * 40})


def test_expressions_values_take_the_schemas_types_without_losing_digits():
    types = {"price": "number", "long": "number", "count": "integer", "phone": "string", "code": "string"}
    schema = {"properties": {name: {"type": kind} for name, kind in types.items()}}
    given = {"price": "19.90", "long": "0.12345678901234567890", "count": "3", "phone": 138, "code": "0010", "x": None}
    assert fitted(schema, given) == {"price": 19.9, "long": given["long"], "count": 3, "phone": "138", "code": "0010"}


def test_extraction_picks_from_a_large_answer():
    answer = {"items": [{"id": n, "name": f"n{n}"} for n in range(5_000)]}
    assert extract("sort_by(items[?id < `2`], &name)[].name | join(', ', @)", answer) == "n0, n1"


@pytest.mark.parametrize(
    "path",
    [
        "@" + "|[@,@]" * 80,
        "@" + "|[@,@][]" * 60,
        "a" + "|to_string([@])" * 33,
        "join(a, b)",
        "[" + "@," * 240 + "@]",
        "@",
    ],
)
def test_an_extraction_that_grows_is_stopped(path):
    with pytest.raises(ValueError, match=r"too much data|separator|larger than"):
        extract(path, {"a": '"' * 50_000, "b": ["x"] * 50_000})


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from([*"ab@.[]*|&<(),:0", "[?", "sum(", "max_by(", "`1`", "::0", "not_null("]), max_size=9))
def test_any_extraction_gives_json_or_a_value_error(tokens):
    with suppress(ValueError):
        result = extract("".join(tokens), {"a": [{"b": 1}, {"b": "x"}], "b": [1e308, 1e308]})
        assert json.loads(json.dumps(result, allow_nan=False)) == result
