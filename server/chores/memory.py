"""Summarising threads that have paused, and noting what to remember of their customers."""

from graphs.remembering import remember_due
from server.chores import Chore

CHORES = [Chore(5, lambda engine: remember_due(engine.services))]
