"""Searching a tenant's knowledge."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from domain import limits
from domain.state import Outcome
from domain.times import Clock, system_clock
from storage import knowledge
from storage.database import Row, Scope
from tools.base import Situation, Tool
from tools.lexical import Document, LexicalIndex, restates, terms_in

NAME = "search_knowledge"
SOURCES = 3
USED = 0.4  # the share of terms that a reply without citations has in common with a source that it uses

_CITED = ("title", "text", "source", "attachment")
_CITATION = re.compile(r"[\[【]\^?(\d{1,2}(?:[,，、] ?\d{1,2})*)[]】]")


@dataclass(frozen=True, slots=True)
class Found:
    hits: list[Row]
    confident: bool


class Knowledge:
    """One version of a tenant's entries, indexed in memory."""

    def __init__(self, entries: Sequence[Row], clock: Clock = system_clock) -> None:
        self._entries, self._clock = entries, clock
        self._index = LexicalIndex([_document(entry) for entry in entries])
        self._ends = [(n, entry["expires_at"]) for n, entry in enumerate(entries) if entry["expires_at"]]
        self._has_approved = any(entry["approved"] for entry in entries)

    @classmethod
    async def load(cls, db: Scope, clock: Clock) -> "Knowledge":
        return await asyncio.to_thread(cls, await knowledge.everything(db), clock)

    def search(self, query: str, limit: int = SOURCES) -> Found:
        ranking = self._index.search(query, limit, self._expired(self._clock()))
        return Found([_hit(self._entries[position], score) for position, score in ranking.hits], ranking.confident)

    def approved_answer(self, text: str, now: datetime) -> Outcome | None:
        """The approved entry whose question the message asks, with nothing else. No model will check it."""
        if not self._has_approved or not (ranking := self._index.search(text, 1, self._expired(now))).confident:
            return None
        entry = self._entries[ranking.hits[0][0]]
        return _outcome(Found([entry], True), 1) if entry["approved"] and restates(text, _document(entry)) else None

    def _expired(self, now: datetime) -> list[int]:
        return [position for position, end in self._ends if end <= now]


def _document(entry: Row) -> Document:
    return Document(entry["title"], entry["text"], entry["similar"])


def _hit(entry: Row, score: float) -> Row:
    return {"id": str(entry["id"]), "score": score} | {name: entry[name] for name in (*_CITED, "approved")}


class Arguments(BaseModel):
    query: str = Field(min_length=1, max_length=limits.MESSAGE_CHARS)


async def search(situation: Situation, arguments: Arguments) -> Outcome:
    found = (await situation.run.knowledge()).search(arguments.query)
    return _outcome(found, len(sources_in(situation.outcomes)) + 1)  # Citations number on within a round.


def _outcome(found: Found, first: int) -> Outcome:
    sources = [{"n": n} | {name: hit[name] for name in _CITED if hit[name]} for n, hit in enumerate(found.hits, first)]
    data = {"sources": sources, "confident": found.confident}
    return {"task": NAME, "status": "done" if sources else "unknown", "data": data, "wording": f"answer.{NAME}"}


def attachments(outcomes: Sequence[Outcome], reply: str) -> list[str]:
    """The links that a drafted reply lacks: of the sources that it cites, or, citing none, of the one that it uses."""
    sources = sources_in(outcomes)
    if not any("attachment" in source for source in sources):
        return []
    cited = {int(number) for marks in _CITATION.findall(reply) for number in re.findall(r"\d+", marks)}
    if not cited:
        said = terms_in(reply)
        shares = {source["n"]: _overlap(said, terms_in(source.get("text", ""))) for source in sources}
        cited = {n for n, share in shares.items() if share >= max(USED, *shares.values())}
    links = (source["attachment"] for source in sources if source["n"] in cited and "attachment" in source)
    return [link for link in dict.fromkeys(links) if link not in reply]


def _overlap(ours: set[str], theirs: set[str]) -> float:
    return len(ours & theirs) / max(1, min(len(ours), len(theirs)))


def sources_in(outcomes: Sequence[Outcome]) -> list[Row]:
    return [source for outcome in outcomes if outcome["task"] == NAME for source in outcome["data"].get("sources", ())]


def _without_texts(data: dict[str, Any]) -> dict[str, Any]:
    return data | {"sources": [{k: v for k, v in source.items() if k != "text"} for source in data["sources"]]}


TOOL = Tool(
    name=NAME,
    schema=Arguments.model_json_schema(),
    parse=Arguments.model_validate,
    run=search,
    from_text=lambda text: Arguments(query=text[: limits.MESSAGE_CHARS]),
    brief=_without_texts,
)
