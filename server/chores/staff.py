"""Clearing away sessions that have expired."""

from server.chores import Chore
from storage import sessions

CHORES = [Chore(3600, lambda engine: sessions.prune(engine.services.db))]
