"""The log that learning reads: one row for each turn, with no text. Sandboxed threads have none."""

from dataclasses import fields
from datetime import datetime
from uuid import UUID

from domain.learning import ReplyEvent
from storage.database import Row, Scope, Write
from storage.pages import Paging, page

_COLUMNS = [field.name for field in fields(ReplyEvent)]
_INSERT = f"""INSERT INTO reply_events (tenant_id, {", ".join(_COLUMNS)})
              VALUES (%(tenant)s, {", ".join(f"%({column})s" for column in _COLUMNS)})"""

SAMPLE = 0
"""The version of the demo's sample events. They fill the dashboard, and nothing is learned from them."""
LEARNABLE = f"(SELECT * FROM reply_events WHERE version <> {SAMPLE})"

SCORED = """(SELECT e.*, (s.rule ->> 'total')::int AS rule_score, (s.judge ->> 'total')::int AS judge_score
             FROM reply_events e LEFT JOIN reply_scores s USING (tenant_id, thread_id, message_id))"""
"""A table of events with their scores. The judge's may arrive after the turn, so they are joined and not copied."""


def logged(event: ReplyEvent) -> Write:
    return Write(_INSERT, {column: getattr(event, column) for column in _COLUMNS})


async def of_thread(db: Scope, thread_id: UUID, paging: Paging) -> Row:
    select = f"""SELECT turn AS seq, {", ".join(_COLUMNS)}, rule_score, judge_score FROM {SCORED} e
                 WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s"""
    return await page(db, select, paging, thread=thread_id)


async def count(db: Scope, since: datetime) -> int:
    (row,) = await db.all(f"SELECT count(*) FROM {LEARNABLE} e WHERE tenant_id = %(tenant)s AND at > %(at)s", at=since)
    return int(row["count"])
