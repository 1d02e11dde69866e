"""Reading, editing and previewing the prompt catalogue."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass
from typing import Annotated, get_args
from uuid import UUID

from fastapi import Depends, Path, Query
from pydantic import BaseModel, ConfigDict, Field, JsonValue

from domain.errors import Invalid
from domain.tenants import Name
from domain.text import Language
from domain.wording import Prose
from graphs import previews
from prompts import catalogue, templates
from prompts.catalogue import Entry
from server.auth import Manager, OwnData
from server.paging import Page
from server.wire import router
from storage import prompts, threads
from storage.database import Database, Row, Scope
from storage.pages import page_of

routes = router("/api/prompts", tag="prompts")

Industry = Annotated[
    Name | None,
    Query(description="For the platform key, the industry's entries. For a tenant's, its own in that industry."),
]


@dataclass(frozen=True, slots=True)
class _Layer:
    db: Database
    industry: str


async def _layer_of(db: OwnData, industry: Industry = None) -> _Layer:
    if not (industry or isinstance(db, Scope)):
        raise Invalid("the platform key edits an industry's entries; name one with ?industry=")
    return _Layer(db, industry or "")


TheLayer = Annotated[_Layer, Depends(_layer_of)]


class PromptEdit(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: Prose


class PromptPreview(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: Prose | None = Field(None, description="An edit to try. Unset, the text in force.")
    assistant_id: str | None = Field(None, max_length=100, description="Unset, the newest. A thread brings its own.")
    thread_id: UUID | None = None
    variables: dict[str, JsonValue] = Field({}, max_length=50, description="Laid over the real values.")


@routes.get("")
async def list_prompts(
    paging: Page,
    db: OwnData,
    industry: Industry = None,
    category: str | None = None,
    search: Annotated[str, Query(max_length=200, description="In the key, the name or the text.")] = "",
    edited: bool | None = None,
) -> Row:
    """Each entry with the text in force, and the layer that it comes from."""
    edits = await _edits(db, industry)
    items = [
        item
        for item in (_in_force(entry, edits[key]) for key, entry in catalogue.defaults().items())
        if category in (None, item["category"])
        and edited in (None, bool(item["edited"]))
        and any(
            search.casefold() in item[field].casefold() for field in ("key", "name", "name_zh", *get_args(Language))
        )
    ]
    categories = list(dict.fromkeys(entry.category for entry in catalogue.defaults().values()))
    return page_of(items, paging) | {"categories": categories}


@routes.get("/{key}")
async def get_prompt(key: str, db: OwnData, industry: Industry = None) -> Row:
    """`layers` has every text that applies, the one in force first."""
    entry, edits = catalogue.default(key), (await _edits(db, industry))[key]
    layers = {
        language: [
            *({"layer": edit["layer"], "text": edit["text"]} for edit in edits[::-1] if edit["language"] == language),
            {"layer": "default", "text": getattr(entry, language)},
        ]
        for language in get_args(Language)
    }
    return _in_force(entry, edits) | {"layers": layers}


@routes.put("/{key}/{language}", status_code=204)
async def edit_prompt(key: str, language: Language, body: PromptEdit, own: TheLayer) -> None:
    """The edit applies from the next turn."""
    await _save(own, key, language, body.text)


@routes.delete("/{key}/{language}", status_code=204)
async def reset_prompt(key: str, language: Language, own: TheLayer) -> None:
    """The next layer down applies again. The edit stays in the history."""
    await _save(own, key, language, None)


@routes.get("/{key}/{language}/versions")
async def list_prompt_versions(key: str, language: Language, paging: Page, own: TheLayer) -> Row:
    """A version with no `text` is a reset."""
    return await prompts.versions(own.db, catalogue.default(key).key, language, own.industry, paging)


@routes.post("/{key}/{language}/versions/{version}/restore", status_code=204)
async def restore_prompt(
    key: str, language: Language, version: Annotated[int, Path(ge=1, lt=2**31)], own: TheLayer
) -> None:
    await _save(own, key, language, await prompts.text_of(own.db, key, language, own.industry, version))


@routes.post("/{key}/{language}/preview")
async def preview_prompt(key: str, language: Language, body: PromptPreview, member: Manager) -> Row:
    """Nothing is stored, and no model is called."""
    entry, tenant = catalogue.default(key), await member.tenant()
    source = body.text or tenant.prompts.edits.get((key, language)) or getattr(entry, language)
    templates.check(source, entry.variables)
    if unknown := [name for name in body.variables if name not in entry.variables]:
        raise Invalid(f"variables.{unknown[0]}: this prompt's variables are: {', '.join(entry.variables)}")
    if body.thread_id:
        await threads.require(member.db, member.caller, body.thread_id)
    real = await previews.real_values(
        member.engine.services, tenant, entry, language, body.assistant_id, body.thread_id
    )
    return await asyncio.to_thread(previews.preview, entry, source, real | body.variables)


async def _save(own: _Layer, key: str, language: Language, text: str | None) -> None:
    templates.check(text or "", catalogue.default(key).variables)
    await prompts.save(own.db, key, language, text, own.industry)


async def _edits(db: Database, industry: str | None) -> dict[str, list[Row]]:
    edits = defaultdict(list)
    for edit in await prompts.layers(db, industry or ""):
        edits[edit["key"]].append(edit)
    return edits


def _in_force(entry: Entry, edits: list[Row]) -> Row:
    texts, sources = ({edit["language"]: edit[field] for edit in edits} for field in ("text", "layer"))
    source = dict.fromkeys(get_args(Language), "default") | sources
    return entry.model_dump() | texts | {"edited": sorted(texts, reverse=True), "source": source}
