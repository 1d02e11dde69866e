"""The record of what a thread's turns have done, by key, so that nothing is done twice."""

from collections.abc import Sequence
from uuid import UUID

from psycopg.types.json import Jsonb

from domain.state import Outcome
from storage.database import Scope, Write

# An expression for the outcomes of the thread `t` that no committed reply has covered.
UNTOLD_SQL = """(SELECT coalesce(jsonb_agg(outcome ORDER BY created_at), '[]') FROM actions
                 WHERE tenant_id = t.tenant_id AND thread_id = t.id AND NOT told)"""


async def find(db: Scope, thread_id: UUID, key: str) -> Outcome | None:
    row = await db.one(
        "SELECT outcome FROM actions WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND key = %(key)s",
        thread=thread_id,
        key=key,
    )
    return row["outcome"] if row else None


def is_to_tell(outcome: Outcome) -> bool:
    """The customer must hear of one that has wording, and staff of one whose result is unknown.

    A worker must hear of a change that it made outside, which has its `arguments`, or it would later make it again.
    """
    is_workers_change = outcome["status"] == "done" and "arguments" in outcome["data"]
    return "key" in outcome and ("wording" in outcome or outcome["status"] == "pending" or is_workers_change)


def recorded(thread_id: UUID, outcome: Outcome) -> Write:
    """Record an outcome, or settle a pending one."""
    return Write(
        """INSERT INTO actions (tenant_id, thread_id, key, outcome, told)
           VALUES (%(tenant)s, %(thread)s, %(key)s, %(outcome)s, %(told)s)
           ON CONFLICT (tenant_id, thread_id, key) DO UPDATE SET outcome = excluded.outcome, told = excluded.told""",
        {"thread": thread_id, "key": outcome["key"], "outcome": Jsonb(outcome), "told": not is_to_tell(outcome)},
    )


def told(thread_id: UUID, keys: Sequence[str]) -> Write:
    return Write(
        """UPDATE actions SET told = true
           WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND key = ANY(%(keys)s)""",
        {"thread": thread_id, "keys": list(keys)},
    )
