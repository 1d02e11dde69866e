"""Tokens and cost, by tenant, day, scene, model and thread."""

import asyncio
from collections.abc import Sequence
from datetime import date
from typing import Literal
from uuid import UUID

from psycopg.types.json import Jsonb

from domain.models import Usage
from storage.database import Database, Row, Scope, Write

_TODAY = "(now() AT TIME ZONE 'UTC')::date"
_SUMS = """coalesce(sum(requests), 0)::bigint AS requests, coalesce(sum(input_tokens), 0)::bigint AS input_tokens,
    coalesce(sum(output_tokens), 0)::bigint AS output_tokens, trim_scale(coalesce(sum(cost), 0))::text AS cost"""
_IN_MONTH = "day >= %(month)s AND day < %(month)s + interval '1 month'"

Grouping = Literal["tenant", "day", "model", "scene", "instance"]
_KEYS: dict[Grouping, str] = {"tenant": "tenant_id", "instance": "tenant_id, thread_id"}
_TENANT = ", (SELECT name FROM tenants WHERE id = g.tenant_id) AS tenant"
_CONTACT = ", (SELECT contact_id FROM threads WHERE tenant_id = g.tenant_id AND id = g.thread_id) AS contact_id"
_NAMES: dict[Grouping, str] = {"tenant": _TENANT, "instance": _TENANT + _CONTACT}
HEAVIEST = 200


def recorded(thread_id: UUID, used: Sequence[Usage]) -> Write:
    return Write(
        f"""INSERT INTO model_usage AS u
            SELECT %(tenant)s, {_TODAY}, %(thread)s, scene, model, count(*), sum(input), sum(output), sum(cost)
            FROM jsonb_to_recordset(%(used)s) AS r (scene text, model text, input bigint, output bigint, cost numeric)
            GROUP BY scene, model
            ON CONFLICT (tenant_id, day, thread_id, scene, model) DO UPDATE SET
                requests = u.requests + excluded.requests, cost = u.cost + excluded.cost,
                input_tokens = u.input_tokens + excluded.input_tokens,
                output_tokens = u.output_tokens + excluded.output_tokens""",
        {
            "thread": thread_id,
            "used": Jsonb(
                [
                    {
                        "scene": u.scene,
                        "model": u.model,
                        "input": u.input_tokens,
                        "output": u.output_tokens,
                        "cost": str(u.cost),
                    }
                    for u in used
                ]
            ),
        },
    )


async def tokens_this_month(db: Scope) -> int:
    (row,) = await db.all(
        f"""SELECT coalesce(sum(input_tokens + output_tokens), 0) AS tokens FROM model_usage
            WHERE tenant_id = %(tenant)s AND day >= date_trunc('month', {_TODAY})::date"""
    )
    return int(row["tokens"])


async def statement(db: Scope, month: date, thread_id: UUID | None) -> Row:
    """A month's use: one line for each day, scene and model, and the total."""
    *lines, total = await db.all(
        f"""SELECT day, scene, model, {_SUMS} FROM model_usage WHERE tenant_id = %(tenant)s AND {_IN_MONTH}
               AND thread_id = coalesce(%(thread)s, thread_id)
           GROUP BY GROUPING SETS ((day, scene, model), ()) ORDER BY day NULLS LAST, scene, model""",
        month=month,
        thread=thread_id,
    )
    return {"lines": lines, "total": {name: value for name, value in total.items() if value is not None}}


async def across_tenants(db: Database, month: date, by: Grouping, tenant_id: UUID | None) -> Row:
    keys = _KEYS.get(by, by)
    # By each tenant's id, so that the key finds the month and earlier ones are never read.
    used = f"""model_usage WHERE {_IN_MONTH}
               AND tenant_id = ANY(ARRAY(SELECT id FROM tenants WHERE id = coalesce(%(only)s, id)))"""
    order = "day" if by == "day" else "sum(input_tokens + output_tokens)"
    grouped = f"SELECT {keys}, {_SUMS} FROM {used} GROUP BY {keys} ORDER BY {order} DESC LIMIT {HEAVIEST}"
    lines, total = await asyncio.gather(
        db.all(f"SELECT *{_NAMES.get(by, '')} FROM ({grouped}) g", month=month, only=tenant_id),
        db.one(f"SELECT {_SUMS} FROM {used}", month=month, only=tenant_id),
    )
    return {"lines": lines, "total": total}
