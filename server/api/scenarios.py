"""A tenant's test scenarios."""

import asyncio
from collections.abc import Sequence
from uuid import UUID

from fastapi import Request, Response
from pydantic import BaseModel, ConfigDict, Field

from domain.documents import read_document, write_yaml
from domain.errors import Invalid
from domain.scenarios import Scenario, scenarios_in
from domain.tenants import Name, Slug
from evals.scenarios.recording import scenario_from
from server.auth import Manager, Member
from server.paging import Page
from server.wire import router
from storage import drafts, scenarios, threads, workflows
from storage.database import Row

routes = router("/api/scenarios", tag="workflows")

_FILE = {"schema": {"type": "object", "description": "One scenario, or a list under `scenarios`."}}
_FILE_BODY = {"requestBody": {"required": True, "content": {"application/json": _FILE, "application/yaml": _FILE}}}


class FromThread(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name | None = Field(None, description="Unset, it is made from the first message.")


@routes.post("")
async def create_scenario(body: Scenario, member: Manager) -> Row:
    """A 409 when the workflow has one of that name."""
    await _require_workflows(member, [body])
    return await scenarios.add(member.db, body)


@routes.get("")
async def list_scenarios(paging: Page, member: Manager, assistant: Slug | None = None) -> Row:
    return await scenarios.listed(member.db, paging, assistant)


@routes.post("/import", openapi_extra=_FILE_BODY)
async def import_scenarios(request: Request, member: Manager) -> Row:
    """All of a YAML or JSON file, or none of it. A scenario replaces the one of its name."""
    data = await request.body()
    given = await asyncio.to_thread(lambda: scenarios_in(read_document(data)))
    await _require_workflows(member, given)
    return {"items": await scenarios.save(member.db, given, replace=True)}


@routes.get("/export")
async def export_scenarios(member: Manager, assistant: Slug | None = None) -> Response:
    """A file for the import, and for `lobster eval`."""
    documents = [scenario.document() for scenario in (await scenarios.load(member.db, assistant)).values()]
    headers = {"Content-Disposition": 'attachment; filename="scenarios.yaml"'}
    content = await asyncio.to_thread(write_yaml, {"scenarios": documents})
    return Response(content, media_type="application/yaml", headers=headers)


@routes.post("/from-thread/{thread_id}")
async def record_scenario(thread_id: UUID, body: FromThread, member: Manager) -> Row:
    """What the customer wrote, with personal details masked, expecting what happened then."""
    scenario = await scenario_from(member.db, member.caller, await member.tenant(), thread_id, body.name)
    return await scenarios.add(member.db, scenario, await threads.contact_of(member.db, thread_id))


@routes.get("/{scenario_id}")
async def get_scenario(scenario_id: UUID, member: Manager) -> Row:
    return await scenarios.get(member.db, scenario_id)


@routes.put("/{scenario_id}")
async def change_scenario(scenario_id: UUID, body: Scenario, member: Manager) -> Row:
    await scenarios.get(member.db, scenario_id)
    await _require_workflows(member, [body])
    return await scenarios.change(member.db, scenario_id, body)


@routes.delete("/{scenario_id}", status_code=204)
async def remove_scenario(scenario_id: UUID, member: Manager) -> None:
    await scenarios.remove(member.db, scenario_id)


async def _require_workflows(member: Member, given: Sequence[Scenario]) -> None:
    """A scenario with a misspelt `assistant` would never be played, and so never hold back a patch."""
    slugs = {scenario.assistant for scenario in given}
    for slug in sorted(slugs - (await workflows.documents(member.db, slugs)).keys()):
        if not await drafts.find(member.db, slug):
            raise Invalid(f"assistant: there is no workflow or draft `{slug}`")
