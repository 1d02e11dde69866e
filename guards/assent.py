"""What a plain yes asserts: whatever the customer put to us. Both texts are `plain`."""

import re
from collections.abc import Iterator

from guards.figures import Figure, figures_in, pattern


def says_yes(reply: str) -> bool:
    return any(map(pattern("affirmed").fullmatch, _clauses(reply)[:3])) and not pattern("reserved").search(reply)


def goes_along(reply: str) -> bool:
    """A yes, or nothing but 好的. That takes an offer, though it answers no question."""
    return says_yes(reply) or all(map(pattern("okay").fullmatch, _clauses(reply)))


def figures_put(message: str) -> Iterator[tuple[Figure, str]]:
    """Each discount and link with its clause, and each price that is more than the background to a question."""
    clauses = pattern("whole_clause").findall(message)
    questions = [clause for clause in clauses if pattern("asking").search(clause)]
    asks_about_it = not questions or any(map(pattern("refers_back").search, questions))
    for clause in clauses:
        is_put = (asks_about_it or clause in questions) and not pattern("circumstance").search(clause)
        kinds = ("discount", "link", "price") if is_put else ("discount", "link")
        yield from ((figure, clause) for figure, _ in figures_in(clause) if figure.kind in kinds)


def as_our_statement(message: str) -> str:
    """A yes-or-no question as we would assert it: 给我退款了吗 becomes 给您退款了. Empty for anything else."""
    if not pattern("asking").search(message) or pattern("condition").search(message):
        return ""
    statement = pattern("asking").sub("", pattern("inverted").sub(r"\2\1 ", message))
    statement = re.sub(r"\bwill you (\w+) me\b", r"we will \1 you", statement)
    return re.sub(r"\bmy\b", "your", statement).replace("我", "您")


def _clauses(text: str) -> list[str]:
    return [part for part in map(str.strip, pattern("yes_edge").split(text)) if part]
