"""Orders, and who may see them."""

import re
from collections.abc import Sequence
from typing import Literal
from uuid import UUID

from psycopg.types.json import Jsonb

from domain.catalogue import require_distinct
from domain.errors import Conflict
from domain.orders import Order, order_key
from storage.contacts import name_of
from storage.database import Database, Row, Scope
from storage.pages import Paging, page

TRIES_A_DAY = 3
RECENT = 3
MADE_HERE = "the order `{}` was made by Lobster; change it with the staff actions"

Proof = Literal["proven", "wrong", "locked"]

_DETAILS = "items, total::text, currency, carrier, tracking_no, shipment"
# Customers are told one of the statuses that imported orders have too, with what sets the other two apart.
_SHOWN = f"""order_no, {_DETAILS},
    CASE status WHEN 'expired' THEN 'cancelled' WHEN 'deposit_paid' THEN 'unpaid' ELSE status END AS status,
    status = 'expired' AS expired, CASE status WHEN 'deposit_paid' THEN (total - deposit)::text END AS balance"""
_PLACED = "coalesce(placed_at, created_at)"
_FOR_STAFF = f"""order_no, status, {_DETAILS}, discount::text, deposit::text, payments, unconfirmed, contact_id, phone,
    thread_id, {_PLACED} AS placed_at, expires_at, created_at"""
_PROVEN = "SELECT order_no FROM order_proofs WHERE tenant_id = %(tenant)s AND contact_id = %(contact)s"
_UNKNOWN_CONTACT = "NOT EXISTS (SELECT FROM orders WHERE tenant_id = %(tenant)s AND contact_id = %(contact)s)"
_NUMBERED = "tenant_id = %(tenant)s AND (order_key = ANY(%(keys)s) OR tracking_key = ANY(%(keys)s))"
# A known contact can claim only an order that has no contact.
_CLAIMABLE = f"{_NUMBERED} AND (contact_id IS NULL OR {_UNKNOWN_CONTACT})"


async def save(db: Scope, orders: Sequence[Order]) -> None:
    """Import orders from outside. None is saved if one has the number of an order that Lobster made."""
    require_distinct("order", (order.order_no for order in orders))
    rows = [
        order.model_dump(mode="json")
        | {"order_key": order_key(order.order_no), "tracking_key": order.tracking_no and order_key(order.tracking_no)}
        for order in orders
    ]
    columns = ["order_key", "tracking_key", *Order.model_fields]

    async def work(tx: Scope) -> None:
        saved = await tx.all(
            f"""INSERT INTO orders (tenant_id, {", ".join(columns)})
                SELECT %(tenant)s, {", ".join(columns)} FROM jsonb_populate_recordset(NULL::orders, %(rows)s)
                ON CONFLICT (tenant_id, order_no) DO UPDATE SET {", ".join(f"{c} = excluded.{c}" for c in columns)}
                WHERE orders.basket IS NULL RETURNING order_no""",
            rows=Jsonb(rows),
        )
        if ours := {order.order_no for order in orders} - {row["order_no"] for row in saved}:
            raise Conflict(MADE_HERE.format(min(ours)))

    await db.atomically(work)


async def made_here(db: Scope, numbers: Sequence[str]) -> list[str]:
    sql = "SELECT order_no FROM orders WHERE tenant_id = %(tenant)s AND order_no = ANY(%(numbers)s) AND basket NOTNULL"
    return [row["order_no"] for row in await db.all(sql, numbers=list(numbers))]


async def listed(
    db: Scope,
    paging: Paging,
    thread_id: UUID | None,
    contact_id: str | None,
    status: str | None = None,
    number: str | None = None,
) -> Row:
    select = f"""SELECT seq, {_FOR_STAFF}, basket IS NULL AS imported, {name_of("orders")} AS contact_name
                 FROM orders WHERE {_NUMBERED if number else "tenant_id = %(tenant)s"}"""
    select += " AND status = %(status)s" if status else ""
    select += " AND thread_id = %(thread)s" if thread_id else ""
    select += " AND contact_id = %(contact)s" if contact_id else ""
    return await page(
        db, select, paging, thread=thread_id, contact=contact_id, status=status, keys=[order_key(number or "")]
    )


async def get(db: Scope, order_no: str) -> Row:
    sql = f"SELECT {_FOR_STAFF} FROM orders WHERE tenant_id = %(tenant)s AND order_no = %(order)s"
    (row,) = await db.all(sql, order=order_no)
    return row


async def last_paid(db: Scope, contact_id: str) -> Row | None:
    return await db.one(
        f"""SELECT order_no, items, basket #>> '{{0,sku}}' AS sku, {_PLACED} AS placed_at FROM orders
            WHERE tenant_id = %(tenant)s AND contact_id = %(contact)s
                AND status IN ('deposit_paid', 'paid', 'shipped', 'delivered')
            ORDER BY {_PLACED} DESC, seq DESC LIMIT 1""",
        contact=contact_id,
    )


async def own(db: Scope, contact_id: str, numbers: Sequence[str]) -> list[Row]:
    """Those of the numbered orders that the contact placed or has proved to be theirs."""
    return await db.all(
        f"""SELECT {_SHOWN} FROM orders WHERE {_NUMBERED} AND (contact_id = %(contact)s OR order_no IN ({_PROVEN}))
            ORDER BY order_no""",
        contact=contact_id,
        keys=[order_key(number) for number in numbers],
    )


async def recent(db: Scope, contact_id: str) -> list[Row]:
    return await db.all(
        f"""SELECT {_SHOWN} FROM (
                (SELECT * FROM orders WHERE tenant_id = %(tenant)s AND contact_id = %(contact)s
                 ORDER BY seq DESC LIMIT {RECENT})
                UNION SELECT * FROM orders WHERE tenant_id = %(tenant)s AND order_no IN ({_PROVEN})
            ) mine ORDER BY seq DESC LIMIT {RECENT}""",
        contact=contact_id,
    )


async def may_prove(db: Scope, contact_id: str, number: str) -> bool:
    """For an unknown contact this is true of any number, so that it does not tell which orders exist."""
    (row,) = await db.all(
        f"SELECT {_UNKNOWN_CONTACT} OR EXISTS (SELECT FROM orders WHERE {_CLAIMABLE}) AS may",
        contact=contact_id,
        keys=[order_key(number)],
    )
    return bool(row["may"])


async def prove(tx: Scope, contact_id: str, number: str, digits: str) -> Proof:
    """Spend one of the order's tries on the last four digits of its phone. A right answer gets the try back."""
    claim = {"contact": contact_id, "keys": [order_key(number)]}
    order = await tx.one(f"SELECT order_no, order_key, phone FROM orders WHERE {_CLAIMABLE} ORDER BY seq", **claim)
    key = order["order_key"] if order else order_key(number)
    (spent,) = await tx.all(
        """INSERT INTO order_tries AS t VALUES (%(tenant)s, %(key)s, 1, now())
           ON CONFLICT (tenant_id, order_key) DO UPDATE SET
               tries = CASE WHEN t.since < now() - interval '1 day' THEN 1 ELSE t.tries + 1 END,
               since = CASE WHEN t.since < now() - interval '1 day' THEN now() ELSE t.since END
           RETURNING tries""",
        key=key,
    )
    if spent["tries"] > TRIES_A_DAY:
        return "locked"
    if order is None or not re.sub(r"\D", "", order["phone"] or "").endswith(digits):
        return "wrong"
    await tx.all(
        """WITH returned AS (
               UPDATE order_tries SET tries = tries - 1 WHERE tenant_id = %(tenant)s AND order_key = %(key)s)
           INSERT INTO order_proofs VALUES (%(tenant)s, %(contact)s, %(order)s) ON CONFLICT DO NOTHING""",
        key=key,
        contact=contact_id,
        order=order["order_no"],
    )
    return "proven"


async def forget_tries(db: Database) -> None:
    await db.all("DELETE FROM order_tries WHERE since < now() - interval '1 day'")
