"""The orders that Lobster makes itself."""

import secrets
from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from psycopg.types.json import Jsonb

from domain.errors import Conflict
from domain.orders import order_key
from domain.quotes import Item, Quote
from storage import threads
from storage.database import Database, Row, Scope, Write, assigned

GRACE_MINUTES = 10

_ORDER = "tenant_id = %(tenant)s AND order_no = %(order)s"


async def add(
    tx: Scope,
    quote: Quote,
    thread_id: UUID | None,
    workflow_id: UUID | None,
    contact_id: str,
    now: datetime,
    expires_at: datetime,
) -> Row:
    items = [*quote.terms()["lines"], *({"name": gift, "quantity": 1, "gift": True} for gift in quote.gifts)]
    row = None
    while row is None:
        number = f"L{now:%y%m%d}{secrets.randbelow(10**8):08}"
        row = await tx.one(
            """INSERT INTO orders (tenant_id, order_no, order_key, status, contact_id, thread_id, workflow_id, items,
                                   basket, total, discount, deposit, currency, unconfirmed, placed_at, expires_at,
                                   page)
               VALUES (%(tenant)s, %(order)s, %(key)s, %(status)s, %(contact)s, %(thread)s, %(workflow)s, %(items)s,
                       %(basket)s, %(total)s, %(discount)s, %(deposit)s, %(currency)s, %(unconfirmed)s, %(now)s,
                       %(expires)s, gen_random_uuid())
               ON CONFLICT DO NOTHING RETURNING *""",
            order=number,
            key=order_key(number),
            status="unpaid" if quote.total else "paid",
            contact=contact_id,
            thread=thread_id,
            workflow=workflow_id,
            items=Jsonb(items),
            basket=Jsonb([line.item.model_dump() for line in quote.lines]),
            total=quote.total,
            discount=quote.discount,
            deposit=quote.deposit,
            currency=quote.currency,
            unconfirmed=quote.needs_confirmation,
            now=now,
            expires=expires_at,
        )
    return row


def basket_of(order: Row) -> list[Item]:
    return [Item.model_validate(item) for item in order["basket"]]


async def unpaid(db: Scope, thread_id: UUID) -> list[Row]:
    return await db.all(
        "SELECT * FROM orders WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND status = 'unpaid'",
        thread=thread_id,
    )


async def unpaid_by(db: Scope, contact_id: str) -> list[Row]:
    return await db.all(
        "SELECT * FROM orders WHERE tenant_id = %(tenant)s AND contact_id = %(contact)s AND status = 'unpaid'",
        contact=contact_id,
    )


async def at_page(db: Database, page: UUID) -> Row | None:
    """Whoever has the address of an order's page may see and pay the order."""
    return await db.one("SELECT * FROM orders WHERE page = %(page)s", page=page)


async def workflow_of(db: Scope, thread_id: UUID) -> UUID | None:
    """The one that ran last on the thread, which is to hear of an order that staff make there."""
    row = await db.one(
        """SELECT workflow_id FROM runs WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s
           ORDER BY turn DESC LIMIT 1""",
        thread=thread_id,
    )
    return row["workflow_id"] if row else None


def same(orders: Sequence[Row], basket: Sequence[Item]) -> Row | None:
    return next((order for order in orders if set(basket_of(order)) == set(basket)), None)


async def lock(tx: Scope, order_no: str) -> Row:
    """Lock the order's thread and then the order, which is the sequence in which a turn takes its locks."""
    order = await tx.found("order", f"SELECT thread_id, basket FROM orders WHERE {_ORDER}", order=order_no)
    if order["basket"] is None:
        raise Conflict("this order was imported; change it by importing it again")
    if order["thread_id"]:
        await threads.last_turn(tx, order["thread_id"])
    (locked,) = await tx.all(f"SELECT * FROM orders WHERE {_ORDER} FOR NO KEY UPDATE", order=order_no)
    return locked


def changed(order_no: str, **columns: Any) -> Write:
    values = {name: Jsonb(value) if isinstance(value, dict) else value for name, value in columns.items()}
    return Write(f"UPDATE orders SET {assigned(values)} WHERE {_ORDER}", {"order": order_no, **values})


async def overdue(db: Database, now: datetime, limit: int) -> list[Row]:
    """An order waits a little for the last word on a trade, which may be paid with its notification lost."""
    return await db.all(
        f"""SELECT tenant_id, order_no FROM orders o WHERE status = 'unpaid' AND expires_at <= %(now)s
               AND (expires_at <= %(now)s - interval '{GRACE_MINUTES} minutes' OR NOT EXISTS (
                   SELECT FROM trades WHERE (tenant_id, order_no) = (o.tenant_id, o.order_no) AND check_at IS NOT NULL))
           ORDER BY expires_at LIMIT %(limit)s""",
        now=now,
        limit=limit,
    )
