"""Summarising tickets, and giving idle threads back to the assistant."""

from graphs.inbox import hand_back_idle
from graphs.summaries import summarise_tickets
from server.chores import Chore

CHORES = [
    Chore(30, lambda engine: summarise_tickets(engine.services), sooner=lambda engine: engine.ticket_made),
    Chore(60, hand_back_idle),
]
