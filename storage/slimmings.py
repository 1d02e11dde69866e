"""How far through each tenant's idle threads retention has come. A thread that is used again moves ahead of that."""

from datetime import timedelta
from uuid import UUID

from storage.database import Database, Row, Scope, Write

_REACHED = "tenants t LEFT JOIN slimmings s ON s.tenant_id = t.id AND s.idle = %(idle)s"
_NEXT = """FROM threads WHERE tenant_id = {tenant} AND updated_at < now() - %(idle)s
               AND updated_at >= coalesce(s.active_at, '-infinity')
               AND (updated_at IS DISTINCT FROM s.active_at OR id > s.last_id) ORDER BY updated_at, id"""


async def tenants_behind(db: Database, idle: timedelta) -> list[UUID]:
    sql = f"""SELECT t.id FROM {_REACHED},
                  LATERAL (SELECT {_NEXT.format(tenant="t.id")} LIMIT 1) found"""
    return [row["id"] for row in await db.all(sql, idle=idle)]


async def take(tx: Scope, idle: timedelta, limit: int) -> list[Row]:
    """Lock the next threads, the longest idle first."""
    return await tx.all(
        f"""SELECT found.* FROM {_REACHED}, LATERAL (
                SELECT id, updated_at {_NEXT.format(tenant="t.id")} LIMIT %(limit)s FOR NO KEY UPDATE) found
            WHERE t.id = %(tenant)s""",
        idle=idle,
        limit=limit,
    )


def reached(idle: timedelta, thread: Row) -> Write:
    return Write(
        """INSERT INTO slimmings VALUES (%(tenant)s, %(idle)s, %(updated_at)s, %(id)s)
           ON CONFLICT (tenant_id, idle) DO UPDATE SET active_at = excluded.active_at, last_id = excluded.last_id""",
        thread | {"idle": idle},
    )


def logs_dropped(thread_id: UUID) -> list[Write]:
    """What served to explain the thread's turns and to learn from them. Nothing that a customer said or bought."""
    logs = {"node_logs": "true", "reply_scores": "true", "run_webhooks": "due_at IS NULL"}
    return [
        Write(f"DELETE FROM {table} WHERE tenant_id = %(tenant)s AND thread_id = %(id)s AND {over}", {"id": thread_id})
        for table, over in logs.items()
    ]
