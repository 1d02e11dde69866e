"""Industry packs: listing them, installing one, and the questions that it leaves for the tenant."""

import asyncio
from typing import Literal

from fastapi import Response

from domain.packs import Form
from domain.text import Language
from prompts import packs
from server import bootstrap
from server.api.knowledge import changed
from server.auth import Manager, PlatformOrManager
from server.paging import Page
from server.wire import Json, router
from storage import packs as installs
from storage.database import Row
from storage.pages import page_of

routes = router("/api", tag="workflows")


@routes.get("/industries")
async def list_industries(paging: Page, _engine: PlatformOrManager, language: Language = "zh") -> Row:
    return page_of(await asyncio.to_thread(lambda: [_described(slug, language) for slug in packs.SLUGS]), paging)


@routes.post("/bootstrap")
async def install_pack(body: Form, member: Manager) -> Row:
    """Install and publish an industry's pack. It is safe to repeat, and never overwrites the tenant's edits.

    An industry with no pack gets the general one at once, and a model adapts that as a draft: see `generation_id`.
    """
    has_model = bool((await member.tenant()).chains["generate", "standard"])
    installed = await bootstrap.bootstrap(member.db, body, has_model=has_model)
    if body.offer:
        await changed(member)
    return installed


@routes.get("/installed-packs")
async def list_installed_packs(paging: Page, member: Manager) -> Row:
    """Newest first, each with the workflow that it published, its `offer`, and the job that adapts it."""
    return page_of((await installs.installed(member.db))[::-1], paging)


@routes.get("/faq-questions")
async def list_faq_questions(
    paging: Page, member: Manager, language: Language | None = None, format: Literal["json", "csv"] = "json"
) -> Response:
    """What customers in the tenant's industry ask. `csv` gives the unanswered ones, to fill in and import."""
    language = language or (await member.tenant()).settings.language
    asked = await bootstrap.questions(member.db, language)
    if format == "json":
        return Json(page_of(asked, paging))
    headers = {"Content-Disposition": 'attachment; filename="faq.csv"'}
    return Response(bootstrap.sheet_of(asked, language), media_type="text/csv", headers=headers)


def _described(slug: str, language: Language) -> Row:
    pack, workflow = packs.pack(slug, language), packs.workflow_document(slug, "", language=language)
    return {
        "slug": slug,
        "name": pack.name,
        "role": pack.role,
        "description": workflow["description"],
        "stages": workflow["stages"],
        "rules": [rule.name for rule in pack.rules],
    }
