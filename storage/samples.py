"""Loading made-up rows."""

from collections.abc import Mapping, Sequence

from psycopg.types.json import Jsonb

from storage.database import Row, Scope


async def load(tx: Scope, tables: Mapping[str, Sequence[Row]]) -> None:
    """In the order given. The rows of one table have the same columns."""
    for table, rows in tables.items():
        if rows:
            columns = ", ".join(rows[0])
            await tx.all(
                f"""INSERT INTO {table} (tenant_id, {columns})
                    SELECT %(tenant)s, {columns} FROM jsonb_populate_recordset(NULL::{table}, %(rows)s)""",
                rows=Jsonb(rows),
            )
