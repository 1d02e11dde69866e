"""Every prompt and fixed wording, by key and language, with a tenant's edits laid over the defaults."""

import logging
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, get_args

import yaml
from minijinja import Environment, TemplateError
from pydantic import BaseModel

from domain.errors import NotFound
from domain.text import Language
from prompts.templates import environment

log = logging.getLogger(__name__)


class Entry(BaseModel):
    key: str
    category: str
    name: str
    name_zh: str = ""
    variables: list[str]
    zh: str
    en: str


@cache
def defaults() -> Mapping[str, Entry]:
    return {
        key: Entry(key=key, category=path.stem, **fields | {"variables": ["brand", *fields.get("variables", [])]})
        for path in sorted(Path(__file__).with_name("entries").glob("*.yaml"))
        for key, fields in yaml.load(path.read_bytes(), yaml.CSafeLoader).items()
    }


def default(key: str) -> Entry:
    if key not in defaults():
        raise NotFound("no such prompt")
    return defaults()[key]


@cache
def _default_templates() -> Environment:
    return environment(
        {f"{key}/{language}": getattr(e, language) for key, e in defaults().items() for language in get_args(Language)}
    )


class Catalogue:
    def __init__(self, edits: Mapping[tuple[str, Language], str]) -> None:
        self.edits = edits
        self._edited = environment({f"{key}/{language}": text for (key, language), text in edits.items()})

    def render(self, key: str, language: Language, /, **variables: Any) -> str:
        if (key, language) in self.edits:
            try:
                if text := self._edited.render_template(f"{key}/{language}", **variables).strip():
                    return text
            except TemplateError as error:
                log.warning("An edit of the prompt %s failed, so the default was used: %s", key, error.kind)
        return _default_templates().render_template(f"{key}/{language}", **variables).strip()
