"""Knowledge entries. Each change moves the version that search indexes are built for."""

from collections.abc import Sequence
from uuid import UUID

from psycopg.types.json import Jsonb

from domain.errors import Invalid
from domain.knowledge import Entry
from domain.tenants import TenantSettings
from domain.values import repeated
from storage import tenants
from storage.database import Row, Scope, Write
from storage.pages import Paging, page

READ_AT_ONCE = 2_000

_SELECT = """SELECT seq, id, title, text, similar_questions AS "similar", approved, expires_at, attachment, source
             FROM knowledge_entries WHERE tenant_id = %(tenant)s"""
CHANGED = Write(
    """UPDATE tenants SET knowledge_version = knowledge_version + 1, config_version = config_version + 1
       WHERE id = %(tenant)s""",
    {},
)


async def save(db: Scope, entries: Sequence[Entry]) -> None:
    if twice := repeated(entry.title for entry in entries):
        raise Invalid(f"two entries have the title `{twice[0]}`; merge them or retitle one")
    zone = TenantSettings(**(await tenants.get(db))["settings"]).zone
    await db.write(upserted([entry.model_dump() | {"expires_at": entry.ends(zone)} for entry in entries]), CHANGED)


def upserted(entries: Sequence[Row]) -> Write:
    """Search sees them once `CHANGED` has been written."""
    return Write(
        """INSERT INTO knowledge_entries
               (tenant_id, title, text, similar_questions, approved, expires_at, attachment, source, document)
           SELECT %(tenant)s, e.* FROM jsonb_to_recordset(%(entries)s) AS e (
               title text, text text, "similar" jsonb, approved boolean, expires_at timestamptz, attachment text,
               source text, document text)
           ON CONFLICT (tenant_id, title) DO UPDATE SET
               text = excluded.text, similar_questions = excluded.similar_questions, approved = excluded.approved,
               expires_at = excluded.expires_at, attachment = excluded.attachment, source = excluded.source,
               document = excluded.document""",
        {"entries": Jsonb(entries)},
    )


async def remove(db: Scope, entry_id: UUID) -> None:
    async def work(tx: Scope) -> None:
        delete = "DELETE FROM knowledge_entries WHERE tenant_id = %(tenant)s AND id = %(id)s RETURNING id"
        await tx.found("entry", delete, id=entry_id)
        await tx.write(CHANGED)

    await db.atomically(work)


async def everything(db: Scope) -> list[Row]:
    """Each entry's id, title and text. In pages, since receiving them all at once would hold up every turn."""
    select = """SELECT seq, id, title, text FROM knowledge_entries WHERE tenant_id = %(tenant)s AND seq > %(after)s
                ORDER BY seq LIMIT %(limit)s"""
    found: list[Row] = []
    while rows := await db.all(select, after=found[-1]["seq"] if found else 0, limit=READ_AT_ONCE):
        found += rows
    return found


async def listed(db: Scope, paging: Paging, text: str = "", approved: bool | None = None) -> Row:
    select = f"""{_SELECT} AND approved = coalesce(%(approved)s, approved)
                 AND strpos(lower(concat_ws(' ', title, text, similar_questions, source)), lower(%(text)s)) > 0"""
    return await page(db, select, paging, text=text, approved=approved)
