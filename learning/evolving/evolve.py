"""One subject's night: search for a better text, and propose it only if it wins on examples that were held out."""

from collections.abc import Sequence
from contextlib import suppress
from math import comb
from statistics import fmean
from typing import Any

from domain.errors import Invalid
from domain.experiments import ERROR_RATE
from domain.proposals import BLANK, impersonal
from learning import gate, patches
from learning.context import Context
from learning.evolving.search import best_of
from learning.evolving.subjects import Example, Subject
from learning.evolving.trials import Budget, Trial, tried
from learning.privacy import leak_in
from learning.vetting import is_faithful
from storage.database import Row

GAIN = 3  # of 160
# A candidate's replies may be longer than the seed's.
RESERVE = 1.3


def is_better(before: Sequence[int], after: Sequence[int]) -> bool:
    """By enough to matter, and on more examples than luck would give: a one-sided sign test."""
    gains = [new - old for old, new in zip(before, after, strict=True)]
    wins, decided = sum(gain > 0 for gain in gains), sum(gain != 0 for gain in gains)
    return fmean(gains) >= GAIN and sum(comb(decided, n) for n in range(wins, decided + 1)) <= ERROR_RATE * 2**decided


async def evolve(budget: Budget, subject: Subject, source: str) -> Row:
    """Raises OutOfBudget when there is too little to score even the present text."""
    context, (train, choose, held_out) = budget.context, subject.split()
    tenant, before = await context.tenant(), await subject.changed_to(subject.text).read(context.db)
    tenants = {subject.text: tenant}
    old = [trial.score for trial in await tried(budget, tenant, held_out)]
    searching = Budget(context, budget.tokens - int(RESERVE * budget.spent))

    async def try_(text: str, examples: Sequence[Example]) -> list[Trial]:
        return await tried(searching, tenants[text], examples)

    async def reflect(text: str, trials: Sequence[Trial]) -> str | None:
        searching.require(2)
        new = await _reflected(context, subject, text, trials)
        if new not in tenants and _is_fit(subject, new):
            with suppress(Invalid):
                tenants[new] = await gate.checked(context, subject.changed_to(new), before)
                return new
        return None

    best = await best_of(subject.text, train, choose, try_, reflect)
    result: Row = {"target": subject.target, "candidates": len(tenants) - 1, "patches": []}
    if best == subject.text:
        return result
    new = [trial.score for trial in await tried(budget, tenants[best], held_out)]
    result["held_out"] = {"examples": len(old), "before": round(fmean(old), 1), "after": round(fmean(new), 1)}
    if is_better(old, new):
        evidence = {"held_out": result["held_out"], "trained_on": len(train) + len(choose), "tokens": budget.spent}
        change = subject.changed_to(best)
        patch = await patches.propose(context, [change], source=source, evidence=evidence, basis=before, apply=False)
        result["patches"].append(str(patch["id"]))
    return result


async def _reflected(context: Context, subject: Subject, text: str, trials: Sequence[Trial]) -> str:
    def parse(answer: dict[str, Any]) -> str:
        if not isinstance(new := answer.get("text"), str) or not new.strip():
            raise ValueError("there is no text")
        return new.strip()

    material = {"text": text, "max_chars": subject.max_chars, "trials": list(map(_shown, trials))}
    return await context.ask("learn.reflect", material, parse, rules=(await context.tenant()).guidance)


def _shown(trial: Trial) -> Row:
    row, blanked = trial.example.row, trial.example.talk.blanked
    texts = {"customer": row["question"], "reply": trial.reply, "good_reply": row["reply"]}
    texts["feedback"] = "; ".join(trial.feedback)
    return {name: blanked(text) for name, text in texts.items()} | {"score": trial.score}


def _is_fit(subject: Subject, new: str) -> bool:
    old = subject.text
    return (
        len(new) <= subject.max_chars
        and new != old.strip()
        and is_faithful(new, old)
        and impersonal(new, []).count(BLANK) <= impersonal(old, []).count(BLANK)
        and leak_in(new, (example.talk for example in subject.examples), old) is None
    )
