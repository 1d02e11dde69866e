"""Top sellers' conversations, imported for learning to read."""

from collections.abc import Sequence

from psycopg.types.json import Jsonb

from storage.database import Row, Scope, Write
from storage.pages import Paging, page

_OURS = "transcripts WHERE tenant_id = %(tenant)s"


def saved(records: Sequence[Row]) -> Write:
    return Write(
        """INSERT INTO transcripts (tenant_id, key, source, names, lines) SELECT %(tenant)s, r.*
           FROM jsonb_to_recordset(%(records)s) AS r (key text, source text, names jsonb, lines jsonb)
           ON CONFLICT (tenant_id, key)
           DO UPDATE SET names = excluded.names, lines = excluded.lines, is_read = false""",
        {"records": Jsonb(records)},
    )


async def unread(db: Scope, limit: int) -> list[Row]:
    return await db.all(f"SELECT key, names, lines FROM {_OURS} AND NOT is_read ORDER BY seq LIMIT %(n)s", n=limit)


async def latest(db: Scope, limit: int) -> list[Row]:
    return await db.all(f"SELECT key, names, lines FROM {_OURS} ORDER BY seq DESC LIMIT %(n)s", n=limit)


def read(keys: Sequence[str]) -> Write:
    update = "UPDATE transcripts SET is_read = true WHERE tenant_id = %(tenant)s AND key = ANY(%(keys)s::text[])"
    return Write(update, {"keys": list(keys)})


async def listed(db: Scope, paging: Paging) -> Row:
    return await page(db, f"SELECT seq, key, source, lines, is_read FROM {_OURS}", paging)


async def delete(db: Scope, key: str) -> bool:
    return bool(await db.one(f"DELETE FROM {_OURS} AND key = %(key)s RETURNING key", key=key))
