"""Templates and wording, as a workflow's author writes them."""

from collections.abc import Collection
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_serializer, model_validator

from domain import limits
from domain.text import Language

Prose = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.TEMPLATE_CHARS)]


class TemplateSource(str):
    """Marks a string as a template, so that the workflow check can find every one."""


Template = Annotated[Prose, AfterValidator(TemplateSource)]


class Text(BaseModel):
    """What a customer is told: one template, or one for each language."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    zh: Template | None = None
    en: Template | None = None
    segments: dict[str, "Text"] = Field({}, description="Other wording by segment, while personalisation is on.")

    @model_validator(mode="before")
    @classmethod
    def _from_one_template(cls, value: Any) -> Any:
        if isinstance(value, dict) and not (value.get("zh") or value.get("en")):
            raise ValueError("give the wording as a string, or under `zh` or `en`")
        return {"zh": value, "en": value} if isinstance(value, str) else value

    @model_serializer(mode="wrap")
    def _to_one_template(self, dump: Any) -> Any:
        return str(self.zh) if self.zh == self.en and not self.segments else dump(self)

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: Any, handler: Any) -> Any:
        return {"anyOf": [{"type": "string"}, handler(core_schema)]}

    def source(self, language: Language, segments: Collection[str] = ()) -> str:
        text = next((text for name, text in self.segments.items() if name in segments), self)
        return str(getattr(text, language) or text.zh or text.en)
