"""Times that customers can book."""

from collections.abc import Mapping
from datetime import date, tzinfo
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from domain.catalogue import Count, Key
from domain.goals.dates import Outlook
from domain.goals.mentions import scan
from domain.orders import Label
from domain.text import fold
from domain.times import Moment


class Slot(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    code: Key
    service: Label = Field(description="What is booked, such as a trial class.")
    starts_at: Moment
    capacity: Count = Field(1, description="All its places, with those that are booked.")


def described(slot: Mapping[str, Any], zone: tzinfo | None) -> dict[str, str]:
    """A stored slot on the tenant's clock."""
    start = slot["starts_at"].astimezone(zone)
    return {"service": slot["service"], "date": f"{start:%Y-%m-%d}", "time": f"{start:%H:%M}"}


def read_days(text: str, today: date) -> list[date | None]:
    """Each day that the text mentions, however casually, so that a time is never booked on some other day.

    None stands for one that does not exist.
    """
    days: list[date | None] = []
    for mention in scan(fold(text), (), None)[0]:
        if mention.kind == "date":
            try:
                days.append(mention.value(Outlook(today, future=True)))
            except ValueError:
                days.append(None)
    return list(dict.fromkeys(days))
