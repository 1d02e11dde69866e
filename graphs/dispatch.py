"""Giving each ticket a person and a deadline, and escalating when that passes. It is done off the turn's path."""

from datetime import datetime
from functools import partial

from domain.notices import NoticeEvent
from domain.tenants import TenantSettings
from graphs.services import Services
from storage import dispatch, notices
from storage.database import Scope

PER_TENANT = 100


async def dispatch_tickets(services: Services) -> None:
    for found in await dispatch.needing_attention(services.db, services.clock(), PER_TENANT):
        tenant = await services.snapshot(found["tenant_id"], found["config_version"])
        now = services.clock().astimezone(tenant.settings.zone)
        await services.db.scope(tenant.id).atomically(partial(_dispatch, found["id"], tenant.settings, now))


async def _dispatch(ticket_id: str, settings: TenantSettings, now: datetime, tx: Scope) -> None:
    if (ticket := await dispatch.lock(tx, ticket_id, now)) is None:
        return
    assignee, is_late = ticket["assignee_id"], ticket["is_late"]
    if assignee is None or (is_late and not ticket["taken_at"]):
        assignee = await dispatch.best_for(tx, ticket) or assignee
    event: NoticeEvent | None = None
    if is_late:
        event = "overdue"
    elif ticket["due_at"] is None and (ticket["urgent"] or not ticket["taken_at"]):  # Not one's own takeover.
        event = "opened"
    elif assignee != ticket["assignee_id"]:
        event = "assigned"
    due_at = ticket["due_at"] or settings.inbox.due(
        now, is_request=ticket["kind"] == "request", is_urgent=ticket["urgent"]
    )
    told = [notices.queued(ticket_id, event, now)] if event else []
    await tx.write(dispatch.dispatched(ticket_id, assignee, due_at, now if is_late else None), *told)
