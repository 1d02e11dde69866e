"""From a document to a version, and back: checking against the tenant, publishing, rolling back and exporting."""

import asyncio
from typing import Any
from uuid import UUID

from domain.outside.apis import Api
from domain.perks import PerkKind
from domain.workflow import Workflow
from graphs.check import Finding, accepted, children, examine, parse, tenant
from graphs.check.findings import error, errors, first
from graphs.check.references import OUTSIDE_TOOLS
from storage import drafts, integrations, perks, workflows
from storage.database import Row, Scope
from storage.pages import Paging
from tools.registry import unknown_tools

_EVERYTHING = Paging(limit=2**31, cursor=None)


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
    workflow, findings = await review(db, document)
    return await workflows.publish(db, accepted(workflow, findings), base_version) | {"warnings": findings}


async def publish_draft(db: Scope, slug: str, seen: drafts.Seen = None) -> Row:
    draft = await drafts.get(db, slug)
    drafts.compare(draft, seen)
    reviewed, findings = await review(db, draft["document"])
    workflow = accepted(reviewed, findings)

    async def work(tx: Scope) -> Row:
        await drafts.discard(tx, slug, draft["updated_at"])
        return await workflows.publish(tx, workflow, draft["base_version"])

    return await db.atomically(work) | {"warnings": findings}


async def roll_back(db: Scope, workflow_id: UUID, version: int) -> Row:
    """Publish an earlier version again, with its children as they were then."""
    workflow = await workflows.workflow(db, workflow_id, version)
    findings, label = await _findings(db, workflow), await workflows.label_of(db, workflow_id, version)
    return await workflows.publish(db, accepted(workflow, findings), label=label) | {"warnings": findings}


async def copied(db: Scope, source: Workflow, slug: str) -> Workflow:
    """A published workflow under another slug, with its children as they are in it."""
    workflow = source.model_copy(update={"slug": slug})
    return accepted(workflow, await _findings(db, workflow))


def exported(workflow: Workflow) -> dict[str, Any]:
    """The document as its author would write it."""
    document = children.filled(workflow, {}).document()
    for task in document.get("side_tasks", ()):
        del task["action"]["id"]
    return document


async def _findings(db: Scope, workflow: Workflow) -> list[Finding]:
    apis = await integrations.shown(db, Api, tenant.api_names(workflow))
    findings = await asyncio.to_thread(first, tenant.bad_calls(workflow, apis))
    tools = [(worker, tool) for worker in workflow.workers for tool in worker.tools if tool.startswith(OUTSIDE_TOOLS)]
    missing = await unknown_tools(db, [tool for _, tool in tools])
    findings += [
        error(None, f"workers.{worker.name}.tools", f"there is no tool `{tool}`", "register it, or correct the name")
        for worker, tool in tools
        if tool in missing
    ]
    findings += await asyncio.to_thread(_own_findings, workflow)
    if not errors(findings):
        codes = {kind: await perk_codes(db, kind) for kind in tenant.perk_kinds(workflow)}
        findings += await asyncio.to_thread(first, tenant.undefined_perks(workflow, codes))
    return findings


async def perk_codes(db: Scope, kind: PerkKind) -> list[str]:
    return [perk["code"] for perk in (await perks.listed(db, kind, _EVERYTHING))["items"]]


def _own_findings(workflow: Workflow) -> list[Finding]:
    return first(children.unusable(workflow)) or examine(workflow)
