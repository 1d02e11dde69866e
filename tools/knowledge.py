"""Searching a tenant's knowledge."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from domain import limits
from domain.state import Outcome
from storage import knowledge
from storage.database import Row, Scope
from tools.base import Situation, Tool
from tools.lexical import Document, LexicalIndex

NAME = "search_knowledge"
SOURCES = 3


@dataclass(frozen=True, slots=True)
class Found:
    hits: list[Row]
    confident: bool


class Knowledge:
    """One version of a tenant's entries, indexed in memory."""

    def __init__(self, entries: Sequence[Row]) -> None:
        self._entries = entries
        self._index = LexicalIndex([Document(entry["title"], entry["text"], entry["similar"]) for entry in entries])

    @classmethod
    async def load(cls, db: Scope) -> "Knowledge":
        return await asyncio.to_thread(cls, await knowledge.everything(db))

    def search(self, query: str, limit: int = SOURCES) -> Found:
        ranking = self._index.search(query, limit)
        entries = ((self._entries[position], score) for position, score in ranking.hits)
        hits = [{"id": str(e["id"]), "title": e["title"], "text": e["text"], "score": score} for e, score in entries]
        return Found(hits, ranking.confident)


class Arguments(BaseModel):
    query: str = Field(min_length=1, max_length=limits.MESSAGE_CHARS)


async def search(situation: Situation, arguments: Arguments) -> Outcome:
    found = (await situation.run.knowledge()).search(arguments.query)
    first = len(sources_in(situation.outcomes)) + 1  # Citations number on from an earlier search in the round.
    sources = [{"n": n, "title": hit["title"], "text": hit["text"]} for n, hit in enumerate(found.hits, first)]
    data = {"sources": sources, "confident": found.confident}
    return {"task": NAME, "status": "done" if sources else "unknown", "data": data, "wording": f"answer.{NAME}"}


def sources_in(outcomes: Sequence[Outcome]) -> list[Row]:
    return [source for outcome in outcomes if outcome["task"] == NAME for source in outcome["data"].get("sources", ())]


def _without_texts(data: dict[str, Any]) -> dict[str, Any]:
    return data | {"sources": [{"n": source["n"], "title": source["title"]} for source in data["sources"]]}


TOOL = Tool(
    name=NAME,
    schema=Arguments.model_json_schema(),
    parse=Arguments.model_validate,
    run=search,
    from_text=lambda text: Arguments(query=text[: limits.MESSAGE_CHARS]),
    brief=_without_texts,
)
