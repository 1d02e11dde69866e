"""The inbox as staff read it: open tickets in the order to take them, and chats."""

from typing import Any, Literal
from uuid import UUID

from storage import scopes
from storage.database import Row, Scope
from storage.pages import Paging, page
from storage.tickets import HANDLING

View = Literal["all", "mine", "unassigned", "unanswered", "overdue", "urgent"]

SHOWN_CHARS = 200

_OPEN = "FROM tickets WHERE tenant_id = %(tenant)s AND status = 'open'"
_VIEWS: dict[View, str] = {
    "all": "true",
    "mine": "assignee_id = %(me)s",
    "unassigned": "assignee_id IS NULL",
    "unanswered": "answered_at IS NULL",
    "overdue": "answered_at IS NULL AND escalated_at IS NOT NULL",
    "urgent": "urgent",
}
# Pages go from the highest place down: unanswered before answered, then urgent, then hand-offs, then the oldest.
_PLACE = """((answered_at IS NULL)::int * 4 + urgent::int * 2 + (kind = 'handoff')::int + 1)::bigint * (1::bigint << 48)
            - seq"""
# The time, with a few digits of the id to part threads that one transaction changed.
_RECENCY = "(extract(epoch FROM t.updated_at) * 1e6)::bigint * 1024 + (uuid_hash(t.id) & 1023)"
_SAYS = "strpos(lower(m.content), lower(%(q)s)) > 0"


def _last_message(table: str, thread: str, condition: str = "true") -> str:
    return f"""(SELECT json_build_object('id', m.id, 'author', m.author, 'content', left(m.content, {SHOWN_CHARS}),
                                         'created_at', m.created_at)
                FROM messages m WHERE (m.tenant_id, m.thread_id) = ({table}.tenant_id, {table}.{thread}) AND {condition}
                ORDER BY m.turn DESC, m.part DESC LIMIT 1)"""


async def waiting(db: Scope, paging: Paging, view: View, me: UUID | None, **wanted: UUID | str | None) -> Row:
    """`wanted` can hold kind and assignee_id."""
    conditions = "".join(f" AND {column} = %({column})s" for column, value in wanted.items() if value)
    select = f"""SELECT {_PLACE} AS seq, id, thread_id, contact_id, kind, urgent, reason, summary, {HANDLING},
                     {_last_message("tickets", "thread_id")} AS last_message {_OPEN} AND {_VIEWS[view]}{conditions}"""
    return await page(db, select, paging, me=me, **wanted)


async def counts(db: Scope, me: UUID | None) -> Row:
    def count(table: str, status: str) -> str:
        rows = f"SELECT thread_id{'' if table == 'approvals' else ', contact_id'} FROM {table}"
        mine = scopes.narrowed(db, f"{rows} WHERE tenant_id = %(tenant)s AND status = '{status}'")
        return f"(SELECT count(*) FROM ({mine}) counted) AS {table}"

    views = (f'count(*) FILTER (WHERE {condition}) AS "{view}"' for view, condition in _VIEWS.items())
    others = (count("todos", "open"), count("approvals", "pending"), count("held_replies", "pending"))
    sql = f"SELECT {', '.join([*views, *others])} {_OPEN} AND {scopes.within(db, 'tickets.contact_id')}"
    (row,) = await db.all(sql, me=me)
    return row


async def chats(db: Scope, paging: Paging, **wanted: Any) -> Row:
    """The most recently active first. `wanted` can hold q, contact_id, owner_id and with_staff."""
    tests = {
        # One set, so that it can be joined. As two tests with an OR, a common word is looked for once for each thread.
        "q": f"""t.id IN (SELECT thread_id FROM messages m WHERE m.tenant_id = %(tenant)s AND {_SAYS} UNION
                     SELECT o.id FROM contacts p JOIN threads o ON (o.tenant_id, o.contact_id) = (p.tenant_id, p.id)
                     WHERE p.tenant_id = %(tenant)s
                         AND strpos(lower(concat_ws(' ', p.id, p.name, p.phone, p.email)), lower(%(q)s)) > 0)""",
        "contact_id": "t.contact_id = %(contact_id)s",
        "owner_id": "c.owner_id = %(owner_id)s",
        "with_staff": "(t.ticket_id IS NOT NULL) = %(with_staff)s",
    }
    conditions = "".join(f" AND {tests[name]}" for name, value in wanted.items() if value is not None)
    select = f"""SELECT {_RECENCY} AS seq, t.id AS thread_id, t.contact_id, c.name AS contact_name, c.owner_id,
                     t.ticket_id, t.updated_at, {_last_message("t", "id")} AS last_message,
                     {_last_message("t", "id", _SAYS) if wanted.get("q") else "NULL"} AS match,
                     (SELECT type FROM chats JOIN channels ON channels.id = chats.channel_id
                      WHERE (chats.tenant_id, chats.thread_id) = (t.tenant_id, t.id)) AS channel
                 FROM threads t LEFT JOIN contacts c ON (c.tenant_id, c.id) = (t.tenant_id, t.contact_id)
                 WHERE t.tenant_id = %(tenant)s AND NOT t.sandboxed AND t.turns > 0{conditions}"""
    return await page(db, select, paging, **wanted)
