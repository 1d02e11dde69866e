"""Durations and local times, as workflows and settings state them."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta
from typing import Annotated, Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, AwareDatetime, BeforeValidator, PlainSerializer, PlainValidator, WithJsonSchema

Clock = Callable[[], datetime]

LONGEST = timedelta(days=3660)

_UNITS = {"d": 86_400, "h": 3_600, "m": 60, "s": 1}
_DURATION = r"^([0-9]{1,7}[dhms] ?){1,4}$"


def system_clock() -> datetime:
    return datetime.now(UTC)


def _duration(value: Any) -> timedelta:
    if isinstance(value, timedelta):
        return value
    if not isinstance(value, str) or not re.match(_DURATION, value):
        raise ValueError("write a duration with its unit, such as 30s, 10m, 2h, 3d or 1d12h")
    duration = timedelta(seconds=sum(int(n) * _UNITS[unit] for n, unit in re.findall(r"(\d+)(\w)", value)))
    if not timedelta(0) < duration <= LONGEST:
        raise ValueError("a duration must be between one second and ten years")
    return duration


def _spelled(duration: timedelta) -> str:
    rest, parts = int(duration.total_seconds()), []
    for unit, seconds in _UNITS.items():
        count, rest = divmod(rest, seconds)
        parts.append(f"{count}{unit}" if count else "")
    return "".join(parts)


def _time_of_day(value: Any) -> Any:
    if isinstance(value, time) or (isinstance(value, str) and re.fullmatch(r"\d\d?:\d\d(:00)?", value)):
        return value.zfill(5) if isinstance(value, str) else value
    raise ValueError('write a time of day such as "09:30"')


def _zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError("not a time zone; use a name such as Asia/Shanghai") from None


def _in_utc(moment: datetime) -> datetime:
    """PostgreSQL refuses some offsets that Python takes, and a year at either extreme has no local time."""
    if not 1970 <= moment.year <= 2200:
        raise ValueError("the year must be between 1970 and 2200")
    return moment.astimezone(UTC)


Duration = Annotated[
    timedelta,
    PlainValidator(_duration),
    PlainSerializer(_spelled, when_used="json"),
    WithJsonSchema({"type": "string", "pattern": _DURATION}),
]
LocalTime = Annotated[
    time,
    BeforeValidator(_time_of_day),
    PlainSerializer(lambda value: f"{value:%H:%M}", when_used="json"),
    # JSON Schema's own `time` has seconds and an offset.
    WithJsonSchema({"type": "string", "format": "time-of-day"}),
]
Zone = Annotated[str, AfterValidator(_zone)]
Moment = Annotated[AwareDatetime, AfterValidator(_in_utc)]


def next_at(now: datetime, of_day: time) -> datetime:
    """The next time that the wall clock of `now`'s zone shows this, daylight saving included."""
    today = datetime.combine(now.date(), of_day, now.tzinfo)
    return today if today > now else datetime.combine(now.date() + timedelta(days=1), of_day, now.tzinfo)


def later(now: datetime, duration: timedelta) -> datetime:
    """After this much real time, which is not the wall clock's across a clock change."""
    return (now.astimezone(UTC) + duration).astimezone(now.tzinfo)
