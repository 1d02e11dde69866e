"""Proposed knowledge, waiting for review."""

from uuid import UUID

from domain.proposals import Kind, proposal
from storage.database import Write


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
