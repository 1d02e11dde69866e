"""What a customer has told us, kept across threads with a confidence that fades."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Annotated

from pydantic import StringConstraints
from typing_extensions import TypedDict

from domain.errors import Invalid
from domain.text import fold

FACTS_PER_CONTACT = 30
FACT_CHARS = 200
FIRST_HEARD = 0.7
FORGOTTEN_BELOW = 0.2

Topic = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]
FactText = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=FACT_CHARS)]
Changes = Mapping[str, str | None]
"""By topic. None removes the fact."""


class Fact(TypedDict):
    topic: str
    text: str
    confidence: float
    noted_at: str
    thread_id: str | None
    """Where it was last heard. None when staff wrote it: then it neither fades nor gives way."""


def current(facts: Sequence[Fact], now: datetime, half_life_days: int) -> list[Fact]:
    """The facts still believed, surest first, each with the confidence that it has now."""

    def faded(fact: Fact) -> Fact:
        half_lives = max(0, (now - datetime.fromisoformat(fact["noted_at"])) / timedelta(days=half_life_days))
        return {**fact, "confidence": round(fact["confidence"] * 0.5**half_lives, 3)} if fact["thread_id"] else fact

    believed = (fact for fact in map(faded, facts) if fact["confidence"] >= FORGOTTEN_BELOW)
    return sorted(believed, key=lambda fact: (bool(fact["thread_id"]), -fact["confidence"]))


def revised(
    facts: Sequence[Fact], changes: Changes, thread_id: str | None, now: datetime, half_life_days: int
) -> list[Fact]:
    """The facts to store after a thread's changes or, with no thread, staff's."""
    stored = {fold(fact["topic"]): fact for fact in facts}
    believed = {fold(fact["topic"]): fact for fact in current(facts, now, half_life_days)}
    for topic, text in changes.items():
        known = believed.get(key := fold(topic))
        if known and thread_id and not known["thread_id"]:
            continue
        stored.pop(key, None)
        if text is not None:
            confidence = FIRST_HEARD if thread_id else 1
            if known and fold(known["text"]) == fold(text):
                confidence = max(confidence, (1 + known["confidence"]) / 2)
            # First, so that among equally sure facts the oldest is the one to go.
            fact = Fact(topic=topic, text=text, confidence=confidence, noted_at=now.isoformat(), thread_id=thread_id)
            stored = {key: fact, **stored}
    if sum(not fact["thread_id"] for fact in stored.values()) > FACTS_PER_CONTACT:
        raise Invalid(f"a contact can have at most {FACTS_PER_CONTACT} facts; remove some first")
    return [stored[fold(fact["topic"])] for fact in current([*stored.values()], now, half_life_days)][
        :FACTS_PER_CONTACT
    ]
