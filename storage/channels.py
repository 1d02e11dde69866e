"""A tenant's channels. Each one's config is stored encrypted, beside a copy with its secrets masked."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from domain.errors import Conflict
from storage.database import Database, Row, Scope, Write
from storage.pages import Paging, page

_ONE = "tenant_id = %(tenant)s AND id = %(id)s"
_SETTINGS = ("name", "workflow_id", "only_bound", "burst_seconds", "pace", "greeting", "fallback_id", "enabled")
_CHANGING = (*_SETTINGS, "shown", "sealed", "connected_at")
_KEPT = f"tenant_id, id, type, {', '.join(_SETTINGS)}, sealed, connected_at"
_SHOWN = """id, type, name, workflow_id AS assistant_id, only_bound, burst_seconds, pace, greeting, fallback_id,
    enabled, shown AS config, connected_at,
    (SELECT min(problem) FROM channel_streams WHERE channel_id = c.id) AS problem"""


def saved(row: Mapping[str, Any]) -> Write:
    columns = ("id", "type", *_CHANGING)
    return Write(
        f"""INSERT INTO channels AS c (tenant_id, {", ".join(columns)})
            VALUES (%(tenant)s, {", ".join(f"%({name})s" for name in columns)})
            ON CONFLICT (id) DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in _CHANGING)}
            WHERE c.tenant_id = %(tenant)s""",
        {name: row[name] for name in columns},
    )


async def find(db: Database, channel_id: UUID) -> Row | None:
    """Of any tenant, as a webhook names it."""
    return await db.one(f"SELECT {_KEPT} FROM channels WHERE id = %(id)s", id=channel_id)


async def get(db: Scope, channel_id: UUID) -> Row:
    return await db.found("channel", f"SELECT {_KEPT} FROM channels WHERE {_ONE}", id=channel_id)


async def lock(tx: Scope, channel_id: UUID) -> Row:
    return await tx.found("channel", f"SELECT {_KEPT} FROM channels WHERE {_ONE} FOR NO KEY UPDATE", id=channel_id)


async def shown(db: Scope, channel_id: UUID) -> Row:
    return await db.found("channel", f"SELECT {_SHOWN} FROM channels c WHERE {_ONE}", id=channel_id)


async def listed(db: Scope, paging: Paging) -> Row:
    return await page(db, f"SELECT seq, {_SHOWN} FROM channels c WHERE tenant_id = %(tenant)s", paging)


async def all_of(db: Scope) -> dict[UUID, Row]:
    """Oldest first."""
    rows = await db.all(f"SELECT {_KEPT} FROM channels WHERE tenant_id = %(tenant)s ORDER BY seq")
    return {row["id"]: row for row in rows}


async def remove(db: Scope, channel_id: UUID, *, discard: bool) -> None:
    """Its threads and contacts stay."""

    async def work(tx: Scope) -> None:
        await tx.found("channel", f"SELECT id FROM channels WHERE {_ONE} FOR UPDATE", id=channel_id)
        (row,) = await tx.all(
            """SELECT (SELECT count(*) FROM deliveries WHERE tenant_id = %(tenant)s AND channel_id = %(id)s
                           AND status IN ('queued', 'dead', 'unknown') AND text <> '')
                   + (SELECT count(*) FROM channel_events WHERE channel_id = %(id)s AND event IS NOT NULL)
                   AS waiting""",
            id=channel_id,
        )
        if row["waiting"] and not discard:
            raise Conflict(f"{row['waiting']:,} messages are waiting or undelivered; add ?discard=true to drop them")
        await tx.all(f"DELETE FROM channels WHERE {_ONE}", id=channel_id)

    await db.atomically(work)


async def stream(db: Scope, channel_id: UUID, name: str) -> Row:
    """Its `cursor`, its `hint`, and how many `tries` in a row have failed."""
    row = await db.one(
        """SELECT cursor, hint, tries FROM channel_streams
           WHERE tenant_id = %(tenant)s AND channel_id = %(channel)s AND stream = %(stream)s""",
        channel=channel_id,
        stream=name,
    )
    return row or {"cursor": "", "hint": "", "tries": 0}


def stream_changed(channel_id: UUID, name: str, **values: object) -> Write:
    return Write(
        f"""INSERT INTO channel_streams (tenant_id, channel_id, stream, {", ".join(values)})
            VALUES (%(tenant)s, %(channel)s, %(stream)s, {", ".join(f"%({column})s" for column in values)})
            ON CONFLICT (channel_id, stream) DO UPDATE
            SET {", ".join(f"{column} = excluded.{column}" for column in values)}""",
        {"channel": channel_id, "stream": name, **values},
    )


def streams_forgotten(channel_id: UUID) -> Write:
    sql = "DELETE FROM channel_streams WHERE tenant_id = %(tenant)s AND channel_id = %(channel)s"
    return Write(sql, {"channel": channel_id})
