"""One thing that a tenant knows."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from domain import limits

Question = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: Question = Field(description="The question or topic. Saving a title again replaces its entry.")
    text: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.KNOWLEDGE_ENTRY_CHARS)
    ]
    similar: list[Question] = Field([], max_length=100, description="Other ways in which customers ask.")
