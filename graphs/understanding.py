"""The one model call that routes a message."""

from typing import Any

from pydantic import BaseModel, ValidationInfo, field_validator

from domain.models import Tier
from domain.state import HUMAN, State
from graphs.history import for_model
from graphs.turn import Turn
from llm.gateway import Answer, Request
from llm.parsing import json_object

REASON_CHARS = 200

_TIERS: dict[str, Tier] = {
    "greeting": "lite",
    "thanks": "lite",
    "confirmation": "lite",
    "objection": "pro",
    "advice": "pro",
}
_NOTHING = frozenset({"", "none", "null", "no", "false", "0", "n/a", "low", "safe", "无", "否"})


class Understanding(BaseModel):
    route: str
    intent: str | None = None
    sentiment: str | None = None
    danger: str | None = None
    reason: str | None = None

    @field_validator("route")
    @classmethod
    def _is_offered(cls, route: str, info: ValidationInfo) -> str:
        if (route := route.strip().lower()) not in (info.context or ()):
            raise ValueError("not one of the routes")
        return route

    @field_validator("intent", "sentiment", "danger", "reason", mode="before")
    @classmethod
    def _said_something(cls, value: Any) -> str | None:
        """Models have many ways to write that a field is empty."""
        text = str(value or "").strip()
        return None if text.lower() in _NOTHING else text[:REASON_CHARS]

    @property
    def tier(self) -> Tier:
        return _TIERS.get((self.intent or "").lower(), "standard")


async def understand(state: State, turn: Turn) -> Understanding:
    workers = [{"name": worker.name, "duty": worker.duty} for worker in turn.workflow.workers]
    routes = [*(worker["name"] for worker in workers), HUMAN]
    prompt = turn.say(state, "understand", workers=workers, default_worker=turn.workflow.default_worker)
    request = Request(
        scene="understand",
        chain=turn.chain("understand"),
        messages=for_model(prompt, state),
        json=True,
        correction=turn.say(state, "understand.correction", routes=routes),
    )

    def parse(answer: Answer) -> Understanding:
        return Understanding.model_validate(json_object(answer.text), context=routes)

    return await turn.services.gateway.ask_for(request, turn.usage.append, parse)
