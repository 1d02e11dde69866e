"""Products and their stock."""

from collections.abc import Collection, Sequence
from decimal import Decimal

from psycopg.types.json import Jsonb

from domain.catalogue import Product, Stocked, dropped_prices, require_distinct, terms
from domain.quotes import Item, units
from storage.database import Row, Scope, Write
from storage.pages import Paging, page

CANDIDATES = 500
NAME_WEIGHT = 10
"""A search term counts this much in a name or tag, and 1 in a description."""

_TAKEN = """(SELECT coalesce(jsonb_object_agg(variant, taken), '{}') FROM stock_taken
             WHERE tenant_id = p.tenant_id AND sku = p.sku) AS taken"""
_NAMED = "products p WHERE tenant_id = %(tenant)s AND sku = ANY(%(skus)s)"
_TAGGED = "tenant_id = %(tenant)s AND (%(tags)s = '[]'::jsonb OR document -> 'tags' @> %(tags)s)"
_ANY = f"SELECT sku, seq, 0 AS relevance FROM products WHERE {_TAGGED} ORDER BY seq"
# OFFSET 0 keeps it to one look-up in the index for each term, whatever the planner believes of the tenant's size.
_RELEVANT = f"""
    SELECT sku, seq, sum(CASE WHEN term = ANY(name_terms) THEN {NAME_WEIGHT} ELSE 1 END) AS relevance
    FROM unnest(%(terms)s::text[]) term, term_keys(%(tenant)s, ARRAY[term]) wanted,
        LATERAL (SELECT tenant_id, sku, seq, name_terms, document FROM products WHERE keys @> wanted OFFSET 0) having_it
    WHERE {_TAGGED} GROUP BY seq, sku ORDER BY relevance DESC, seq"""


async def save(db: Scope, products: Sequence[Product]) -> dict[str, set[Decimal]]:
    """Add products, or replace those whose skus exist. Returns, by sku, the prices that no longer hold."""
    require_distinct("sku", (product.sku for product in products))
    rows = [
        {
            "sku": product.sku,
            "document": product.model_dump(mode="json", exclude_defaults=True),
            "name_terms": terms(product.sku, product.name, *product.tags),
            "other_terms": terms(product.description, *(variant.name for variant in product.variants)),
        }
        for product in products
    ]

    async def work(tx: Scope) -> dict[str, set[Decimal]]:
        old = await get(tx, [product.sku for product in products], lock=True)
        await tx.all(
            """INSERT INTO products (tenant_id, sku, document, name_terms, other_terms)
               SELECT %(tenant)s, sku, document, name_terms, other_terms
               FROM jsonb_populate_recordset(NULL::products, %(rows)s)
               ON CONFLICT (tenant_id, sku) DO UPDATE SET document = excluded.document,
                   name_terms = excluded.name_terms, other_terms = excluded.other_terms""",
            rows=Jsonb(rows),
        )
        return {new.sku: dropped_prices(old[new.sku].product, new) for new in products if new.sku in old}

    return await db.atomically(work)


async def get(db: Scope, skus: Collection[str], *, lock: bool = False) -> dict[str, Stocked]:
    """With `lock`, nobody else can edit these products or take their stock until the transaction ends."""
    if lock:
        # A statement of its own: one that had waited for the lock would still see the stock as it was before.
        await db.all(f"SELECT sku FROM {_NAMED} ORDER BY sku FOR NO KEY UPDATE", skus=list(skus))
    rows = await db.all(f"SELECT sku, document, {_TAKEN} FROM {_NAMED}", skus=list(skus))
    return {row["sku"]: _stocked(row) for row in rows}


async def skus_named(db: Scope, names: Collection[str]) -> dict[str, list[str]]:
    rows = await db.all(
        """SELECT document ->> 'name' AS name, array_agg(sku ORDER BY sku) AS skus FROM products
           WHERE tenant_id = %(tenant)s AND document ->> 'name' = ANY(%(names)s) GROUP BY 1""",
        names=list(names),
    )
    return {row["name"]: row["skus"] for row in rows}


async def search(db: Scope, query: str = "", tags: Sequence[str] = (), limit: int = CANDIDATES) -> list[Stocked]:
    """Products that have all the tags and share words with the query, if there is one. Best first."""
    rows = await db.all(
        f"""SELECT document, {_TAKEN}, relevance
            FROM ({_RELEVANT if query else _ANY} LIMIT %(limit)s) best,
                LATERAL (SELECT * FROM products WHERE tenant_id = %(tenant)s AND sku = best.sku LIMIT 1) p
            ORDER BY relevance DESC, best.seq""",
        terms=terms(query),
        tags=Jsonb(list(tags)),
        limit=limit,
    )
    return [_stocked(row) for row in rows]


async def currencies(db: Scope) -> list[str]:
    """Those that the first products are priced in, commonest first."""
    rows = await db.all(
        """SELECT coalesce(document ->> 'currency', 'CNY') AS code
           FROM (SELECT document FROM products WHERE tenant_id = %(tenant)s ORDER BY seq LIMIT 50) first
           GROUP BY 1 ORDER BY count(*) DESC, 1"""
    )
    return [row["code"] for row in rows]


async def listed(db: Scope, paging: Paging, q: str | None = None) -> Row:
    select = f"SELECT seq, document, {_TAKEN} FROM products p WHERE tenant_id = %(tenant)s"
    select += " AND strpos(lower(concat(sku, ' ', document ->> 'name')), lower(%(q)s)) > 0" if q else ""
    found = await page(db, select, paging, q=q)
    items = [
        each.product.model_dump(mode="json") | {"left": {v.code: each.left(v) for v in each.product.variants}}
        for each in map(_stocked, found["items"])
    ]
    return found | {"items": items}


async def remove(db: Scope, sku: str) -> None:
    await db.found("product", f"DELETE FROM {_NAMED} RETURNING sku", skus=[sku])


def taken(basket: Sequence[Item]) -> Write:
    return _moved(basket, 1)


def returned(basket: Sequence[Item]) -> Write:
    return _moved(basket, -1)


def _moved(basket: Sequence[Item], sign: int) -> Write:
    rows = [
        {"sku": sku, "variant": code, "taken": sign * count} for (sku, code), count in sorted(units(basket).items())
    ]
    return Write(
        """INSERT INTO stock_taken AS s
           SELECT %(tenant)s, sku, variant, taken FROM jsonb_populate_recordset(NULL::stock_taken, %(rows)s)
           ON CONFLICT (tenant_id, sku, variant) DO UPDATE SET taken = s.taken + excluded.taken""",
        {"rows": Jsonb(rows)},
    )


def _stocked(row: Row) -> Stocked:
    return Stocked(Product.model_validate(row["document"]), row["taken"], row.get("relevance", 0))
