"""Multiplying the original conversations over a year, in every table that they wrote to."""

from collections.abc import Callable
from datetime import timedelta
from itertools import pairwise
from time import perf_counter
from typing import Any

from psycopg import Connection

from domain.bursts import SEEN_FOR
from evals.bench.scale.originals import CONVERSATIONS, PREFIX
from graphs.slimming import SLIMMINGS
from storage import deliveries, notices
from storage.migrate import connection_to

YEAR = timedelta(days=365)

_KEPT = {"channel_events": SEEN_FOR, "deliveries": deliveries.KEPT, "staff_notices": notices.KEPT}
# Emptied within a minute or so, or kept to a fixed size.
_BOUNDED = {"inbox_changes", "tally_marks", "channel_work", "proposals"}
_THREADS = f"(SELECT id FROM threads WHERE contact_id LIKE '%{PREFIX}%')"
_WHOSE = {
    "contacts": f"id LIKE '%{PREFIX}%'",
    "channel_events": "true",
    "staff_notices": "true",
    **dict.fromkeys(("checkpoints", "checkpoint_blobs"), f"split_part(thread_id, ':', 2)::uuid IN {_THREADS}"),
}
_NAMES = {"id", "thread_id", "contact_id", "party", "via_party", "ticket_id", "outbox_id", "page"}
_NAMES |= {"order_no", "order_key"}
_COPY_OF_KEY = "split_part(thread_id, ':', 1) || ':' || md5(split_part(thread_id, ':', 2) || n)::uuid"
_SPECIAL = {
    ("messages", "id"): "id",  # Checkpoints and runs repeat these two, which are unique only within a thread.
    ("runs", "id"): "id",
    ("checkpoints", "thread_id"): _COPY_OF_KEY,
    ("checkpoint_blobs", "thread_id"): _COPY_OF_KEY,
    ("threads", "metadata"): "metadata || jsonb_build_object('contact_id', contact_id || '.' || n)",
    ("contacts", "phone"): "'13' || right(phone, 2) || lpad(n::text, 7, '0')",
    ("contacts", "version"): "nextval('contact_versions')",
    ("timers", "due_at"): "due_at + age + interval '1 year'",
    ("identities", "value"): "value || '.' || n",
}
_COLUMNS = """
    SELECT relname, json_object_agg(attname, atttypid::regtype ORDER BY attnum)
    FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
    WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace AND attnum > 0 AND NOT attisdropped
        AND attidentity = '' GROUP BY relname ORDER BY relname"""
_SUMS = """
    INSERT INTO tallies SELECT tenant_id, day, key, sum(value::numeric) FROM chat_days, jsonb_each(facts)
    GROUP BY 1, 2, 3 ON CONFLICT (tenant_id, day, fact) DO UPDATE SET amount = excluded.amount"""
_SLIMMED = """
    INSERT INTO slimmings SELECT id, idle, now() - idle, id FROM tenants, unnest(%s::interval[]) idle
    ON CONFLICT (tenant_id, idle) DO UPDATE SET active_at = excluded.active_at"""


def multiply(url: str, contacts: int, tell: Callable[[str], None]) -> None:
    with connection_to(url) as db:
        # Neither triggers nor foreign keys: the copies are as consistent as their originals.
        db.execute("SET session_replication_role = replica; SET maintenance_work_mem = '1GB'")
        tables: dict[str, dict[str, str]] = dict(db.execute(_COLUMNS).fetchall())
        chosen = {name: whose for name, columns in tables.items() if (whose := _whose(name, columns))}
        _set_aside(db, chosen)
        for name in chosen:
            began = perf_counter()
            if db.execute(f"SELECT FROM original_{name}").rowcount:
                rows = _copy(db, name, tables[name], contacts // CONVERSATIONS - 1)
                tell(f"{name}: {rows:,} rows in {perf_counter() - began:.0f} s")
        db.execute(_SUMS)
        db.execute(_SLIMMED, [list(SLIMMINGS)])
        db.execute("VACUUM ANALYZE")  # As autovacuum would have, over a year.


def sizes(url: str) -> list[tuple[str, int, int]]:
    """Each table's name, rows and bytes, the largest first."""
    with connection_to(url) as db:
        return db.execute(
            """SELECT relname, reltuples::bigint, pg_total_relation_size(oid) FROM pg_class
               WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace AND reltuples >= 1000 ORDER BY 3 DESC"""
        ).fetchall()


def _set_aside(db: Connection[Any], chosen: dict[str, str]) -> None:
    """The originals as retention leaves them at each age."""
    threads = db.execute(f"SELECT tenant_id, id FROM threads WHERE id IN {_THREADS}").fetchall()
    for name in chosen:
        db.execute(f"CREATE TEMP TABLE original_{name} (LIKE {name}, ages int8range)")
    for since, until in pairwise([timedelta(0), *SLIMMINGS, 2 * YEAR]):
        for tenant_id, thread_id in threads if since else ():
            for write in SLIMMINGS[since](thread_id):
                db.execute(write.sql, write.params | {"tenant": tenant_id})
        for name, whose in chosen.items():
            ages = f"int8range({since.days}, {until.days})"
            db.execute(f"INSERT INTO original_{name} SELECT *, {ages} FROM {name} WHERE {whose}")


def _whose(table: str, columns: dict[str, str]) -> str | None:
    if table in _WHOSE or table in _BOUNDED:
        return _WHOSE.get(table)
    if "contact_id" in columns:
        return f"contact_id LIKE '%{PREFIX}%'"
    return f"thread_id IN {_THREADS}" if columns.get("thread_id") == "uuid" else None


def _copy(db: Connection[Any], table: str, columns: dict[str, str], copies: int) -> int:
    """Oldest first. The indexes are built afterwards, which is several times as quick."""
    step = YEAR / max(copies, 1)
    first = max(1, copies + 1 - int(_KEPT.get(table, YEAR) / step))
    values = ", ".join(_copied(table, name, kind) for name, kind in columns.items())
    with db.transaction():
        db.execute("UPDATE pg_index SET indisready = false WHERE indrelid = %s::regclass", [table])
        rows = db.execute(
            f"""INSERT INTO {table} ({", ".join(columns)}) SELECT copied.*
                FROM (SELECT n, age, extract(day FROM justify_hours(age))::bigint AS days
                      FROM generate_series(%s::int, %s::int) n, LATERAL (SELECT (%s - n) * %s AS age) aged
                      OFFSET 0) copies,
                    LATERAL (SELECT {values} FROM original_{table} WHERE ages @> days OFFSET 0) copied""",
            [first, copies, copies, step],
        ).rowcount
        db.execute(f"REINDEX TABLE {table}")
    return rows


def _copied(table: str, column: str, kind: str) -> str:
    if special := _SPECIAL.get((table, column)):
        return special
    if column in _NAMES:
        return f"md5({column}::text || n)::uuid" if kind == "uuid" else f"{column} || '.' || n"
    if kind == "date":
        return f"({column} + time '12:00' - age)::date"
    return f"{column} - age" if kind == "timestamp with time zone" else column
