"""The review queue."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from psycopg.types.json import Json, Jsonb

from domain.errors import Conflict
from domain.learning import OPEN
from storage.database import Row, Scope, assigned, matching
from storage.pages import Paging, page

_SELECT = "SELECT * FROM patches WHERE tenant_id = %(tenant)s"
_IS_OPEN = f"status IN {OPEN}"
_WRAPPERS = {"after": Json, "evidence": Jsonb, "published": Jsonb}


async def add(
    db: Scope, *, kind: str, target: str, source: str, options: Sequence[Row], before: Row, evidence: Row, at: datetime
) -> Row:
    row = await db.one(
        f"""INSERT INTO patches (tenant_id, id, kind, target, source, options, before, evidence, created_at)
            VALUES (%(tenant)s, %(id)s, %(kind)s, %(target)s, %(source)s, %(options)s, %(before)s, %(evidence)s, %(at)s)
            ON CONFLICT (tenant_id, target) WHERE {_IS_OPEN} DO NOTHING RETURNING *""",
        id=uuid4(),
        kind=kind,
        target=target,
        source=source,
        options=Json(options),
        before=Json(before),
        evidence=Jsonb(evidence),
        at=at,
    )
    if row is None:
        raise Conflict(f"`{target}` has an open patch already; decide that one first")
    return row


async def get(db: Scope, patch_id: UUID) -> Row:
    return await db.found("patch", f"{_SELECT} AND id = %(id)s", id=patch_id)


async def change(db: Scope, patch: Row, **columns: Any) -> Row:
    """Only if its status is still what it was when it was read."""
    row = await db.one(
        f"""UPDATE patches SET {assigned(columns)}
            WHERE tenant_id = %(tenant)s AND id = %(id)s AND status = %(was)s RETURNING *""",
        id=patch["id"],
        was=patch["status"],
        **{name: _WRAPPERS[name](value) if name in _WRAPPERS else value for name, value in columns.items()},
    )
    if row is None:
        raise Conflict("the patch has been decided meanwhile")
    return row


async def open_ones(db: Scope, target: str | None = None) -> list[Row]:
    return await db.all(f"{_SELECT} AND {_IS_OPEN} AND target = coalesce(%(target)s, target)", target=target)


async def latest(db: Scope, target: str, limit: int = 10) -> list[Row]:
    """Newest first."""
    return await db.all(f"{_SELECT} AND target = %(target)s ORDER BY seq DESC LIMIT %(n)s", target=target, n=limit)


async def listed(db: Scope, paging: Paging, **wanted: str | None) -> Row:
    """`wanted` can hold status, kind, target and source."""
    return await page(db, _SELECT + matching(wanted), paging, **wanted)
