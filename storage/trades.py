"""Attempts to pay an order at a provider, and refunds."""

from datetime import datetime
from typing import Any, Literal

from psycopg.types.json import Jsonb

from domain.ledger import Ledger
from storage.database import Database, Row, Scope, Write, assigned

Table = Literal["trades", "refunds"]

_LONGEST = {"trades": "2 minutes", "refunds": "1 hour"}
_ONE = "tenant_id = %(tenant)s AND id = %(id)s"
_OF_ORDER = "tenant_id = %(tenant)s AND order_no = %(order)s"


async def add(tx: Scope, table: Table, **columns: Any) -> Row:
    values = ", ".join(f"%({name})s" for name in columns)
    (row,) = await tx.all(
        f"INSERT INTO {table} (tenant_id, {', '.join(columns)}) VALUES (%(tenant)s, {values}) RETURNING *", **columns
    )
    return row


async def get(db: Scope, table: Table, id: str) -> Row:
    return await db.found(table.removesuffix("s"), f"SELECT * FROM {table} WHERE {_ONE}", id=id)


async def of_order(db: Scope, table: Table, order_no: str) -> list[Row]:
    return await db.all(f"SELECT * FROM {table} WHERE {_OF_ORDER} ORDER BY seq", order=order_no)


async def ledger(db: Scope, order: Row) -> Ledger:
    number = order["order_no"]
    return Ledger(order["payments"], await of_order(db, "trades", number), await of_order(db, "refunds", number))


def changed(table: Table, id: str, **columns: Any) -> Write:
    return Write(f"UPDATE {table} SET {assigned(columns)} WHERE {_ONE}", {"id": id, **columns})


def ended(trade_id: str, status: str, **columns: Any) -> Write:
    return changed("trades", trade_id, status=status, check_at=None, payer=None, action=None, **columns)


async def show(db: Scope, trade_id: str, action: Row) -> bool:
    """Note what the page is given to pay with. False when the trade is no longer to be paid."""
    sql = f"UPDATE trades SET action = %(action)s WHERE {_ONE} AND status = 'open' RETURNING id"
    return await db.one(sql, id=trade_id, action=Jsonb(action)) is not None


def withdrawn(order_no: str) -> Write:
    """Have the order's open trades closed at their providers, at the next round of checks."""
    return Write(
        f"UPDATE trades SET status = 'closing', check_at = created_at WHERE {_OF_ORDER} AND status = 'open'",
        {"order": order_no},
    )


async def take_due(db: Database, table: Table, now: datetime, limit: int) -> list[Row]:
    """Rows for this process to ask a provider about. Each comes due again by itself, less often as it ages."""
    wait = f"least(greatest((%(now)s - created_at) / 10, interval '10 seconds'), interval '{_LONGEST[table]}')"
    return await db.all(
        f"""UPDATE {table} SET check_at = %(now)s + {wait}
            WHERE (tenant_id, id) IN (
                SELECT tenant_id, id FROM {table} WHERE check_at <= %(now)s
                ORDER BY check_at LIMIT %(limit)s FOR NO KEY UPDATE SKIP LOCKED)
            RETURNING *""",
        now=now,
        limit=limit,
    )
