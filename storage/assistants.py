"""Workflows as the LangGraph API names them, and deleting one."""

from uuid import UUID

from psycopg.errors import ForeignKeyViolation

from domain.errors import Conflict
from storage import drafts
from storage.database import Row, Scope
from storage.instances import LIVE
from storage.tenants import CONFIG_CHANGED

_JOINED = """workflows w JOIN workflow_versions v ON (v.tenant_id, v.workflow_id) = (w.tenant_id, w.id)
    WHERE w.tenant_id = %(tenant)s"""
_SELECT = f"""
    SELECT w.id AS assistant_id, coalesce(v.graph_id, w.slug) AS graph_id, v.document ->> 'name' AS name,
        v.document ->> 'description' AS description, v.version, v.metadata, w.created_at, v.created_at AS updated_at
    FROM {_JOINED}"""

_ITS = "tenant_id = %(tenant)s AND workflow_id = %(id)s"
# Every other table that depends on a workflow says so with a foreign key.
_DEPENDANTS = {
    "threads with unfinished runs": f"""SELECT thread_id AS name FROM runs
        WHERE {_ITS} AND (status = 'pending' OR status = 'later')""",
    "live instances": f"SELECT id AS name FROM instances WHERE {_ITS} AND {LIVE}",
    "workflows that include it": f"""SELECT w.slug AS name FROM {_JOINED} AND v.version = w.version AND EXISTS (
        SELECT FROM json_array_elements(v.document -> 'nodes') node
        WHERE node ->> 'type' = 'sub_workflow' AND node ->> 'workflow' = %(slug)s)""",
}


async def current(db: Scope) -> list[Row]:
    return await db.all(f"{_SELECT} AND v.version = w.version ORDER BY w.seq")


async def get(db: Scope, workflow_id: UUID) -> Row:
    return await db.found("assistant", f"{_SELECT} AND v.version = w.version AND w.id = %(id)s", id=workflow_id)


async def versions(db: Scope, workflow_id: UUID) -> list[Row]:
    return await db.all(f"{_SELECT} AND w.id = %(id)s ORDER BY v.version DESC", id=workflow_id)


async def id_state(db: Scope, workflow_id: UUID) -> Row:
    """Whether an assistant has this id (`exists`), and whether one ever had (`used`)."""
    (row,) = await db.all(
        f"""SELECT EXISTS (SELECT FROM workflows WHERE tenant_id = %(tenant)s AND id = %(id)s),
                   EXISTS (SELECT FROM workflow_versions WHERE {_ITS}) AS used""",
        id=workflow_id,
    )
    return row


async def remove(db: Scope, workflow_id: UUID, slug: str) -> None:
    """Its versions, threads and orders stay."""

    async def work(tx: Scope) -> None:
        await tx.write(CONFIG_CHANGED)
        for kind, select in _DEPENDANTS.items():
            if found := await tx.one(f"{select} LIMIT 1", id=workflow_id, slug=slug):
                raise Conflict(f"`{slug}` cannot be deleted while there are {kind}, such as {found['name']}")
        await drafts.discard(tx, slug)
        await tx.all("DELETE FROM workflows WHERE tenant_id = %(tenant)s AND id = %(id)s", id=workflow_id)

    try:
        await db.atomically(work)
    except ForeignKeyViolation as error:
        kind = (error.diag.table_name or "").replace("_", " ")
        raise Conflict(f"`{slug}` cannot be deleted while there are {kind} that use it") from None
