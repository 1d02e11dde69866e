"""What a dialler reports of a call."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, JsonValue

from domain.nodes.base import Part
from domain.outside.extraction import bounded

EVENT = "call_ended"


class CallResult(Part):
    status: Literal["answered", "no_answer", "busy", "rejected", "unreachable"]
    seconds: int = Field(0, ge=0, le=86_400)
    summary: str = Field("", max_length=4_000)
    data: Annotated[dict[str, JsonValue], AfterValidator(bounded)] = Field({}, description="Anything else it learned.")
