"""Imports: their queue, their history, and what each one skipped and changed."""

from collections.abc import Sequence
from uuid import UUID

from psycopg.types.json import Jsonb

from domain.imports import KEPT_PER_KIND, Change, Kind, Skipped, Status, Task
from storage.database import Database, Row, Scope, Write
from storage.pages import Paging, page

_ONE = "tenant_id = %(tenant)s AND id = %(id)s"
_OF_KIND = "tenant_id = %(tenant)s AND kind = %(kind)s"
_ITS = "tenant_id = %(tenant)s AND import_id = %(id)s"
_SUMMARY = "id, kind, version, name, status, error, counts, created_at, finished_at"


async def hold_queue(tx: Scope, kind: Kind) -> list[Row]:
    """The unfinished imports of a kind. Until the transaction ends, nobody else adds to them."""
    await tx.hold(kind)
    return await tx.all(f"SELECT id, version FROM imports WHERE {_OF_KIND} AND finished_at IS NULL", kind=kind)


async def create(tx: Scope, import_id: UUID, task: Task, about: Row, counts: Row) -> bool:
    """False if it is there already."""
    made = await tx.one(
        f"""INSERT INTO imports (tenant_id, id, kind, version, name, is_document, sheets, counts)
            SELECT %(tenant)s, %(id)s, %(kind)s, coalesce(max(version), 0) + 1, %(name)s, %(document)s, %(sheets)s,
                   %(counts)s
            FROM imports WHERE {_OF_KIND} ON CONFLICT (tenant_id, id) DO NOTHING RETURNING version""",
        id=import_id,
        kind=task.kind,
        name=task.name,
        document=about["is_document"],
        sheets=Jsonb([{name: value for name, value in sheet.items() if name != "sample"} for sheet in about["sheets"]]),
        counts=Jsonb(counts),
    )
    if made:
        forget = f"DELETE FROM imports WHERE {_OF_KIND} AND version <= %(last)s AND finished_at IS NOT NULL"
        await tx.all(forget, kind=task.kind, last=made["version"] - KEPT_PER_KIND)
    return made is not None


def batch_added(import_id: UUID, items: bytes) -> Write:
    sql = "INSERT INTO import_batches (tenant_id, import_id, items) VALUES (%(tenant)s, %(id)s, %(items)s)"
    return Write(sql, {"id": import_id, "items": items})


def batches_dropped(import_id: UUID) -> Write:
    return Write(f"DELETE FROM import_batches WHERE {_ITS}", {"id": import_id})


async def take_batch(tx: Scope, import_id: UUID) -> bytes | None:
    row = await tx.one(
        f"""DELETE FROM import_batches WHERE {_ITS} AND seq = (SELECT min(seq) FROM import_batches WHERE {_ITS})
            RETURNING items""",
        id=import_id,
    )
    return row["items"] if row else None


async def queues(db: Database) -> list[Row]:
    return await db.all("SELECT DISTINCT tenant_id, kind FROM imports WHERE finished_at IS NULL")


async def take_first(tx: Scope, kind: Kind) -> Row | None:
    """The oldest unfinished import of a kind, unless someone else is at work on it."""
    return await tx.one(
        f"""SELECT {_SUMMARY}, is_document FROM imports WHERE {_OF_KIND} AND finished_at IS NULL
                AND version = (SELECT min(version) FROM imports WHERE {_OF_KIND} AND finished_at IS NULL)
            FOR NO KEY UPDATE SKIP LOCKED""",
        kind=kind,
    )


async def get(db: Scope, import_id: UUID, *, lock: bool = False) -> Row:
    select = f"SELECT {_SUMMARY}, sheets, outdated FROM imports WHERE {_ONE} {'FOR NO KEY UPDATE' if lock else ''}"
    return await db.found("import", select, id=import_id)


async def listed(db: Scope, paging: Paging, kind: Kind | None) -> Row:
    where = _OF_KIND if kind else "tenant_id = %(tenant)s"
    return await page(db, f"SELECT seq, {_SUMMARY} FROM imports WHERE {where}", paging, kind=kind)


def moved(import_id: UUID, status: Status, counts: Row, error: str | None, outdated: Sequence[Row] = ()) -> Write:
    return Write(
        f"""UPDATE imports SET status = %(status)s, counts = %(counts)s, error = %(error)s, outdated = %(outdated)s,
                finished_at = CASE WHEN %(status)s NOT IN ('running', 'rolling_back') THEN now() END
            WHERE {_ONE}""",
        {"id": import_id, "status": status, "counts": Jsonb(counts), "error": error, "outdated": Jsonb(outdated)},
    )


def skips_added(import_id: UUID, skipped: Sequence[Skipped]) -> Write:
    return Write(
        """INSERT INTO import_skips (tenant_id, import_id, sheet, "row", cause)
           SELECT %(tenant)s, %(id)s, sheet, "row", cause
           FROM jsonb_populate_recordset(NULL::import_skips, %(rows)s)""",
        {"id": import_id, "rows": Jsonb(skipped)},
    )


async def skips(db: Scope, import_id: UUID, paging: Paging) -> Row:
    """From the top of the file down, unlike other lists."""
    rows = await db.all(
        f"""SELECT seq, sheet, "row", cause FROM import_skips WHERE {_ITS} AND seq > %(after)s
            ORDER BY seq LIMIT %(limit)s""",
        id=import_id,
        after=paging.cursor or 0,
        limit=paging.limit + 1,
    )
    places = [row.pop("seq") for row in rows]
    return {"items": rows[: paging.limit], "next": str(places[-2]) if len(rows) > paging.limit else None}


def changes_added(import_id: UUID, kind: Kind, changes: Sequence[Change]) -> Write:
    return Write(
        """INSERT INTO import_changes (tenant_id, import_id, key, before, after, contact_id)
           SELECT %(tenant)s, %(id)s, key, before, after, CASE WHEN %(contacts)s THEN key END
           FROM jsonb_populate_recordset(NULL::import_changes, %(rows)s)""",
        {"id": import_id, "contacts": kind == "contacts", "rows": Jsonb(changes)},
    )


async def changes(db: Scope, import_id: UUID, paging: Paging) -> Row:
    select = f"SELECT seq, key, before, after FROM import_changes WHERE {_ITS} AND coalesce(before, after) IS NOT NULL"
    return await page(db, select, paging, id=import_id)


async def take_changes(tx: Scope, import_id: UUID, limit: int) -> list[Row]:
    return await tx.all(
        f"""DELETE FROM import_changes WHERE {_ITS}
                AND seq = ANY(ARRAY(SELECT seq FROM import_changes WHERE {_ITS} ORDER BY seq LIMIT %(limit)s))
            RETURNING key, before, after""",
        id=import_id,
        limit=limit,
    )


async def built_on(db: Scope, job: Row) -> int | None:
    """The latest later version that names any of the same records."""
    (row,) = await db.all(
        f"""SELECT max(version) AS version FROM imports later WHERE {_OF_KIND} AND version > %(version)s AND EXISTS (
                SELECT key FROM import_changes WHERE {_ITS}
                INTERSECT SELECT key FROM import_changes WHERE tenant_id = %(tenant)s AND import_id = later.id)""",
        id=job["id"],
        kind=job["kind"],
        version=job["version"],
    )
    return row["version"]  # type: ignore[no-any-return]


async def passages_left_over(db: Scope, import_id: UUID, document: str, limit: int) -> list[str]:
    """The titles that an earlier edition of a document had, and this one has not."""
    rows = await db.all(
        f"""SELECT title FROM knowledge_entries WHERE tenant_id = %(tenant)s AND document = %(document)s
            EXCEPT SELECT key FROM import_changes WHERE {_ITS} LIMIT %(limit)s""",
        id=import_id,
        document=document,
        limit=limit,
    )
    return [row["title"] for row in rows]
