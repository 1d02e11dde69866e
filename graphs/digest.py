"""One model call that reads a stretch of a thread for its summary, facts and profile fields."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, get_args

from pydantic import TypeAdapter

from domain.facts import Fact, FactText, Topic
from domain.goals import coerce
from domain.memory import LEARNED_CHARS, SUMMARY_CHARS, LearnedField
from domain.models import ModelSpec
from domain.numerals import ENGLISH, value_of
from domain.state import Act
from domain.text import fold, storable
from domain.tokens import as_data
from graphs.snapshot import Snapshot
from guards.claims import Evidence, unsupported
from guards.cleaning import clean, is_nonsense
from llm.gateway import Answer, Gateway, Meter, Request
from llm.parsing import json_object

MATERIAL_CHARS = 24_000
FACTS_A_SUMMARY = 10

_FACT = TypeAdapter[tuple[str, str | None]](tuple[Topic, FactText | None])
_DIGITS = r"[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?|[0-9]{1,30}(?:\.[0-9]{1,30})?"
_WORD = rf"\b(?:{'|'.join(ENGLISH)}|hundred|thousand|million)\b"
_WRITTEN = re.compile(rf"(?:{_DIGITS})(?:[百千万]|[kw]\b)?")
_SPOKEN = re.compile(rf"{_DIGITS}|[零〇一二两三四五六七八九十百千万]{{1,20}}|{_WORD}(?:[ -](?:and )?{_WORD}){{0,10}}")

Said = Sequence[Mapping[str, str]]


@dataclass(frozen=True, slots=True)
class Digest:
    summary: str
    facts: dict[str, str | None] = field(default_factory=dict)
    profile: dict[str, Any] = field(default_factory=dict)


async def digest(
    gateway: Gateway,
    chain: tuple[ModelSpec, ...],
    meter: Meter,
    tenant: Snapshot,
    said: Said,
    summary: str,
    facts: Sequence[Fact],
    today: date,
) -> Digest:
    """Raises ModelFailure."""

    def say(key: str, **variables: Any) -> str:
        return tenant.prompts.render(key, tenant.settings.language, brand=tenant.name, **variables)

    fields = tenant.settings.memory.profile_fields
    described = [one.model_dump(mode="json") | {"choices": list(one.choices)} for one in fields]
    instructions = say(
        "summary.memory", fields=say("process.fields", fields=described, today=f"{today}") if fields else ""
    )
    known = {fact["topic"]: fact["text"] for fact in facts}
    system = f"{instructions}\n\n<known>\n{as_data({'summary': summary, 'facts': known})}\n</known>"
    user = "\n".join(f"[{line['from']}] {as_data(line['text'][: MATERIAL_CHARS // len(said)])}" for line in said)
    messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
    sources = [*(line["text"] for line in said), summary, *known.values()]

    def parse(answer: Answer) -> Digest:
        return read(answer.text, instructions, sources, fields, today)

    request = Request("summary", chain, messages, json=True, correction=say("summary.memory.correction"))
    return await gateway.ask_for(request, meter, parse)


def read(answer: str, prompt: str, sources: Sequence[str], fields: Sequence[LearnedField], today: date) -> Digest:
    """A bad summary raises ValueError. A bad fact or field is only left out."""
    numbers = {n for source in sources for pattern in (_WRITTEN, _SPOKEN) for n in _numbers(pattern, source)}
    evidence = Evidence(sources, [], frozenset(get_args(Act)), citations=len(sources))

    def is_faithful(text: str) -> bool:
        return _numbers(_WRITTEN, text) <= numbers and not unsupported(text, evidence)

    # A small model may give the summary alone, which is still worth having.
    given = json_object(answer) if "{" in answer else {"summary": answer}
    summary = clean(storable(given["summary"]), prompt) if isinstance(given.get("summary"), str) else ""
    if not summary or len(summary) > SUMMARY_CHARS or is_nonsense(summary) or not is_faithful(summary):
        raise ValueError("the summary is unusable")
    found = Digest(summary)
    for pair in list(_mapping(given.get("facts")).items())[:FACTS_A_SUMMARY]:
        with suppress(ValueError):
            topic, text = _FACT.validate_python(pair)
            if (stated := f"{topic}: {text}") == storable(stated) and is_faithful(stated):
                found.facts[topic] = text
    for one in fields:
        value = coerce(one, _mapping(given.get("profile")).get(one.name), today)
        # A date is worked out from words, and a choice is in the tenant's own.
        is_free = one.type not in ("date", "choice", "boolean")
        if value is not None and len(str(value)) <= LEARNED_CHARS and (not is_free or is_faithful(str(value))):
            found.profile[one.name] = value
    return found


def _numbers(pattern: re.Pattern[str], text: str) -> set[Decimal]:
    return {value_of(number) for number in pattern.findall(fold(text))}


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
