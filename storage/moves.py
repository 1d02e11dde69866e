"""Live instances that are on an older version of their workflow."""

from uuid import UUID

from storage.database import Row, Scope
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


async def behind(tx: Scope, thread_id: UUID, workflow_id: UUID, version: int) -> Row | None:
    return await tx.one(
        f"""SELECT {_PLACE}, contact_id, flow || jsonb_build_object('status', status) AS flow
            FROM {_BEHIND} AND thread_id = %(thread)s""",
        thread=thread_id,
        workflow=workflow_id,
        version=version,
    )
