"""Segments, and the tag bindings and schedules that start workflows."""

from typing import Annotated
from uuid import UUID

from fastapi import Depends

from domain.audiences import Binding, Schedule
from domain.contacts import Segment, Tag
from domain.errors import Invalid
from graphs.snapshot import Published
from server.auth import Manager, Staff
from server.paging import Page
from server.wire import router
from storage import bindings, schedules, segments
from storage.database import Row

routes = router("/api", tag="audiences")


async def _published(assistant_id: str, member: Manager) -> Published:
    return (await member.tenant()).assistant(assistant_id)


Assistant = Annotated[Published, Depends(_published)]


def _startable(published: Published) -> UUID:
    if not published.workflow.nodes:
        raise Invalid(f"`{published.workflow.slug}` has no nodes, so there is nothing to start")
    return published.id


@routes.put("/segments/{name:path}")
async def save_segment(name: Tag, body: Segment, member: Manager) -> Row:
    return await segments.save(member.db, name, body.when)


@routes.get("/segments")
async def list_segments(paging: Page, member: Staff) -> Row:
    return await segments.listed(member.db, paging)


@routes.delete("/segments/{name:path}", status_code=204)
async def remove_segment(name: Tag, member: Manager) -> None:
    await segments.remove(member.db, name)


@routes.put("/bindings/{assistant_id}")
async def bind_tags(published: Assistant, body: Binding, member: Manager) -> Row:
    """Replace the tags that start this workflow. Contacts who have one already are not started."""
    return await bindings.save(member.db, _startable(published), body)


@routes.get("/bindings")
async def list_bindings(paging: Page, member: Manager) -> Row:
    return await bindings.listed(member.db, paging)


@routes.delete("/bindings/{assistant_id}", status_code=204)
async def unbind_tags(published: Assistant, member: Manager) -> None:
    await bindings.remove(member.db, published.id)


@routes.post("/schedules")
async def add_schedule(body: Schedule, member: Manager) -> Row:
    tenant = await member.tenant()
    now = member.engine.services.clock().astimezone(tenant.settings.zone)
    return await schedules.create(member.db, _startable(tenant.assistant(body.assistant_id)), body, now)


@routes.get("/schedules")
async def list_schedules(paging: Page, member: Manager) -> Row:
    return await schedules.listed(member.db, paging)


@routes.delete("/schedules/{schedule_id}", status_code=204)
async def remove_schedule(schedule_id: UUID, member: Manager) -> None:
    """Instances that it has started go on."""
    await schedules.remove(member.db, schedule_id)
