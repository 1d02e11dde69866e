"""An industry pack, the short form that installs one, and the platform's workflow templates."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, model_validator

from domain.memory import LearnedField
from domain.tenants import Name
from domain.words import ComplianceRule, SensitiveWord

OFFER_CHARS = 2_000

Offer = Annotated[str, StringConstraints(strip_whitespace=True, max_length=OFFER_CHARS)]
# A form sends an empty string for a field that was left alone.
_BLANK_IS_UNSET = BeforeValidator(lambda given: None if isinstance(given, str) and not given.strip() else given)


class Form(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    industry: Name = Field(description="A pack's slug or name. Any other gets the general pack.")
    brand: Name
    role: Annotated[Name | None, _BLANK_IS_UNSET] = Field(None, description="What the assistant calls itself.")
    offer: Annotated[Offer | None, _BLANK_IS_UNSET] = Field(None, description="A few lines about the business.")


class Question(BaseModel):
    """One that customers ask, and that only the tenant can answer."""

    question: str
    similar: tuple[str, ...]

    @model_validator(mode="before")
    @classmethod
    def _from_its_wordings(cls, value: Any) -> Any:
        return {"question": value[0], "similar": value[1:]} if isinstance(value, list) else value


class Pack(BaseModel):
    """What a pack brings besides its workflow and scenarios, in one language."""

    slug: str
    name: str
    role: str
    rules: tuple[ComplianceRule, ...]
    words: tuple[SensitiveWord, ...]
    profile_fields: tuple[LearnedField, ...]
    faq: tuple[Question, ...]
