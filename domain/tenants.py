"""A tenant's own settings, and the limits that the platform sets on it."""

from decimal import Decimal
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from domain.hours import InboxPolicy
from domain.learning import LearningPolicy
from domain.memory import MemoryPolicy
from domain.outreach import OutreachPolicy
from domain.review import ReviewPolicy
from domain.rules import ListEdit, RuleList
from domain.text import Language
from domain.times import Zone

Slug = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=63)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
LatencyMode = Literal["fast", "balanced", "quality"]


class TenantSettings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    language: Language = Field("zh", description="Used until a customer's own language is known.")
    latency_mode: LatencyMode | None = Field(None, description="Unset, it is the server's.")
    timezone: Zone = "Asia/Shanghai"
    personalisation: bool = Field(True, description="Off means fixed nodes and fixed wording.")
    outreach: OutreachPolicy = OutreachPolicy()
    memory: MemoryPolicy = MemoryPolicy()
    review: ReviewPolicy = ReviewPolicy()
    inbox: InboxPolicy = InboxPolicy()
    learning: LearningPolicy = LearningPolicy()
    max_discount_percent: Decimal = Field(
        Decimal(0), ge=0, le=100, decimal_places=2, description="The most that haggling can take off an order."
    )
    rules: dict[RuleList, ListEdit] = Field({}, description="Changes to the hard rules' phrase lists.")

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)


class TenantLimits(BaseModel):
    model_config = ConfigDict(extra="forbid")

    turns_per_minute: int | None = Field(None, ge=0, le=10**7, description="More are refused with a 429.")
    tokens_per_month: int | None = Field(None, ge=0, le=10**15, description="Past it, rules alone answer.")
