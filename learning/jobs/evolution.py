"""Suggesting wording for weak nodes, and nodes for missed cases."""

from learning import gaps, patches
from learning.context import Context
from learning.improving import improve
from learning.jobs import Job
from storage.database import Row


async def evolve(context: Context, memo: Row) -> Row:
    await patches.retire_stale(context)
    result = await improve(context, memo, ("handoff", "conversion", "reply_rate", "dwell"), JOB.name)
    for published in (await context.tenant()).assistants if await context.has_model() else ():
        proposed = await gaps.fill(context, published, memo.setdefault("misses_read_to", {}))
        result["patches"] += [str(patch["id"]) for patch in proposed]
    return result


JOB = Job("evolution", "*/30 * * * *", evolve)
