"""The connection pool, and the one place where a tenant's scope is applied."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple, Self, TypeVar
from uuid import UUID

import orjson
from psycopg import AsyncConnection, OperationalError
from psycopg.rows import DictRow, dict_row
from psycopg.types.json import set_json_dumps, set_json_loads
from psycopg_pool import AsyncConnectionPool

from domain.errors import NotFound, Unavailable

T = TypeVar("T")
Row = dict[str, Any]
Connection = AsyncConnection[DictRow]

POOL_SIZE = 10
PATIENCE_SECONDS = 15

# SQLSTATE classes: connection lost, transaction rolled back, server shutting down or starting.
_PASSING = ("08", "40", "57P")
_PARAMETER = re.compile(r"%\((?!tenant\))(\w+)\)")


class Replanned(str):
    """SQL whose best plan depends on its values, as a filtered list's does. A kept plan could walk a whole tenant."""


class Write(NamedTuple):
    """One INSERT, UPDATE or DELETE that can share a statement with others."""

    sql: str
    params: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Database:
    """Statements across all tenants.

    Work that loses its connection is run again on a new one, so every write must be safe to repeat.
    """

    pool: AsyncConnectionPool[Connection]
    connection: Connection | None = None

    def scope(self, tenant_id: UUID) -> "Scope":
        return Scope(self.pool, self.connection, tenant_id=tenant_id)

    async def all(self, sql: str, **params: Any) -> list[Row]:
        params, prepare = self._bind(sql, params), False if isinstance(sql, Replanned) else None

        async def fetch(connection: Connection) -> list[Row]:
            cursor = await connection.execute(sql, params, binary=True, prepare=prepare)
            return await cursor.fetchall() if cursor.rownumber is not None else []

        return await self._connected(fetch)

    async def one(self, sql: str, **params: Any) -> Row | None:
        return next(iter(await self.all(sql, **params)), None)

    async def found(self, what: str, sql: str, /, **params: Any) -> Row:
        """The first row, or else there is no such `what`."""
        if (row := await self.one(sql, **params)) is None:
            raise NotFound(f"no such {what}")
        return row

    async def write(self, *writes: Write) -> None:
        """Apply writes in one statement. They all see the tables as they were before it."""
        params = {f"{name}_{n}": value for n, write in enumerate(writes) for name, value in write.params.items()}
        await self.all(_joined(tuple(write.sql for write in writes)), **params)

    async def atomically(self, work: Callable[[Self], Awaitable[T]], *, roll_back: bool = False) -> T:
        """Run `work` in a transaction, or in a savepoint when one is open already."""

        async def transact(connection: Connection) -> T:
            async with connection.transaction(force_rollback=roll_back):
                return await work(replace(self, connection=connection))

        return await self._connected(transact)

    def _bind(self, sql: str, params: dict[str, Any]) -> dict[str, Any]:
        return params

    async def _connected(self, work: Callable[[Connection], Awaitable[T]]) -> T:
        if self.connection is not None:
            return await work(self.connection)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                connection = await self.pool.getconn()
                try:
                    return await work(connection)
                finally:
                    await self.pool.putconn(connection)
            except OperationalError as error:
                if error.sqlstate and not error.sqlstate.startswith(_PASSING):
                    raise
                if self.pool.closed or time.monotonic() > deadline:
                    raise Unavailable("the database is not answering; try again shortly") from error
                await asyncio.sleep(0.02)


@dataclass(frozen=True, slots=True, kw_only=True)
class Scope(Database):
    """Statements of one tenant. It supplies `%(tenant)s`, and refuses SQL that does not use it."""

    tenant_id: UUID

    def _bind(self, sql: str, params: dict[str, Any]) -> dict[str, Any]:
        if "%(tenant)s" not in sql:
            raise ValueError(f"a tenant's statement must filter on %(tenant)s: {sql}")
        return {**params, "tenant": self.tenant_id}

    async def hold(self, name: str) -> None:
        """Until the transaction ends, nobody else holds this name in this tenant."""
        await self.all("SELECT pg_advisory_xact_lock(hashtextextended(%(tenant)s::text || %(name)s, 0))", name=name)


def matching(wanted: Mapping[str, object], prefix: str = "") -> str:
    """More of a WHERE clause: each column that has a value equals the parameter of its name."""
    return "".join(f" AND {prefix}{column} = %({column})s" for column, value in wanted.items() if value)


def assigned(columns: Iterable[str]) -> str:
    """A SET clause: each column takes the parameter of its name."""
    return ", ".join(f"{column} = %({column})s" for column in columns)


@lru_cache(maxsize=256)
def _joined(statements: tuple[str, ...]) -> str:
    parts = (f"w{n} AS ({_PARAMETER.sub(_numbered(n), sql)})" for n, sql in enumerate(statements))
    return f"WITH {', '.join(parts)} SELECT"


def _numbered(n: int) -> str:
    return rf"%(\1_{n})"


async def _use_orjson(connection: Connection) -> None:
    set_json_dumps(orjson.dumps, connection)
    set_json_loads(orjson.loads, connection)


@asynccontextmanager
async def connect(url: str, *, prepare: bool) -> AsyncIterator[Database]:
    """Open a pool. Leave `prepare` off wherever a transaction pooler may stand in front of PostgreSQL."""
    pool = AsyncConnectionPool(
        url,
        connection_class=Connection,
        min_size=2,
        max_size=POOL_SIZE,
        timeout=3,
        # Short, so that the pool's back-off never leaves a recovered database waiting for long.
        reconnect_timeout=3,
        configure=_use_orjson,
        kwargs={"autocommit": True, "row_factory": dict_row, "prepare_threshold": 0 if prepare else None},
        open=False,
    )
    async with pool:
        yield Database(pool)
