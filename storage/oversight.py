"""What the platform sees across tenants: instances, summaries and background work."""

from typing import Literal
from uuid import UUID

from storage.database import Database, Row, matching
from storage.instances import TRIAL
from storage.pages import Paging, page

JobKind = Literal["generation", "learning", "timer"]

_THREAD = "JOIN threads t ON (t.tenant_id, t.id) = (x.tenant_id, x.thread_id) AND NOT t.sandboxed"
_INSTANCES = f"""
    SELECT x.seq, x.tenant_id, x.id, x.contact_id, x.version, x.status, x.flow #>> '{{cursor,node}}' AS node,
        (SELECT document ->> 'name' FROM workflow_versions v
         WHERE (v.tenant_id, v.workflow_id, v.version) = (x.tenant_id, x.workflow_id, x.version)) AS workflow,
        x.created_at, x.updated_at
    FROM instances x {_THREAD} WHERE x.version <> {TRIAL}"""
_SUMMARIES = f"""SELECT x.seq, x.tenant_id, x.thread_id, x.contact_id, x.summary, x.heard_at
                 FROM thread_memories x {_THREAD} WHERE x.summary <> ''"""
_JOBS: dict[JobKind, str] = {
    "generation": "SELECT seq, tenant_id, slug AS name, status, error, created_at, finished_at FROM generations",
    "learning": """SELECT seq, tenant_id, job AS name, status, error, started_at AS created_at, finished_at
                   FROM learning_runs""",
    # One that succeeds is deleted, and one that fails is tried again.
    "timer": """SELECT id AS seq, (args ->> 'tenant_id')::uuid AS tenant_id, args ->> 'purpose' AS name, attempts,
                    CASE WHEN attempts > 0 THEN 'failed' WHEN status = 'doing' THEN 'running' ELSE 'queued' END
                        AS status, scheduled_at AS retry_at
                FROM procrastinate_jobs""",
}


async def instances(db: Database, paging: Paging, **wanted: UUID | str | None) -> Row:
    return await _listed(db, _INSTANCES, paging, wanted)


async def summaries(db: Database, paging: Paging, **wanted: UUID | str | None) -> Row:
    return await _listed(db, _SUMMARIES, paging, wanted)


async def jobs(db: Database, paging: Paging, kind: JobKind, **wanted: UUID | str | None) -> Row:
    return await _listed(db, _JOBS[kind], paging, wanted)


async def _listed(db: Database, select: str, paging: Paging, wanted: Row) -> Row:
    named = f"""SELECT *, (SELECT name FROM tenants WHERE id = found.tenant_id) AS tenant
                FROM ({select}) found WHERE true{matching(wanted)}"""
    return await page(db, named, paging, **wanted)
