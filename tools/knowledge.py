"""Searching a tenant's knowledge."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from pydantic import BaseModel, Field

from domain import limits
from domain.proposals import CITATION
from domain.state import Outcome
from domain.times import Clock
from storage.database import Row
from tools.base import Situation, Tool
from tools.entries import Entries, document_of
from tools.grams import Array
from tools.lexical import Meaning
from tools.meaning import Neighbours, meaning_of
from tools.questions import parse, restates, words_of
from tools.vectors import Asker

NAME = "search_knowledge"
SOURCES = 3
USED = 0.4  # the share of terms that a reply without citations has in common with a source that it uses

_CITED = ("title", "text", "source", "attachment")


@dataclass(frozen=True, slots=True)
class Found:
    hits: list[Row]
    confident: bool


Near = Callable[[str, Asker | None], Awaitable[Neighbours | None]]


class Knowledge:
    """One version of a tenant's entries."""

    def __init__(self, entries: Entries, clock: Clock, near: Near | None = None) -> None:
        self._entries, self._clock, self._near = entries, clock, near
        self._searched: dict[tuple[str, int], Found] | None = None

    def for_one_turn(self) -> "Knowledge":
        """Routing and the worker search for the same words, and this does it once."""
        view = Knowledge(self._entries, self._clock, self._near)
        view._searched = {}
        return view

    def search(self, query: str, limit: int = SOURCES) -> Found:
        """By wording alone."""
        searched = {} if self._searched is None else self._searched
        if (query, limit) not in searched:
            searched[query, limit] = self._found(query, limit, self._entries.shown(self._clock()))
        return searched[query, limit]

    async def find(self, query: str, limit: int = SOURCES, asker: Asker | None = None) -> Found:
        """By wording, and by meaning when vectors are at hand."""
        found, shown = self.search(query, limit), self._entries.shown(self._clock())
        is_settled = found.confident and found.hits[0]["score"] == 1
        if self._near is None or is_settled or not words_of(query) or not shown.any():
            return found
        neighbours, owners = await self._near(query, asker), partial(self._entries.owners, shown=shown)
        meaning = neighbours and meaning_of(neighbours, owners, self._entries.weights)
        return self._found(query, limit, shown, meaning) if meaning else found

    def each_of(self, burst: str) -> Found | None:
        """When each line that has a topic asks a known question. Any other line could qualify one, as a city does."""
        lines = [line for line in dict.fromkeys(burst.splitlines()) if parse(words_of(line)).terms]
        if not 1 < len(lines) <= SOURCES or self.search(burst).confident:
            return None
        entries = [self.entry_asked_for(line, self._clock()) for line in lines]
        hits = {entry["id"]: entry for entry in entries if entry}
        return Found([_hit(entry, 1) | {"asked": True} for entry in hits.values()], True) if all(entries) else None

    def approved_answer(self, text: str, now: datetime) -> Outcome | None:
        """The approved entry whose question the message asks, with nothing else. No model will check it."""
        entry = self.entry_asked_for(text, now) if self._entries.has_approved else None
        return _outcome(Found([entry], True), 1) if entry and entry["approved"] else None

    def entry_asked_for(self, text: str, now: datetime) -> Row | None:
        """The entry whose question the message asks, with nothing else."""
        ranking = self._entries.lexical.search(text, 1, self._entries.shown(now))
        if not ranking.confident:
            return None
        entry = self._entries.row(ranking.hits[0][0])
        return entry if restates(text, document_of(entry)) else None

    def _found(self, query: str, limit: int, shown: Array, meaning: Meaning | None = None) -> Found:
        ranking = self._entries.lexical.search(query, limit, shown, meaning)
        return Found([_hit(self._entries.row(position), score) for position, score in ranking.hits], ranking.confident)


def _hit(entry: Row, score: float) -> Row:
    return {name: entry[name] for name in ("id", *_CITED, "approved")} | {"score": score}


class Arguments(BaseModel):
    query: str = Field(min_length=1, max_length=limits.MESSAGE_CHARS)


async def search(situation: Situation, arguments: Arguments) -> Outcome:
    asker = Asker(situation.run.thread_id, situation.key(NAME))
    knowledge = await situation.run.knowledge()
    found = knowledge.each_of(arguments.query) or await knowledge.find(arguments.query, asker=asker)
    return _outcome(found, len(sources_in(situation.outcomes)) + 1)  # Citations number on within a round.


def _outcome(found: Found, first: int) -> Outcome:
    shown = [{name: hit[name] for name in (*_CITED, "asked") if hit.get(name)} for hit in found.hits]
    sources = [{"n": n} | source for n, source in enumerate(shown, first)]
    data = {"sources": sources, "confident": found.confident}
    return {"task": NAME, "status": "done" if sources else "unknown", "data": data, "wording": f"answer.{NAME}"}


def attachments(outcomes: Sequence[Outcome], reply: str) -> list[str]:
    """The links that a drafted reply lacks: of the sources that it cites, or, citing none, of the one that it uses."""
    sources = sources_in(outcomes)
    if not any("attachment" in source for source in sources):
        return []
    cited = {int(number) for marks in CITATION.findall(reply) for number in re.findall(r"\d+", marks)}
    if not cited:
        shares = {source["n"]: _overlap(reply, source.get("text", "")) for source in sources}
        cited = {n for n, share in shares.items() if share >= max(USED, *shares.values())}
    links = (source["attachment"] for source in sources if source["n"] in cited and "attachment" in source)
    return [link for link in dict.fromkeys(links) if link not in reply]


def _overlap(reply: str, text: str) -> float:
    ours, theirs = parse(words_of(reply)).terms, parse(words_of(text)).terms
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
