"""The monthly statement of tokens and cost."""

from datetime import UTC, date, datetime
from typing import Annotated
from uuid import UUID

from fastapi import Query

from server.auth import Manager, Platform
from server.wire import router
from storage import tenants, usage
from storage.database import Row

routes = router("/api", tag="usage")

Month = Annotated[
    str | None, Query(pattern=r"^2[0-9]{3}-(0[1-9]|1[0-2])$", description="YYYY-MM; this month if unset.")
]


def _first_day(month: str | None) -> date:
    return date.fromisoformat(f"{month}-01") if month else datetime.now(UTC).date().replace(day=1)


@routes.get("/usage")
async def get_usage(member: Manager, month: Month = None, thread_id: UUID | None = None) -> Row:
    return await usage.statement(member.db, _first_day(month), thread_id)


@routes.get("/tenants/{tenant_id}/usage")
async def get_tenant_usage(tenant_id: UUID, engine: Platform, month: Month = None) -> Row:
    db = engine.services.db.scope(tenant_id)
    await tenants.get(db)
    return await usage.statement(db, _first_day(month), None)
