from domain.changes import Change, FieldChange, changes


def between(before, after):
    return list(changes({"slug": "flow"} | before, {"slug": "flow"} | after))


def test_parts_are_matched_by_name_and_fields_are_named_in_full():
    one, two = {"id": "one", "text": {"zh": "好", "en": "ok"}}, {"id": "two"}
    assert between({"nodes": [one, two]}, {"nodes": [two, one]}) == []
    assert between({"nodes": [one, two]}, {"nodes": [{"id": "new"}, one | {"text": {"zh": "好"}}]}) == [
        Change("node", "one", "changed", [FieldChange("text.en", "ok", None)]),
        Change("node", "two", "removed", [FieldChange("id", "two", None)]),
        Change("node", "new", "added", [FieldChange("id", None, "new")]),
    ]


def test_the_order_of_edges_counts_only_among_those_from_one_node():
    a, b, c = ({"from": source, "to": to} for source, to in ("xa", "xb", "yc"))
    assert between({"edges": [a, b, c]}, {"edges": [c, a, b]}) == []
    (change,) = between({"edges": [a, b, c]}, {"edges": [b, a, c]})
    assert (change.kind, change.name, change.change) == ("edge", "x", "reordered")


def test_edges_with_the_same_ends_are_told_apart():
    edge = {"from": "ask", "to": "nudge", "exit": "timeout"}
    (change,) = between({"edges": [edge, edge | {"when": "a"}]}, {"edges": [edge, edge | {"when": "b"}]})
    assert change == Change("edge", "ask:timeout → nudge (2)", "changed", [FieldChange("when", "a", "b")])


def test_values_that_only_python_calls_equal_are_changes():
    for before, after in ((1, True), ({"vip": 1, "new": 2}, {"new": 2, "vip": 1})):
        (change,) = between(*({"variables": [{"name": "x", "default": value}]} for value in (before, after)))
        assert [field.field for field in change.fields] == ["default"]
