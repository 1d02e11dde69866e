"""Instances: one thread's progress through one version of a workflow. Also their node logs."""

from collections.abc import Sequence
from datetime import datetime
from typing import cast
from uuid import UUID

from psycopg.types.json import Jsonb

from domain.flow import Flow, InstanceStatus, LogEntry
from storage.contacts import name_of
from storage.database import Row, Scope, Write, matching
from storage.pages import Paging, page
from storage.threads import NOT_A_TEST

LIVE = "status IN ('running', 'paused')"
TRIAL = 0
"""The version of a test chat that runs a document of its own."""

# An expression for the instance of the run `r` on the thread `t`.
CLAIMED_SQL = """(SELECT jsonb_build_object('version', version, 'flow', flow || jsonb_build_object('status', status))
                  FROM instances WHERE tenant_id = t.tenant_id AND thread_id = t.id AND workflow_id = r.workflow_id)"""

_SELECT = f"""
    SELECT i.seq, i.id, i.thread_id, i.workflow_id AS assistant_id, i.version, i.contact_id, i.status,
        {name_of("i")} AS contact_name, i.flow -> 'variables' AS variables,
        i.flow #>> '{{cursor,node}}' AS node, i.flow #>> '{{task,node}}' AS side_task,
        CASE WHEN purpose <> 'stopped' THEN due_at END AS wakes_at, i.created_at, i.updated_at
    FROM instances i LEFT JOIN timers USING (tenant_id, thread_id, workflow_id) WHERE i.tenant_id = %(tenant)s"""


def saved(thread_id: UUID, workflow_id: UUID, contact_id: str, version: int, flow: Flow) -> Write:
    return Write(
        """INSERT INTO instances (tenant_id, thread_id, workflow_id, contact_id, version, status, flow)
           VALUES (%(tenant)s, %(thread)s, %(workflow)s, %(contact)s, %(version)s, %(status)s, %(flow)s)
           ON CONFLICT (tenant_id, thread_id, workflow_id) DO UPDATE SET
               version = excluded.version, status = excluded.status, flow = excluded.flow, updated_at = now()""",
        {
            "thread": thread_id,
            "workflow": workflow_id,
            "contact": contact_id,
            "version": version,
            "status": flow["status"],
            "flow": Jsonb(flow),
        },
    )


def logged(
    thread_id: UUID, turn: int, workflow_id: UUID, version: int, entries: Sequence[LogEntry], now: datetime
) -> Write:
    return Write(
        """INSERT INTO node_logs
           VALUES (%(tenant)s, %(thread)s, %(turn)s, %(workflow)s, %(version)s, %(entries)s, %(now)s)""",
        {
            "thread": thread_id,
            "turn": turn,
            "workflow": workflow_id,
            "version": version,
            "entries": Jsonb(entries),
            "now": now,
        },
    )


async def get(db: Scope, instance_id: UUID) -> Row:
    row = await db.found("instance", f"{_SELECT} AND i.id = %(id)s", id=instance_id)
    del row["seq"]
    return row


async def held_by(db: Scope, thread_id: UUID, workflow_id: UUID) -> Row | None:
    """As a claim would read it."""
    place = "(SELECT %(tenant)s AS tenant_id, %(thread)s AS id) t, (SELECT %(workflow)s AS workflow_id) r"
    (row,) = await db.all(f"SELECT {CLAIMED_SQL} AS instance FROM {place}", thread=thread_id, workflow=workflow_id)
    return cast(Row | None, row["instance"])


async def listed(db: Scope, paging: Paging, **wanted: UUID | str | None) -> Row:
    """`wanted` can hold workflow_id, thread_id, contact_id and status."""
    conditions = matching(wanted, "i.")
    conditions += "" if wanted.get("thread_id") else f" AND {NOT_A_TEST}"
    conditions += "" if wanted.get("thread_id") else f" AND i.version <> {TRIAL}"
    return await page(db, _SELECT + conditions, paging, **wanted)


async def logs(db: Scope, paging: Paging, instance: Row) -> Row:
    select = """SELECT turn AS seq, turn, version, entries, created_at FROM node_logs
                WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s AND workflow_id = %(workflow)s"""
    return await page(db, select, paging, thread=instance["thread_id"], workflow=instance["assistant_id"])


def status_set(instance: Row, status: InstanceStatus) -> Write:
    return Write(
        "UPDATE instances SET status = %(status)s, updated_at = now() WHERE tenant_id = %(tenant)s AND id = %(id)s",
        {"id": instance["id"], "status": status},
    )
