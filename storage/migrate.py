"""Bringing a database's schema up to date."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import psycopg
from psycopg.rows import DictRow, dict_row
from yoyo import read_migrations
from yoyo.backends.core.postgresql import PostgresqlPsycopgBackend

from domain.errors import Unavailable

MIGRATIONS = Path(__file__).with_name("migrations")
LOCK = int.from_bytes(b"lobster")


class _Address(NamedTuple):
    url: str
    database: None = None  # Yoyo reads this, but has no use for it on PostgreSQL.


class _Backend(PostgresqlPsycopgBackend):  # type: ignore[misc]
    """Takes any libpq connection string, and prepares no statements."""

    def connect(self, dburi: _Address) -> psycopg.Connection[Any]:
        return connection_to(dburi.url)


def connection_to(url: str) -> psycopg.Connection[Any]:
    try:
        return psycopg.connect(url, autocommit=True, prepare_threshold=None, connect_timeout=10)
    except psycopg.ProgrammingError:  # Its message quotes the URL, which can hold a password.
        raise Unavailable("cannot connect to the database: LOBSTER_DATABASE_URL is not a PostgreSQL URL") from None
    except psycopg.Error as error:
        raise Unavailable(f"cannot connect to the database: {error}") from None


def shipped() -> set[str]:
    return {file.stem for file in MIGRATIONS.glob("*.sql")}


def applied(url: str) -> list[str]:
    with connection_to(url) as connection:
        try:
            return [name for (name,) in connection.execute("SELECT migration_id FROM schema_migrations ORDER BY 1")]
        except psycopg.errors.UndefinedTable:
            return []


def unknown(migrations: Iterable[str]) -> set[str]:
    """Those that only a newer release has."""
    return set(migrations) - shipped()


def require_usable(url: str) -> None:
    with connection_to(url) as connection:
        _require_usable(connection)


def migrate(url: str, *also: Callable[[psycopg.Connection[DictRow]], None]) -> None:
    """Apply our migrations, then call each of `also` with an autocommit connection for a library's own."""
    backend = _Backend(_Address(url), "schema_migrations")
    with backend.connection as connection, backend.connect(backend.uri) as guard, guard.transaction():
        _require_usable(connection)
        _take_lock(guard)
        backend.init_database()
        backend.break_lock()
        migrations = read_migrations(str(MIGRATIONS))
        if set(backend.get_applied_migration_hashes()) - {migration.hash for migration in migrations}:
            raise Unavailable("a newer release of Lobster has used this database; upgrade Lobster")
        backend.apply_migrations(backend.to_apply(migrations))
        connection.row_factory = dict_row
        for set_up in also:
            set_up(connection)


def _require_usable(connection: psycopg.Connection[Any]) -> None:
    if connection.info.server_version < 150000:
        raise Unavailable("Lobster needs PostgreSQL 15 or later")
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        raise Unavailable(f"the database's encoding is {encoding}; create it with ENCODING 'UTF8'")


def _take_lock(guard: psycopg.Connection[Any]) -> None:
    """A transaction's lock dies with its process, and works through a pooler.

    CREATE INDEX CONCURRENTLY waits for every open snapshot, so neither the holder nor a waiter may keep one:
    hence polling, and a client-side cursor, which leaves no portal open.
    """
    cursor = psycopg.ClientCursor(guard)
    cursor.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
    while cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [LOCK]).fetchone() != (True,):
        time.sleep(0.1)
