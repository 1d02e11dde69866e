"""Playing scenarios through the real turn runner, with nothing sent, charged or kept."""

from evals.scenarios.runner import attempt, play
from evals.scenarios.stage import Stage, open_stage
from evals.scenarios.suite import first_failure

__all__ = ["Stage", "attempt", "first_failure", "open_stage", "play"]
