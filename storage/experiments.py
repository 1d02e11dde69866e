"""A/B tests. Starting or ending one changes the tenant's configuration, from which turns serve it."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID, uuid4

from psycopg.types.json import Jsonb

from domain.experiments import Experiment, ExperimentStatus, Measure
from storage.database import Row, Scope, Write
from storage.pages import Paging, page

_COLUMNS = """id, patch_id, workflow_id AS assistant_id, node, segment, percent, measure, status, results, started_at,
              ended_at"""
_OURS = "FROM experiments WHERE tenant_id = %(tenant)s"


async def served(db: Scope) -> dict[tuple[UUID, str], Experiment]:
    """By workflow and node."""
    return {
        (row["workflow_id"], row["node"]): Experiment(
            row["id"], row["percent"], row["segment"], {(language, old): new for language, old, new in row["swaps"]}
        )
        for row in await db.all(f"SELECT * {_OURS} AND status = 'running'")
    }


async def start(
    db: Scope,
    *,
    patch_id: UUID,
    workflow_id: UUID,
    node: str,
    segment: str | None,
    swaps: Sequence[Sequence[str]],
    percent: int,
    measure: Measure,
    at: datetime,
) -> Row:
    (row,) = await db.all(
        f"""INSERT INTO experiments (tenant_id, id, patch_id, workflow_id, node, segment, swaps, percent, measure,
                                     started_at)
            VALUES (%(tenant)s, %(id)s, %(patch)s, %(workflow)s, %(node)s, %(segment)s, %(swaps)s, %(percent)s,
                    %(measure)s, %(at)s) RETURNING {_COLUMNS}""",
        id=uuid4(),
        patch=patch_id,
        workflow=workflow_id,
        node=node,
        segment=segment,
        swaps=Jsonb(swaps),
        percent=percent,
        measure=measure,
        at=at,
    )
    return row


def ended(patch_id: UUID, status: ExperimentStatus, at: datetime) -> Write:
    """The patch's running test, if it has one."""
    return Write(
        """UPDATE experiments SET status = %(status)s, ended_at = %(at)s
           WHERE tenant_id = %(tenant)s AND patch_id = %(patch)s AND status = 'running'""",
        {"patch": patch_id, "status": status, "at": at},
    )


def counted(experiment_id: UUID, results: Row) -> Write:
    return Write(
        "UPDATE experiments SET results = %(results)s WHERE tenant_id = %(tenant)s AND id = %(id)s",
        {"id": experiment_id, "results": Jsonb(results)},
    )


async def get(db: Scope, experiment_id: UUID) -> Row:
    return await db.found("experiment", f"SELECT {_COLUMNS} {_OURS} AND id = %(id)s", id=experiment_id)


async def running(db: Scope) -> list[Row]:
    return await db.all(f"SELECT {_COLUMNS} {_OURS} AND status = 'running' ORDER BY seq")


async def listed(db: Scope, paging: Paging, status: ExperimentStatus | None) -> Row:
    select = f"SELECT seq, {_COLUMNS} {_OURS} AND status = coalesce(%(status)s, status)"
    return await page(db, select, paging, status=status)
