"""Taggings: a change of tags for many contacts. Its place among them is committed with the contacts that it changed."""

from uuid import UUID

from psycopg.types.json import Jsonb

from domain.audiences import RUNNING_TAGGINGS, Tagging
from domain.errors import Conflict
from storage.database import Database, Row, Scope, Write
from storage.pages import Paging, page

_COLUMNS = "id, add, remove, audience, status, tagged, skipped, created_at, updated_at"
_ONE = "tenant_id = %(tenant)s AND id = %(id)s"


async def create(db: Scope, tagging_id: UUID, tagging: Tagging) -> Row:
    """Contacts who come after this are not among its audience."""
    row = await db.one(
        f"""INSERT INTO taggings (tenant_id, id, add, remove, audience, place)
            SELECT %(tenant)s, %(id)s, %(add)s, %(remove)s, %(audience)s,
                (SELECT coalesce(max(seq), 0) + 1 FROM contacts WHERE tenant_id = %(tenant)s)
            WHERE (SELECT count(*) FROM taggings
                   WHERE tenant_id = %(tenant)s AND status = 'running' AND id <> %(id)s) < %(most)s
            ON CONFLICT (tenant_id, id) DO UPDATE SET add = excluded.add RETURNING {_COLUMNS}""",
        id=tagging_id,
        add=list(tagging.add),
        remove=list(tagging.remove),
        audience=Jsonb(tagging.audience.model_dump(mode="json", exclude_none=True)),
        most=RUNNING_TAGGINGS,
    )
    if row is None:
        raise Conflict(f"{RUNNING_TAGGINGS} taggings are under way already; wait for one, or stop it")
    return row


async def listed(db: Scope, paging: Paging) -> Row:
    return await page(db, f"SELECT seq, {_COLUMNS} FROM taggings WHERE tenant_id = %(tenant)s", paging)


async def stop(db: Scope, tagging_id: UUID) -> Row:
    sql = f"""UPDATE taggings SET status = CASE status WHEN 'running' THEN 'stopped' ELSE status END
              WHERE {_ONE} RETURNING {_COLUMNS}"""
    return await db.found("tagging", sql, id=tagging_id)


async def take(tx: Database) -> Row | None:
    """Lock the one that has waited longest for its next batch."""
    sql = "SELECT * FROM taggings WHERE status = 'running' ORDER BY updated_at LIMIT 1 FOR UPDATE SKIP LOCKED"
    return await tx.one(sql)


def progressed(tagging_id: UUID, status: str, place: int = 0, tagged: int = 0, skipped: int = 0) -> Write:
    return Write(
        f"""UPDATE taggings SET status = %(status)s, place = %(place)s, tagged = tagged + %(tagged)s,
                skipped = skipped + %(skipped)s, updated_at = now() WHERE {_ONE}""",
        {"id": tagging_id, "status": status, "place": place, "tagged": tagged, "skipped": skipped},
    )
