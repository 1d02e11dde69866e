"""A tenant's changes to the hard rules' phrase lists."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

RuleList = Literal[
    "self_harm",
    "medical",
    "frustration",
    "person",
    "high_risk",
    "tenant_words",
    "anger",
    "legal",
    "competitor",
    "child_safety",
    "innocent",
]
Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]


class ListEdit(BaseModel):
    """Kept as a difference, so that the tenant still gets later additions to the built-in list."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    add: tuple[Phrase, ...] = Field((), max_length=2000)
    remove: tuple[Phrase, ...] = Field((), max_length=2000)
