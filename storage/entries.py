"""One knowledge entry at a time. Unlike saving a list, these never replace another entry that has the same title."""

from collections.abc import Sequence
from uuid import UUID

from domain.errors import Conflict
from domain.knowledge import Entry
from storage import knowledge, tenants
from storage.database import Row, Scope

_OURS = "knowledge_entries WHERE tenant_id = %(tenant)s"


async def get(db: Scope, entry_id: UUID) -> Row:
    columns = 'id, title, text, similar_questions AS "similar", approved, expires_at, attachment, source'
    return await db.found("entry", f"SELECT {columns} FROM {_OURS} AND id = %(id)s", id=entry_id)


async def put(db: Scope, entry_id: UUID | None, entry: Entry) -> Row:
    """Replace an entry, which keeps its id, or with no id add one."""

    async def work(tx: Scope) -> Row:
        await tenants.lock(tx)
        if entry_id:
            await get(tx, entry_id)
        if (holder := await _titled(tx, entry.title)) not in (None, entry_id):
            raise Conflict(f"the entry {holder} already has the title `{entry.title}`")
        retitle = "UPDATE knowledge_entries SET title = %(title)s WHERE tenant_id = %(tenant)s AND id = %(id)s"
        await tx.all(retitle, title=entry.title, id=entry_id)
        await knowledge.save(tx, [entry])
        saved = await _titled(tx, entry.title)
        assert saved
        return await get(tx, saved)

    return await db.atomically(work)


async def add(db: Scope, entries: Sequence[Entry]) -> None:
    async def work(tx: Scope) -> None:
        await tenants.lock(tx)
        titles = [entry.title for entry in entries]
        if taken := await tx.one(f"SELECT title FROM {_OURS} AND title = ANY(%(titles)s) LIMIT 1", titles=titles):
            raise Conflict(f"title: an entry already has the title `{taken['title']}`")
        await knowledge.save(tx, entries)

    await db.atomically(work)


async def _titled(db: Scope, title: str) -> UUID | None:
    row = await db.one(f"SELECT id FROM {_OURS} AND title = %(title)s", title=title)
    return row["id"] if row else None
