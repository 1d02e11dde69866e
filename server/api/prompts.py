"""Reading and editing the prompt catalogue."""

from typing import get_args

from pydantic import BaseModel, ConfigDict

from domain.text import Language
from domain.wording import Prose
from prompts import catalogue, templates
from server.auth import Manager
from server.paging import Page
from server.wire import router
from storage import prompts
from storage.database import Row
from storage.pages import page_of

routes = router("/api/prompts", tag="prompts")


class PromptEdit(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: Prose


@routes.get("")
async def list_prompts(paging: Page, member: Manager) -> Row:
    edits = (await member.tenant()).prompts.edits
    items = []
    for key, entry in catalogue.defaults().items():
        edited = {language: edits[key, language] for language in get_args(Language) if (key, language) in edits}
        items.append(entry.model_dump() | edited | {"edited": list(edited)})
    return page_of(items, paging)


@routes.put("/{key}/{language}", status_code=204)
async def edit_prompt(key: str, language: Language, body: PromptEdit, member: Manager) -> None:
    """The edit applies from the next turn."""
    templates.check(body.text, catalogue.default(key).variables)
    await prompts.save(member.db, key, language, body.text)


@routes.delete("/{key}/{language}", status_code=204)
async def reset_prompt(key: str, language: Language, member: Manager) -> None:
    await prompts.reset(member.db, catalogue.default(key).key, language)
