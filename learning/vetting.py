"""Wording that a model wrote is sent word for word and never scored, so it is held to what was there before."""

import re
from collections.abc import Iterable

from domain.names import names_in
from domain.planted import planted_at
from domain.proposals import BLANK
from guards.claims import Evidence, same_figures, unsupported
from guards.persona import breaks_persona
from learning.privacy import without

QUOTED_CHARS = 200

# What a template fills in, numbers, and the words that a customer is told to send.
_KEPT = re.compile(r"\{[{%].*?[%}]\}|\d+(?:\.\d+)?|(?<=[“「]).*?(?=[”」])", re.DOTALL)


def is_faithful(new: str, old: str = "") -> bool:
    """Whether it states no other figure, makes no new claim, and keeps every placeholder."""
    evidence = Evidence(sources=[old])
    claimed = {claim.kind for claim in unsupported(old, evidence)}
    return (
        _kept(new) == _kept(old)
        and same_figures(new, old)
        and all(claim.kind in claimed for claim in unsupported(new, evidence))
        and not breaks_persona(new, [old])
        and planted_at(new, outside=False) is None
        and (BLANK not in new or BLANK in old)
    )


def quotable(said: Iterable[str]) -> list[str]:
    """Customers' messages as a model may see them: short, with no personal details, and none that gives orders."""
    honest = (text for text in said if planted_at(text, outside=False) is None)
    return [without(text, names_in(text))[:QUOTED_CHARS] for text in honest]


def _kept(text: str) -> set[str]:
    return {"".join(part.split()) for part in _KEPT.findall(text)}
