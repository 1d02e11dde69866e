"""The platform's library of workflow templates."""

from typing import Any

from psycopg.types.json import Json

from storage.database import Database, Row
from storage.pages import Paging, page

_COLUMNS = "slug, industry, document ->> 'name' AS name, document ->> 'description' AS description, updated_at"


async def save(db: Database, slug: str, industry: str | None, document: dict[str, Any]) -> Row:
    (row,) = await db.all(
        f"""INSERT INTO workflow_templates (slug, industry, document) VALUES (%(slug)s, %(industry)s, %(document)s)
            ON CONFLICT (slug) DO UPDATE
            SET industry = excluded.industry, document = excluded.document, updated_at = now()
            RETURNING {_COLUMNS}""",
        slug=slug,
        industry=industry,
        document=Json(document),
    )
    return row


async def get(db: Database, slug: str) -> Row:
    return await db.found(
        "template", f"SELECT {_COLUMNS}, document FROM workflow_templates WHERE slug = %(slug)s", slug=slug
    )


async def listed(db: Database, paging: Paging, industry: str | None) -> Row:
    where = "WHERE industry = %(industry)s" if industry else ""
    return await page(db, f"SELECT seq, {_COLUMNS} FROM workflow_templates {where}", paging, industry=industry)


async def remove(db: Database, slug: str) -> None:
    await db.found("template", "DELETE FROM workflow_templates WHERE slug = %(slug)s RETURNING slug", slug=slug)
