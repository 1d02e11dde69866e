"""Knowledge entries and search."""

from typing import Annotated
from uuid import UUID

from fastapi import Body
from pydantic import BaseModel, Field

from domain import limits
from domain.knowledge import Entry
from server.auth import Manager, Staff
from server.paging import Page
from server.wire import router
from storage import knowledge
from storage.database import Row

routes = router("/api/knowledge", tag="knowledge")


class Search(BaseModel):
    query: str = Field(min_length=1, max_length=limits.MESSAGE_CHARS)
    limit: int = Field(5, ge=1, le=100)


@routes.post("/entries")
async def save_entries(
    entries: Annotated[list[Entry], Body(max_length=limits.ROWS_PER_REQUEST)], member: Manager
) -> Row:
    await knowledge.save(member.db, entries)
    return {"saved": len(entries)}


@routes.get("/entries")
async def list_entries(paging: Page, member: Staff) -> Row:
    return await knowledge.listed(member.db, paging)


@routes.delete("/entries/{entry_id}", status_code=204)
async def remove_entry(entry_id: UUID, member: Manager) -> None:
    await knowledge.remove(member.db, entry_id)


@routes.post("/search")
async def search_knowledge(body: Search, member: Staff) -> Row:
    found = await (await member.engine.services.knowledge(await member.tenant())).find(body.query, body.limit)
    return {"hits": found.hits, "confident": found.confident}
