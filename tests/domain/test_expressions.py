import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, ValidationError

from domain.expressions import Expression, ExpressionError, evaluate, names
from domain.functions import FUNCTIONS

VALUES = {
    "stage": "quote",
    "goals": {"budget": 5000, "party": 3, "date": "2027-05-01"},
    "vars": {"code": "0010", "rate": 0.1, "tours": [{"name": "云南", "price": "12.50"}, {"name": "海南", "price": 9}]},
}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("0.1 + 0.2", "0.3"),
        ("vars.rate * 3", "0.3"),
        ("vars.tours[0].price * goals.party", "37.50"),
        ("vars.tours[0].price * 2", 25),
        ("[-7 // 2, -7 % 2, 7 % -2, 6 // -2]", [-4, 1, -1, -3]),
        ("[round(2.5), round(2.675, 2), round(1250, -2), int('2.9'), abs(-1.5)]", [3, "2.68", 1300, 2, "1.5"]),
        ("['12.50' == 12.5, '12.50' == '12.5', '9' < '10', vars.code == '10', true == 1]", [True] * 3 + [False] * 2),
        ("'A' + vars.code + '1'", "A00101"),
        ("[vars.tours[-1].name, vars.tours[2].name, nothing.at.all, stage.__class__]", ["海南", None, None, None]),
        ("[goals.gone > 1, goals.gone <= 1, goals.gone == null, goals.gone is None]", [False, False, True, True]),
        ("1000 < goals.budget <= 5000\n and stage in ['quote'] and 'x' not in stage", True),
        ("'big' if goals.party > 9 else goals.gone or 'small'", "small"),
        ("false and 1 / 0", False),
        ("{'total': sum(pluck(vars.tours, 'price'))}", {"total": "21.50"}),
        ("[min(pluck(vars.tours, 'price')), max(1, 2), max([]), len(vars.tours), len(gone)]", [9, 2, None, 2, 0]),
        ("upper(join(split('a,b', ','), '-')) + lower('C') + str(1.0) + str(gone)", "A-Bc1"),
        ("coalesce(gone, 0, 1)", 0),
        ("[days_between('2027-04-28', goals.date), add_days(goals.date, -1)]", [3, "2027-04-30"]),
    ],
)
def test_an_expression_gives_exact_plain_json(source, expected):
    assert json.dumps(evaluate(source, VALUES)) == json.dumps(expected)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("1 / 0", "divide by zero"),
        ("goals.gone * 2", "a missing value"),
        ("stage + 1", "cannot add `quote` and `1`"),
        ("'a' * 999999999", "expected a number"),
        ("1e20 * 1e20", "out of range"),
        ("add_days(goals.date, 1e9)", "out of range"),
        ("add_days('soon', 1)", "expected a date"),
        ("max(1, 'a')", "cannot compare"),
    ],
)
def test_a_failure_names_its_cause(source, message):
    with pytest.raises(ExpressionError, match=message):
        evaluate(source, VALUES)


@pytest.mark.parametrize(
    "source",
    [
        *("", "1 +", "a = 1", "9 ** 9", "[x for x in y]", "lambda: 1", "f'{a}'", "a.b()", "open('f')", "len()"),
        *("a[1:]", "{**a}", "{1: 2}", "len(*a)", "b'a'", "1e999", "1e" + "9" * 30, "\0", "\ud800"),
        *("-" * 900 + "1", "(" * 450 + ")" * 450, "1+" * 600 + "1"),
    ],
    ids=lambda source: ascii(source[:16]),
)
def test_what_the_language_lacks_is_refused_before_it_runs(source):
    with pytest.raises(ExpressionError):
        names(source)


@pytest.mark.parametrize("source", ["join(split(t), t)", "t + t + t", f"[{'rows,' * 100}]", "sum(rows) + " * 20 + "1"])
def test_work_and_results_are_bounded(source):
    with pytest.raises(ExpressionError, match=r"too much data|characters"):
        evaluate(source, {"t": "a " * 5000, "rows": list(range(5000))})


def test_names_are_given_up_to_two_parts():
    source = "len(vars.tours[i].name) > goals['budget'] and stage == null"
    assert names(source) == {"vars.tours", "i", "goals.budget", "stage"}


def test_an_expression_field_is_checked_on_load():
    class Step(BaseModel):
        value: Expression

    assert [Step(value=value).value for value in (5, 0.5, True, "a")] == ["5", "0.5", "true", "a"]
    assert isinstance(Step.model_validate_json('{"value": "a"}').value, Expression)
    assert Step(value="a").model_dump(mode="json") == {"value": "a"}
    assert Step.model_json_schema()["properties"]["value"]["type"] == "string"
    with pytest.raises(ValidationError, match="no function `exec`"):
        Step(value="exec('a')")


ATOMS = st.sampled_from(["0", "-1.5", "1e27", "'a'", "''", "true", "gone", "vars", "vars.tours", "goals.date", "[]"])
OPERATORS = st.sampled_from(["+", "-", "*", "/", "//", "%", "<", "==", "in", "and", "or"])
SOURCES = st.recursive(
    ATOMS,
    lambda part: (
        st.builds("({} {} {})".format, part, OPERATORS, part)
        | st.builds("({})[{}]".format, part, part)
        | st.builds("{}({})".format, st.sampled_from(list(FUNCTIONS)), st.lists(part, max_size=2).map(",".join))
    ),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(SOURCES | st.text(max_size=12))
def test_any_source_gives_json_or_an_expression_error(source):
    with suppress(ExpressionError):
        value = evaluate(source, VALUES)
        assert json.loads(json.dumps(value)) == value
