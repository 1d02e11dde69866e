"""Published workflows. A version never changes once it is written."""

from collections.abc import Collection
from typing import Any, NamedTuple
from uuid import UUID, uuid4

import orjson
from psycopg.types.json import Json, Jsonb

from domain.errors import Conflict, NotFound
from domain.workflow import Workflow
from storage.database import Row, Scope
from storage.pages import Paging, page
from storage.tenants import CONFIG_CHANGED

_VERSIONS = """
    SELECT w.seq, w.id, w.slug, v.version, v.document, w.created_at, v.created_at AS updated_at
    FROM workflows w JOIN workflow_versions v ON (v.tenant_id, v.workflow_id) = (w.tenant_id, w.id)
    WHERE w.tenant_id = %(tenant)s"""
_CURRENT = f"{_VERSIONS} AND v.version = w.version"


class Label(NamedTuple):
    """What a version says of itself as an assistant, besides its document."""

    graph_id: str | None
    metadata: dict[str, Any]


_PUBLISHED = Label(None, {"created_by": "system"})  # Studio opens a graph's system assistant.


async def publish(
    db: Scope,
    workflow: Workflow,
    base_version: int | None = None,
    *,
    label: Label | None = None,
    new_id: UUID | None = None,
) -> Row:
    """Make the document its slug's current version, unless it is that already.

    With `base_version`, refuse unless that is the current one. It is 0 for a new slug.
    With no `label`, it keeps the one that it has.
    """
    document = workflow.document()

    async def work(tx: Scope) -> Row:
        await tx.write(CONFIG_CHANGED)  # Its row lock also makes publishers take turns.
        current = await find(tx, workflow.slug)
        kept = await label_of(tx, current["id"], current["version"]) if current else _PUBLISHED
        if current and orjson.dumps(current["document"]) == orjson.dumps(document) and label in (None, kept):
            return {"assistant_id": current["id"], "version": current["version"]}
        if base_version not in (None, latest := current["version"] if current else 0):
            raise Conflict(
                f"this was made from version {base_version} of `{workflow.slug}`, which is now at version {latest}; "
                f"take in the changes, and send it again with base_version={latest}"
            )
        (published,) = await tx.all(
            """WITH head AS (
                   INSERT INTO workflows (tenant_id, id, slug, version) VALUES (%(tenant)s, %(id)s, %(slug)s, 1)
                   ON CONFLICT (tenant_id, slug) DO UPDATE SET version = workflows.version + 1
                   RETURNING tenant_id, id, version)
               INSERT INTO workflow_versions (tenant_id, workflow_id, version, document, graph_id, metadata)
               SELECT *, %(document)s, %(graph)s, %(metadata)s FROM head
               RETURNING workflow_id AS assistant_id, version""",
            id=new_id or uuid4(),
            graph=(label or kept).graph_id,
            metadata=Jsonb((label or kept).metadata),
            slug=workflow.slug,
            document=Json(document),
        )
        return published

    return await db.atomically(work)


async def label_of(db: Scope, workflow_id: UUID, number: int) -> Label:
    (row,) = await db.all(
        """SELECT graph_id, metadata FROM workflow_versions
           WHERE tenant_id = %(tenant)s AND workflow_id = %(id)s AND version = %(number)s""",
        id=workflow_id,
        number=number,
    )
    return Label(**row)


async def current(db: Scope) -> list[Row]:
    return await db.all(f"{_CURRENT} ORDER BY w.seq")


async def current_unless_held(db: Scope, held: Collection[tuple[UUID, int]]) -> list[Row]:
    """As `current`, with no `document` for those that are `held`, by id and version."""
    return await db.all(
        f"""SELECT id, version, created_at, updated_at,
                CASE WHEN (id, version) NOT IN (SELECT * FROM unnest(%(ids)s::uuid[], %(versions)s::integer[]))
                THEN document END AS document
            FROM ({_CURRENT}) heads ORDER BY seq""",
        ids=[workflow_id for workflow_id, _ in held],
        versions=[number for _, number in held],
    )


async def find(db: Scope, slug: str) -> Row | None:
    return await db.one(f"{_CURRENT} AND w.slug = %(slug)s", slug=slug)


async def documents(db: Scope, slugs: Collection[str]) -> dict[str, dict[str, Any]]:
    """The current documents of those slugs that are published."""
    rows = await db.all(f"{_CURRENT} AND w.slug = ANY(%(slugs)s)", slugs=list(slugs))
    return {row["slug"]: row["document"] for row in rows}


async def listed(db: Scope, paging: Paging) -> Row:
    return await page(db, _CURRENT, paging)


async def version(db: Scope, workflow_id: UUID, number: int) -> Row:
    row = await db.one(f"{_VERSIONS} AND w.id = %(id)s AND v.version = %(number)s", id=workflow_id, number=number)
    if row is None:
        raise NotFound(f"the workflow has no version {number}")
    return row


async def workflow(db: Scope, workflow_id: UUID, number: int) -> Workflow:
    return Workflow.model_validate((await version(db, workflow_id, number))["document"])


async def versions(db: Scope, workflow_id: UUID, paging: Paging) -> Row:
    select = """SELECT version AS seq, version, created_at FROM workflow_versions
                WHERE tenant_id = %(tenant)s AND workflow_id = %(id)s"""
    return await page(db, select, paging, id=workflow_id)
