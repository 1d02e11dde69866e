"""The monthly statement of tokens and cost."""

from datetime import UTC, date, datetime
from typing import Annotated
from uuid import UUID

from fastapi import Query, Response

from domain.sheets import as_csv
from server.auth import Manager, Platform
from server.wire import router
from storage import tenants, usage
from storage.database import Row

routes = router("/api", tag="usage")

_COLUMNS = ("day", "scene", "model", "requests", "input_tokens", "output_tokens", "cost")

Month = Annotated[
    str | None, Query(pattern=r"^2[0-9]{3}-(0[1-9]|1[0-2])$", description="YYYY-MM; this month if unset.")
]


def _first_day(month: str | None) -> date:
    return date.fromisoformat(f"{month}-01") if month else datetime.now(UTC).date().replace(day=1)


@routes.get("/usage")
async def get_usage(member: Manager, month: Month = None, thread_id: UUID | None = None) -> Row:
    return await usage.statement(member.db, _first_day(month), thread_id)


@routes.get("/platform/usage")
async def get_platform_usage(
    engine: Platform, by: usage.Grouping = "tenant", month: Month = None, tenant_id: UUID | None = None
) -> Row:
    """A month's use across tenants: the latest days first, or else the 200 heaviest users. `total` covers all."""
    return await usage.across_tenants(engine.services.db, _first_day(month), by, tenant_id)


@routes.get("/tenants/{tenant_id}/statement")
async def export_statement(tenant_id: UUID, engine: Platform, month: Month = None) -> Response:
    """The tenant's month as a CSV file, whose last row is the total."""
    found = await get_tenant_usage(tenant_id, engine, month)
    rows = [[line.get(name, "") for name in _COLUMNS] for line in (*found["lines"], found["total"] | {"day": "total"})]
    headers = {"Content-Disposition": f'attachment; filename="statement-{_first_day(month):%Y-%m}.csv"'}
    return Response(as_csv([_COLUMNS, *rows]), media_type="text/csv", headers=headers)


@routes.get("/tenants/{tenant_id}/usage")
async def get_tenant_usage(tenant_id: UUID, engine: Platform, month: Month = None) -> Row:
    db = engine.services.db.scope(tenant_id)
    await tenants.get(db)
    return await usage.statement(db, _first_day(month), None)
