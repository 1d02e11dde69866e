"""Who is started on a workflow without having written: tag bindings and schedules."""

import re
from datetime import UTC, datetime
from typing import Annotated, Literal, Self
from uuid import UUID

from croniter import CroniterError, croniter
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from domain.contacts import Tag, Tags
from domain.limits import ID_CHARS

SCHEDULES_PER_TENANT = 100
RUNNING_TAGGINGS = 20
TAG_CHAIN_LINKS = 5

# Croniter also reads seconds, years and R, a random value that would differ each time it is read.
_FIVE_FIELDS = re.compile(r"(?!.*\b[rh]\b)\S+( \S+){4}", re.IGNORECASE)


class Binding(BaseModel):
    model_config = ConfigDict(extra="forbid")

    tags: Tags = Field(min_length=1, description="Gaining any one of these starts the workflow.")
    priority: int = Field(0, ge=-1_000_000, le=1_000_000, description="Of the bindings that match, the highest wins.")


class Audience(BaseModel):
    """The contacts whom the list shows under these filters. With none, that is everybody."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    tag: Tag | None = None
    segment: Tag | None = None
    owner: UUID | None = None
    q: str | None = Field(None, min_length=1, max_length=ID_CHARS)


class Tagging(BaseModel):
    model_config = ConfigDict(extra="forbid")

    audience: Audience
    add: Tags = ()
    remove: Tags = ()

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.add or self.remove):
            raise ValueError("name a tag to `add` or to `remove`")
        return self


def next_firing(cron: str, now: datetime) -> datetime:
    """The first time after `now`, on the wall clock of its zone. An hour that the clock repeats fires once."""
    times = croniter(cron, now.replace(tzinfo=None))
    while (firing := times.get_next(datetime).replace(tzinfo=now.tzinfo, fold=0).astimezone(UTC)) <= now:
        continue
    return firing


def _fires(cron: str) -> str:
    if not _FIVE_FIELDS.fullmatch(cron := " ".join(cron.split())):
        raise ValueError("write a cron expression of five fields, such as `0 10 * * 1` for Mondays at 10:00")
    try:
        next_firing(cron, datetime(2000, 1, 1, tzinfo=UTC))
    except CroniterError as error:
        raise ValueError(f"`{cron}` never fires: {error}") from None
    return cron


CronExpression = Annotated[str, Field(max_length=200), AfterValidator(_fires)]


class Schedule(BaseModel):
    model_config = ConfigDict(extra="forbid")

    assistant_id: str = Field(max_length=200, description="The workflow's id or slug.")
    cron: CronExpression = Field(description="Minute, hour, day, month and weekday, in the tenant's time zone.")
    tag: Tag | None = None
    segment: Tag | None = None
    purpose: Literal["marketing", "service"] = Field("marketing", description="Of what the workflow says first.")

    @model_validator(mode="after")
    def _has_one_audience(self) -> Self:
        if (self.tag is None) == (self.segment is None):
            raise ValueError("name the audience with either `tag` or `segment`")
        return self
