"""Service hours."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.hours import InboxPolicy

SHANGHAI, NEW_YORK = ZoneInfo("Asia/Shanghai"), ZoneInfo("America/New_York")
WEEKDAYS = ["mon", "tue", "wed", "thu", "fri"]


def policy(start, end, closed_on=(), **shift):
    return InboxPolicy(hours=[{"start": start, "end": end, **shift}], closed_on=closed_on)


def at(utc, zone):
    return datetime.fromisoformat(f"{utc}Z").astimezone(zone)


def test_with_no_hours_staff_are_always_there():
    assert InboxPolicy().is_open(at("2027-03-07T19:00", SHANGHAI))


@pytest.mark.parametrize(("utc", "is_open"), [("17:30", True), ("13:00", True), ("18:00", False), ("12:59", False)])
def test_hours_can_cross_midnight(utc, is_open):
    assert policy("21:00", "02:00").is_open(at(f"2027-03-01T{utc}", SHANGHAI)) is is_open


def test_a_night_shift_belongs_to_the_day_on_which_it_starts():
    nights = policy("21:00", "02:00", days=WEEKDAYS)
    assert nights.is_open(datetime(2027, 3, 6, 1, tzinfo=SHANGHAI))
    assert not nights.is_open(datetime(2027, 3, 8, 1, tzinfo=SHANGHAI))


@pytest.mark.parametrize(
    ("utc", "is_open"),
    [("03-13T13:30", False), ("03-13T21:30", True), ("03-14T13:30", True), ("03-14T21:30", False)],
)
def test_local_hours_hold_across_a_clock_change(utc, is_open):
    assert policy("09:00", "17:00").is_open(at(f"2027-{utc}", NEW_YORK)) is is_open


def test_the_next_opening_skips_weekends_and_closed_days():
    hours = policy("09:00", "18:00", days=WEEKDAYS, closed_on=["2027-03-08"])
    friday_night = datetime(2027, 3, 5, 20, tzinfo=SHANGHAI)
    assert hours.next_open(friday_night) == datetime(2027, 3, 9, 9, tzinfo=SHANGHAI)
    assert hours.due(friday_night, is_request=False, is_urgent=False) == datetime(2027, 3, 9, 9, 10, tzinfo=SHANGHAI)
    assert hours.due(friday_night, is_request=False, is_urgent=True) == friday_night + timedelta(minutes=2)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(0, 47), st.integers(0, 47), st.sampled_from(["03-12", "11-05"]), st.integers(0, 4 * 1440))
def test_the_next_opening_is_open_and_never_past(start, end, day, minutes):
    hours = policy(*(f"{half // 2}:{half % 2 * 30:02}" for half in (start, end)))
    now = (at(f"2027-{day}T00:00", UTC) + timedelta(minutes=minutes)).astimezone(NEW_YORK)
    opening = hours.next_open(now)
    assert timedelta(0) <= opening.astimezone(UTC) - now.astimezone(UTC) <= timedelta(hours=49)
    assert hours.is_open(opening)
