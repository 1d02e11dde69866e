"""The template library: the platform keeps workflows in it, and a tenant starts a draft from one."""

import asyncio

from fastapi import Request, Response
from pydantic import BaseModel, ConfigDict, Field

from domain.documents import read_document, write_yaml
from domain.errors import Conflict, Invalid
from domain.tenants import Name, Slug
from graphs import publishing
from graphs.check import checked
from graphs.check.findings import errors
from server.api.workflows import DOCUMENT_BODY
from server.auth import Manager, Platform, PlatformOrManager
from server.paging import Page
from server.wire import router
from storage import drafts, templates, tenants, workflows
from storage.database import Row, Scope

routes = router("/api/workflow-templates", tag="workflows")


class NewDraft(BaseModel):
    model_config = ConfigDict(extra="forbid")

    slug: Slug | None = Field(None, description="The draft's. Unset, it is the template's.")


@routes.put("/{slug}", openapi_extra=DOCUMENT_BODY)
async def save_template(slug: Slug, request: Request, engine: Platform, industry: Name | None = None) -> Row:
    """Add or replace a template. It must pass the check. Drafts that were made from it do not change."""
    document = await asyncio.to_thread(read_document, await request.body())
    if not isinstance(document, dict):
        raise Invalid("a template is a workflow document, which is an object")
    workflow = await asyncio.to_thread(checked, document | {"slug": slug})
    return await templates.save(engine.services.db, slug, industry, publishing.exported(workflow))


@routes.get("")
async def list_templates(paging: Page, engine: PlatformOrManager, industry: Name | None = None) -> Row:
    return await templates.listed(engine.services.db, paging, industry)


@routes.get("/{slug}")
async def get_template(slug: Slug, engine: PlatformOrManager) -> Row:
    return await templates.get(engine.services.db, slug)


@routes.get("/{slug}/export")
async def export_template(slug: Slug, engine: PlatformOrManager) -> Response:
    content = await asyncio.to_thread(write_yaml, (await templates.get(engine.services.db, slug))["document"])
    return Response(content, media_type="application/yaml")


@routes.delete("/{slug}", status_code=204)
async def remove_template(slug: Slug, engine: Platform) -> None:
    await templates.remove(engine.services.db, slug)


@routes.post("/{slug}/draft")
async def start_draft(slug: Slug, body: NewDraft, member: Manager) -> Row:
    """A 409 when the tenant has a draft or a workflow of that slug."""
    own = body.slug or slug
    document = (await templates.get(member.engine.services.db, slug))["document"] | {"slug": own}

    async def save(tx: Scope) -> Row:
        await tenants.lock(tx)
        if await workflows.documents(tx, [own]) or await drafts.find(tx, own):
            raise Conflict(f"`{own}` is one of your workflows or drafts already; give another `slug`")
        return await drafts.save(tx, own, document, 0)

    draft = await member.db.atomically(save)
    _, findings = await publishing.review(member.db, document)
    return draft | {"valid": not errors(findings), "findings": findings}
