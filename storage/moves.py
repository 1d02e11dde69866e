"""Live instances that are on an older version of their workflow."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from psycopg.types.json import Jsonb

from domain.flow import Flow
from storage.database import Row, Scope, Write
from storage.instances import LIVE, TRIAL

_BEHIND = f"""instances WHERE tenant_id = %(tenant)s AND workflow_id = %(workflow)s AND {LIVE}
    AND version < %(version)s AND version <> {TRIAL}"""
_PLACE = "version, flow #>> '{cursor,node}' AS node, flow #>> '{task,node}' AS side_task"


async def places(db: Scope, workflow_id: UUID, version: int) -> list[Row]:
    """The instances, grouped by where they stand."""
    return await db.all(
        f"""SELECT {_PLACE}, array_agg(thread_id ORDER BY seq) AS thread_ids
            FROM {_BEHIND} GROUP BY 1, 2, 3 ORDER BY 1, 2, 3""",
        workflow=workflow_id,
        version=version,
    )


async def hold(tx: Scope, thread_ids: Sequence[UUID], workflow_id: UUID, version: int) -> list[Row]:
    """Lock the threads, and read their instances as they are now. Some may have gone on since they were listed."""
    lock = "SELECT FROM threads WHERE tenant_id = %(tenant)s AND id = ANY(%(threads)s) ORDER BY id FOR NO KEY UPDATE"
    await tx.all(lock, threads=list(thread_ids))
    return await tx.all(
        f"""SELECT {_PLACE}, thread_id, contact_id, flow || jsonb_build_object('status', status) AS flow
            FROM {_BEHIND} AND thread_id = ANY(%(threads)s)""",
        threads=list(thread_ids),
        workflow=workflow_id,
        version=version,
    )


def moved(flows: Mapping[UUID, Flow], workflow_id: UUID, version: int) -> Write:
    """For threads that this transaction holds."""
    return Write(
        """UPDATE instances SET version = %(version)s, flow = %(flows)s -> thread_id::text, updated_at = now()
           WHERE tenant_id = %(tenant)s AND workflow_id = %(workflow)s AND thread_id = ANY(%(threads)s)""",
        {
            "flows": Jsonb({str(thread_id): flow for thread_id, flow in flows.items()}),
            "threads": list(flows),
            "workflow": workflow_id,
            "version": version,
        },
    )
