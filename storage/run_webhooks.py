"""URLs to call when a run is over. They are encrypted, since such a URL often holds a token."""

from datetime import timedelta
from uuid import UUID

from storage.database import Database, Row, Scope, Write

_RUN = "(r.tenant_id, r.thread_id, r.id) = (w.tenant_id, w.thread_id, w.run_id)"


def asked(thread_id: UUID, run_id: UUID, encrypted_url: bytes) -> Write:
    return Write(
        """INSERT INTO run_webhooks (tenant_id, thread_id, run_id, encrypted_url)
           VALUES (%(tenant)s, %(thread)s, %(run)s, %(url)s)""",
        {"thread": thread_id, "run": run_id, "url": encrypted_url},
    )


async def take_due(db: Database, hold: timedelta, *, per_tenant: int) -> list[Row]:
    """Those whose run is over. If this process dies, another takes them after `hold`."""
    return await db.all(
        f"""UPDATE run_webhooks SET due_at = now() + %(hold)s, tries = tries + 1
            WHERE due_at <= now() AND (tenant_id, thread_id, run_id) IN (
                SELECT tenant_id, thread_id, run_id FROM (
                    SELECT *, row_number() OVER (PARTITION BY tenant_id ORDER BY due_at) AS place FROM run_webhooks w
                    WHERE due_at <= now()
                        AND NOT EXISTS (SELECT FROM runs r WHERE {_RUN} AND r.status IN ('pending', 'later'))
                ) due WHERE place <= %(most)s)
            RETURNING *""",
        hold=hold,
        most=per_tenant,
    )


async def settle(db: Scope, hook: Row, result: str, retry_in: timedelta | None = None) -> None:
    await db.all(
        """UPDATE run_webhooks SET result = %(result)s, due_at = now() + %(wait)s::interval
           WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND run_id = %(run)s""",
        thread=hook["thread_id"],
        run=hook["run_id"],
        result=result,
        wait=retry_in,
    )
