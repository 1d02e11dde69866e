"""Drafting a replayed turn again under another configuration, and scoring the draft. Nothing is sent or done."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from domain.errors import Unavailable
from domain.models import Usage
from domain.skills import advice
from domain.tokens import as_data
from domain.words import REPLACED
from graphs.context import skills_part
from graphs.review.judging import Brief, judge
from graphs.snapshot import Snapshot
from guards.claims import Evidence, unsupported
from guards.persona import breaks_persona
from learning.context import Context
from learning.evolving.subjects import Example
from llm.gateway import Request
from prompts.catalogue import defaults

AT_ONCE = 4


class OutOfBudget(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Trial:
    example: Example
    reply: str
    score: int
    feedback: Sequence[str]


@dataclass(slots=True)
class Budget:
    context: Context
    tokens: int

    @property
    def spent(self) -> int:
        return sum(map(_tokens, self.context.used))

    def require(self, requests: int) -> None:
        """Room for so many more, if each costs as much as the dearest so far."""
        if self.spent + requests * max(map(_tokens, self.context.used), default=0) > self.tokens:
            raise OutOfBudget


async def tried(budget: Budget, tenant: Snapshot, examples: Sequence[Example]) -> list[Trial]:
    """A few at a time, since customers' turns share the models."""
    trials: list[Trial] = []
    while left := examples[len(trials) :]:
        batch = left[: AT_ONCE if budget.context.used else 1]  # The first shows what one costs.
        budget.require(2 * len(left))  # Scores for only some of them would be of no use.
        done = await asyncio.gather(*(_trial(budget.context, tenant, each) for each in batch), return_exceptions=True)
        for trial in done:
            if isinstance(trial, BaseException):
                raise trial
            trials.append(trial)
    return trials


async def _trial(context: Context, tenant: Snapshot, example: Example) -> Trial:
    services, brief = context.services, example.row["brief"]
    chains = await services.chains(tenant)
    async with context.metered() as meter:
        request = Request("reply", chains.get(("reply", "standard"), ()), _messages(tenant, example))
        reply = (await services.gateway.ask(request, meter)).text
        if faults := _faults(tenant, example, reply):
            return Trial(example, reply, 0, faults)
        again: Brief = brief | {"reply": reply, "scale": brief["scale"] | {"replaced": False}}
        if (judged := await judge(services, tenant, chains, again, meter)) is None:
            # A zero for it would count for the other side.
            raise Unavailable("no model could judge a reply")
    return Trial(example, reply, judged["total"], judged["findings"])


def _messages(tenant: Snapshot, example: Example) -> list[dict[str, Any]]:
    row, worker, brief = example.row, example.worker, example.row["brief"]
    material, key = brief["material"], f"worker.{worker.name}"

    def say(key: str, **variables: Any) -> str:
        return tenant.prompts.render(key, brief["language"], brand=brief["brand"], **variables)

    own = worker.prompt or (say(key) if key in defaults() else "")
    parts = [
        say("reply", style=example.style, duty=worker.duty, instructions=own),
        say("reply.guidance", rules=tenant.guidance) if tenant.guidance else "",
        skills_part(say("reply.skills"), advice(tenant.skills, row["question"], row["stage"], row["segments"])),
        "\n".join(material["aims"]),
        f"{say('reply.facts')}\n<facts>\n{as_data(material['facts'])}\n</facts>" if material["facts"] else "",
    ]
    system = {"role": "system", "content": "\n\n".join(filter(None, parts))}
    return [system, *material["earlier"], {"role": "user", "content": row["question"]}]


def _faults(tenant: Snapshot, example: Example, reply: str) -> list[str]:
    """What review would stop. The reply that was sent had passed it, so its claims are known to be backed."""
    sent, material = example.row["reply"], example.row["brief"]["material"]
    sources = [sent, *(as_data(fact["result"]) for fact in material["facts"])]
    evidence = Evidence(sources=sources, customer=[material["customer"]], message=material["customer"])
    backed = {"citation", *(claim.kind for claim in unsupported(sent, evidence))}
    faults = [f"unsupported: {claim.text}" for claim in unsupported(reply, evidence) if claim.kind not in backed]
    faults += ["breaks persona"] if breaks_persona(reply, sources) else []
    return faults + [f"forbidden: {hit.found}" for hit in tenant.screen.check(reply).hits if hit.severity >= REPLACED]


def _tokens(usage: Usage) -> int:
    return usage.input_tokens + usage.output_tokens
