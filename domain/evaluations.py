"""The record of a scenario that was played, and the scores over many."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from math import comb
from statistics import fmean
from typing import Any, Literal

from typing_extensions import TypedDict

from domain.scenarios import Exchange, Played, Result

REPEATS = 20
PLAYS = 2_000

Verdict = Literal["passed", "failed", "skipped"]
Change = Literal["fixed", "broken", "better", "worse", "same"]


class Record(TypedDict):
    name: str
    status: Verdict
    skipped: str | None
    failures: list[str]
    steps: list[dict[str, Any]]
    tokens: int
    cost: str


def record_of(result: Result) -> Record:
    return Record(
        name=result.name,
        status="skipped" if result.skipped else "passed" if result.passed else "failed",
        skipped=result.skipped,
        failures=result.failures,
        steps=[_step(played) for played in result.steps],
        tokens=sum(used.input_tokens + used.output_tokens for used in result.usage),
        cost=f"{sum((used.cost for used in result.usage), Decimal(0)):f}",
    )


def _step(played: Played) -> dict[str, Any]:
    return {
        "step": played.step.model_dump(mode="json", exclude_unset=True),
        "failures": played.failures,
        "reached": played.seen.reached,
        "turns": [_turn(exchange) for exchange in played.exchanges],
    }


def _turn(exchange: Exchange) -> dict[str, Any]:
    seen = exchange.seen
    outcomes = [{"task": o["task"], "status": o["status"], "acts": o.get("acts", [])} for o in seen.outcomes]
    standing = {name: getattr(seen, name) for name in ("route", "decided_by", "stage", "node", "goals", "handoff")}
    return {"said": exchange.said, "replies": seen.replies, "outcomes": outcomes, **standing}


def verdict(attempts: Sequence[str]) -> Verdict:
    """A scenario passes only if every attempt that was played does."""
    return "failed" if "failed" in attempts else "passed" if "passed" in attempts else "skipped"


def score(scenarios: Sequence[Sequence[str]]) -> dict[str, Any]:
    """From the statuses of each scenario's finished attempts.

    `pass_k[k - 1]` is pass^k: the chance that k attempts at a scenario all pass, as a mean over those played.
    """
    verdicts = [verdict(attempts) for attempts in scenarios if attempts]
    played = [counts for counts in map(_counts, scenarios) if counts[1]]
    fewest = min((tried for _, tried in played), default=0)
    return {
        **{name: verdicts.count(name) for name in ("passed", "failed", "skipped")},
        "pass_k": [fmean(comb(won, k) / comb(tried, k) for won, tried in played) for k in range(1, fewest + 1)],
    }


def change(before: Sequence[str], after: Sequence[str]) -> Change | None:
    """What a version does to one scenario. None until both have played it."""
    (won_before, tried_before), (won_after, tried_after) = _counts(before), _counts(after)
    if not (tried_before and tried_after):
        return None
    old, new = won_before / tried_before, won_after / tried_after
    if new > old:
        return "fixed" if new == 1 else "better"
    return "same" if new == old else "broken" if old == 1 else "worse"


def _counts(attempts: Sequence[str]) -> tuple[int, int]:
    return attempts.count("passed"), attempts.count("passed") + attempts.count("failed")


Groups = Mapping[str, Sequence[Sequence[Record]]]
"""Under each heading, such as a version, the attempts at each scenario."""


def score_of(scenarios: Sequence[Sequence[Record]]) -> dict[str, Any]:
    return score([[record["status"] for record in attempts] for attempts in scenarios])
