"""Evolving, each night, the skill or worker prompt that has waited longest."""

import asyncio

from domain.errors import Conflict
from learning.context import Context
from learning.evolving.evolve import evolve
from learning.evolving.subjects import Subject, subjects_in
from learning.evolving.trials import Budget, OutOfBudget
from learning.jobs import Job
from learning.skill_writing import REST
from storage import patches, replay
from storage.database import Row

NEW_EXAMPLES = 10


async def evolve_one(context: Context, memo: Row) -> Row:
    tenant, read_to = await context.tenant(), memo.setdefault("read_to", {})
    budget = Budget(context, tenant.settings.learning.gepa_tokens)
    result: Row = {"target": None, "patches": []}
    ring = await replay.ring(context.db) if budget.tokens and await context.has_model() else []
    subjects = await asyncio.to_thread(subjects_in, tenant, ring)
    for subject in sorted(subjects, key=lambda each: read_to.get(each.target, 0)):
        if await _is_due(context, subject, read_to.get(subject.target, 0)):
            try:
                result = await evolve(budget, subject, JOB.name)
            except OutOfBudget:
                raise Conflict(
                    f"{budget.tokens:,} tokens are too few to compare two texts; raise `learning.gepa_tokens`"
                ) from None
            read_to[subject.target] = ring[0]["seq"]
            break
    return result | {"tokens": budget.spent}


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
