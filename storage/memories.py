"""Each thread's rolling summary, the queue of those to write, and what is remembered of a contact."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from uuid import UUID

from psycopg.types.json import Jsonb

from domain.facts import Fact
from domain.memory import (
    CROWDED_MESSAGES,
    CROWDED_ROUNDS,
    EARLIER_MESSAGE_CHARS,
    EARLIER_MESSAGES,
    EARLIER_THREADS,
    MemoryPolicy,
)
from storage.database import Database, Row, Scope, Write

RETRY_MINUTES = 5
TURNS_A_SUMMARY = 12
LAST_TURNS = 2

_CONTACT = "tenant_id = %(tenant)s AND id = %(contact)s"
_THREAD = "tenant_id = %(tenant)s AND thread_id = %(thread)s"
_OF_M = "tenant_id = m.tenant_id AND thread_id = m.thread_id"
_TURNS = "(SELECT turns FROM threads WHERE tenant_id = m.tenant_id AND id = m.thread_id)"
# A turn that a model failed on may hold words that its provider refuses, and would refuse in any later prompt.
_SAID = f"""FROM messages s WHERE {_OF_M} AND author IN ('customer', 'assistant', 'staff') AND NOT EXISTS (
    SELECT FROM runs WHERE {_OF_M} AND turn = s.turn AND session ->> 'decided_by' = 'fallback')"""


def _session(part: str, turns: str) -> str:
    return f"""(SELECT session -> '{part}' FROM runs WHERE {_OF_M} AND session IS NOT NULL AND {turns}
                ORDER BY turn DESC LIMIT 1)"""


def heard(thread_id: UUID, contact_id: str, now: datetime, policy: MemoryPolicy) -> Write:
    """Put the summary off until the next pause, unless messages would leave a draft's view before then."""
    # At three or four bytes to a token, `bytes` makes about a third of the budget.
    crowded = f"""SELECT count(DISTINCT turn) >= {CROWDED_ROUNDS} OR count(*) >= {CROWDED_MESSAGES}
                         OR sum(size) >= %(bytes)s AS is_crowded
                  FROM (SELECT turn, octet_length(content) AS size FROM messages WHERE {_OF_M} AND turn > m.read_to
                        LIMIT {CROWDED_MESSAGES}) unread"""
    return Write(
        f"""INSERT INTO thread_memories AS m (tenant_id, thread_id, contact_id, heard_at, quiet_at, due_at)
            VALUES (%(tenant)s, %(thread)s, %(contact)s, %(now)s, %(quiet)s, %(quiet)s)
            ON CONFLICT (tenant_id, thread_id) DO UPDATE SET (heard_at, resumed_at, quiet_at, due_at) = (
                SELECT excluded.heard_at, CASE WHEN m.due_at IS NULL THEN excluded.resumed_at ELSE m.resumed_at END,
                    CASE WHEN is_crowded THEN excluded.heard_at ELSE excluded.quiet_at END,
                    CASE WHEN is_crowded AND m.tries = 0 THEN least(m.due_at, excluded.heard_at)
                         ELSE coalesce(m.due_at, excluded.due_at) END
                FROM ({crowded}) c)""",
        {
            "thread": thread_id,
            "contact": contact_id,
            "now": now,
            "quiet": now + timedelta(seconds=policy.pause_seconds),
            "bytes": policy.context_tokens,
        },
    )


async def recall(db: Scope, contact_id: str, thread_id: UUID | None, threads: int = EARLIER_THREADS) -> Row:
    """As plain JSON: the contact, this thread's summary, and where the latest other threads stopped.

    A thread's last words come from its transcript, so they are there before its summary is.
    """
    remembered = "turn > m.forgotten_to"
    (row,) = await db.all(
        f"""SELECT c.name, coalesce(c.profile, '{{}}') AS profile, coalesce(c.origins, '{{}}') AS origins,
                coalesce(c.facts, '[]') AS facts, coalesce(c.habits, '{{}}') AS habits,
                (SELECT summary FROM thread_memories WHERE {_THREAD}) AS summary,
                (SELECT coalesce(json_agg(json_build_object(
                    'thread_id', thread_id, 'heard_at', heard_at, 'summary', summary,
                    'stage', {_session("stage", remembered)}, 'goals', {_session("goals", remembered)},
                    'last_words', (
                        SELECT coalesce(json_agg(json_build_object('from', author, 'text', text) ORDER BY turn, part),
                                        '[]')
                        FROM (SELECT turn, part, author, left(content, {EARLIER_MESSAGE_CHARS}) AS text {_SAID}
                              AND turn > greatest(m.forgotten_to, least(m.read_to, {_TURNS} - {LAST_TURNS}))
                              ORDER BY turn DESC, part DESC LIMIT {EARLIER_MESSAGES}) said)
                    ) ORDER BY heard_at DESC, resumed_at DESC), '[]')
                 FROM (SELECT * FROM (
                           SELECT * FROM thread_memories WHERE tenant_id = %(tenant)s AND contact_id = %(contact)s
                               AND thread_id IS DISTINCT FROM %(thread)s
                           ORDER BY resumed_at DESC LIMIT {5 * threads}) m
                       WHERE forgotten_to < {_TURNS} ORDER BY heard_at DESC, resumed_at DESC LIMIT {threads}) m
                ) AS earlier
            FROM (SELECT) one LEFT JOIN contacts c ON {_CONTACT}""",
        contact=contact_id,
        thread=thread_id,
    )
    return row


async def take_due(db: Database, now: datetime, limit: int) -> list[Row]:
    """Threads whose time has come. One with a `token` is this process's to summarise; the others have talked on.

    One that is not settled comes due again, after twice as long each time.
    """
    return await db.all(
        f"""UPDATE thread_memories SET tries = tries + (quiet_at <= %(now)s)::int,
                token = CASE WHEN quiet_at <= %(now)s THEN gen_random_uuid() END,
                due_at = CASE WHEN quiet_at > %(now)s THEN quiet_at
                              ELSE %(now)s + interval '{RETRY_MINUTES} minutes' * 2 ^ least(tries, 8) END
            WHERE (tenant_id, thread_id) IN (
                SELECT tenant_id, thread_id FROM thread_memories WHERE due_at <= %(now)s
                ORDER BY due_at LIMIT %(limit)s FOR NO KEY UPDATE SKIP LOCKED)
            RETURNING tenant_id, thread_id, contact_id, summary, heard_at, tries, token""",
        now=now,
        limit=limit,
    )


async def unread(db: Scope, thread_id: UUID) -> Row | None:
    """The next finished turns to summarise, the goals before and after them, and the contact's facts."""
    return await db.one(
        f"""SELECT through, {_TURNS} > through AND through = read_to + {TURNS_A_SUMMARY} AS is_behind,
                (SELECT coalesce(json_agg(json_build_object('from', author, 'text', content) ORDER BY turn, part), '[]')
                 {_SAID} AND turn > m.read_to AND turn <= through) AS said,
                coalesce({_session("goals", "turn <= m.read_to")}, '{{}}') AS goals_before,
                coalesce({_session("goals", "turn <= through")}, '{{}}') AS goals,
                coalesce((SELECT facts FROM contacts WHERE tenant_id = m.tenant_id AND id = m.contact_id), '[]')
                    AS facts
            FROM thread_memories m, greatest(m.read_to, least(m.read_to + {TURNS_A_SUMMARY}, {_TURNS},
                (SELECT min(turn) - 1 FROM runs WHERE {_OF_M} AND status = 'pending'))) AS through
            WHERE {_THREAD}""",
        thread=thread_id,
    )


async def settle(tx: Scope, taken: Row, summary: str, through: int, again_at: datetime) -> bool:
    """Store a locked thread's summary. False when it was taken again meanwhile, forgotten or deleted."""
    row = await tx.one(
        f"""UPDATE thread_memories m SET summary = %(summary)s, read_to = %(through)s, tries = 0, token = NULL,
                quiet_at = %(again)s, due_at = CASE WHEN {_TURNS} > %(through)s THEN %(again)s END
            WHERE {_THREAD} AND token = %(token)s RETURNING 1""",
        thread=taken["thread_id"],
        token=taken["token"],
        summary=summary,
        through=through,
        again=again_at,
    )
    return row is not None


async def lock(tx: Scope, contact_id: str) -> Row | None:
    return await tx.one(
        f"SELECT profile, origins, facts, habits FROM contacts WHERE {_CONTACT} FOR NO KEY UPDATE", contact=contact_id
    )


def saved(contact_id: str, facts: Sequence[Fact], habits: Mapping[str, int], learned: Mapping[str, object]) -> Write:
    """For a contact that this transaction has locked. `learned` joins its profile."""
    return Write(
        f"""UPDATE contacts SET facts = %(facts)s, habits = %(habits)s, profile = profile || %(learned)s,
                origins = origins || %(origins)s WHERE {_CONTACT}""",
        {
            "contact": contact_id,
            "facts": Jsonb(facts),
            "habits": Jsonb(habits),
            "learned": Jsonb(learned),
            "origins": Jsonb(dict.fromkeys(learned, "memory")),
        },
    )


def cleared(contact_id: str) -> list[Write]:
    """Transcripts stay, but nothing said so far is read again."""
    learned = "ARRAY(SELECT key FROM jsonb_each_text(origins) WHERE value = 'memory')"
    return [
        Write(
            f"""UPDATE contacts SET facts = '[]', habits = '{{}}', profile = profile - {learned},
                    origins = origins - {learned} WHERE {_CONTACT}""",
            {"contact": contact_id},
        ),
        Write(
            f"""UPDATE thread_memories m SET summary = '', read_to = {_TURNS}, forgotten_to = {_TURNS},
                    due_at = NULL, tries = 0, token = NULL WHERE tenant_id = %(tenant)s AND contact_id = %(contact)s""",
            {"contact": contact_id},
        ),
    ]
