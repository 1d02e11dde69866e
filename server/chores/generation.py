"""Generating and revising workflows."""

from graphs.generation.jobs import work_off
from server.chores import Chore

# A job takes minutes, nearly all of it waiting for a model, so a process works on several.
LANES = 3

CHORES = [Chore(2, lambda engine: work_off(engine.services))] * LANES
