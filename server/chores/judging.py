"""Judging a sample of replies after they were sent."""

from graphs.review.judging import judge_sent
from server.chores import Chore

CHORES = [Chore(5, lambda engine: judge_sent(engine.services))]
