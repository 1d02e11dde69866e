"""One thing that a tenant knows."""

from datetime import date, datetime, time, timedelta, tzinfo
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from domain import limits
from domain.times import Moment

TITLE_CHARS = 300

Question = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=TITLE_CHARS)]
Day = Annotated[date, Field(ge=date(1970, 1, 2), le=date(2200, 1, 1))]
Link = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2_000, pattern=r"^https?://[^\s/]\S*$")]


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: Question = Field(description="The question or topic. Saving a title again replaces its entry.")
    text: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.KNOWLEDGE_ENTRY_CHARS)
    ]
    similar: list[Question] = Field([], max_length=100, description="Other ways in which customers ask.")
    approved: bool = Field(False, description="An approved answer is sent word for word.")
    expires_at: Moment | Day | None = Field(
        None, union_mode="left_to_right", description="A date means through that day, in the tenant's time zone."
    )
    attachment: Link | None = Field(None, description="The http(s) address of a brochure or picture to send.")
    source: Annotated[str, StringConstraints(max_length=600)] | None = Field(
        None, description="The file's name, and the page or heading."
    )

    def ends(self, zone: tzinfo) -> datetime | None:
        """The first moment at which the entry no longer holds."""
        if self.expires_at is None or isinstance(self.expires_at, datetime):
            return self.expires_at
        return datetime.combine(self.expires_at + timedelta(days=1), time(), zone)
