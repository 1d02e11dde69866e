"""The LangGraph store: a tenant's JSON objects, each under a namespace and a key."""

from collections.abc import Iterator
from typing import Any

from psycopg.types.json import Jsonb

from domain.errors import Invalid
from storage.database import Row, Scope

_ITEMS = "SELECT namespace, key, value, created_at, updated_at FROM store_items WHERE tenant_id = %(tenant)s"
_THE_ITEM = "namespace = %(namespace)s::text[] AND key = %(key)s"

# JSON values of different types have an order too, but not one that a filter means.
_ORDERED = "jsonb_typeof({field}) = jsonb_typeof({operand}) AND {field} "
_OPERATORS = {
    "$eq": "{field} = {operand}",
    "$ne": "{field} <> {operand}",
    "$gt": _ORDERED + "> {operand}",
    "$gte": _ORDERED + ">= {operand}",
    "$lt": _ORDERED + "< {operand}",
    "$lte": _ORDERED + "<= {operand}",
}


async def put(db: Scope, namespace: list[str], key: str, value: dict[str, Any]) -> None:
    await db.all(
        """INSERT INTO store_items (tenant_id, namespace, key, value)
           VALUES (%(tenant)s, %(namespace)s, %(key)s, %(value)s)
           ON CONFLICT (tenant_id, namespace, key) DO UPDATE SET value = excluded.value, updated_at = now()""",
        namespace=namespace,
        key=key,
        value=Jsonb(value),
    )


async def get(db: Scope, namespace: list[str], key: str) -> Row | None:
    return await db.one(f"{_ITEMS} AND {_THE_ITEM}", namespace=namespace, key=key)


async def delete(db: Scope, namespace: list[str], key: str) -> None:
    await db.all(f"DELETE FROM store_items WHERE tenant_id = %(tenant)s AND {_THE_ITEM}", namespace=namespace, key=key)


async def search(db: Scope, prefix: list[str], wanted: dict[str, Any], *, limit: int, offset: int) -> list[Row]:
    """The items at or under `prefix` whose values match, last written first. A missing field counts as null."""
    # The first comparison is for the index.
    tests = ["namespace >= %(prefix)s::text[]", "namespace[:%(depth)s] = %(prefix)s::text[]"]
    params: dict[str, Any] = {"prefix": prefix, "depth": len(prefix)}
    for n, (path, operator, operand) in enumerate(_comparisons(wanted, [])):
        field = f"coalesce(value #> %(path{n})s::text[], 'null')"
        tests.append(_OPERATORS[operator].format(field=field, operand=f"%(operand{n})s"))
        params |= {f"path{n}": path, f"operand{n}": Jsonb(operand)}
    order = "ORDER BY updated_at DESC, namespace, key LIMIT %(limit)s OFFSET %(offset)s"
    return await db.all(f"{_ITEMS} AND {' AND '.join(tests)} {order}", limit=limit, offset=offset, **params)


async def namespaces(
    db: Scope, prefix: list[str], suffix: list[str], *, depth: int, limit: int, offset: int
) -> list[list[str]]:
    """The namespaces that hold an item, cut to `depth`. In `prefix` and `suffix`, `*` is any one label."""
    rows = await db.all(
        """SELECT DISTINCT namespace[:%(depth)s] AS labels FROM store_items
           WHERE tenant_id = %(tenant)s AND cardinality(namespace) >= %(shortest)s
             AND NOT EXISTS (SELECT FROM unnest(%(prefix)s::text[]) WITH ORDINALITY AS wanted (label, n)
                             WHERE label NOT IN ('*', namespace[n]))
             AND NOT EXISTS (SELECT FROM unnest(%(backwards)s::text[]) WITH ORDINALITY AS wanted (label, n)
                             WHERE label NOT IN ('*', namespace[cardinality(namespace) + 1 - n]))
           ORDER BY labels LIMIT %(limit)s OFFSET %(offset)s""",
        prefix=prefix,
        backwards=suffix[::-1],
        shortest=max(len(prefix), len(suffix)),
        depth=depth,
        limit=limit,
        offset=offset,
    )
    return [row["labels"] for row in rows]


def _comparisons(wanted: dict[str, Any], path: list[str]) -> Iterator[tuple[list[str], str, Any]]:
    """A nested filter as a flat list of path, operator and operand."""
    for name, operand in wanted.items():
        if name in _OPERATORS:
            yield path, name, operand
        elif name.startswith("$"):
            raise Invalid(f"filter: there is no operator `{name}`; there are: {', '.join(_OPERATORS)}")
        elif isinstance(operand, dict) and operand:
            yield from _comparisons(operand, [*path, name])
        else:
            yield [*path, name], "$eq", operand
