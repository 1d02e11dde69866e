import pytest

from evals.claims import __main__ as command
from evals.claims import cases
from guards.figures import pattern, plain, scanner


@pytest.mark.parametrize("case", list(cases("tuning")), ids=lambda case: f"{case.group}: {case.reply}")
def test_each_tuning_case_is_judged_as_labelled(case):
    assert case.is_judged_right


def test_the_report_has_every_set_and_shows_no_held_out_reply(capsys):
    command.main()
    report = capsys.readouterr().out
    assert report.count("false alarms") == 3
    assert not any(case.reply in report for case in cases("held_out"))


@pytest.mark.parametrize("name", ["figure", "period", "bare"])
def test_skipping_places_where_nothing_can_begin_loses_no_match(name):
    texts = {plain(text) for case in cases("tuning") for text in (case.reply, *case.evidence.sources)}
    for text in texts:
        assert [m.span() for m in scanner(name).finditer(text)] == [m.span() for m in pattern(name).finditer(text)]
