"""What a thread's turns left, read back for those who watch or join them."""

from uuid import UUID

from domain.errors import NotFound
from storage.database import Row, Scope
from storage.transcript import window_sql

_THREAD = "t.tenant_id = %(tenant)s AND t.id = %(thread)s"
_OF_THREAD = "tenant_id = %(tenant)s AND thread_id = %(thread)s"


def _around(turn: str) -> str:
    """The thread's messages up to a turn, how many of them that turn replied with, and the session before it."""
    return f"""{window_sql(turn)} AS messages,
        (SELECT count(*) FROM messages WHERE {_OF_THREAD} AND turn = {turn} AND author <> 'customer') AS replies,
        (SELECT session FROM runs WHERE {_OF_THREAD} AND turn < {turn} AND session IS NOT NULL
         ORDER BY turn DESC LIMIT 1) AS session_before"""


async def of_run(db: Scope, thread_id: UUID, run_id: UUID) -> Row:
    row = await db.one(
        f"""SELECT r.status, coalesce(r.session, r.trail -> 'session') AS session, coalesce(r.trail, '{{}}') AS trail,
                {_around("CASE WHEN r.turn < 0 THEN t.turns + 1 ELSE r.turn END")}
            FROM runs r JOIN threads t ON (t.tenant_id, t.id) = (r.tenant_id, r.thread_id)
            WHERE {_THREAD} AND r.id = %(id)s""",
        thread=thread_id,
        id=run_id,
    )
    if row is None:
        raise NotFound("the run was rolled back, or its thread was deleted")
    return row


async def of_turn(db: Scope, thread_id: UUID, turn: int) -> Row:
    sql = f"SELECT NULL AS session, {_around('%(turn)s')} FROM threads t WHERE {_THREAD}"
    return await db.found("thread", sql, thread=thread_id, turn=turn)


async def last_settled(db: Scope, thread_id: UUID) -> int:
    """The turn before the oldest unfinished run, or else the last."""
    row = await db.one(
        f"""SELECT coalesce((SELECT min(turn) - 1 FROM runs WHERE {_OF_THREAD} AND status = 'pending'), turns) AS turn
            FROM threads t WHERE {_THREAD}""",
        thread=thread_id,
    )
    return int(row["turn"]) if row else 0


async def turns_after(db: Scope, thread_id: UUID, turn: int) -> list[Row]:
    """A reply that staff wrote or approved is a turn with no `run_id`."""
    return await db.all(
        f"""SELECT turn, id AS run_id FROM runs WHERE {_OF_THREAD} AND turn > greatest(%(turn)s::bigint, 0)
            UNION SELECT turn, NULL FROM messages m WHERE {_OF_THREAD} AND turn > %(turn)s AND author <> 'customer'
                AND NOT EXISTS (SELECT FROM runs WHERE {_OF_THREAD} AND turn = m.turn)
            ORDER BY turn LIMIT 100""",
        thread=thread_id,
        turn=turn,
    )
