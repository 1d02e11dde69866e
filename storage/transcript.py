"""What was said on a thread. This, not the checkpoint, is the truth."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Literal
from uuid import UUID

from psycopg.types.json import Jsonb

from domain import limits
from domain.messages import STAFF_NAME, WINDOW, Message
from storage.database import Row, Scope, Write
from storage.pages import Paging, page

Author = Literal["customer", "assistant", "staff"]


OF_TURNS = "tenant_id = %(tenant)s AND thread_id = %(thread)s AND turn = ANY(%(turns)s)"


def window_sql(last_turn: str) -> str:
    """An expression for the recent messages of the thread `t`, up to and including a turn."""
    return f"""(
        SELECT coalesce(json_agg(json_strip_nulls(json_build_object(
            'type', CASE author WHEN 'customer' THEN 'human' ELSE 'ai' END, 'content', content, 'id', id,
            'name', CASE author WHEN 'staff' THEN '{STAFF_NAME}' END)) ORDER BY turn, part), '[]')
        FROM (SELECT * FROM messages WHERE tenant_id = t.tenant_id AND thread_id = t.id AND turn <= {last_turn}
              ORDER BY turn DESC, part DESC LIMIT {WINDOW}) recent)"""


def appended(thread_id: UUID, turn: int, author: Author, messages: Sequence[Message]) -> Write:
    return Write(
        """INSERT INTO messages (tenant_id, thread_id, turn, part, id, author, content)
           SELECT %(tenant)s, %(thread)s, %(turn)s, %(first)s + n, m ->> 'id', %(author)s, m ->> 'content'
           FROM jsonb_array_elements(%(messages)s) WITH ORDINALITY AS given (m, n)""",
        {
            "thread": thread_id,
            "turn": turn,
            "first": 0 if author == "customer" else limits.MESSAGES_PER_RUN,
            "author": author,
            "messages": Jsonb(messages),
        },
    )


def removed(thread_id: UUID, turns: list[int]) -> Write:
    return Write(f"DELETE FROM messages WHERE {OF_TURNS}", {"thread": thread_id, "turns": turns})


def copied(source: UUID, thread_id: UUID, last_turn: int) -> Write:
    return Write(
        """INSERT INTO messages (tenant_id, thread_id, turn, part, id, author, content, created_at)
           SELECT tenant_id, %(thread)s, turn, part, id, author, content, created_at FROM messages
           WHERE tenant_id = %(tenant)s AND thread_id = %(source)s AND turn <= %(turn)s""",
        {"source": source, "thread": thread_id, "turn": last_turn},
    )


def reworded(thread_id: UUID, message: Message) -> Write:
    return Write(
        """UPDATE messages SET content = %(content)s
           WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND id = %(id)s""",
        {"thread": thread_id, "id": message["id"], "content": message["content"]},
    )


async def next_said(db: Scope, thread_id: UUID, turn: int) -> list[Message]:
    """What the customer wrote next after a turn."""
    later = "FROM messages WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND author = 'customer'"
    rows = await db.all(
        f"SELECT id, content {later} AND turn = (SELECT min(turn) {later} AND turn > %(turn)s) ORDER BY part",
        thread=thread_id,
        turn=turn,
    )
    return [{"type": "human", "content": row["content"], "id": row["id"]} for row in rows]


async def unanswered(db: Scope, thread_id: UUID) -> list[str]:
    """What the customer has said since anyone last answered, oldest first."""
    rows = await db.all(
        f"""SELECT author, content FROM messages WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s
            ORDER BY turn DESC, part DESC LIMIT {WINDOW}""",
        thread=thread_id,
    )
    return [row["content"] for row in takewhile(lambda row: row["author"] == "customer", rows)][::-1]


async def find(db: Scope, thread_id: UUID, message_id: str) -> Row | None:
    return await db.one(
        "SELECT author, content FROM messages WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND id = %(id)s",
        thread=thread_id,
        id=message_id,
    )


async def listed(db: Scope, paging: Paging, thread_id: UUID) -> Row:
    select = """SELECT turn::bigint * 1000 + part AS seq, id, author, content, created_at FROM messages
                WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s"""
    return await page(db, select, paging, thread=thread_id)
