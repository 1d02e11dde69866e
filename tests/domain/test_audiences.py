from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from domain.audiences import Schedule, next_firing

NEW_YORK = ZoneInfo("America/New_York")


def firings(cron, now, count):
    return [f"{(now := next_firing(cron, now).astimezone(NEW_YORK)):%d %H:%M}" for _ in range(count)]


def test_a_daily_time_fires_once_on_the_days_that_the_clocks_change():
    assert firings("30 1 * * *", datetime(2027, 11, 6, 12, tzinfo=NEW_YORK), 2) == ["07 01:30", "08 01:30"]
    assert firings("30 1 * * *", datetime(2027, 11, 7, 1, 10, fold=1, tzinfo=NEW_YORK), 1) == ["08 01:30"]
    assert firings("30 2 * * *", datetime(2027, 3, 13, 12, tzinfo=NEW_YORK), 2) == ["14 03:30", "15 02:30"]


@pytest.mark.parametrize("cron", ["", "@daily", "* * * * * *", "61 * * * *", "0 0 30 2 *", "R * * * *", "*/0 * * * *"])
def test_a_cron_expression_that_is_broken_or_never_fires_is_refused(cron):
    with pytest.raises(ValidationError, match="cron"):
        Schedule(assistant_id="flow", cron=cron, tag="vip")


FIELD = st.sampled_from(["*", "*", "1", "2", "*/7", "1-5", "L", "31", "mon", "5#5", "15W", "?"]) | st.text("0129*/-,#L")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(FIELD, min_size=5, max_size=5))
def test_any_cron_expression_that_is_accepted_has_a_next_firing(fields):
    try:
        schedule = Schedule(assistant_id="flow", cron=" ".join(fields), tag="vip")
    except ValidationError:
        return
    now = datetime(2027, 3, 14, 1, 59, tzinfo=NEW_YORK)
    assert next_firing(schedule.cron, now) > now
