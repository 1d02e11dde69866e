"""Slimming idle threads, and clearing away old guesses at orders."""

from graphs.slimming import slim_idle
from server.chores import Chore
from storage import orders

CHORES = [
    Chore(600, lambda engine: slim_idle(engine.services.db)),
    Chore(3_600, lambda engine: orders.forget_tries(engine.services.db)),
]
