"""Segments, and the tag bindings, taggings and schedules that start workflows."""

from typing import Annotated
from uuid import UUID, uuid4

from fastapi import Depends

from domain.audiences import Binding, Schedule, Tagging
from domain.contacts import Segment, Tag
from domain.errors import Invalid
from graphs.snapshot import Published
from server.auth import Manager, Staff
from server.paging import Page
from server.wire import router
from storage import bindings, campaigns, schedules, segments, taggings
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


@routes.post("/taggings", status_code=202)
async def add_tagging(body: Tagging, member: Manager) -> Row:
    """Change the tags of a whole audience, in the background. Bound workflows begin at each channel's pace."""
    if (segment := body.audience.segment) and segment not in await segments.load(member.db):
        raise Invalid(f"there is no segment `{segment}`; define it first")
    return await taggings.create(member.db, uuid4(), body)


@routes.get("/taggings")
async def list_taggings(paging: Page, member: Manager) -> Row:
    return await taggings.listed(member.db, paging)


@routes.post("/taggings/{tagging_id}/stop")
async def stop_tagging(tagging_id: UUID, member: Manager) -> Row:
    """Contacts who have been tagged stay so, and their workflows go on."""
    return await taggings.stop(member.db, tagging_id)


@routes.get("/campaigns")
async def list_campaigns(member: Manager) -> Row:
    """The workflows whose starts wait in line. `postponed` when quiet hours or the daily cap hold all of them."""
    tenant, now = await member.tenant(), member.engine.services.clock()
    items = [
        row | {"name": tenant.assistant(str(row["assistant_id"])).workflow.name, "postponed": row["due_at"] > now}
        for row in await campaigns.waiting(member.db)
    ]
    return {"items": items, "next": None}


@routes.post("/campaigns/{assistant_id}/end")
async def end_campaign(assistant: Assistant, member: Manager) -> Row:
    """Terminate the workflow for those who still wait in line. They keep their tags, and those who have begun go on."""
    return {"ended": await campaigns.end(member.db, assistant.id)}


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
