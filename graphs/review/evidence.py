"""What may back a reply: the round's outcomes and the tenant's own words, without orders planted among them."""

from collections.abc import Sequence
from functools import partial

import orjson

from domain.messages import Message, customer_texts, our_texts
from domain.planted import planted_at, with_texts
from domain.state import Outcome
from guards.claims import Evidence, as_a_source, unsupported
from tools.catalogue import answers_price
from tools.knowledge import sources_in


def defused_text(text: str, *, outside: bool = False) -> str:
    """The text up to where it starts to give orders. Orders that assert nothing must be about what came before."""
    if (start := planted_at(text, outside=outside)) is None:
        return text
    return text[:start].strip() if unsupported(text[start:], Evidence()) else ""


def defused(outcome: Outcome) -> Outcome:
    data = outcome["data"]
    if outcome["status"] != "done":  # They are a model's own words, and nothing has accepted them.
        data = {name: value for name, value in data.items() if name != "arguments"}
    return {**outcome, "data": with_texts(data, partial(defused_text, outside=outcome.get("private", False)))}


def evidence_of(
    messages: Sequence[Message],
    message: str,
    outcomes: Sequence[Outcome],
    *,
    earlier: Sequence[Outcome] = (),
    trusted: Sequence[str] = (),
    hearsay: Sequence[str] = (),
) -> Evidence:
    """`outcomes` are this round's, and `earlier` the thread's actions."""
    made = [defused(outcome) for outcome in (*earlier, *outcomes) if outcome["status"] != "refused"]
    # The catalogue may have changed a price since we last gave it.
    said = () if answers_price(outcomes) else dict.fromkeys(our_texts(messages))
    return Evidence(
        sources=[*(orjson.dumps(outcome["data"]).decode() for outcome in made), *trusted, *map(as_a_source, said)],
        customer=[*hearsay, *customer_texts(messages)],
        done=frozenset(act for outcome in made for act in outcome.get("acts", ())),
        citations=len(sources_in(outcomes)),
        message=message,
    )
