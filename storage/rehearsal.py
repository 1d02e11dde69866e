"""A view of the database in which one conversation can order, book and wait, and that leaves nothing behind.

It is one transaction that is always rolled back. The tables whose rows customers compete for are hidden behind
temporary ones of the same names, so it holds no lock that a real turn could wait for.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from datetime import datetime
from typing import Any, Self, TypeVar
from uuid import UUID

import orjson
from psycopg.types.json import set_json_dumps

from storage.database import Connection, Database, Row, Scope

T = TypeVar("T")

# They begin with the tenant's rows, unless those are to be replaced.
_COPIED = {"products": ("stock_taken",), "slots": ("slots", "bookings"), "perks": ("perks",)}
_EMPTY = ("orders", "order_proofs", "timers")
# A turn only reads and locks products, so a large catalogue needs no copy: a lock does not reach into a WITH query.
_LIVE_PRODUCTS = """CREATE TEMPORARY VIEW products AS
                    WITH live AS NOT MATERIALIZED (SELECT * FROM products) SELECT * FROM live"""


class _Rehearsing(Database):
    def scope(self, tenant_id: UUID) -> Scope:
        return _RehearsingScope(self.pool, self.connection, tenant_id=tenant_id)

    async def all(self, sql: str, **params: Any) -> list[Row]:
        """A turn cancels lookups that it did not need, and a cancelled statement would end the transaction."""
        return await asyncio.shield(super().all(sql, **params))

    async def atomically(self, work: Callable[[Self], Awaitable[T]], *, roll_back: bool = False) -> T:
        """A sandbox's actions stay for later steps to see, since everything is rolled back in the end."""
        return await super().atomically(work)


class _RehearsingScope(_Rehearsing, Scope):
    pass


@asynccontextmanager
async def rehearsal(live: Scope, replaced: Collection[str]) -> AsyncIterator[Database]:
    """Of `products`, `slots` and `knowledge`, those that are `replaced` begin empty."""
    async with scratch(live) as db:
        for table in (*_EMPTY, *(["knowledge_entries"] if "knowledge" in replaced else [])):
            await _hide(db, table, None)
        await (_hide(db, "products", None) if "products" in replaced else db.all(_LIVE_PRODUCTS))
        for name, tables in _COPIED.items():
            for table in tables:
                await _hide(db, table, None if name in replaced else live.tenant_id)
        yield db


@asynccontextmanager
async def scratch(live: Database) -> AsyncIterator[Database]:
    """A transaction that is rolled back. Inside another, it sees that one's rows.

    Its connection is its own: it stays open through model calls, and a statement that a pooled one has prepared
    would go on naming the real tables.
    """
    if isinstance(live, _Rehearsing):
        outer = _Rehearsing(live.pool, live.connection)
        await outer.all("SAVEPOINT scratch")
        try:
            yield outer
        finally:
            await outer.all("ROLLBACK TO scratch")
        return
    pool = live.pool
    assert isinstance(pool.conninfo, str)
    assert isinstance(pool.kwargs, dict)
    options: dict[str, Any] = {**pool.kwargs, "prepare_threshold": None}
    connection = await Connection.connect(pool.conninfo, **options)
    try:
        set_json_dumps(orjson.dumps, connection)
        db = _Rehearsing(pool, connection)
        await db.all("BEGIN")
        yield db
    finally:
        await connection.close()  # Which rolls back.


async def _hide(db: Database, table: str, copied_for: UUID | None) -> None:
    await db.all(f"CREATE TEMPORARY TABLE stand_in (LIKE {table} INCLUDING ALL)")
    if copied_for:
        rows = f"SELECT * FROM {table} WHERE tenant_id = %(tenant)s"
        await db.scope(copied_for).all(f"INSERT INTO stand_in OVERRIDING SYSTEM VALUE {rows}")
    await db.all(f"ALTER TABLE stand_in RENAME TO {table}")


async def remove_perks(db: Scope, kind: str) -> None:
    await db.all("DELETE FROM pg_temp.perks WHERE tenant_id = %(tenant)s AND kind = %(kind)s", kind=kind)


async def next_due(db: Database) -> datetime | None:
    """When a timer next fires or an order expires."""
    (row,) = await db.all(
        """SELECT least((SELECT min(due_at) FROM pg_temp.timers),
                        (SELECT min(expires_at) FROM pg_temp.orders WHERE status = 'unpaid')) AS due"""
    )
    due: datetime | None = row["due"]
    return due


async def last_order(db: Database) -> str | None:
    row = await db.one("SELECT order_no FROM pg_temp.orders WHERE basket IS NOT NULL ORDER BY seq DESC LIMIT 1")
    return row["order_no"] if row else None


async def node_of(db: Scope, thread_id: UUID) -> str | None:
    row = await db.one(
        "SELECT flow #>> '{cursor,node}' AS node FROM instances WHERE tenant_id = %(tenant)s AND thread_id = %(id)s",
        id=thread_id,
    )
    return row["node"] if row else None
