"""Proposed knowledge, waiting for review."""

from uuid import UUID

from domain.errors import Conflict, NotFound
from domain.proposals import DECIDED, PENDING, Kind, Status, proposal
from storage.database import Database, Row, Scope, Write
from storage.pages import Paging, page

_COLUMNS = "id, kind, question, answer, count, thread_id, status, created_at"
_SAID_IN_A_TICKET = 100


def proposed(kind: Kind, question: str, answer: str | None, thread_id: UUID) -> Write:
    """Counts a question once for each thread in a row that asks it. It writes nothing for a sandboxed thread."""
    key, asked, answered = proposal(question, answer) or (None, None, None)
    # Staff's answer outranks the model's, and either outranks none.
    better = "excluded.answer IS NOT NULL AND (p.answer IS NULL OR excluded.kind = 'staff')"
    return Write(
        f"""INSERT INTO proposals AS p (tenant_id, key, kind, question, answer, thread_id)
            SELECT tenant_id, %(key)s::text, %(kind)s, %(question)s, %(answer)s, id FROM threads
            WHERE tenant_id = %(tenant)s AND id = %(thread)s AND NOT sandboxed AND %(key)s::text IS NOT NULL
            ON CONFLICT (tenant_id, key) DO UPDATE SET
                count = p.count + (p.thread_id IS DISTINCT FROM excluded.thread_id)::int,
                thread_id = excluded.thread_id,
                kind = CASE WHEN {better} THEN excluded.kind ELSE p.kind END,
                answer = CASE WHEN {better} THEN excluded.answer ELSE p.answer END
            WHERE p.status = 'pending'""",
        {"key": key, "kind": kind, "question": asked, "answer": answered, "thread": thread_id},
    )


async def listed(db: Scope, paging: Paging, status: Status, kind: Kind | None, min_count: int) -> Row:
    select = f"""SELECT seq, {_COLUMNS} FROM proposals WHERE tenant_id = %(tenant)s
                 AND status = %(status)s AND kind = coalesce(%(kind)s, kind) AND count >= %(min_count)s"""
    return await page(db, select, paging, status=status, kind=kind, min_count=min_count)


async def decide(db: Scope, proposal_id: UUID, status: Status) -> Row:
    """The first decision counts."""
    it = "tenant_id = %(tenant)s AND id = %(id)s"
    update = f"UPDATE proposals SET status = %(status)s WHERE {it} AND status = 'pending' RETURNING {_COLUMNS}"
    if decided := await db.one(update, id=proposal_id, status=status):
        return decided
    if earlier := await db.one(f"SELECT status FROM proposals WHERE {it}", id=proposal_id):
        raise Conflict(f"the proposal has already been {earlier['status']}")
    raise NotFound("no such proposal")


async def trim(db: Database) -> None:
    """Of those that wait, a tenant keeps the most asked. Of the decided, the newest."""
    await db.all(
        """DELETE FROM proposals WHERE (tenant_id, id) IN (
               SELECT tenant_id, id FROM (
                   SELECT tenant_id, id, status, row_number() OVER (PARTITION BY tenant_id, status = 'pending'
                       ORDER BY CASE status WHEN 'pending' THEN count END DESC, seq DESC) AS place
                   FROM proposals) ranked
               WHERE place > CASE status WHEN 'pending' THEN %(pending)s ELSE %(decided)s END)""",
        pending=PENDING,
        decided=DECIDED,
    )


async def take_closed_ticket(tx: Database) -> Row | None:
    """One that has not been read yet, with what was said up to its close."""
    return await tx.one(
        f"""UPDATE tickets t SET learned = true WHERE (tenant_id, id) = (
                SELECT tenant_id, id FROM tickets WHERE closed_at IS NOT NULL AND NOT learned
                ORDER BY closed_at LIMIT 1 FOR UPDATE SKIP LOCKED)
            RETURNING tenant_id, thread_id, (
                SELECT coalesce(json_agg(json_build_array(author, content) ORDER BY turn, part), '[]') FROM (
                    SELECT turn, part, author, content FROM messages m
                    WHERE (m.tenant_id, m.thread_id) = (t.tenant_id, t.thread_id) AND t.kind = 'handoff'
                        AND m.created_at <= t.closed_at
                    ORDER BY turn DESC, part DESC LIMIT {_SAID_IN_A_TICKET}) recent) AS said"""
    )
