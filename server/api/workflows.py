"""Workflow documents: checking, drafts, publishing, versions, export, and moving instances."""

import asyncio
from datetime import timedelta
from functools import cache
from typing import Annotated, Any, Literal
from uuid import uuid4

import orjson
from fastapi import Path, Query, Request, Response
from pydantic import Field

from domain.changes import changes
from domain.documents import read_document, write_yaml
from domain.errors import Conflict, Invalid
from domain.messages import Identifier
from domain.tenants import Slug
from domain.workflow import Workflow
from graphs import publishing
from graphs.check import accepted, parse
from graphs.check.findings import errors
from graphs.moves import Move
from server.auth import Manager, Member
from server.paging import Page
from server.wire import router
from storage import drafts, threads, trials, workflows
from storage.database import Row, Scope

routes = router("/api", tag="workflows")

_DOCUMENT = {"schema": {"type": "object", "description": "See /api/workflow-schema."}}
DOCUMENT_BODY = {
    "requestBody": {"required": True, "content": {"application/json": _DOCUMENT, "application/yaml": _DOCUMENT}}
}

Number = Annotated[int, Field(ge=1, lt=2**31)]
Edition = Number | Literal["current", "draft"]
Replaces = Annotated[
    drafts.Seen, Query(description="The draft's `updated_at` as last seen, or `nothing`. A 409 if it has changed.")
]
Base = Annotated[int | None, Query(ge=0, lt=2**31, description="The version that it was made from; 0 for none.")]


@routes.get("/workflow-schema")
def get_workflow_schema(_member: Manager) -> dict[str, Any]:
    return _schema()


_schema = cache(Workflow.model_json_schema)


@routes.post("/workflow-checks", openapi_extra=DOCUMENT_BODY)
async def check_workflow(request: Request, member: Manager) -> Row:
    """Everything that publishing would find. Nothing is stored."""
    return await _verdict(member, await _sent(request))


@routes.post("/test-chats", openapi_extra=DOCUMENT_BODY)
async def open_test_chat(request: Request, member: Manager, contact_id: Identifier | None = None) -> Row:
    """A sandboxed thread that runs this document, published or not. It is deleted after a day without use."""
    workflow, thread_id = await publishing.approved(member.db, await _sent(request)), uuid4()
    if not (assistants := (await member.tenant()).assistants):
        raise Conflict("a run has to name an assistant, so publish one workflow first")

    named = next((each for each in assistants if each.workflow.slug == workflow.slug), assistants[0])
    metadata = {"contact_id": contact_id, "sandbox": True, "assistant_id": str(named.id)}

    async def create(tx: Scope) -> None:
        await threads.create(tx, member.caller, thread_id, metadata)
        await tx.write(trials.opened(thread_id, workflow), threads.ttl_set(thread_id, timedelta(days=1)))

    await member.db.atomically(create)
    return {"thread_id": thread_id, "assistant_id": named.id}


@routes.get("/workflow-drafts")
async def list_drafts(paging: Page, member: Manager) -> Row:
    return await drafts.listed(member.db, paging)


@routes.put("/workflow-drafts/{slug}", openapi_extra=DOCUMENT_BODY)
async def save_draft(
    slug: Slug, request: Request, member: Manager, base_version: Base = None, replaces: Replaces = None
) -> Row:
    """Keep a document, whatever its findings."""
    document = await _sent(request)
    if not isinstance(document, dict) or document.setdefault("slug", slug) != slug:
        raise Invalid(f"a draft is an object whose `slug` is `{slug}`, as in the path")

    async def save(tx: Scope) -> Row:
        await drafts.require_unchanged(tx, slug, replaces)
        return await drafts.save(tx, slug, document, base_version)

    return await member.db.atomically(save) | await _verdict(member, document)


@routes.get("/workflow-drafts/{slug}")
async def get_draft(slug: Slug, member: Manager) -> Row:
    draft = await drafts.get(member.db, slug)
    return draft | await _verdict(member, draft["document"])


@routes.delete("/workflow-drafts/{slug}", status_code=204)
async def discard_draft(slug: Slug, member: Manager) -> None:
    await drafts.discard(member.db, slug)


@routes.post("/workflow-drafts/{slug}/publish")
async def publish_draft(slug: Slug, member: Manager, replaces: Replaces = None) -> Row:
    """A 409 when another version has been published since the draft's base."""
    return await publishing.publish_draft(member.db, slug, replaces)


@routes.post("/workflows", openapi_extra=DOCUMENT_BODY)
async def publish_workflow(request: Request, member: Manager, base_version: Base = None) -> Row:
    """Check a YAML or JSON document and publish it as its slug's next version. The answer has its `warnings`."""
    return await publishing.publish(member.db, await _sent(request), base_version)


@routes.get("/workflows")
async def list_workflows(paging: Page, member: Manager) -> Row:
    return await workflows.listed(member.db, paging)


@routes.get("/workflows/{assistant_id}")
async def get_workflow(assistant_id: str, member: Manager) -> Row:
    """The current document, ready to edit and publish again."""
    return await _document(member, assistant_id, "current")


@routes.get("/workflows/{assistant_id}/versions")
async def list_versions(assistant_id: str, paging: Page, member: Manager) -> Row:
    return await workflows.versions(member.db, (await member.tenant()).assistant(assistant_id).id, paging)


@routes.get("/workflows/{assistant_id}/versions/{version}")
async def get_version(assistant_id: str, version: Annotated[Number, Path()], member: Manager) -> Row:
    return await _document(member, assistant_id, version)


@routes.post("/workflows/{assistant_id}/versions/{version}/restore")
async def restore_version(assistant_id: str, version: Annotated[Number, Path()], member: Manager) -> Row:
    """Roll back, by publishing this version again as a new one."""
    return await publishing.roll_back(member.db, (await member.tenant()).assistant(assistant_id).id, version)


@routes.get("/workflows/{assistant_id}/diff")
async def diff_versions(
    assistant_id: str, member: Manager, before: Edition = "current", after: Edition = "draft"
) -> Row:
    old, new = [await _document(member, assistant_id, edition) for edition in (before, after)]
    return {"changes": list(changes(old, new))}


@routes.get("/workflows/{assistant_id}/export")
async def export_workflow(
    assistant_id: str, member: Manager, version: Edition = "current", format: Literal["yaml", "json"] = "yaml"
) -> Response:
    """A file that `POST /api/workflows` imports as the same document."""
    document = await _document(member, assistant_id, version)
    if format == "yaml":
        content = (await asyncio.to_thread(write_yaml, document)).encode()
    else:
        content = orjson.dumps(document, option=orjson.OPT_INDENT_2)
    headers = {"Content-Disposition": f'attachment; filename="{document["slug"]}.{format}"'}
    return Response(content, media_type=f"application/{format}", headers=headers)


@routes.get("/workflows/{assistant_id}/move")
async def preview_move(assistant_id: str, member: Manager, to: Literal["current", "draft"] = "current") -> Row:
    """How many live instances can move to the current version, or to the draft once published, and which cannot."""
    current = (await member.tenant()).assistant(assistant_id)
    if to == "current":
        return await Move(current.id, current.version, current.workflow).preview(member.db)
    draft = await publishing.approved(member.db, (await drafts.get(member.db, current.workflow.slug))["document"])
    return await Move(current.id, current.version + 1, draft).preview(member.db)


@routes.post("/workflows/{assistant_id}/move")
async def move_instances(assistant_id: str, member: Manager) -> Row:
    """Move every live instance that can move to the current version. The others keep theirs."""
    current = (await member.tenant()).assistant(assistant_id)
    return await Move(current.id, current.version, current.workflow).make(member.db)


async def _sent(request: Request) -> Any:
    return await asyncio.to_thread(read_document, await request.body())


async def _verdict(member: Member, document: Any) -> Row:
    _, findings = await publishing.review(member.db, document)
    return {"valid": not errors(findings), "findings": findings}


async def _document(member: Member, assistant_id: str, edition: Edition) -> Row:
    published = (await member.tenant()).assistant(assistant_id)
    if edition == "current":
        workflow = published.workflow
    elif edition == "draft":
        workflow = accepted(*parse((await drafts.get(member.db, published.workflow.slug))["document"]))
    else:
        workflow = await workflows.workflow(member.db, published.id, edition)
    return publishing.exported(workflow)
