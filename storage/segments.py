"""Segments: named conditions on a contact. Membership is worked out when it is needed, and never stored."""

from functools import lru_cache

import orjson
from psycopg.errors import ForeignKeyViolation
from psycopg.types.json import Jsonb

from domain.conditions import Condition
from domain.contacts import SEGMENTS_PER_TENANT
from domain.errors import Conflict, Invalid, NotFound
from storage import tenants
from storage.database import Row, Scope
from storage.pages import Paging, page

# An expression for all of the tenant's segments, as the text that `parsed` reads.
ALL_SQL = """(SELECT coalesce(json_object_agg(name, condition ORDER BY seq), '{}')::text FROM segments
              WHERE tenant_id = %(tenant)s)"""


@lru_cache(maxsize=256)
def parsed(text: str) -> dict[str, Condition]:
    return {name: Condition.model_validate(condition) for name, condition in orjson.loads(text).items()}


async def load(db: Scope) -> dict[str, Condition]:
    (row,) = await db.all(f"SELECT {ALL_SQL} AS segments")
    return parsed(row["segments"])


async def save(db: Scope, name: str, when: Condition) -> Row:
    async def work(tx: Scope) -> Row:
        await tx.write(tenants.CONFIG_CHANGED)  # Its row lock makes the count below true.
        if len({name, *await load(tx)}) > SEGMENTS_PER_TENANT:
            raise Invalid(f"a tenant can have at most {SEGMENTS_PER_TENANT} segments; remove one first")
        (row,) = await tx.all(
            """INSERT INTO segments (tenant_id, name, condition) VALUES (%(tenant)s, %(name)s, %(condition)s)
               ON CONFLICT (tenant_id, name) DO UPDATE SET condition = excluded.condition
               RETURNING name, condition AS "when" """,
            name=name,
            condition=Jsonb(when.model_dump(mode="json", exclude_none=True)),
        )
        return row

    return await db.atomically(work)


async def listed(db: Scope, paging: Paging) -> Row:
    return await page(db, 'SELECT seq, name, condition AS "when" FROM segments WHERE tenant_id = %(tenant)s', paging)


async def remove(db: Scope, name: str) -> None:
    try:
        row = await db.one(
            "DELETE FROM segments WHERE tenant_id = %(tenant)s AND name = %(name)s RETURNING 1", name=name
        )
    except ForeignKeyViolation:
        raise Conflict(f"`{name}` is the audience of a schedule; remove the schedule first") from None
    if row is None:
        raise NotFound("no such segment")
