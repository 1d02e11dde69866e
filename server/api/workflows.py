"""Publishing and reading workflow documents."""

import asyncio
from typing import Any

from fastapi import Request

from domain.documents import read_document
from domain.workflow import Workflow
from graphs.compiler import checked
from server.api.paging import Page
from server.auth import Manager
from server.wire import router
from storage import workflows
from storage.database import Row

routes = router("/api", tag="workflows")

_DOCUMENT = {"schema": {"type": "object", "description": "See /api/workflow-schema."}}
_BODY = {"requestBody": {"required": True, "content": {"application/json": _DOCUMENT, "application/yaml": _DOCUMENT}}}


@routes.post("/workflows", openapi_extra=_BODY)
async def publish_workflow(request: Request, member: Manager) -> Row:
    """Check a YAML or JSON document and publish it as its slug's next version."""
    document = await asyncio.to_thread(read_document, await request.body())
    return await workflows.publish(member.db, checked(document))


@routes.get("/workflows")
async def list_workflows(paging: Page, member: Manager) -> Row:
    return await workflows.listed(member.db, paging)


@routes.get("/workflows/{assistant_id}", response_model_exclude_none=True)
async def get_workflow(assistant_id: str, member: Manager) -> Workflow:
    """The current document, ready to edit and publish again."""
    return (await member.tenant()).assistant(assistant_id).workflow


@routes.get("/workflow-schema")
async def get_workflow_schema(_member: Manager) -> dict[str, Any]:
    return Workflow.model_json_schema()
