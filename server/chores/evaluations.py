"""Playing the scenarios of evaluations. One at a time in a process, which leaves the rest of its time to live chat."""

from evals.scenarios.evaluations import work_off
from server.chores import Chore

CHORES = [Chore(2, lambda engine: work_off(engine.services))]
