"""Learning's jobs. Each is a chore of its own, so that a long one holds up no other."""

from graphs.engine import Engine
from learning.jobs import Job, all_jobs
from learning.schedules import run_due
from server.chores import Chore


def _chore(job: Job) -> Chore:
    async def run(engine: Engine) -> None:
        await run_due(engine.services, job)

    return Chore(60, run)


CHORES = [_chore(job) for job in all_jobs().values()]
