"""Tenants, and the version that tells every process when their configuration has changed."""

from typing import Any
from uuid import UUID

from psycopg.types.json import Jsonb

from domain.errors import Conflict
from domain.tenants import TenantLimits
from storage.database import Database, Row, Scope, Write
from storage.pages import Paging, page

_COLUMNS = "id, slug, name, industry, limits, created_at"

CONFIG_CHANGED = Write("UPDATE tenants SET config_version = config_version + 1 WHERE id = %(tenant)s", {})
PLATFORM_CHANGED = Write("UPDATE tenants SET config_version = config_version + 1", {})


async def create(db: Scope, slug: str, name: str, industry: str | None) -> None:
    created = await db.one(
        """INSERT INTO tenants (id, slug, name, industry) VALUES (%(tenant)s, %(slug)s, %(name)s, %(industry)s)
           ON CONFLICT DO NOTHING RETURNING id""",
        slug=slug,
        name=name,
        industry=industry,
    )
    if created is None:
        raise Conflict(f"a tenant with the slug `{slug}` exists already")


async def id_of(db: Database, slug: str) -> UUID | None:
    row = await db.one("SELECT id FROM tenants WHERE slug = %(slug)s", slug=slug)
    return row["id"] if row else None


async def get(db: Scope) -> Row:
    return await db.found("tenant", "SELECT * FROM tenants WHERE id = %(tenant)s")


async def lock(tx: Scope) -> Row:
    """Every change of configuration or knowledge updates the tenant's row, so holding it keeps the others waiting."""
    return await tx.found("tenant", "SELECT * FROM tenants WHERE id = %(tenant)s FOR NO KEY UPDATE")


async def listed(db: Database, paging: Paging, words: str) -> Row:
    select = f"SELECT seq, {_COLUMNS} FROM tenants WHERE strpos(lower(slug || ' ' || name), lower(%(words)s)) > 0"
    return await page(db, select, paging, words=words)


async def set_limits(db: Scope, limits: TenantLimits) -> Row:
    return await db.found(
        "tenant",
        f"""UPDATE tenants SET limits = %(limits)s, config_version = config_version + 1
            WHERE id = %(tenant)s RETURNING {_COLUMNS}""",
        limits=Jsonb(limits.model_dump()),
    )


async def change_settings(db: Scope, changes: dict[str, Any]) -> None:
    """Replace the named settings. Under those that are groups of settings, replace only the named keys."""
    await db.all(
        """UPDATE tenants SET config_version = config_version + 1,
               settings = settings || %(changes)s || (
                   SELECT jsonb_object_agg(key, coalesce(settings -> key, '{}') || coalesce(%(changes)s -> key, '{}'))
                   FROM unnest(%(groups)s::text[]) key)
           WHERE id = %(tenant)s""",
        changes=Jsonb(changes),
        groups=["rules", "outreach", "memory", "review", "learning", "inbox"],
    )
