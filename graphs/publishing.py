"""From a document to a version, and back: checking against the tenant, publishing, rolling back and exporting."""

import asyncio
from typing import Any
from uuid import UUID

from domain.workflow import Workflow
from graphs.check import Finding, accepted, children, examine, parse
from graphs.check.findings import error, first
from graphs.check.references import OUTSIDE_TOOLS
from storage import drafts, workflows
from storage.database import Row, Scope
from tools.registry import missing_apis, unknown_tools


async def review(db: Scope, document: Any) -> tuple[Workflow | None, list[Finding]]:
    """The workflow as it would be published now, and all findings on it."""
    workflow, findings = await asyncio.to_thread(parse, document)
    if workflow is None:
        return None, findings
    if slugs := {call.workflow for call in children.calls(workflow)}:
        workflow = children.filled(workflow, await workflows.documents(db, slugs))
    return workflow, await _findings(db, workflow)


async def approved(db: Scope, document: Any) -> Workflow:
    return accepted(*await review(db, document))


async def publish(db: Scope, document: Any, base_version: int | None = None) -> Row:
    return await workflows.publish(db, await approved(db, document), base_version)


async def publish_draft(db: Scope, slug: str) -> Row:
    draft = await drafts.get(db, slug)
    workflow = await approved(db, draft["document"])

    async def work(tx: Scope) -> Row:
        await drafts.discard(tx, slug, draft["updated_at"])
        return await workflows.publish(tx, workflow, draft["base_version"])

    return await db.atomically(work)


async def roll_back(db: Scope, workflow_id: UUID, version: int) -> Row:
    """Publish an earlier version again, with its children as they were then."""
    workflow = await workflows.workflow(db, workflow_id, version)
    return await workflows.publish(db, accepted(workflow, await _findings(db, workflow)))


def exported(workflow: Workflow) -> dict[str, Any]:
    """The document as its author would write it."""
    document = children.filled(workflow, {}).document()
    for task in document.get("side_tasks", ()):
        del task["action"]["id"]
    return document


async def _findings(db: Scope, workflow: Workflow) -> list[Finding]:
    findings = [
        error(node, field, f"there is no API `{name}`", "register it, or correct the name")
        for node, field, name in await missing_apis(db, workflow)
    ]
    tools = [(worker, tool) for worker in workflow.workers for tool in worker.tools if tool.startswith(OUTSIDE_TOOLS)]
    missing = await unknown_tools(db, [tool for _, tool in tools])
    findings += [
        error(None, f"workers.{worker.name}.tools", f"there is no tool `{tool}`", "register it, or correct the name")
        for worker, tool in tools
        if tool in missing
    ]
    return findings + await asyncio.to_thread(_own_findings, workflow)


def _own_findings(workflow: Workflow) -> list[Finding]:
    return first(children.unusable(workflow)) or examine(workflow)
