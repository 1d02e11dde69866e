"""Thumbs up or down on the assistant's replies."""

from datetime import datetime
from uuid import UUID

from domain.errors import Invalid
from storage.database import Row, Scope
from storage.pages import Paging, page

_COLUMNS = "thread_id, message_id, CASE WHEN is_up THEN 'up' ELSE 'down' END AS rating, comment, at"


async def give(
    db: Scope, thread_id: UUID, message_id: str | None, is_up: bool, comment: str | None, at: datetime
) -> Row:
    """With no message, it is for the latest reply. A second thumb replaces the first."""
    row = await db.one(
        f"""INSERT INTO thumbs (tenant_id, thread_id, message_id, is_up, comment, at)
            SELECT tenant_id, thread_id, id, %(is_up)s, %(comment)s, %(at)s FROM messages
            WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND author = 'assistant'
                AND id = coalesce(%(message)s, id)
            ORDER BY turn DESC, part DESC LIMIT 1
            ON CONFLICT (tenant_id, thread_id, message_id)
            DO UPDATE SET is_up = excluded.is_up, comment = excluded.comment, at = excluded.at RETURNING {_COLUMNS}""",
        thread=thread_id,
        message=message_id,
        is_up=is_up,
        comment=comment,
        at=at,
    )
    if row is None:
        raise Invalid("message_id: the assistant has sent no such reply in this thread")
    return row


async def listed(db: Scope, paging: Paging, thread_id: UUID | None, is_up: bool | None) -> Row:
    select = f"""SELECT seq, {_COLUMNS}, (
                     SELECT content FROM messages m
                     WHERE (m.tenant_id, m.thread_id, m.id) = (t.tenant_id, t.thread_id, t.message_id)) AS text
                 FROM thumbs t WHERE tenant_id = %(tenant)s
                     AND thread_id = coalesce(%(thread)s, thread_id) AND is_up = coalesce(%(is_up)s, is_up)"""
    return await page(db, select, paging, thread=thread_id, is_up=is_up)
