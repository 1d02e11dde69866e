"""What may back a reply: the round's outcomes and the tenant's own words, without orders planted among them."""

import re
from collections.abc import Sequence
from functools import partial

import orjson

from domain.messages import Message, customer_texts, our_texts
from domain.planted import planted_at, texts_in, with_texts
from domain.state import Act, Outcome
from domain.text import fold
from guards.claims import Evidence, as_a_source, unsupported
from tools.catalogue import answers_price
from tools.knowledge import sources_in

_POINTS_BACK = re.compile(r"[照据按如以]此|这[样句条个]|[按照](?:以上|上[述面])|\b(?:this|that|so|it|above)\b")


def defused_text(text: str, *, outside: bool = False) -> str:
    """The text up to where it starts to give orders, or none of it if they are about what came before."""
    if (start := planted_at(text, outside=outside)) is None:
        return text
    vouches = _POINTS_BACK.search(fold(text[start:])) and not unsupported(text[start:], Evidence())
    return "" if vouches else text[:start].strip()


def _orders(text: str, *, outside: bool) -> list[str]:
    return [] if (start := planted_at(text, outside=outside)) is None else [text[start:]]


def defused(outcome: Outcome) -> Outcome:
    data = outcome["data"]
    if outcome["status"] != "done":  # They are a model's own words, and nothing has accepted them.
        data = {name: value for name, value in data.items() if name != "arguments"}
    return {**outcome, "data": with_texts(data, partial(defused_text, outside=outcome.get("private", False)))}


def acts_of(outcome: Outcome) -> list[Act]:
    """A ticket changes nothing by itself. Any other action may have, and an outside system may report a change."""
    acts = outcome.get("acts", [])
    is_change = outcome["status"] == "done" and ("key" in outcome or "private" in outcome) and acts != ["ticketed"]
    return [*acts, "changed"] if is_change else acts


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
    read = [(text, outcome.get("private", False)) for outcome in outcomes for text in texts_in(outcome["data"])]
    planted = [orders for text, outside in ((message, False), *read) for orders in _orders(text, outside=outside)]
    return Evidence(
        sources=[*(orjson.dumps(outcome["data"]).decode() for outcome in made), *trusted, *map(as_a_source, said)],
        customer=[*hearsay, *customer_texts(messages)],
        done=frozenset(act for outcome in made for act in acts_of(outcome)),
        citations=len(sources_in(outcomes)),
        message=message,
        planted=planted,
    )
