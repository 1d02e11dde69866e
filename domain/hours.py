"""Service hours, by the wall clock of a time zone, and the inbox's other settings."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

from domain.times import Duration, LocalTime

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]

_WEEK: tuple[Weekday, ...] = get_args(Weekday)
_DAY = timedelta(days=1)


class Shift(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    days: tuple[Weekday, ...] = Field(_WEEK, min_length=1, max_length=7, description="The days on which it starts.")
    start: LocalTime
    end: LocalTime = Field(description="At or before `start`, it is on the next day.")

    def on(self, day: date, zone: tzinfo | None) -> tuple[datetime, datetime]:
        """In UTC, since two local times are compared by their wall clocks, which repeat an hour each autumn."""
        last_day = day if self.end > self.start else day + _DAY
        start, end = datetime.combine(day, self.start, zone), datetime.combine(last_day, self.end, zone)
        return start.astimezone(UTC), end.astimezone(UTC)


class InboxPolicy(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    hours: tuple[Shift, ...] = Field((), max_length=50, description="With none, staff are always there.")
    closed_on: tuple[date, ...] = Field((), max_length=366, description="Days on which no shift starts.")
    answer_within: Duration = Field(timedelta(minutes=10), description="Then a hand-off is escalated.")
    urgent_within: Duration = Field(timedelta(minutes=2), description="The same for an urgent one, at any hour.")
    request_within: Duration = Field(timedelta(hours=4), description="The same for a request, such as a refund.")
    pilot: bool = Field(False, description="Staff approve each of the assistant's messages before it goes.")

    def next_open(self, now: datetime) -> datetime:
        """`now` itself within hours. It must be in the tenant's time zone."""
        if not (self.hours or self.closed_on):
            return now
        moment = now.astimezone(UTC)
        start = next(start for start, end in self._shifts(now) if end > moment)
        return now if start <= moment else start.astimezone(now.tzinfo)

    def is_open(self, now: datetime) -> bool:
        return self.next_open(now) is now

    def due(self, now: datetime, *, is_request: bool, is_urgent: bool) -> datetime:
        """When a ticket that opens now is overdue. Its time starts when staff are next there."""
        if is_urgent:
            return now.astimezone(UTC) + self.urgent_within
        return self.next_open(now).astimezone(UTC) + (self.request_within if is_request else self.answer_within)

    def _shifts(self, now: datetime) -> Iterator[tuple[datetime, datetime]]:
        day, closed = now.date() - _DAY, set(self.closed_on)
        hours = self.hours or [Shift.model_validate({"start": "00:00", "end": "00:00"})]
        while True:
            if day not in closed:
                yield from sorted(shift.on(day, now.tzinfo) for shift in hours if _WEEK[day.weekday()] in shift.days)
            day += _DAY
