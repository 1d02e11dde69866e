"""The dashboard, its export, and the lists behind its figures."""

import asyncio
from datetime import date, timedelta
from typing import Annotated

from fastapi import Depends, Query, Response

from domain import dashboard as shaped
from domain.dashboard import Period
from domain.sheets import as_csv
from server.auth import Manager
from server.paging import Page
from server.wire import router
from storage import dashboard
from storage.database import Row

routes = router("/api/dashboard", tag="dashboard")

Day = Annotated[date | None, Query(ge=date(2000, 1, 1), lt=date(3000, 1, 1))]


async def _period(member: Manager, start: Day = None, end: Day = None) -> Period:
    zone = (await member.tenant()).settings.zone
    end = end or member.engine.services.clock().astimezone(zone).date()
    return Period(start or end - timedelta(shaped.USUAL_DAYS - 1), end, zone)


Asked = Annotated[Period, Depends(_period)]


@routes.get("")
async def get_dashboard(period: Asked, member: Manager) -> Row:
    """From `start` to `end` in the tenant's time zone. By default, the 30 days up to today."""
    # First, so that figures which are said to be complete are.
    upkeep = await dashboard.upkeep(member.db, period)
    sums, days, sold = await asyncio.gather(
        dashboard.sums(member.db, period),
        dashboard.sums_by_day(member.db, period),
        dashboard.revenue(member.db, period),
    )
    funnels = [
        {"id": each.id, "name": each.workflow.name, "stages": shaped.funnel(sums, each.id, each.workflow.stages)}
        for each in (await member.tenant()).assistants
        if len(each.workflow.stages) > 1
    ]
    return {
        "start": period.start,
        "end": period.end,
        "timezone": period.zone.key,
        "revenue": shaped.revenue(period, sold),
        **shaped.figures(sums),
        "funnels": sorted(funnels, key=lambda funnel: -funnel["stages"][0]["chats"]),
        **upkeep,
        "days": shaped.daily(period, days),
    }


@routes.get("/export", response_class=Response)
async def export_dashboard(period: Asked, member: Manager) -> Response:
    """The same figures as CSV, one a row."""
    rows = [("figure", "of", "value"), *shaped.lines(await get_dashboard(period, member))]
    headers = {"Content-Disposition": f'attachment; filename="dashboard-{period.start}-{period.end}.csv"'}
    return Response(as_csv(rows), media_type="text/csv", headers=headers)


@routes.get("/chats")
async def list_counted_chats(
    period: Asked, paging: Page, member: Manager, fact: Annotated[list[str] | None, Query(max_length=50)] = None
) -> Row:
    """Those that have any `fact`, such as `outcome:resolved`. By default, every conversation."""
    return await dashboard.chats(member.db, paging, period, fact or ["messages:customer"])


@routes.get("/orders")
async def list_counted_orders(
    period: Asked,
    paging: Page,
    member: Manager,
    currency: str | None = None,
    source: str | None = None,
    seller_id: Annotated[str | None, Query(description="`none` for orders that are nobody's.")] = None,
) -> Row:
    """Each with the `amount` that it adds to revenue."""
    return await dashboard.orders(member.db, paging, period, currency=currency, source=source, seller_id=seller_id)
