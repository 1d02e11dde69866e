"""Evaluations: playing a workflow's scenarios in the background, their history, and comparing two versions."""

import asyncio
from uuid import UUID

from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ConfigDict, Field

from domain.evaluations import REPEATS
from domain.scenarios import PER_TENANT
from domain.tenants import Slug
from evals.report import report
from evals.scenarios.evaluations import groups_of, start, summarised
from server.api.workflows import Edition
from server.auth import Manager
from server.paging import Page
from server.wire import router
from storage import evaluations
from storage.database import Row

routes = router("/api/evaluations", tag="workflows")


class NewEvaluation(BaseModel):
    model_config = ConfigDict(extra="forbid")

    assistant: Slug
    versions: list[Edition] = Field(["current"], min_length=1, max_length=2, description="Two are compared.")
    scenario_ids: list[UUID] | None = Field(None, max_length=PER_TENANT, description="Unset, all of the workflow's.")
    repeats: int = Field(1, ge=1, le=REPEATS, description="Attempts at each scenario, for pass^k.")


@routes.post("", status_code=202)
async def start_evaluation(body: NewEvaluation, member: Manager) -> Row:
    """It plays the documents and scenarios as they are now. Poll it until its `status` is not `running`."""
    tenant = await member.tenant()
    started = await start(member.db, tenant, body.assistant, body.versions, body.scenario_ids, body.repeats)
    return await get_evaluation(started, member)


@routes.get("")
async def list_evaluations(paging: Page, member: Manager, assistant: Slug | None = None) -> Row:
    listed = await evaluations.listed(member.db, paging, assistant)
    return listed | {"items": await summarised(member.db, listed["items"])}


@routes.get("/{evaluation_id}")
async def get_evaluation(evaluation_id: UUID, member: Manager) -> Row:
    """`scores`, and each scenario's `attempts`, have an entry for each of `versions`."""
    return (await summarised(member.db, [await evaluations.get(member.db, evaluation_id)], with_scenarios=True))[0]


@routes.get("/{evaluation_id}/scenarios/{scenario_id}")
async def get_attempts(evaluation_id: UUID, scenario_id: UUID, member: Manager) -> Row:
    """Every finished attempt at one scenario, turn by turn."""
    versions = (await evaluations.get(member.db, evaluation_id))["versions"]
    rows = await evaluations.records(member.db, evaluation_id, scenario_id)
    return {"attempts": [{"version": versions[row["side"]], **row["record"]} for row in rows]}


@routes.get("/{evaluation_id}/report", response_class=HTMLResponse)
async def get_report(evaluation_id: UUID, member: Manager) -> HTMLResponse:
    """One HTML file, of the plays that have finished."""
    evaluation = await evaluations.get(member.db, evaluation_id)
    groups, (shown,) = await groups_of(member.db, evaluation), await summarised(member.db, [evaluation])
    facts = [f"{shown['played']:,} of {shown['plays']:,} plays"]
    page = await asyncio.to_thread(report, evaluation["assistant"], evaluation["created_at"], facts, groups)
    return HTMLResponse(page, headers={"Content-Disposition": 'attachment; filename="evaluation.html"'})


@routes.post("/{evaluation_id}/cancel")
async def cancel_evaluation(evaluation_id: UUID, member: Manager) -> Row:
    """The plays that have finished are kept."""
    await evaluations.cancel(member.db, evaluation_id)
    return await get_evaluation(evaluation_id, member)


@routes.delete("/{evaluation_id}", status_code=204)
async def remove_evaluation(evaluation_id: UUID, member: Manager) -> None:
    await evaluations.remove(member.db, evaluation_id)
