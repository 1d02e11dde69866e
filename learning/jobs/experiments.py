"""Checking the running A/B tests, and finding variants for nodes with poor feedback."""

from contextlib import suppress
from typing import get_args

from domain.errors import Conflict
from learning import patches
from learning.context import Context
from learning.experiments import check
from learning.improving import improve
from learning.jobs import Job
from learning.weakness import Symptom
from storage import experiments
from storage.database import Row


async def review_tests(context: Context, memo: Row) -> Row:
    await patches.retire_stale(context)
    statuses = {}
    for experiment in await experiments.running(context.db):
        with suppress(Conflict):  # A person has ended it meanwhile.
            statuses[str(experiment["id"])] = await check(context, experiment)
    # Every symptom, so that a node whose variant has just lost gets its next one.
    return {"experiments": statuses} | await improve(context, memo, get_args(Symptom), JOB.name)


JOB = Job("experiments", "15 3 * * *", review_tests)
