"""The inbox as staff read it: open tickets in the order to take them, and chats."""

from typing import Any, Literal
from uuid import UUID

from domain.text import fold
from storage import scopes
from storage.database import Replanned, Row, Scope, matching
from storage.pages import Paging, page
from storage.tickets import HANDLING

View = Literal["all", "mine", "unassigned", "unanswered", "overdue", "urgent"]

SHOWN_CHARS = 200
SEARCHED_CHATS = 2_000
SEARCHED_TURNS = 15_000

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
_RECENCY = "(date_part('epoch', t.updated_at) * 1e6)::bigint * 1024 + (uuid_hash(t.id) & 1023)"
# The same order, in the terms of the index.
_LATEST = f"""t.updated_at <= 'epoch'::timestamptz + %(before)s::bigint / 1024 * interval '1 microsecond'
              AND {_RECENCY} < %(before)s ORDER BY t.updated_at DESC, {_RECENCY} DESC"""
_NAMES = "concat_ws(' ', t.contact_id, c.name, c.phone, c.email)"
_CHATS = """FROM threads t LEFT JOIN contacts c ON (c.tenant_id, c.id) = (t.tenant_id, t.contact_id)
            WHERE t.tenant_id = %(tenant)s"""
_CHAT_TESTS = {
    "thread_id": "t.id = %(thread_id)s",
    "contact_id": "t.contact_id = %(contact_id)s",
    "owner_id": "c.owner_id = %(owner_id)s",
    "with_staff": "(t.ticket_id IS NOT NULL) = %(with_staff)s",
}


def last_message(table: str, thread: str, condition: str = "true") -> str:
    return f"""(SELECT json_build_object('id', m.id, 'author', m.author, 'content', left(m.content, {SHOWN_CHARS}),
                                         'created_at', m.created_at)
                FROM messages m WHERE (m.tenant_id, m.thread_id) = ({table}.tenant_id, {table}.{thread}) AND {condition}
                ORDER BY m.turn DESC, m.part DESC LIMIT 1)"""


async def waiting(db: Scope, paging: Paging, view: View, me: UUID | None, **wanted: UUID | str | None) -> Row:
    """`wanted` can hold kind and assignee_id."""
    select = f"""SELECT {_PLACE} AS seq, id, thread_id, contact_id, kind, urgent, reason, summary, {HANDLING},
                     {last_message("tickets", "thread_id")} AS last_message
                 {_OPEN} AND {_VIEWS[view]}{matching(wanted)}"""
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


async def chats(db: Scope, paging: Paging, q: str | None, **wanted: Any) -> Row:
    """The most recently active first. `wanted` can hold thread_id, contact_id, owner_id and with_staff.

    An index of the text would slow every turn. So a search reads a bounded stretch of chats, and its `next` leads on
    to older ones even from a page that is short or empty.
    """
    tests = [_CHAT_TESTS[name] for name, value in wanted.items() if value is not None]
    tests += [] if wanted.get("thread_id") else ["NOT t.sandboxed AND t.turns > 0"]
    source = f"{_CHATS} AND {' AND '.join(tests)} AND {scopes.within(db, 't.contact_id')}"
    spellings = _spellings(q) if q else {}
    if spellings:
        match = last_message("t", "id", _holds("m.content", spellings))
        stretch = await _stretch(db, source, paging, wanted)
        source = f"{_CHATS} AND t.id = ANY(%(ids)s) AND ({_holds(_NAMES, spellings)} OR {match} IS NOT NULL)"
    else:
        match, stretch, source = "NULL", {}, f"{source} AND {_LATEST} LIMIT %(limit)s"
    select = f"""SELECT {_RECENCY} AS seq, t.id AS thread_id, t.contact_id, c.name AS contact_name, c.owner_id,
                     t.ticket_id, t.updated_at, {last_message("t", "id")} AS last_message, {match} AS match,
                     (SELECT type FROM chats JOIN channels ON channels.id = chats.channel_id
                      WHERE (chats.tenant_id, chats.thread_id) = (t.tenant_id, t.id)) AS channel {source}"""
    found = await page(db, select, paging, ids=stretch.get("ids") or [], **spellings, **wanted)
    return found | {"next": found["next"] or stretch.get("next")}


def _spellings(q: str) -> Row:
    """The query as typed, and in simplified characters and half width if that differs. Stored text is not folded."""
    return {"q": q} | ({} if fold(q) in ("", q.lower()) else {"folded": fold(q)})


def _holds(text: str, spellings: Row) -> str:
    return f"({' OR '.join(f'strpos(lower({text}), lower(%({name})s)) > 0' for name in spellings)})"


async def _stretch(db: Scope, source: str, paging: Paging, wanted: Row) -> Row:
    """The `ids` of the chats that one search reads, and where the `next` one starts if any are left."""
    sql = f"""SELECT array_agg(id) FILTER (WHERE is_read) AS ids,
                CASE WHEN NOT bool_and(is_read) THEN min(seq) FILTER (WHERE is_read)::text END AS next
            FROM (SELECT id, seq,
                      count(*) OVER newer <= %(chats)s AND sum(turns) OVER newer - turns < %(turns)s AS is_read
                  FROM (SELECT t.id, t.turns, {_RECENCY} AS seq {source} AND {_LATEST} LIMIT %(chats)s + 1) recent
                  WINDOW newer AS (ORDER BY seq DESC)) counted"""
    (row,) = await db.all(Replanned(sql), before=paging.before, chats=SEARCHED_CHATS, turns=SEARCHED_TURNS, **wanted)
    return row
