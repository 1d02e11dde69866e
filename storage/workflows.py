"""Published workflows. A version never changes once it is written."""

from uuid import uuid4

from psycopg.types.json import Jsonb

from domain.workflow import Workflow
from storage.database import Row, Scope
from storage.pages import Paging, page
from storage.tenants import CONFIG_CHANGED

_CURRENT = """
    SELECT w.seq, w.id, w.slug, w.version, v.document, w.created_at, v.created_at AS updated_at
    FROM workflows w
    JOIN workflow_versions v ON (v.tenant_id, v.workflow_id, v.version) = (w.tenant_id, w.id, w.version)
    WHERE w.tenant_id = %(tenant)s"""


async def publish(db: Scope, workflow: Workflow) -> Row:
    """Make the document its slug's current version, unless it is that already."""
    document = workflow.model_dump(mode="json")

    async def work(tx: Scope) -> Row:
        await tx.write(CONFIG_CHANGED)  # Its row lock also makes publishers take turns.
        current = await tx.one(f"{_CURRENT} AND w.slug = %(slug)s", slug=workflow.slug)
        if current and current["document"] == document:
            return {"assistant_id": current["id"], "version": current["version"]}
        (published,) = await tx.all(
            """WITH head AS (
                   INSERT INTO workflows (tenant_id, id, slug, version) VALUES (%(tenant)s, %(id)s, %(slug)s, 1)
                   ON CONFLICT (tenant_id, slug) DO UPDATE SET version = workflows.version + 1
                   RETURNING tenant_id, id, version)
               INSERT INTO workflow_versions (tenant_id, workflow_id, version, document)
               SELECT *, %(document)s FROM head RETURNING workflow_id AS assistant_id, version""",
            id=uuid4(),
            slug=workflow.slug,
            document=Jsonb(document),
        )
        return published

    return await db.atomically(work)


async def current(db: Scope) -> list[Row]:
    return await db.all(f"{_CURRENT} ORDER BY w.seq")


async def listed(db: Scope, paging: Paging) -> Row:
    return await page(db, _CURRENT, paging)
