"""Starting runs that were put off, calling their webhooks, and deleting threads whose time is up."""

from graphs.deleting import delete_expired
from graphs.engine import Engine
from graphs.run_webhooks import call_due
from server.chores import Chore

CHORES = [
    Chore(1, Engine.start_postponed),
    Chore(1, lambda engine: call_due(engine.services)),
    Chore(60, lambda engine: delete_expired(engine.services.db)),
]
