"""Fitting the general pack to a trade that has no pack. The result is a draft, as any generation's is."""

from contextlib import suppress
from uuid import UUID

from domain.errors import NotFound, Overloaded
from domain.generation import Brief
from domain.packs import Form
from domain.text import Language
from prompts.catalogue import Catalogue
from storage import drafts, generations, prompts
from storage.database import Row, Scope


async def adapt(tx: Scope, form: Form, slug: str, language: Language, earlier: UUID | None) -> UUID | None:
    """The job for this form: the `earlier` one if it is for the same, and none while the tenant's queue is full."""
    catalogue = Catalogue(await prompts.edits(tx))
    request = catalogue.render("generate.adapt", language, brand=form.brand, industry=form.industry)
    brief = Brief(request=request, slug=slug, language=language, **form.model_dump(include=set(Form.model_fields)))
    if earlier:
        with suppress(NotFound):
            job = await generations.get(tx, earlier, lock=True)
            if Brief(**job["brief"]) == brief:
                return earlier
            await _withdraw(tx, job)
    with suppress(Overloaded):
        return await generations.create(tx, "generate", brief)
    return None


async def _withdraw(tx: Scope, job: Row) -> None:
    """Its result is for an older form. A draft that someone has edited stays."""
    await generations.discard(tx, job["id"])
    if (draft := await drafts.find(tx, job["slug"])) and draft["document"] == job["document"]:
        await drafts.discard(tx, job["slug"], draft["updated_at"])
