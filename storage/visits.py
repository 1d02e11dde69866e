"""What came of contacts' visits to nodes, counted in the database so that no event has to be loaded.

A visit is one contact being told one node's wording, however often. What follows within `HORIZON` counts for it.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from uuid import UUID

from psycopg.types.json import Jsonb

from domain.payments import LAPSED
from storage.database import Row, Scope
from storage.reply_events import LEARNABLE

HORIZON = timedelta(days=7)
ANSWER_WITHIN = timedelta(days=1)
HAPPY_SCORE = 0.7

_COUNTS = f"""
WITH turns AS (
    SELECT thread_id, contact_id, at, version, message_id, awaits, segments, nodes, arms,
        CASE WHEN lead(heard) OVER later THEN lead(at) OVER later END AS answered_at,
        lead(outcome) OVER later AS led_to
    FROM reply_events
    WHERE tenant_id = %(tenant)s AND workflow_id = %(workflow)s AND at >= %(since)s
        AND (heard OR message_id IS NOT NULL)
    WINDOW later AS (PARTITION BY thread_id ORDER BY turn)
), visits AS (
    SELECT contact_id, node, CASE WHEN %(arms)s::text[] IS NULL THEN '' ELSE arm END AS arm,
        min(t.at) AS at, max(t.at) AS last_at, max(segments) AS segments, bool_or(awaits) AS awaits,
        min(t.at) FILTER (WHERE t.at < ordered_at IS NOT FALSE) AS undecided_at,
        min(answered_at) AS answered_at,
        avg(ln(1 + greatest(0, date_part('epoch', answered_at - t.at)))) FILTER (WHERE awaits) AS log_dwell,
        min(answered_at) FILTER (WHERE led_to IN ('handoff', 'complaint')) AS handed_off_at,
        min(answered_at) FILTER (WHERE led_to = 'complaint') AS complained_at,
        min(thumb.at) FILTER (WHERE is_up) AS up_at, min(thumb.at) FILTER (WHERE NOT is_up) AS down_at
    FROM turns t
    LEFT JOIN (SELECT * FROM thumbs WHERE tenant_id = %(tenant)s) thumb USING (thread_id, message_id)
    LEFT JOIN (SELECT thread_id, min(placed_at) AS ordered_at FROM orders WHERE tenant_id = %(tenant)s GROUP BY 1) o
        USING (thread_id)
    CROSS JOIN unnest(nodes, arms) AS spoke (node, arm)
    WHERE version >= (%(versions)s ->> node)::int AND coalesce(arm = ANY(%(arms)s), arm NOT LIKE '%%:variant')
    GROUP BY 1, 2, 3
), signals AS (
    -- For each contact, the times at which a visit would have been followed by such a signal.
    SELECT contact_id, range_agg(since) FILTER (WHERE signal = 'sale') AS buys,
        range_agg(since) FILTER (WHERE signal = 'happy') AS happy,
        range_agg(since) FILTER (WHERE signal = 'unhappy') AS unhappy
    FROM (
        SELECT contact_id, placed_at, 'sale' FROM orders WHERE tenant_id = %(tenant)s AND status NOT IN {LAPSED}
        UNION ALL
        SELECT contact_id, created_at, 'sale' FROM bookings WHERE tenant_id = %(tenant)s AND status <> 'cancelled'
        UNION ALL
        SELECT contact_id, max(answered_at),
            CASE WHEN avg(score::numeric / out_of) >= {HAPPY_SCORE} THEN 'happy' ELSE 'unhappy' END
        FROM survey_answers WHERE tenant_id = %(tenant)s AND score IS NOT NULL
        GROUP BY contact_id, thread_id, workflow_id, node, visit
    ) given (contact_id, at, signal), tstzrange(at - %(horizon)s, at, '[]') AS since
    WHERE at >= %(since)s GROUP BY 1
), outcomes AS MATERIALIZED (
    SELECT node, arm, segments, log_dwell, bought,
        at <= %(now)s - %(horizon)s AND undecided_at = at AS could_buy,
        awaits AND (last_at <= %(now)s - %(answer_within)s OR %(settled)s) AS could_answer,
        answered_at <= until AS answered, handed_off_at <= until AS handed_off,
        bought::int + (up_at <= until IS TRUE)::int + (happy @> at IS TRUE)::int AS good,
        (complained_at <= until IS TRUE)::int + (down_at <= until IS TRUE)::int + (unhappy @> at IS TRUE)::int AS bad
    FROM visits LEFT JOIN signals USING (contact_id),
        LATERAL (SELECT at + %(horizon)s AS until, (buys @> at AND undecided_at = at) IS TRUE AS bought) known
    WHERE NOT %(settled)s OR at <= %(now)s - %(horizon)s
)
SELECT node, arm, segment, count(*) AS visits, exp(avg(log_dwell)) - 1 AS dwell, count(log_dwell) AS dwells,
    ARRAY[count(*) FILTER (WHERE good > bad), count(*) FILTER (WHERE good + bad > 0)] AS positive,
    ARRAY[count(*) FILTER (WHERE could_buy AND bought), count(*) FILTER (WHERE could_buy)] AS converted,
    ARRAY[count(*) FILTER (WHERE could_answer AND answered), count(*) FILTER (WHERE could_answer)] AS replied,
    ARRAY[count(*) FILTER (WHERE handed_off IS NOT TRUE), count(*)] AS kept
FROM outcomes, unnest(array_append(segments, NULL)) AS segment GROUP BY 1, 2, 3 ORDER BY 1, 2, 3"""


async def counted(
    db: Scope,
    workflow_id: UUID,
    versions: Mapping[str, int],
    since: datetime,
    now: datetime,
    *,
    arms: Sequence[str] | None = None,
    settled: bool = False,
) -> list[Row]:
    """Hits and samples of each measure, for each node, arm and segment. The segment None is everyone.

    `versions` names the nodes, each with the first version that counts. With no `arms`, variants are left out.
    `settled` takes only visits whose horizon has passed, which nothing can change any more.
    """
    return await unnested(
        db,
        _COUNTS,
        workflow=workflow_id,
        versions=Jsonb(versions),
        since=since,
        now=now,
        arms=arms and list(arms),
        settled=settled,
        horizon=HORIZON,
        answer_within=ANSWER_WITHIN,
    )


async def unnested(db: Scope, sql: str, **params: object) -> list[Row]:
    """A count over many events, planned with no nested loops."""

    async def count(tx: Scope) -> list[Row]:
        # Rows are miscounted through `unnest` and before a table is analysed. A wrong nested loop would take hours.
        await tx.all(
            """SELECT set_config('enable_nestloop', 'off', true), set_config('jit', 'off', true),
                   set_config('work_mem', '16MB', true), %(tenant)s"""
        )
        return await tx.all(sql, **params)

    return await db.atomically(count)


async def answers_to(db: Scope, workflow_id: UUID, node: str, since: datetime, limit: int) -> list[str]:
    """What customers most recently said next."""
    rows = await db.all(
        """SELECT content FROM reply_events e CROSS JOIN LATERAL (
               SELECT content FROM messages WHERE (tenant_id, thread_id, turn) = (e.tenant_id, e.thread_id, e.turn + 1)
                   AND author = 'customer' ORDER BY part LIMIT 1) m
           WHERE tenant_id = %(tenant)s AND workflow_id = %(workflow)s AND at >= %(since)s AND %(node)s = ANY(nodes)
           ORDER BY at DESC LIMIT %(limit)s""",
        workflow=workflow_id,
        node=node,
        since=since,
        limit=limit,
    )
    return [row["content"] for row in rows]


async def misses(db: Scope, workflow_id: UUID, since: datetime, limit: int) -> list[Row]:
    """The latest messages that got no answer, or were given to a person though they were no complaint."""
    return await db.all(
        f"""SELECT thread_id, contact_id, at, content FROM {LEARNABLE} e CROSS JOIN LATERAL (
               SELECT content FROM messages WHERE (tenant_id, thread_id, turn) = (e.tenant_id, e.thread_id, e.turn)
                   AND author = 'customer' ORDER BY part LIMIT 1) m
           WHERE tenant_id = %(tenant)s AND workflow_id = %(workflow)s AND at > %(since)s
               AND outcome IN ('unresolved', 'handoff')
           ORDER BY at DESC LIMIT %(limit)s""",
        workflow=workflow_id,
        since=since,
        limit=limit,
    )
