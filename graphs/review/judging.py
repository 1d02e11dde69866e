"""A model's scores for a reply, before it is sent or afterwards."""

import asyncio
import logging
import re
from functools import partial
from typing import Annotated, Any
from uuid import UUID

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict

from domain.models import Usage
from domain.review import DIMENSIONS, FULL_MARKS, WORTH_LEARNING, Dimension, Scale, Score, score_of
from domain.text import Language, fold, storable
from domain.tokens import as_data
from graphs.services import Services
from graphs.snapshot import Chains, Snapshot
from llm.gateway import Answer, Meter, ModelFailure, Request
from llm.parsing import json_object
from storage import proposals, replay, reviews, usage
from storage.database import Row, Write

log = logging.getLogger(__name__)

BATCH = 10
REMARK_CHARS = 500
SHORTEST_QUOTE = 8  # bytes, so three Chinese characters: more than 没有 or "nothing"
UNFIT = 12  # the most that the prompt lets a false reply have in any dimension

_MARKS = TypeAdapter(dict[Dimension, Annotated[float, Field(ge=0, le=FULL_MARKS)]])


class Brief(TypedDict):
    """All that the judge is given. It is JSON, so that it can wait in a table."""

    language: Language
    brand: str
    scale: Scale
    question: str
    """Empty when the customer asked nothing."""
    reply: str
    material: dict[str, Any]


async def judge(services: Services, tenant: Snapshot, chains: Chains, brief: Brief, meter: Meter) -> Score | None:
    """None when there is no judge, or it fails. The rule score then stands."""
    if not (chain := chains.get(("judge", "standard"))):
        return None

    def say(key: str, **variables: Any) -> str:
        return tenant.prompts.render(key, brief["language"], brand=brief["brand"], **variables)

    messages = [
        {"role": "system", "content": say("judge", rules=list(tenant.guidance))},
        {"role": "user", "content": as_data(brief["material"] | {"reply": brief["reply"]})},
    ]
    request = Request("judge", chain, messages, json=True, correction=say("judge.correction"))
    try:
        return await services.gateway.ask_for(request, meter, partial(_parse, brief))
    except ModelFailure as error:
        log.warning("A reply of tenant %s keeps its rule score alone: %s", tenant.id, error)
        return None


def _parse(brief: Brief, answer: Answer) -> Score:
    said = json_object(answer.text)
    nested = said["scores"] if isinstance(said.get("scores"), dict) else said
    given = {re.sub(r"[\W_]", "", name).lower(): value for name, value in nested.items()}
    marks = {name: given.get(name.replace("_", "")) for name in DIMENSIONS}
    values = _MARKS.validate_python(marks)
    if any(isinstance(value, bool) for value in marks.values()) or any(0 < value < 1 for value in values.values()):
        raise ValueError("the scores are on another scale")
    remark, quoted = (storable(str(said.get(key) or "")).strip()[:REMARK_CHARS] for key in ("feedback", "unbacked"))
    # Judges notice a false word and still mark kindly. A quotation counts only if the reply has it: "none" does not.
    is_false = len(_letters(quoted).encode()) >= SHORTEST_QUOTE and _letters(quoted) in _letters(brief["reply"])
    ceiling, remarks = (UNFIT, [remark, f"“{quoted}”"]) if is_false else (FULL_MARKS, [remark])
    capped = {name: min(round(value), ceiling) for name, value in values.items()}
    return score_of(capped, [*filter(None, remarks)], brief["scale"])


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def lessons(thread_id: UUID, message_id: str, brief: Brief, judged: Score) -> list[Write]:
    if judged["total"] < WORTH_LEARNING:
        return []
    kept = replay.kept(thread_id, message_id, judged["total"], brief)
    return (
        [kept, proposals.proposed("judged", brief["question"], brief["reply"], thread_id)]
        if brief["question"]
        else [kept]
    )


async def judge_sent(services: Services) -> None:
    """Judge the sample of replies that went out on their rule score."""
    while due := await reviews.take_unjudged(services.db, BATCH):
        await asyncio.gather(*(_judge_sent(services, row) for row in due))


async def _judge_sent(services: Services, row: Row) -> None:
    tenant, thread_id, used = await services.snapshot(row["tenant_id"]), row["thread_id"], list[Usage]()
    judged = await judge(services, tenant, await services.chains(tenant), row["brief"], used.append)
    writes = [usage.recorded(thread_id, used)] if used else []
    if judged:
        writes += [
            reviews.judged(thread_id, row["message_id"], judged),
            *lessons(thread_id, row["message_id"], row["brief"], judged),
        ]
    if writes:
        await services.db.scope(tenant.id).write(*writes)
