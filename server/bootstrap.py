"""Installing an industry pack. It adds what is missing, and replaces only what it wrote itself."""

import asyncio
from collections.abc import Collection, Sequence
from itertools import chain, count
from typing import Any, Literal

from domain.errors import Invalid
from domain.packs import Form, Pack
from domain.sheets import as_csv
from domain.tenants import TenantSettings
from domain.text import Language
from domain.words import REPLACED
from domain.workflow import Workflow
from graphs.check import checked
from graphs.generation.adapting import adapt
from guards.words import Screen, WordList
from prompts import packs
from storage import knowledge, scenarios, tenants, words, workflows
from storage import packs as installs
from storage.database import Row, Scope

PROFILE_FIELDS = 30

Status = Literal["installed", "updated", "unchanged", "kept"]


async def bootstrap(db: Scope, form: Form, *, has_model: bool = False) -> Row:
    """All of it or none. Calls for one tenant take turns."""
    language = TenantSettings(**(await tenants.get(db))["settings"]).language
    known = await asyncio.to_thread(packs.slug_for, form.industry)
    pack, workflow = await asyncio.to_thread(_prepared, known or packs.GENERAL, form, language)

    async def install(tx: Scope) -> Row:
        tenant = await tenants.lock(tx)
        before = next((row for row in await installs.installed(tx) if row["pack"] == pack.slug), None)
        if before is None:  # Only the first time, so that what the tenant removes stays removed.
            await _add_rules(tx, pack)
            await _add_profile_fields(tx, pack, TenantSettings(**tenant["settings"]))
            await tx.write(installs.industry_named(known or form.industry))
        published, status = await _publish(tx, workflow, before)
        if before is None:
            shipped = await asyncio.to_thread(packs.scenarios, pack.slug, published["slug"])
            await scenarios.save(tx, shipped, replace=False)
        await _state_offer(tx, form.offer, before["offer"] if before else None, language)
        version = before["version"] if before and status == "kept" else published["version"]
        await tx.write(installs.recorded(pack.slug, published["assistant_id"], version, form.offer))
        job_id = None
        if has_model and not known and status != "kept":
            earlier = before["generation_id"] if before else None
            if job_id := await adapt(tx, form, published["slug"], language, earlier):
                await tx.write(installs.adapted(pack.slug, job_id))
        return published | {"status": status, "generation_id": job_id}

    done = await db.atomically(install)
    note = None if known else f"there is no pack for `{form.industry}`, so the general one is used"
    if done["generation_id"]:
        note = f"{note}; a model adapts it as the draft `{done['slug']}`, for you to read and publish"
    return done | {"industry": pack.slug, "note": note}


def _prepared(slug: str, form: Form, language: Language) -> tuple[Pack, Workflow]:
    pack = packs.pack(slug, language)
    screen = Screen([WordList("tenant", [], [rule.model_dump() for rule in pack.rules])])
    for field, text in (("brand", form.brand), ("role", form.role or "")):
        # Both are in the greeting, which would name some other business, or go straight to a person.
        if hit := next((hit for hit in screen.check(text).hits if hit.severity >= REPLACED), None):
            raise Invalid(f"{field}: `{hit.found}` breaks this industry's rule `{hit.rule}`; reword it")
    return pack, checked(packs.workflow_document(slug, form.brand, form.role, form.offer, language))


async def _publish(tx: Scope, workflow: Workflow, before: Row | None) -> tuple[Row, Status]:
    current = await workflows.current(tx)
    ours = next((row for row in current if before and row["id"] == before["workflow_id"]), None)
    if before and ours and ours["version"] != before["version"]:
        return {"assistant_id": ours["id"], "version": ours["version"], "slug": ours["slug"]}, "kept"
    slug = ours["slug"] if ours else _free_slug(workflow.slug, {row["slug"] for row in current})
    published = await workflows.publish(tx, workflow.model_copy(update={"slug": slug})) | {"slug": slug}
    if ours is None:
        return published, "installed"
    return published, "unchanged" if published["version"] == ours["version"] else "updated"


def _free_slug(wanted: str, taken: Collection[str]) -> str:
    return next(slug for slug in chain([wanted], (f"{wanted}-{n}" for n in count(2))) if slug not in taken)


async def _add_rules(tx: Scope, pack: Pack) -> None:
    listed, named = await installs.listed_already(tx, [word.word for word in pack.words])
    await words.save(tx, [word for word in pack.words if word.word not in listed])
    for rule in pack.rules:
        if rule.name not in named:
            await words.save_rule(tx, rule)


async def _add_profile_fields(tx: Scope, pack: Pack, settings: TenantSettings) -> None:
    own = settings.memory.profile_fields
    fields = [*own, *(field for field in pack.profile_fields if field.name not in {each.name for each in own})]
    listed = [field.model_dump(mode="json", exclude_defaults=True) for field in fields[:PROFILE_FIELDS]]
    await tenants.change_settings(tx, {"memory": {"profile_fields": listed}})


async def _state_offer(tx: Scope, offer: str | None, earlier: str | None, language: Language) -> None:
    """The offer is the one answer that the tenant has given, so it becomes a knowledge entry."""
    if offer == earlier:
        return
    old, new = (packs.offer_entry(text, language) if text else None for text in (earlier, offer))
    stored = await installs.answers(tx, [entry.title for entry in (old, new) if entry])
    if old and stored.get(old.title, {}).get("text") == old.text:
        await knowledge.remove(tx, stored.pop(old.title)["id"])
    if new and new.title not in stored:
        await knowledge.save(tx, [new])


async def questions(db: Scope, language: Language) -> list[dict[str, Any]]:
    """What the installed packs ask the tenant to answer. They are never stored, so search cannot find them."""
    slugs = [row["pack"] for row in await installs.installed(db)]
    asked = await asyncio.to_thread(lambda: {q.question: q for slug in slugs for q in packs.pack(slug, language).faq})
    answers = await installs.answers(db, list(asked))
    return [each.model_dump() | {"answered": title in answers} for title, each in asked.items()]


def sheet_of(asked: Sequence[dict[str, Any]], language: Language) -> bytes:
    """The unanswered ones, as a table to fill in and import."""
    rows = ([each["question"], "", "\n".join(each["similar"])] for each in asked if not each["answered"])
    return as_csv([packs.faq_columns(language), *rows])
