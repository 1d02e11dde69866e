"""When a business may speak first."""

from datetime import datetime, time
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from domain.times import LocalTime, next_at

# A chaser is marketing that follows a customer's silence. Payment or a hand-off stops it.
Purpose = Literal["marketing", "chaser", "service"]


class OutreachPolicy(BaseModel):
    """Limits on marketing. Service notices are exempt."""

    model_config = ConfigDict(extra="forbid")

    quiet_from: LocalTime = time(21)
    quiet_until: LocalTime = Field(time(8), description="Equal to `quiet_from`, there are no quiet hours.")
    daily_cap: int = Field(2, ge=0, le=100, description="Messages to one contact in a local day.")
    stopped: bool = Field(False, description="Send no marketing at all.")

    def is_quiet(self, now: datetime) -> bool:
        if self.quiet_from <= self.quiet_until:
            return self.quiet_from <= now.time() < self.quiet_until
        return not self.quiet_until <= now.time() < self.quiet_from

    def earliest(self, now: datetime, purpose: Purpose, *, sent_today: int, opted_out: bool) -> datetime | None:
        """When a message may go, given the local time. None means never."""
        if purpose == "service":
            return now
        if self.stopped or opted_out or self.daily_cap == 0:
            return None
        if sent_today >= self.daily_cap:
            now = next_at(now, time(0))
        return next_at(now, self.quiet_until) if self.is_quiet(now) else now
