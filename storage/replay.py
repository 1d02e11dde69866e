"""The best replies. A tenant's newest are its ring, which learning reads, and the rest are its archive."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from psycopg.types.json import Jsonb

from storage.database import Row, Scope, Write
from storage.pages import Paging, page

RING = 500

_RING = f"SELECT * FROM replay WHERE tenant_id = %(tenant)s AND brief IS NOT NULL ORDER BY seq DESC LIMIT {RING}"
_RING_STARTS = f"(SELECT coalesce(min(seq), {2**63 - 1}) FROM ({_RING}) ring)"


def kept(thread_id: UUID, message_id: str, score: int, brief: Mapping[str, Any]) -> Write:
    """It writes nothing for a sandboxed thread."""
    return Write(
        """INSERT INTO replay (tenant_id, thread_id, message_id, score, question, reply, brief)
           SELECT tenant_id, id, %(message)s, %(score)s, %(question)s, %(reply)s, %(brief)s FROM threads
           WHERE tenant_id = %(tenant)s AND id = %(thread)s AND NOT sandboxed ON CONFLICT DO NOTHING""",
        {"thread": thread_id, "message": message_id, "score": score, "brief": Jsonb(brief)}
        | {"question": brief["material"]["customer"], "reply": brief["reply"]},
    )


async def archive(db: Scope) -> None:
    """What has left the ring keeps only its question and reply."""
    await db.all(
        f"UPDATE replay SET brief = NULL WHERE tenant_id = %(tenant)s AND brief IS NOT NULL AND seq < {_RING_STARTS}"
    )


async def ring(db: Scope) -> list[Row]:
    """Newest first, each with its turn's circumstances, and the `details` that are known of its contact."""
    return await db.all(
        f"""SELECT r.seq, r.thread_id, t.contact_id, question, reply, brief, e.workflow_id,
                coalesce(e.stage, '') AS stage, coalesce(e.segments, '{{}}') AS segments,
                jsonb_build_array(c.name, c.phone, c.email) || coalesce(
                    jsonb_path_query_array(c.profile, '$.*'), '[]') AS details
            FROM ({_RING}) r JOIN threads t ON (t.tenant_id, t.id) = (r.tenant_id, r.thread_id)
            LEFT JOIN contacts c ON (c.tenant_id, c.id) = (t.tenant_id, t.contact_id)
            LEFT JOIN LATERAL (
                SELECT * FROM reply_events WHERE (tenant_id, thread_id) = (r.tenant_id, r.thread_id)
                    AND message_id = r.message_id LIMIT 1) e ON true
            ORDER BY r.seq DESC"""
    )


async def listed(db: Scope, paging: Paging, *, archived: bool) -> Row:
    select = f"""SELECT seq, thread_id, message_id, score, question, reply, at FROM replay
                 WHERE tenant_id = %(tenant)s AND seq {"<" if archived else ">="} {_RING_STARTS}"""
    return await page(db, select, paging)
