"""What the dashboard reads: the tallies, the orders of a period, and the lists behind them."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from domain.dashboard import Period
from domain.deliveries import DEAD_LETTERS
from storage.contacts import name_of
from storage.database import Row, Scope
from storage.pages import Paging, page
from storage.queue import last_message
from storage.staff import name_sql

_DAYS = "tenant_id = %(tenant)s AND day BETWEEN %(start)s AND %(end)s"
_PLACED = "coalesce(placed_at, created_at)"
_RECEIVED = " + ".join(f"coalesce((payments ->> '{part}')::numeric, 0)" for part in ("full", "deposit", "balance"))
# Money that was paid twice is not among an order's payments, so paying it back takes nothing from them.
_SOLD = f"""
    SELECT * FROM (
        SELECT seq, order_no, status, contact_id, thread_id, currency, seller_id, source, {_PLACED} AS placed_at,
            CASE WHEN basket IS NOT NULL THEN {_RECEIVED} - coalesce(refunded, 0)
                 WHEN status IN ('paid', 'shipped', 'delivered') THEN total END AS amount
        FROM orders LEFT JOIN (
            SELECT r.order_no, sum(r.amount) AS refunded
            FROM refunds r LEFT JOIN trades t ON (t.tenant_id, t.id) = (r.tenant_id, r.trade_id)
            WHERE r.tenant_id = %(tenant)s AND r.status = 'done' AND t.status IS DISTINCT FROM 'surplus' GROUP BY 1
        ) back USING (order_no)
        WHERE tenant_id = %(tenant)s AND {_PLACED} >= %(since)s AND {_PLACED} < %(until)s
    ) sold WHERE amount > 0"""


async def sums(db: Scope, period: Period) -> dict[str, Decimal]:
    sql = f"SELECT fact, sum(amount) FROM tallies WHERE {_DAYS} GROUP BY fact"
    return {row["fact"]: row["sum"] for row in await db.all(sql, start=period.start, end=period.end)}


async def sums_by_day(db: Scope, period: Period) -> dict[date, dict[str, Decimal]]:
    sql = f"SELECT day, fact, amount FROM tallies WHERE {_DAYS} AND (fact ^@ 'outcome:' OR fact ^@ 'messages:')"
    days: dict[date, dict[str, Decimal]] = defaultdict(dict)
    for row in await db.all(sql, start=period.start, end=period.end):
        days[row["day"]][row["fact"]] = row["amount"]
    return days


async def revenue(db: Scope, period: Period) -> list[Row]:
    return await db.all(
        f"""SELECT currency, day, seller_id, {name_sql("seller_id")} AS seller, source, sum(amount) AS amount,
                count(*) AS orders, CASE grouping(day, seller_id, source)
                    WHEN 3 THEN 'day' WHEN 5 THEN 'seller' WHEN 6 THEN 'source' ELSE 'total' END AS part
            FROM (SELECT *, (placed_at AT TIME ZONE %(zone)s)::date AS day FROM ({_SOLD}) sold) dated
            GROUP BY currency, GROUPING SETS ((), day, seller_id, source)""",
        zone=period.zone.key,
        **period.moments,
    )


async def upkeep(db: Scope, period: Period) -> Row:
    """Learning's patches of the period, and how sending, jobs and counting stand now."""
    (row,) = await db.all(
        """SELECT (SELECT coalesce(json_object_agg(status, count), '{}') FROM (
                       SELECT status, count(*) FROM patches
                       WHERE tenant_id = %(tenant)s AND created_at >= %(since)s AND created_at < %(until)s
                       GROUP BY status ORDER BY status) counted) AS evolution,
               (SELECT count(*) FROM deliveries WHERE tenant_id = %(tenant)s AND status = ANY(%(dead)s))
                   AS dead_letters,
               ARRAY(SELECT round(extract(epoch FROM now() - last_heartbeat))::int FROM procrastinate_workers
                     ORDER BY 1) AS heartbeat_seconds,
               EXISTS (SELECT FROM tally_marks WHERE tenant_id = %(tenant)s) AS counting""",
        dead=list(DEAD_LETTERS),
        **period.moments,
    )
    return row


async def chats(db: Scope, paging: Paging, period: Period, facts: Sequence[str]) -> Row:
    """The days of chats that have any of these facts, latest first."""
    place = "(day - date '2000-01-01')::bigint * (1::bigint << 44) + d.seq"
    # It is put in order and cut here too, in the terms of the index.
    select = f"""SELECT {place} AS seq, day, thread_id, facts FROM chat_days d
                 WHERE {_DAYS} AND facts ?| %(facts)s::text[] AND {place} < %(before)s
                     AND day <= date '2000-01-01' + (%(before)s::bigint >> 44)::int
                 ORDER BY day DESC, d.seq DESC LIMIT %(limit)s"""
    found = await page(db, select, paging, start=period.start, end=period.end, facts=list(facts))
    rows = await db.all(
        f"""SELECT id, contact_id, {name_of("t")} AS contact_name, channel_of(t) AS channel,
                {last_message("t", "id")} AS last_message
            FROM threads t WHERE tenant_id = %(tenant)s AND id = ANY(%(ids)s)""",
        ids=[item["thread_id"] for item in found["items"]],
    )
    threads = {row.pop("id"): row for row in rows}
    return found | {"items": [day | threads[day["thread_id"]] for day in found["items"] if day["thread_id"] in threads]}


async def orders(db: Scope, paging: Paging, period: Period, **wanted: str | None) -> Row:
    """`wanted` can hold currency, source and seller_id, which is `none` for orders that are nobody's."""
    conditions = (f"coalesce({name}::text, 'none') = %({name})s" for name, value in wanted.items() if value)
    select = f"""SELECT seq, order_no, status, contact_id, {name_of("sold")} AS contact_name, thread_id,
                     currency, source, placed_at, amount::text, {name_sql("seller_id")} AS seller
                 FROM ({_SOLD}) sold WHERE {" AND ".join(["true", *conditions])}"""
    return await page(db, select, paging, **period.moments, **wanted)
