"""Dispatching and summarising tickets, telling staff of them, and giving idle threads back to the assistant."""

from graphs.dispatch import dispatch_tickets
from graphs.inbox import hand_back_idle
from graphs.notices import send_due
from graphs.summaries import summarise_tickets
from server.chores import Chore
from storage import inbox_changes, notices

CHORES = [
    Chore(2, lambda engine: dispatch_tickets(engine.services)),
    Chore(2, lambda engine: send_due(engine.services)),
    Chore(30, lambda engine: summarise_tickets(engine.services), sooner=lambda engine: engine.ticket_made),
    Chore(60, hand_back_idle),
    Chore(60, lambda engine: inbox_changes.prune(engine.services.db)),
    Chore(3600, lambda engine: notices.prune(engine.services.db)),
]
