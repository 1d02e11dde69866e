"""Playing scenarios through the real turn runner, with nothing sent, charged or kept."""

from evals.scenarios.runner import play
from evals.scenarios.stage import Stage, open_stage

__all__ = ["Stage", "open_stage", "play"]
