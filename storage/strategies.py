"""Groups of contacts and how they fared, counted in the database so that no event has to be loaded."""

from collections.abc import Sequence
from datetime import datetime

from psycopg.types.json import Jsonb

from domain.payments import LAPSED
from storage.database import Row, Scope, Write
from storage.reply_events import LEARNABLE
from storage.visits import HORIZON, unnested

LONG_REPLY_BYTES = 240  # 80 Chinese characters, or 40 English words

_EVENTS = f"{LEARNABLE} e WHERE tenant_id = %(tenant)s AND at >= %(since)s"
_STUCK = "outcome IN ('unresolved', 'handoff', 'complaint')"
# A contact counts once in a group, and by how they began: what happens later may be the result, not the cause.
_GROUPS = f"""
WITH firsts AS (
    SELECT DISTINCT ON (contact_id) contact_id, thread_id, message_id, at, segments
    FROM {_EVENTS} AND heard AND message_id IS NOT NULL ORDER BY contact_id, at
), sales AS (
    SELECT contact_id, range_agg(tstzrange(at - %(horizon)s, at, '[]')) AS buys FROM (
        SELECT contact_id, placed_at FROM orders WHERE tenant_id = %(tenant)s AND status NOT IN {LAPSED}
        UNION ALL
        SELECT contact_id, created_at FROM bookings WHERE tenant_id = %(tenant)s AND status <> 'cancelled'
    ) sold (contact_id, at) WHERE at >= %(since)s GROUP BY 1
), people AS MATERIALIZED (
    SELECT segments, (buys @> at) IS TRUE AS bought,
        (ARRAY['night', 'morning', 'afternoon', 'evening'])[1 + date_part('hour', at AT TIME ZONE %(zone)s)::int / 6]
            AS time_of_day,
        -- Looked up one by one, since a join would read every message that the tenant has.
        (SELECT ARRAY[CASE WHEN content ~ '[?？]' THEN 'asks' ELSE 'tells' END,
                      CASE WHEN octet_length(content) > {LONG_REPLY_BYTES} THEN 'long' ELSE 'short' END]
         FROM messages m WHERE (tenant_id, m.thread_id, id) = (%(tenant)s, firsts.thread_id, message_id)) AS reply
    FROM firsts LEFT JOIN sales USING (contact_id)
    WHERE at <= %(now)s - %(horizon)s
), groups AS (
    SELECT aspect, value, count(*) FILTER (WHERE bought) AS hits, count(*) AS samples
    FROM people,
        LATERAL (VALUES ('time_of_day', time_of_day), ('manner', reply[1]), ('length', reply[2])) g (aspect, value)
    WHERE value IS NOT NULL GROUP BY 1, 2
    UNION ALL
    SELECT 'stage', stage, count(*) FILTER (WHERE NOT is_stuck), count(*) FROM (
        SELECT stage, bool_or({_STUCK}) AS is_stuck FROM (
            -- A turn's event has the stage that it ended in. A customer gets stuck in the one that it began in.
            SELECT contact_id, outcome, heard, lag(stage, 1, stage) OVER (PARTITION BY thread_id ORDER BY turn) AS stage
            FROM {_EVENTS}) turns
        WHERE heard GROUP BY contact_id, stage) stays GROUP BY 2
)
SELECT aspect, value, hits, samples, (sum(hits) OVER alike)::bigint AS all_hits,
    (sum(samples) OVER alike)::bigint AS all_samples
FROM groups WINDOW alike AS (PARTITION BY aspect)
UNION ALL
SELECT 'segment', segment, count(*) FILTER (WHERE bought), count(*), (SELECT count(*) FROM people WHERE bought),
    (SELECT count(*) FROM people)
FROM people, unnest(segments) AS segment GROUP BY 2 ORDER BY 1, 2"""


async def groups(db: Scope, since: datetime, now: datetime, zone: str) -> list[Row]:
    """Each group's hits and samples, and those of all that it is compared among."""
    return await unnested(db, _GROUPS, since=since, now=now, zone=zone, horizon=HORIZON)


def saved(found: Sequence[Row], at: datetime) -> Write:
    return Write(
        """INSERT INTO strategies VALUES (%(tenant)s, %(found)s, %(at)s)
           ON CONFLICT (tenant_id) DO UPDATE SET found = excluded.found, at = excluded.at""",
        {"found": Jsonb(found), "at": at},
    )


async def current(db: Scope) -> list[Row]:
    row = await db.one("SELECT found, at FROM strategies WHERE tenant_id = %(tenant)s")
    return [each | {"counted_at": row["at"]} for each in row["found"]] if row else []
