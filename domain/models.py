"""The models that the platform offers, and what calling them has used."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, SecretStr

Scene = Literal[
    "understand",
    "reply",
    "outbound_dialogue",
    "judge",
    "summary",
    "process",
    "learn",
    "vision",
    "transcribe",
    "generate",
]
Tier = Literal["lite", "standard", "pro"]
Provider = Literal["compatible", "openai", "deepseek", "qwen", "doubao", "glm", "hunyuan", "ollama"]
Price = Annotated[Decimal, Field(ge=0, max_digits=12, decimal_places=6)]


class ModelSpec(BaseModel):
    """One model behind one OpenAI-compatible endpoint."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    model: str = Field(min_length=1, max_length=200, description="The provider's name for the model.")
    provider: Provider | None = Field(None, description="Unset, it is recognised from `base_url`.")
    base_url: str | None = Field(
        None, pattern=r"^https?://[^\s/]+\S*$", max_length=500, description="Unset, it is the provider's own."
    )
    api_key: SecretStr = Field(SecretStr(""), max_length=4000)
    deadline: float = Field(20, gt=0, le=600, description="Seconds for an answer, its one retry included.")
    thinking: bool = Field(False, description="Let the model reason first. Slower; the reasoning is never shown.")
    input_price: Price = Field(Decimal(0), description="Per million tokens.")
    output_price: Price = Field(Decimal(0), description="Per million tokens.")


@dataclass(frozen=True, slots=True)
class Usage:
    """One answered model request."""

    scene: Scene
    model: str
    input_tokens: int
    output_tokens: int
    cost: Decimal


class SceneChains(BaseModel):
    """The names of a scene's models, in the order in which they are tried."""

    model_config = ConfigDict(extra="forbid")

    standard: list[str] = Field(min_length=1, max_length=10)
    lite: list[str] = Field([], max_length=10, description="Tried first for greetings and confirmations.")
    pro: list[str] = Field([], max_length=10, description="Tried first for objections and advice.")

    def names(self, tier: Tier) -> list[str]:
        return list(dict.fromkeys([*getattr(self, tier), *self.standard]))

    def every_name(self) -> set[str]:
        return {*self.standard, *self.lite, *self.pro}
