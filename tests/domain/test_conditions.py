import pytest
from pydantic import ValidationError

from domain.conditions import Condition
from domain.documents import read_document

VALUES = {
    "goals": {"budget": "5000.50", "date": "2027-05-01", "city": "云南大理", "kids": 0, "insured": False},
    "tags": ["vip"],
    "paid_at": "2027-05-01T09:00:00+08:00",
}


def load(source):
    return Condition.model_validate(read_document(f"---\n{source}".encode()))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("{field: goals.budget, op: eq, value: 5000.5}", True),
        ("{field: goals.insured, op: eq, value: false}", True),
        ("{field: goals.kids, op: eq, value: false}", False),
        ("{field: goals.city, op: ne, value: 海南}", True),
        ("{field: goals.gone, op: ne, value: 海南}", False),
        ("{field: goals.budget, op: gt, value: '900'}", True),
        ("{field: goals.city, op: gt, value: 900}", False),
        ("{field: goals.gone, op: lt, value: 900}", False),
        ("{field: goals.date, op: ge, value: 2027-05-01}", True),
        ("{field: goals.date, op: lt, value: soon}", False),
        ("{field: paid_at, op: le, value: 2027-05-01}", True),
        ("{field: paid_at, op: lt, value: '2027-05-01T02:00:00Z'}", True),
        ("{field: goals.date, op: between, value: [2027-04-30, 2027-05-01]}", True),
        ("{field: goals.city, op: contains, value: 大理}", True),
        ("{field: tags, op: contains, value: vi}", False),
        ("{field: 'tags[0]', op: in, value: [vip, new]}", True),
        ("{field: goals.kids, op: not_null}", True),
        ("{field: goals.kids, op: empty}", False),
        ("{field: goals.gone, op: empty}", True),
        ("{field: goals.city, op: regex, value: ^云.大}", True),
        ("{field: goals.gone, op: regex, value: None}", False),
        ("{all: [goals.kids == 0, {not: {any: [goals.insured, false]}}]}", True),
        ("goals.gone * 2 > 1", False),
    ],
)
def test_a_condition_holds_or_not_and_survives_being_stored(source, expected):
    condition = load(source)
    assert condition.holds(VALUES) is expected
    assert (
        Condition.model_validate(condition.model_dump(mode="json", by_alias=True, exclude_defaults=True)) == condition
    )


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("{}", "exactly one"),
        ("{expression: a, not: b}", "exactly one"),
        ("{all: []}", "at least 1"),
        ("{field: a}", "needs an `op`"),
        ("{field: a + 1, op: empty}", "not a name"),
        ("{field: a, op: eq}", "needs a `value`"),
        ("{field: a, op: empty, value: false}", "takes no"),
        ("{field: a, op: gt, value: [1]}", "needs a number"),
        ("{field: a, op: in, value: a}", "needs a list"),
        ("{field: a, op: between, value: [2, 1]}", "low, high"),
        ("{field: a, op: regex, value: '(?=a)'}", "not an RE2 pattern"),
        ("a >", "cannot read"),
    ],
)
def test_a_malformed_condition_is_refused_with_the_mend(source, message):
    with pytest.raises(ValidationError, match=message):
        load(source)


def test_a_pattern_that_would_backtrack_for_ever_just_fails_to_match():
    assert not load("{field: a, op: regex, value: (a+)+$}").holds({"a": "a" * 5000 + "!"})


def test_names_come_from_every_part():
    condition = load("{all: [{field: vars.tour.name, op: empty}, {not: stage == goals.city}]}")
    assert condition.names() == {"vars.tour", "stage", "goals.city"}


def test_the_schema_allows_a_bare_expression():
    schema = Condition.model_json_schema()["$defs"]["Condition"]
    assert "string" in schema["type"]
    assert "not" in schema["properties"]
