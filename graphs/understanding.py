"""The one model call that routes a message."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ValidationInfo, field_validator

from domain.models import Tier
from domain.nodes.talk import AiChat
from domain.state import HUMAN, State
from domain.tokens import as_data
from graphs.history import for_model
from graphs.plan import Plan
from graphs.session import has_listed_word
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
    "closing": "pro",
}
_DECISIVE = ("objection", "closing")
_ONLY_ASKING = ("greeting", "thanks", "question", "advice")
_DANGERS = ("self_harm", "medical", "anger", "legal", "competitor", "child_safety")
_NOTHING = frozenset({"", "none", "null"})


class Understanding(BaseModel):
    route: str
    intent: str | None = None
    sentiment: str | None = None
    danger: str | None = None
    reason: str | None = None
    command: str | None = None
    jump: str | None = None
    choice: Annotated[
        int | None, BeforeValidator(lambda value: value if type(value) is int and value > 0 else None)
    ] = None
    done: Annotated[bool, BeforeValidator(lambda value: value in (True, "true"))] = False
    goals: Annotated[dict[str, Any], BeforeValidator(lambda value: value if isinstance(value, dict) else {})] = {}

    @field_validator("danger", mode="before")
    @classmethod
    def _is_a_known_danger(cls, value: Any) -> str | None:
        """Models have endless ways to write that there is none, so only a plain yes or a listed one counts."""
        if value is True:
            return "other"
        named = str(value).lower().replace("-", "_").strip("[]'\" .")
        return next((danger for danger in _DANGERS if named.startswith(danger)), None)

    @field_validator("route")
    @classmethod
    def _is_offered(cls, route: str, info: ValidationInfo) -> str:
        if (route := route.strip().lower()) not in (info.context or ()):
            raise ValueError("not one of the routes")
        return route

    @field_validator("intent", "sentiment", "reason", "command", "jump", mode="before")
    @classmethod
    def _said_something(cls, value: Any) -> str | None:
        text = str(value or "").strip()
        return None if text.lower() in _NOTHING else text[:REASON_CHARS]

    @property
    def tier(self) -> Tier:
        return _TIERS.get((self.intent or "").lower(), "standard")

    @property
    def only_asks(self) -> bool:
        return (self.intent or "").lower() in _ONLY_ASKING

    @property
    def is_request(self) -> bool:
        return (self.intent or "").lower() == "request"

    @property
    def is_decisive(self) -> bool:
        return (self.intent or "").lower() in _DECISIVE


async def understand(plan: Plan | None, state: State, turn: Turn) -> Understanding:
    workers = [{"name": worker.name, "duty": worker.duty} for worker in turn.workflow.workers]
    routes = [*(worker["name"] for worker in workers), HUMAN]
    prompt = turn.say(state, "understand", workers=workers, default_worker=turn.workflow.default_worker)
    if plan:
        prompt += "\n\n" + _about_the_flow(plan, state, turn)
    request = Request(
        scene="understand",
        chain=turn.chain("understand"),
        messages=for_model(prompt, state),
        json=True,
        correction=turn.say(state, "understand.correction", routes=routes),
    )

    def parse(answer: Answer) -> Understanding:
        return Understanding.model_validate(json_object(answer.text), context=routes)

    understood = await turn.services.gateway.ask_for(request, turn.usage.append, parse)
    # No review reads a goal, and streams show it. A listed word gets into one only as the customer's own.
    said = state["round"]["text"]
    understood.goals = {n: v for n, v in understood.goals.items() if str(v) in said or not has_listed_word(turn, v)}
    return understood


def _about_the_flow(plan: Plan, state: State, turn: Turn) -> str:
    flow, known = state["flow"], state["session"]["goals"]
    node = plan.nodes[flow["cursor"]["node"]] if flow["cursor"] else None
    jumps = node.jumps if node and turn.settings.personalisation else ()
    goals = [
        goal.model_dump(include={"name", "type", "description", "per"})
        | {"choices": list(goal.choices), "known": as_data(known[goal.name]) if goal.name in known else None}
        for goal in plan.workflow.goals
    ]
    return turn.say(
        state,
        "understand.flow",
        intents=[{"name": intent.name, "description": intent.description} for intent in plan.workflow.intents],
        goals=goals,
        jumps=[{"id": target, "name": plan.nodes[target].name or plan.nodes[target].type} for target in jumps],
        done_when=node.done_when if isinstance(node, AiChat) else None,
        options=[option["name"] for option in flow["choices"]["options"]] if flow["choices"] else [],
        asked=flow["asked"],
        today=f"{turn.now:%Y-%m-%d}",
        weekday=turn.now.isoweekday(),
    )
