"""Proposing what staff answered in a hand-off as knowledge, once its ticket has closed."""

from collections.abc import Iterable
from functools import cache

from domain.order_numbers import order_numbers
from guards.cues import admits_ignorance, is_question, small_talk
from guards.hard_rules import HardRules
from storage import proposals
from storage.database import Database

SHORTEST_ANSWER = 20  # bytes: seven Chinese characters, or four English words


async def propose_staff_answers(db: Database) -> None:
    async def read_one(tx: Database) -> bool:
        if not (ticket := await proposals.take_closed_ticket(tx)):
            return False
        for question, answer in staff_answers(ticket["said"]).items():
            await tx.scope(ticket["tenant_id"]).write(
                proposals.proposed("staff", question, answer, ticket["thread_id"])
            )
        return True

    while await db.atomically(read_one):
        pass


def staff_answers(said: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Each general question that staff answered, with what they wrote before the customer spoke again."""
    answers: dict[str, list[str]] = {}
    question = None
    for author, text in said:
        if author == "customer":
            # The question outlasts a call for a person, or a "hello?", until it has its answer.
            is_aside = small_talk(text) or _rules().check(text, handed_off=False, unresolved=0)
            if not is_aside:
                question = text if is_question(text) and not order_numbers(text) else None
            elif question in answers:
                question = None
        elif author == "staff" and question and _informs(text):
            answers.setdefault(question, []).append(text)
    return {question: "\n".join(lines) for question, lines in answers.items()}


def _informs(text: str) -> bool:
    is_asking = text.rstrip().endswith(("?", "？"))
    return len(text.encode()) >= SHORTEST_ANSWER and not (is_asking or small_talk(text) or admits_ignorance(text))


@cache
def _rules() -> HardRules:
    return HardRules({})
