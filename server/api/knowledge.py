"""Knowledge entries and search."""

from typing import Annotated
from uuid import UUID

from fastapi import Body, Query
from pydantic import BaseModel, Field

from domain import limits
from domain.knowledge import Entry
from graphs.embedding import make_searchable
from server.auth import Manager, Member, Staff
from server.paging import Page
from server.wire import router
from storage import entries, knowledge
from storage.database import Row

routes = router("/api/knowledge", tag="knowledge")


class Search(BaseModel):
    query: str = Field(min_length=1, max_length=limits.MESSAGE_CHARS)
    limit: int = Field(5, ge=1, le=100)


async def changed(member: Member) -> None:
    """The next search indexes the wording by itself, but it does not wait for vectors."""
    if member.engine.services.vectors:
        await make_searchable(member.engine.services, member.db.tenant_id)


@routes.post("/entries")
async def save_entries(
    body: Annotated[list[Entry], Body(max_length=limits.ROWS_PER_REQUEST)],
    member: Manager,
    replace: Annotated[bool, Query(description="If false, a title that an entry has already is a 409.")] = True,
) -> Row:
    await (knowledge.save if replace else entries.add)(member.db, body)
    await changed(member)
    return {"saved": len(body)}


@routes.get("/entries")
async def list_entries(
    paging: Page,
    member: Staff,
    q: Annotated[str, Query(max_length=200, description="In the title, text, similar questions or source.")] = "",
    approved: bool | None = None,
) -> Row:
    return await knowledge.listed(member.db, paging, q, approved)


@routes.get("/entries/{entry_id}")
async def get_entry(entry_id: UUID, member: Staff) -> Row:
    return await entries.get(member.db, entry_id)


@routes.put("/entries/{entry_id}")
async def replace_entry(entry_id: UUID, body: Entry, member: Manager) -> Row:
    """It may be retitled. Another entry's title is a 409."""
    entry = await entries.put(member.db, entry_id, body)
    await changed(member)
    return entry


@routes.delete("/entries/{entry_id}", status_code=204)
async def remove_entry(entry_id: UUID, member: Manager) -> None:
    await knowledge.remove(member.db, entry_id)
    await changed(member)


@routes.post("/search")
async def search_knowledge(body: Search, member: Staff) -> Row:
    found = await (await member.engine.services.knowledge(await member.tenant())).find(body.query, body.limit)
    return {"hits": found.hits, "confident": found.confident}
