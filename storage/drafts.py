"""Workflow drafts: one for each slug, valid or not."""

from datetime import datetime
from typing import Any, Literal

from psycopg.types.json import Json

from domain.errors import Conflict, NotFound
from storage.database import Row, Scope
from storage.pages import Paging, page

Seen = datetime | Literal["nothing"] | None
"""When an editor last saw a draft saved, or that they saw none."""

_COLUMNS = "slug, base_version, updated_at"
_DRAFT = "workflow_drafts WHERE tenant_id = %(tenant)s AND slug = %(slug)s"


async def save(db: Scope, slug: str, document: dict[str, Any], base_version: int | None) -> Row:
    """With no `base_version`, a new draft is based on the current version, and a saved one keeps its base."""
    (row,) = await db.all(
        f"""INSERT INTO workflow_drafts (tenant_id, slug, document, base_version)
            VALUES (%(tenant)s, %(slug)s, %(document)s, coalesce(
                %(base)s::integer, (SELECT version FROM workflows WHERE tenant_id = %(tenant)s AND slug = %(slug)s), 0))
            ON CONFLICT (tenant_id, slug) DO UPDATE SET document = excluded.document, updated_at = now(),
                base_version = coalesce(%(base)s::integer, workflow_drafts.base_version)
            RETURNING {_COLUMNS}""",
        slug=slug,
        document=Json(document),
        base=base_version,
    )
    return row


async def replace(db: Scope, slug: str, document: dict[str, Any], saved_at: datetime | None, version: int) -> bool:
    """Save only over the draft as it was at `saved_at`. With none, only where there is no draft, based on `version`."""
    insert = """INSERT INTO workflow_drafts (tenant_id, slug, document, base_version)
                VALUES (%(tenant)s, %(slug)s, %(document)s, %(base)s) ON CONFLICT DO NOTHING RETURNING slug"""
    update = """UPDATE workflow_drafts SET document = %(document)s, updated_at = now()
                WHERE tenant_id = %(tenant)s AND slug = %(slug)s AND updated_at = %(at)s RETURNING slug"""
    sql = update if saved_at else insert
    return bool(await db.one(sql, slug=slug, document=Json(document), at=saved_at, base=version))


def compare(draft: Row | None, seen: Seen) -> None:
    if seen not in (None, draft["updated_at"] if draft else "nothing"):
        raise Conflict("someone has saved, published or discarded this draft since you read it")


async def require_unchanged(tx: Scope, slug: str, seen: Seen) -> None:
    """The lock is on the name, so it also orders two who would each make the draft."""
    await tx.hold(slug)
    compare(await tx.one(f"SELECT updated_at FROM {_DRAFT} FOR UPDATE", slug=slug), seen)


async def find(db: Scope, slug: str) -> Row | None:
    return await db.one(f"SELECT {_COLUMNS}, document FROM {_DRAFT}", slug=slug)


async def get(db: Scope, slug: str) -> Row:
    if (row := await find(db, slug)) is None:
        raise NotFound("no such draft")
    return row


async def listed(db: Scope, paging: Paging) -> Row:
    columns = f"seq, {_COLUMNS}, document ->> 'name' AS name, document ->> 'description' AS description"
    return await page(db, f"SELECT {columns} FROM workflow_drafts WHERE tenant_id = %(tenant)s", paging)


async def discard(db: Scope, slug: str, saved_at: datetime | None = None) -> None:
    """With `saved_at`, a draft that has been saved again since then is kept."""
    await db.all(f"DELETE FROM {_DRAFT} AND updated_at = coalesce(%(at)s, updated_at)", slug=slug, at=saved_at)
