"""What has changed in the inbox, in any process. Triggers write it."""

from storage import scopes
from storage.database import Database, Row, Scope


async def since(db: Scope, seen: str | None) -> tuple[str, list[Row]]:
    """The changes that were committed after the database snapshot `seen`, and the snapshot to ask with next."""
    reach = scopes.within(db, "n.contact_id")
    if isinstance(db, scopes.Narrowed):
        reach += f" OR n.former_id IN {scopes.peers()} OR n.was_unassigned AND {scopes.is_ownerless('n.contact_id')}"
    (row,) = await db.all(
        f"""SELECT pg_current_snapshot()::text AS seen, (SELECT json_agg(found) FROM (
                SELECT kind, id, thread_id FROM inbox_changes n
                WHERE tenant_id = %(tenant)s AND xid >= pg_snapshot_xmin(%(seen)s::text::pg_snapshot)
                    AND NOT pg_visible_in_snapshot(xid, %(seen)s::text::pg_snapshot) AND ({reach})
                GROUP BY 1, 2, 3) found) AS changes""",
        seen=seen,
    )
    return row["seen"], row["changes"] or []


async def prune(db: Database) -> None:
    await db.all("DELETE FROM inbox_changes WHERE created_at < now() - interval '10 minutes'")
