"""What an operator asks a model to write or to change."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from domain.packs import Offer
from domain.tenants import Name, Slug
from domain.text import Language

Kind = Literal["generate", "revise"]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4_000)]

MIN_NODES = 8


class Revision(BaseModel):
    model_config = ConfigDict(extra="forbid")

    request: Words = Field(description="In plain language. Only prices, links and policies given here can be stated.")


class Brief(Revision):
    slug: Slug = Field("generated", description="The draft that it becomes.")
    industry: Name | None = Field(None, description="Unset, the tenant's. One with no pack adapts the general pack.")
    brand: Name | None = Field(None, description="Unset, the tenant's name.")
    role: Name | None = Field(None, description="What the assistant is called, such as travel adviser.")
    offer: Offer | None = Field(None, description="What the business sells.")
    language: Language | None = Field(None, description="Unset, the tenant's.")
