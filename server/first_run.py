"""`lobster init`: a tenant, its pack, its admin key, and what to do next."""

import asyncio
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from pydantic import ValidationError

from domain.documents import findings
from domain.errors import Invalid
from domain.packs import Form
from domain.tenants import Slug, TenantSettings
from domain.text import CONTROLS, Language, language_of, storable
from server import bootstrap
from server.database import database
from server.provision import create_tenant
from server.settings import Settings
from storage import keys, tenants
from storage.database import Scope, connect

_STATUSES = {
    "installed": "is published",
    "updated": "is updated",
    "unchanged": "is as it was",
    "kept": "has your own edits, so it was left alone",
}


class _Start(Form):
    tenant: Slug


def init(settings: Settings, slug: str, fields: dict[str, str | None], language: Language | None) -> None:
    try:
        form = _Start.model_validate(
            {name: text and storable(text) for name, text in fields.items()} | {"tenant": slug}
        )
    except ValidationError as error:
        raise Invalid("\n".join(findings(error.errors()))) from None
    if slug == "demo":
        raise Invalid("`demo` is the demo's own tenant; choose another slug")
    # Not the industry, which is an English slug whoever types it.
    language = language or language_of(form.offer or form.role or form.brand, "zh")
    has_model = settings.default_model() is not None
    with database(settings) as url:
        print("\n".join(asyncio.run(_init(url, form, language, has_model=has_model))).translate(CONTROLS))


async def _init(url: str, form: _Start, language: Language, *, has_model: bool) -> list[str]:
    async with connect(url, prepare=False) as everyone:
        existing = await tenants.id_of(everyone, form.tenant)
        db = everyone.scope(existing or uuid4())

        async def make(tx: Scope) -> list[str]:
            key = None
            if not existing:
                await create_tenant(tx, form.tenant, form.brand)
                await tenants.change_settings(tx, {"language": language})
                key = (await keys.create(tx, "admin"))["api_key"]
            done = await bootstrap.bootstrap(tx, form, has_model=has_model)
            return [
                *([f"Note: {done['note']}."] if done["note"] else []),
                f"{form.brand}: the assistant `{done['slug']}` {_STATUSES[done['status']]}.",
                f"Admin key, shown only now: {key}" if key else "The tenant was there already, and its keys stand.",
            ]

        lines = await db.atomically(make)
        language = TenantSettings(**(await tenants.get(db))["settings"]).language
        sheet = bootstrap.sheet_of(await bootstrap.questions(db, language), language)
    return [*lines, "", *await asyncio.to_thread(_next_steps, form.tenant, sheet)]


def _next_steps(slug: str, sheet: bytes) -> list[str]:
    path, hint = Path(f"{slug}-faq.csv"), "your own table or document"
    # A file that is there may hold answers. Nor may a folder that cannot be written to cost the user their key.
    with suppress(OSError), path.open("xb") as file:
        file.write(sheet)
        hint += f", or {path} once you have filled it in"
    return [
        "Next:",
        f"  lobster import FILE --tenant {slug}    # FILE: {hint}",
        f"  lobster chat --tenant {slug}           # talk to it",
        "  lobster serve",
    ]
