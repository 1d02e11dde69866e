"""Orders, and who may see them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal
from uuid import UUID

from psycopg.types.json import Jsonb

from domain.errors import Invalid
from domain.orders import Order, order_key
from storage.database import Row, Scope
from storage.pages import Paging, page

TRIES_A_DAY = 3
RECENT = 3

Proof = Literal["proven", "wrong", "locked"]

_SHOWN = "order_no, status, items, total::text, currency, carrier, tracking_no, shipment"
_PROVEN = "SELECT order_no FROM order_proofs WHERE tenant_id = %(tenant)s AND contact_id = %(contact)s"
_UNKNOWN_CONTACT = "NOT EXISTS (SELECT FROM orders WHERE tenant_id = %(tenant)s AND contact_id = %(contact)s)"
_NUMBERED = "tenant_id = %(tenant)s AND (order_key = ANY(%(keys)s) OR tracking_key = ANY(%(keys)s))"
# A known contact can claim only an order that has no contact.
_CLAIMABLE = f"{_NUMBERED} AND (contact_id IS NULL OR {_UNKNOWN_CONTACT})"


async def save(db: Scope, orders: Sequence[Order]) -> None:
    if twice := [number for number, count in Counter(order.order_no for order in orders).items() if count > 1]:
        raise Invalid(f"the order `{twice[0]}` appears twice")
    rows = [
        order.model_dump(mode="json")
        | {"order_key": order_key(order.order_no), "tracking_key": order.tracking_no and order_key(order.tracking_no)}
        for order in orders
    ]
    columns = ["order_key", "tracking_key", *Order.model_fields]
    await db.all(
        f"""INSERT INTO orders (tenant_id, {", ".join(columns)})
            SELECT %(tenant)s, {", ".join(columns)} FROM jsonb_populate_recordset(NULL::orders, %(rows)s)
            ON CONFLICT (tenant_id, order_no) DO UPDATE SET {", ".join(f"{c} = excluded.{c}" for c in columns)}""",
        rows=Jsonb(rows),
    )


async def listed(db: Scope, paging: Paging, thread_id: UUID | None) -> Row:
    select = f"SELECT seq, {_SHOWN}, contact_id, phone, created_at FROM orders WHERE tenant_id = %(tenant)s"
    if thread_id:
        select += " AND contact_id = (SELECT contact_id FROM threads WHERE tenant_id = %(tenant)s AND id = %(thread)s)"
    return await page(db, select, paging, thread=thread_id)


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
