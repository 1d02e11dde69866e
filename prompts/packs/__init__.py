"""Industry packs. A pack is one file here, laid over the `parts` that it names.

Anywhere in a file, `{zh, en}` gives one value in two languages. What customers read keeps both, and the rest takes the
tenant's.
"""

import re
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any

from domain.documents import read_document
from domain.knowledge import Entry
from domain.packs import Pack, Question
from domain.scenarios import Scenario
from domain.text import Language, fold, language_of
from prompts.templates import render

GENERAL = "general"
SLUGS = ("travel", "medical-aesthetics", "education", "insurance", "ecommerce", GENERAL)
LANGUAGES: tuple[Language, ...] = ("zh", "en")

_HERE = Path(__file__).parent
_FOR_CUSTOMERS = ("text", "ask")
_TERM = re.compile(r"<(\w+)>")
_START = "2027-03-01T10:00"  # A Monday, before the dates in the packs' scenarios.


def slug_for(industry: str) -> str | None:
    """The pack that goes by this name, in either language."""
    for slug in SLUGS:
        own = _file(slug)
        if _bare(industry) in map(_bare, (slug, *own["name"].values(), *own["aliases"])):
            return slug
    return None


@cache
def pack(slug: str, language: Language) -> Pack:
    data = _in_language(_whole(slug), language)
    return Pack.model_validate({name: data[name] for name in Pack.model_fields if name in data} | {"slug": slug})


def workflow_document(
    industry: str, brand: str, role: str | None = None, offer: str | None = None, language: Language = "zh"
) -> dict[str, Any]:
    """A new copy of the pack's workflow, or of the general one. `language` is that of the staff and the prompts."""
    slug = slug_for(industry) or GENERAL
    whole = _whole(slug)
    # A role in one language would be out of place in a greeting in the other.
    roles = whole["role"] | ({language_of(role, language): role} if role else {})
    role = role or roles[language]
    style = render(
        _file("about")["persona"][language], {"style": whole["style"][language], "role": role, "offer": offer}
    )
    return {
        "slug": slug,
        "name": role,
        "persona": {"brand": brand, "style": style},
        "variables": [{"name": "role", "default": roles}],
        **_in_language(whole["workflow"], language, kept=_FOR_CUSTOMERS),
    }


def scenarios(slug: str, assistant: str | None = None) -> list[Scenario]:
    """Each of the pack's scenarios, in each language. Every reply is expected in the customer's."""
    played = []
    for language in LANGUAGES:
        for each in _in_language(_whole(slug)["scenarios"], language):
            for step in each["steps"]:
                step["expect"] = {"language": language, **step.get("expect", {})}
            played.append(Scenario.model_validate({"assistant": assistant or slug, "start": _START, **each}))
    return played


def offer_entry(offer: str, language: Language) -> Entry:
    """The offer as the answer to "what do you do?", asked in the offer's own language."""
    question = Question.model_validate(_file("about")["question"][language_of(offer, language)])
    return Entry(title=question.question, text=offer, similar=list(question.similar))


def faq_columns(language: Language) -> list[str]:
    return list(_file("about")["columns"][language])


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


@cache
def _file(name: str) -> Any:
    return read_document((_HERE / f"{name}.yaml").read_bytes())


@cache
def _whole(slug: str) -> Any:
    whole: Any = {}
    for name in (*(f"parts/{part}" for part in _file(slug)["parts"]), slug):
        whole = _laid_over(whole, deepcopy(_file(name)))
    for word in (word for rule in whole["rules"] for word in rule.get("words", ())):
        word["word"] = _TERM.sub(lambda term: f"(?:{whole['terms'][term[1]]})", word["word"])
    return whole


def _laid_over(under: Any, over: Any) -> Any:
    """Objects merge by key, and a null removes one. Lists of objects merge by `id` or `name`."""
    if isinstance(under, dict) and isinstance(over, dict):
        merged = under | {key: _laid_over(under.get(key), value) for key, value in over.items()}
        return {key: value for key, value in merged.items() if value is not None}
    if not (isinstance(under, list) and isinstance(over, list)):
        return over
    if any(isinstance(item, dict) and "from" in item for item in over):
        return [*over, *under]  # Of two edges whose conditions hold the first wins, which must be the pack's own.
    items = {_key(item): item for item in under}
    return list((items | {_key(item): _laid_over(items.get(_key(item)), item) for item in over}).values())


def _key(item: Any) -> str:
    return str(item.get("id") or item.get("name") or item) if isinstance(item, dict) else str(item)


def _in_language(value: Any, language: Language, kept: tuple[str, ...] = ()) -> Any:
    if isinstance(value, list):
        return [_in_language(item, language, kept) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == set(LANGUAGES):
        return _in_language(value[language], language)
    return {key: dict(item) if key in kept else _in_language(item, language, kept) for key, item in value.items()}
