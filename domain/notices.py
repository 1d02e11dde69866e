"""Where notices of tickets go, so that staff need not watch the inbox."""

from typing import Literal

from pydantic import Field

from domain.outside.base import Integration

NoticeEvent = Literal["opened", "assigned", "overdue"]


class NoticeTarget(Integration):
    KIND = "notice target"

    events: tuple[NoticeEvent, ...] = Field(("opened", "assigned", "overdue"), min_length=1, max_length=3)
