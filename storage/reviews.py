"""What review records: the audit of listed words, and each drafted reply's scores."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from psycopg.types.json import Jsonb

from domain.review import RECENT_MESSAGES, Score
from storage.database import Database, Row, Scope, Write
from storage.deliveries import LOST, LOST_SQL
from storage.outbox import THREAD
from storage.pages import Paging, page

_OF_THREAD = " AND thread_id = %(thread)s"


def audited(thread_id: UUID, hits: Sequence[Mapping[str, Any]], text: str, at: datetime) -> Write:
    return Write(
        """INSERT INTO compliance_hits (tenant_id, thread_id, text, at, id, word, severity, list, rule, found, action)
           SELECT %(tenant)s, %(thread)s, %(text)s, %(at)s, h.* FROM jsonb_to_recordset(%(hits)s)
               AS h (id uuid, word text, severity smallint, list text, rule text, found text, action text)
           ON CONFLICT DO NOTHING""",
        {"thread": thread_id, "text": text, "at": at, "hits": Jsonb(hits)},
    )


async def hits(db: Scope, paging: Paging, thread_id: UUID | None) -> Row:
    select = """SELECT seq, id, thread_id, word, severity, list, rule, found, action, text, at FROM compliance_hits
                WHERE tenant_id = %(tenant)s"""
    return await page(db, select + (_OF_THREAD if thread_id else ""), paging, thread=thread_id)


def scored(
    thread_id: UUID,
    message_id: str,
    at: datetime,
    *,
    rule: Score,
    judge: Score | None,
    regenerated: bool,
    brief: Mapping[str, Any] | None,
) -> Write:
    """With a `brief`, the reply waits for the judge."""
    return Write(
        """INSERT INTO reply_scores (tenant_id, thread_id, message_id, rule, judge, regenerated, at, brief)
           VALUES (%(tenant)s, %(thread)s, %(message)s, %(rule)s, %(judge)s, %(regenerated)s, %(at)s, %(brief)s)""",
        {
            "thread": thread_id,
            "message": message_id,
            "rule": Jsonb(rule),
            "judge": judge and Jsonb(judge),
            "regenerated": regenerated,
            "at": at,
            "brief": brief and Jsonb(brief),
        },
    )


async def take_unjudged(db: Database, limit: int) -> list[Row]:
    """Each is taken once. They are a sample, so one that is lost with its process is not tried again."""
    return await db.all(
        """WITH due AS (SELECT tenant_id, thread_id, message_id, brief FROM reply_scores WHERE brief IS NOT NULL
                        ORDER BY seq LIMIT %(limit)s FOR UPDATE SKIP LOCKED)
           UPDATE reply_scores s SET brief = NULL FROM due
           WHERE (s.tenant_id, s.thread_id, s.message_id) = (due.tenant_id, due.thread_id, due.message_id)
           RETURNING due.*""",
        limit=limit,
    )


def judged(thread_id: UUID, message_id: str, judge: Score) -> Write:
    return Write(
        """UPDATE reply_scores SET judge = %(judge)s
           WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND message_id = %(message)s""",
        {"thread": thread_id, "message": message_id, "judge": Jsonb(judge)},
    )


async def scores(db: Scope, paging: Paging, thread_id: UUID | None) -> Row:
    select = """SELECT seq, thread_id, message_id, rule, judge, regenerated, at, (
                    SELECT content FROM messages m
                    WHERE (m.tenant_id, m.thread_id, m.id) = (s.tenant_id, s.thread_id, s.message_id)) AS text
                FROM reply_scores s WHERE tenant_id = %(tenant)s"""
    return await page(db, select + (_OF_THREAD if thread_id else ""), paging, thread=thread_id)


async def recently_said(db: Scope, contact_id: str, thread_id: UUID, *, everywhere: bool) -> list[Row]:
    """The text and time of our last messages: in the thread, or in all the contact's threads and on all channels.

    One that is known not to have reached the customer was never said.
    """
    return await db.all(
        f"""SELECT text, at FROM (
                SELECT text, due_at AS at, created_at FROM outbox
                WHERE %(everywhere)s AND tenant_id = %(tenant)s AND contact_id = %(contact)s
                    AND channel <> '{THREAD}' AND status NOT IN {LOST}
                UNION ALL
                SELECT m.content, coalesce(o.due_at, m.created_at), m.created_at FROM threads t
                CROSS JOIN LATERAL (
                    SELECT content, created_at FROM messages
                    WHERE tenant_id = t.tenant_id AND thread_id = t.id AND author <> 'customer'
                        AND id <> ALL({LOST_SQL})
                    ORDER BY turn DESC, part DESC LIMIT {RECENT_MESSAGES}) m
                CROSS JOIN LATERAL (
                    SELECT max(due_at) FILTER (WHERE status NOT IN {LOST}) AS due_at,
                        bool_and(status = 'todo') FILTER (WHERE thread_id = t.id AND channel = '{THREAD}') AS unread
                    FROM outbox
                    WHERE tenant_id = t.tenant_id AND contact_id = t.contact_id AND text = m.content) o
                WHERE t.tenant_id = %(tenant)s AND t.contact_id = %(contact)s AND o.unread IS NOT TRUE
                    AND (t.id = %(thread)s OR %(everywhere)s AND NOT t.sandboxed)
            ) said ORDER BY created_at DESC LIMIT {RECENT_MESSAGES}""",
        contact=contact_id,
        thread=thread_id,
        everywhere=everywhere,
    )
