"""Dropping what this process has cached of contacts who have been erased."""

from graphs.erasing import forget_erased
from server.chores import Chore

CHORES = [Chore(5, lambda engine: forget_erased(engine.services))]
