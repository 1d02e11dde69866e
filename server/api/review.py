"""Sensitive words, compliance rules, their audit, and replies' scores."""

from dataclasses import dataclass
from typing import Annotated
from uuid import UUID

from fastapi import Body, Depends, Query
from pydantic import BaseModel, ConfigDict, Field

from domain import limits
from domain.errors import Forbidden
from domain.tenants import Name
from domain.words import ComplianceRule, SensitiveWord
from server.auth import Manager, OwnData
from server.paging import Page
from server.wire import router
from storage import reviews, words
from storage.database import Database, Row, Scope

routes = router("/api", tag="review")


@dataclass(frozen=True, slots=True)
class _List:
    db: Database
    industry: str


async def _list_of(
    db: OwnData, industry: Annotated[Name | None, Query(description="For the platform key: an industry's list.")] = None
) -> _List:
    if industry and isinstance(db, Scope):
        raise Forbidden("an industry's list needs the role platform")
    return _List(db, industry or "")


TheList = Annotated[_List, Depends(_list_of)]


class Wording(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(max_length=limits.MESSAGE_CHARS)


@routes.post("/sensitive-words")
async def save_word(body: SensitiveWord, own: TheList) -> Row:
    """Add a word to the key's own list, or change it if it is there. It applies from the next turn."""
    (saved,) = await words.save(own.db, [body], own.industry)
    return saved | body.model_dump()


@routes.post("/sensitive-words/batch")
async def save_words(
    entries: Annotated[list[SensitiveWord], Body(min_length=1, max_length=limits.ROWS_PER_REQUEST)], own: TheList
) -> Row:
    return {"saved": len(await words.save(own.db, entries, own.industry))}


@routes.get("/sensitive-words")
async def list_words(paging: Page, own: TheList, q: Annotated[str, Query(max_length=200)] = "") -> Row:
    return await words.listed(own.db, words.WORDS, paging, own.industry, q)


@routes.delete("/sensitive-words/{word_id}", status_code=204)
async def remove_word(word_id: UUID, own: TheList) -> None:
    await words.remove(own.db, words.WORDS, word_id, own.industry)


@routes.post("/compliance/rules")
async def save_rule(body: ComplianceRule, own: TheList) -> Row:
    """Add a rule, or replace the one of that name."""
    (saved,) = await words.save_rule(own.db, body, own.industry)
    return saved | body.model_dump()


@routes.get("/compliance/rules")
async def list_rules(paging: Page, own: TheList) -> Row:
    return await words.listed(own.db, words.RULES, paging, own.industry)


@routes.delete("/compliance/rules/{rule_id}", status_code=204)
async def remove_rule(rule_id: UUID, own: TheList) -> None:
    await words.remove(own.db, words.RULES, rule_id, own.industry)


@routes.post("/compliance/check")
async def check_wording(body: Wording, member: Manager) -> Row:
    """What all the lists that bind the tenant would make of a text. Nothing is audited."""
    screened = (await member.tenant()).screen.check(body.text)
    return {"text": screened.text, "severity": screened.severity, "hits": [hit._asdict() for hit in screened.hits]}


@routes.get("/compliance/hits")
async def list_hits(paging: Page, member: Manager, thread_id: UUID | None = None) -> Row:
    """The audit: each listed word that was found in what a turn was about to say."""
    return await reviews.hits(member.db, paging, thread_id)


@routes.get("/reply-scores")
async def list_scores(paging: Page, member: Manager, thread_id: UUID | None = None) -> Row:
    """Each drafted reply that was sent. `judge` is null unless a model has scored it."""
    return await reviews.scores(member.db, paging, thread_id)
