"""Evolving, each night, the skill or worker prompt that has waited longest."""

import asyncio
from datetime import timedelta

from domain.errors import Conflict
from graphs.snapshot import Snapshot
from learning.context import Context
from learning.evolving.evolve import evolve
from learning.evolving.subjects import Subject, subjects_in
from learning.evolving.trials import Budget, OutOfBudget
from learning.jobs import Job
from learning.skill_writing import REST
from llm.gateway import ModelFailure
from storage import patches, replay, usage
from storage.database import Row

NEW_EXAMPLES = 10
SHARE_OF_MONTH = 0.01
# A busy tenant has new examples every night, and would pay every night to learn that there is nothing to gain.
AFTER_NOTHING = timedelta(days=14)


async def evolve_one(context: Context, memo: Row) -> Row:
    tenant, read_to = await context.tenant(), memo.setdefault("read_to", {})
    budget = Budget(context, await _affordable(context, tenant))
    resting = {target: end for target, end in memo.get("resting", {}).items() if end > context.now.timestamp()}
    memo["resting"], rest_end = resting, (context.now + AFTER_NOTHING).timestamp()
    result: Row = {"target": None, "patches": []}
    ring = await replay.ring(context.db) if budget.tokens and await context.has_model() else []
    subjects = await asyncio.to_thread(subjects_in, tenant, ring)
    for subject in sorted(subjects, key=lambda each: read_to.get(each.target, 0)):
        if subject.target not in resting and await _is_due(context, subject, read_to.get(subject.target, 0)):
            try:
                result = await evolve(budget, subject, JOB.name)
            except OutOfBudget:
                is_own = budget.tokens == tenant.settings.learning.gepa_tokens
                limit = "`learning.gepa_tokens`" if is_own else "the tenant's `tokens_per_month`"
                raise Conflict(f"{budget.tokens:,} tokens are too few to compare two texts; raise {limit}") from None
            except ModelFailure as failure:
                if failure.cause in ("nonsense", "refused"):
                    resting[subject.target] = rest_end
                raise
            if not result["patches"]:
                resting[subject.target] = rest_end
            read_to[subject.target] = ring[0]["seq"]
            break
    return result | {"tokens": budget.spent}


async def _affordable(context: Context, tenant: Snapshot) -> int:
    """Customers get rules alone once the month's tokens are spent, so a search must never be what spends them."""
    wanted, monthly = tenant.settings.learning.gepa_tokens, tenant.limits.tokens_per_month
    if monthly is None:
        return wanted
    return min(wanted, int(SHARE_OF_MONTH * max(0, monthly - await usage.tokens_this_month(context.db))))


async def _is_due(context: Context, subject: Subject, read_to: int) -> bool:
    """The same examples would give the same result, or in the end a lucky one."""
    if sum(example.row["seq"] > read_to for example in subject.examples) < NEW_EXAMPLES:
        return False
    return not any(
        last["decided_at"] is None
        or (last["status"] in ("rejected", "rolled_back") and context.now - last["decided_at"] < REST)
        for last in await patches.latest(context.db, subject.target, 1)
    )


JOB = Job("gepa", "45 3 * * *", evolve_one)
