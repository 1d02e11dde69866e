"""Saving the imports that nobody is waiting for: large ones, and those that a restart cut short."""

from server.chores import Chore
from tools.importing.importer import work_off

CHORES = [Chore(2, lambda engine: work_off(engine.services.db, engine.services.clock))]
