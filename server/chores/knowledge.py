"""Giving knowledge its vectors, and keeping the queue of proposals."""

from graphs.embedding import embed_knowledge
from graphs.proposing import propose_staff_answers
from server.chores import Chore
from storage import embeddings, proposals

CHORES = [
    Chore(2, lambda engine: embed_knowledge(engine.services)),
    Chore(3600, lambda engine: embeddings.drop_unused(engine.services.db)),
    Chore(30, lambda engine: propose_staff_answers(engine.services.db)),
    Chore(600, lambda engine: proposals.trim(engine.services.db)),
]
