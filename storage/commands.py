"""Which turn a thread's event stream starts from, when its client does not say."""

from datetime import timedelta
from uuid import UUID

from storage.database import Row, Scope, Write

REPLAYED_FOR = timedelta(minutes=2)

_THREAD = "t.tenant_id = %(tenant)s AND t.id = %(thread)s"
_OF_THREAD = "tenant_id = %(tenant)s AND thread_id = %(thread)s"


def sent(thread_id: UUID, turn: int) -> Write:
    return Write(
        f"""INSERT INTO thread_commands (tenant_id, thread_id, turn, sent_at, told)
            SELECT tenant_id, id, %(turn)s, now(), false FROM threads t WHERE {_THREAD}
            ON CONFLICT (tenant_id, thread_id) DO UPDATE SET turn = excluded.turn, sent_at = now(), told = false""",
        {"thread": thread_id, "turn": turn},
    )


def told(thread_id: UUID, turn: int) -> Write:
    return Write(
        f"UPDATE thread_commands SET told = true WHERE {_OF_THREAD} AND turn = %(turn)s",
        {"thread": thread_id, "turn": turn},
    )


async def turns(db: Scope, thread_id: UUID) -> Row:
    """The `last` turn, the oldest `unfinished` one, and a recent command's whose end is `untold`."""
    return await db.found(
        "thread",
        f"""SELECT t.turns AS last,
                (SELECT min(turn) FROM runs WHERE {_OF_THREAD} AND status = 'pending') AS unfinished,
                (SELECT turn FROM thread_commands
                 WHERE {_OF_THREAD} AND NOT told AND sent_at > now() - %(recent)s) AS untold
            FROM threads t WHERE {_THREAD}""",
        thread=thread_id,
        recent=REPLAYED_FOR,
    )
