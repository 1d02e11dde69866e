"""Where the releases' fixtures are, and reading all of a database."""

import hashlib
from pathlib import Path

import psycopg

FOLDER = Path(__file__).parent


def columns_of(url):
    """By table. A backup leaves out the rows of `inbox_changes`."""
    with psycopg.connect(url) as connection:
        found = connection.execute(
            """SELECT table_name::text, array_agg(column_name::text ORDER BY column_name)
               FROM information_schema.columns JOIN pg_tables ON (schemaname, tablename) = (table_schema, table_name)
               WHERE table_schema = 'public' AND table_name <> 'inbox_changes' GROUP BY 1 ORDER BY 1"""
        )
        return dict(found.fetchall())


def rows_of(url, columns):
    """Each row as JSON text, with only these columns."""
    with psycopg.connect(url, options="-c timezone=UTC") as connection:

        def read(table, names):
            chosen = ", ".join(f'"{name}"' for name in names)
            return connection.execute(f"SELECT to_jsonb(x)::text FROM (SELECT {chosen} FROM {table}) x")

        return {table: sorted(row for (row,) in read(table, names)) for table, names in columns.items()}


def fingerprints(rows):
    return {
        table: f"{len(each)} rows, {hashlib.sha256(''.join(each).encode()).hexdigest()[:16]}"
        for table, each in rows.items()
    }
