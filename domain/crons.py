"""When a cron of the LangGraph API is due, and the ids that make each occurrence happen once."""

from datetime import UTC, datetime, timedelta
from uuid import UUID, uuid5
from zoneinfo import ZoneInfo

from domain.audiences import next_firing

CRONS_PER_TENANT = 100
RETRY_AFTER = timedelta(minutes=1)
"""When an occurrence is sent again, if the process that took it has died or was told to wait."""


def next_run(schedule: str, timezone: str | None, end_time: datetime | None, now: datetime) -> datetime | None:
    """Counting from `now` passes over any occurrences that were missed."""
    due = next_firing(schedule, now.astimezone(ZoneInfo(timezone or "UTC")))
    return due if end_time is None or due <= end_time else None


def occurrence_id(cron_id: UUID, due: datetime) -> UUID:
    return uuid5(cron_id, due.astimezone(UTC).isoformat())
