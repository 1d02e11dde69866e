"""Counting chats for the dashboard, between turns. Triggers mark a chat, and it is counted afresh from its rows."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from psycopg.types.json import Jsonb

from domain.dashboard import GOOD_SCORE, THANKS
from storage.database import Database, Scope

BATCH = 50

_OF_CHAT = "tenant_id = t.tenant_id AND thread_id = t.id"


def _day(moment: str) -> str:
    return f"({moment} AT TIME ZONE %(zone)s)::date"


# The (day, fact, amount) rows of the thread `t`. docs/dashboard.md says each in words.
_FACTS = f"""
    WITH turns AS (
        SELECT m.*, {_day("m.at")} AS day, e.outcome, e.entry
        FROM (SELECT turn, min(created_at) AS at, count(*) FILTER (WHERE author = 'customer') AS heard,
                  count(*) FILTER (WHERE author = 'assistant') AS said,
                  count(*) FILTER (WHERE author = 'staff') AS by_staff,
                  min(created_at) FILTER (WHERE author = 'assistant') AS said_at
              FROM messages WHERE {_OF_CHAT} GROUP BY turn) m
        LEFT JOIN (SELECT * FROM reply_events WHERE {_OF_CHAT}) e USING (turn)
    ), handoffs AS (
        SELECT created_at, taken_at, closed_at FROM tickets WHERE {_OF_CHAT} AND kind = 'handoff'
    ), verdicts (day, is_good) AS (
        SELECT (SELECT {_day("created_at")} FROM messages WHERE {_OF_CHAT} AND id = message_id), is_up
        FROM thumbs WHERE {_OF_CHAT}
        UNION ALL SELECT {_day("answered_at")}, score >= {GOOD_SCORE} * out_of FROM survey_answers WHERE {_OF_CHAT}
        UNION ALL SELECT {_day("placed_at")}, true FROM orders WHERE {_OF_CHAT} AND payments <> '{{}}'
        UNION ALL SELECT {_day("created_at")}, true FROM bookings WHERE {_OF_CHAT} AND status = 'booked'
    ), days AS (
        SELECT day, min(at) AS began, min(turn) FILTER (WHERE said > 0) AS first_reply,
            max(turn) FILTER (WHERE heard > 0) AS last_heard, max(turn) FILTER (WHERE said > 0) AS last_reply,
            max(turn) FILTER (WHERE heard > 0 AND outcome = 'unresolved') AS last_miss,
            max(turn) FILTER (WHERE entry IS NOT NULL) AS last_hit,
            sum(heard) AS heard, sum(said) AS said, sum(by_staff) AS by_staff,
            count(said_at) FILTER (WHERE heard > 0) AS answers,
            sum(extract(epoch FROM said_at - at)) FILTER (WHERE heard > 0) AS waited
        FROM turns GROUP BY day
    ), conversations AS (
        SELECT day, CASE
            WHEN by_staff > 0 OR EXISTS (SELECT FROM handoffs WHERE {_day("created_at")} <= day
                                             AND coalesce(closed_at, 'infinity') >= began) THEN 'handed_off'
            WHEN coalesce(last_reply, 0) < last_heard OR last_miss = last_heard
                OR EXISTS (SELECT FROM verdicts v WHERE v.day = d.day AND NOT is_good) THEN 'unresolved'
            WHEN EXISTS (SELECT FROM verdicts v WHERE v.day = d.day AND is_good) THEN 'resolved'
            WHEN last_miss >= last_heard - 1 AND coalesce(last_hit, 0) < last_miss THEN 'unresolved'
            WHEN first_reply < last_heard AND (
                SELECT content ~* %(thanks)s FROM messages WHERE {_OF_CHAT} AND turn = last_heard
                    AND author = 'customer' ORDER BY part DESC LIMIT 1) THEN 'resolved'
            ELSE 'quiet' END AS outcome
        FROM days d WHERE heard > 0)
    SELECT day, fact, amount FROM days, LATERAL (VALUES
        ('messages:customer', heard), ('messages:assistant', said), ('messages:staff', by_staff),
        ('answers:assistant', answers), ('waited:assistant', waited)) AS given (fact, amount)
    UNION ALL
    SELECT day, unnest(ARRAY['outcome:' || outcome, 'channel:' || t.channel]), 1 FROM conversations
    UNION ALL
    SELECT day, 'entry:' || entry, 1 FROM turns WHERE entry IS NOT NULL
    UNION ALL
    SELECT {_day("created_at")}, fact, amount FROM handoffs,
        LATERAL (SELECT min(at) - created_at AS wait FROM turns
                 WHERE by_staff > 0 AND at BETWEEN created_at AND coalesce(closed_at, 'infinity')) answer,
        LATERAL (VALUES ('answers:staff', 1), ('waited:staff', extract(epoch FROM wait))) AS given (fact, amount)
    WHERE wait IS NOT NULL AND taken_at IS DISTINCT FROM created_at
    UNION ALL
    SELECT {_day("created_at")}, 'instances:' || status, 1 FROM instances WHERE {_OF_CHAT}
    UNION ALL
    SELECT {_day("min(at)")}, 'stage:' || workflow_id || ':' || (array_agg(stage ORDER BY place DESC NULLS LAST))[1], 1
    FROM (SELECT workflow_id, stage, min(at) AS at,
              (%(places)s::jsonb -> workflow_id::text ->> stage)::int AS place
          FROM reply_events WHERE {_OF_CHAT} GROUP BY workflow_id, stage) seen GROUP BY workflow_id"""

_COUNT = f"""
    WITH fresh AS (
        SELECT t.id AS thread_id, counted.* FROM (
            SELECT found.* FROM unnest(%(threads)s::uuid[]) AS marked (id), LATERAL (
                SELECT tenant_id, id, channel_of(threads) AS channel FROM threads
                WHERE tenant_id = %(tenant)s AND id = marked.id AND NOT sandboxed LIMIT 1) found) t,
        LATERAL (SELECT day, jsonb_object_agg(fact, amount) AS facts
                 FROM (SELECT day, fact, sum(amount) AS amount FROM ({_FACTS}) each GROUP BY day, fact) sums
                 WHERE amount > 0 GROUP BY day) counted
    ), former AS (
        SELECT * FROM chat_days WHERE tenant_id = %(tenant)s AND thread_id = ANY(%(threads)s)
    ), dropped AS (
        DELETE FROM chat_days WHERE tenant_id = %(tenant)s AND thread_id = ANY(%(threads)s)
            AND (thread_id, day) NOT IN (SELECT thread_id, day FROM fresh)
    ), kept AS (
        INSERT INTO chat_days AS d (tenant_id, thread_id, day, facts) SELECT %(tenant)s, * FROM fresh
        ON CONFLICT (tenant_id, thread_id, day) DO UPDATE SET facts = excluded.facts WHERE d.facts <> excluded.facts)
    INSERT INTO tallies AS t SELECT %(tenant)s, day, key, sum(sign * value::numeric)
    FROM (SELECT day, facts, 1 AS sign FROM fresh UNION ALL SELECT day, facts, -1 FROM former) both_, jsonb_each(facts)
    GROUP BY day, key HAVING sum(sign * value::numeric) <> 0
    ON CONFLICT (tenant_id, day, fact) DO UPDATE SET amount = t.amount + excluded.amount"""

_TAKE = f"""
    WITH taken AS (
        DELETE FROM tally_marks WHERE tenant_id = %(tenant)s AND thread_id = ANY(ARRAY(
            SELECT DISTINCT thread_id FROM tally_marks WHERE tenant_id = %(tenant)s ORDER BY thread_id LIMIT {BATCH}))
        RETURNING *
    ), spending AS (
        INSERT INTO tallies AS t SELECT %(tenant)s, {_day("at")}, key, sum(value::numeric)
        FROM taken, jsonb_each(spent) GROUP BY 2, 3
        ON CONFLICT (tenant_id, day, fact) DO UPDATE SET amount = t.amount + excluded.amount)
    SELECT DISTINCT thread_id FROM taken"""


async def behind(db: Database) -> list[tuple[UUID, int]]:
    """Tenants that have something to count, each with its configuration's version."""
    rows = await db.all(
        """SELECT id, config_version FROM tenants t,
               LATERAL (SELECT FROM tally_marks WHERE tenant_id = t.id LIMIT 1) marked"""
    )
    return [(row["id"], row["config_version"]) for row in rows]


async def count(db: Scope, config_version: int, zone: str, stages: Mapping[UUID, Sequence[str]]) -> bool:
    """Count a batch of marked chats, unless another process is at it. True when there may be more."""
    places = {str(workflow): {stage: n for n, stage in enumerate(names)} for workflow, names in stages.items()}

    async def work(tx: Scope) -> bool:
        # A plan that was kept while the tables were small would scan them, and compiling this one takes seconds.
        (turn,) = await tx.all(
            """SELECT pg_try_advisory_xact_lock(hashtextextended('tallies' || %(tenant)s, 0)) AS is_ours,
                   set_config('jit', 'off', true), set_config('enable_seqscan', 'off', true)"""
        )
        if not turn["is_ours"]:
            return False
        threads = [row["thread_id"] for row in await tx.all(_TAKE, zone=zone)]
        await tx.all(_COUNT, threads=threads, zone=zone, thanks=THANKS, places=Jsonb(places))
        # The time zone may have changed since it was read, and those marks must not be lost.
        await tx.all(
            """INSERT INTO tally_marks SELECT id, unnest(%(threads)s::uuid[]) FROM tenants
               WHERE id = %(tenant)s AND config_version > %(version)s""",
            threads=threads,
            version=config_version,
        )
        return len(threads) == BATCH

    return await db.atomically(work)
