"""A customer played by a model, who sees only what a real one would."""

from dataclasses import dataclass
from typing import Literal, Self

import orjson
from pydantic import BaseModel, model_validator

from domain.models import ModelSpec
from domain.scenarios import Exchange, Simulation, Words
from domain.text import storable
from evals.scenarios.stage import Stage
from graphs.snapshot import Snapshot
from llm.gateway import Answer, Gateway, Request
from llm.parsing import json_object


class _Move(BaseModel):
    status: Literal["continue", "reached", "gave_up"]
    say: Words | None = None

    @classmethod
    def of(cls, answer: Answer) -> Self:
        given = json_object(answer.text)
        words = given.get("say")
        return cls.model_validate(given | {"say": (storable(words).strip() or None) if type(words) is str else words})

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.status == "continue" and not self.say:
            raise ValueError("a customer who continues must say something")
        return self


@dataclass(frozen=True, slots=True)
class Customer:
    gateway: Gateway
    chain: tuple[ModelSpec, ...]
    tenant: Snapshot
    stage: Stage

    async def converse(self, role: Simulation, earlier: list[Exchange], exchanges: list[Exchange]) -> bool:
        """Whether they reached their goal. Adds to `exchanges` as it goes, so that a ModelFailure loses none."""
        while True:
            move = await self._move(role, [*earlier, *exchanges])
            is_with_staff = bool(exchanges) and exchanges[-1].seen.handoff  # And nobody plays the staff.
            if move.status != "continue" or is_with_staff or len(exchanges) == role.max_turns:
                return move.status == "reached"
            assert move.say
            exchanges.append(Exchange(move.say, await self.stage.say(move.say)))

    async def _move(self, role: Simulation, so_far: list[Exchange]) -> _Move:
        lines = [line for each in so_far for line in (("customer", each.said), ("business", each.seen.reply))]
        material = {
            "persona": role.persona,
            "goal": role.goal,
            "today": self.stage.today,
            "conversation": [{"from": speaker, "text": text} for speaker, text in lines if text],
        }
        system = self.tenant.prompts.render("simulate.customer", self.tenant.settings.language, brand=self.stage.brand)
        messages = [{"role": "system", "content": system}, {"role": "user", "content": orjson.dumps(material).decode()}]

        def parse(answer: Answer) -> _Move:
            if (move := _Move.of(answer)).status != "continue" and not lines:
                raise ValueError("the customer has left before a word was said")
            return move

        return await self.gateway.ask_for(
            Request("learn", self.chain, messages, json=True), self.stage.usage.append, parse
        )
