"""A patch to one entry of the prompt catalogue, in one language."""

from collections.abc import Iterable
from dataclasses import replace

from pydantic import Field

from domain.text import Language
from domain.wording import Prose
from graphs.snapshot import Snapshot
from learning.change import Change, Value
from prompts import catalogue, templates
from storage import prompts, tenants
from storage.database import Row, Scope


class PromptChange(Change):
    KIND = "prompt"

    key: str = Field(max_length=200)
    language: Language
    text: Prose

    @property
    def target(self) -> str:
        return f"prompt:{self.key}/{self.language}"

    async def read(self, db: Scope) -> Value:
        return {"text": (await prompts.edits(db)).get((self.key, self.language), self._default)}

    def revised(self, before: Value) -> Value:
        return {"text": self.text}

    def texts(self, before: Value) -> Iterable[str]:
        """Only new lines: a prompt may already name a word in order to forbid it."""
        return ["\n".join(line for line in self.text.splitlines() if line not in before["text"].splitlines())]

    async def preview(self, db: Scope, tenant: Snapshot, value: Value) -> Snapshot:
        templates.check(value["text"], catalogue.default(self.key).variables)
        edits = {**tenant.prompts.edits, (self.key, self.language): value["text"]}
        return replace(tenant, prompts=catalogue.Catalogue(edits))

    async def write(self, tx: Scope, value: Value) -> Row:
        """To the tenant's own layer that is in force. Text that lies beneath it anyway is a reset."""
        layers = [row for row in await prompts.layers(tx) if (row["key"], row["language"]) == (self.key, self.language)]
        own = layers.pop()["layer"] if layers and layers[-1]["layer"] != "industry" else "tenant"
        industry = "" if own == "tenant" else (await tenants.get(tx))["industry"]
        beneath = layers[-1]["text"] if layers else self._default
        await prompts.save(tx, self.key, self.language, None if value["text"] == beneath else value["text"], industry)
        return {"key": self.key, "language": self.language}

    @property
    def _default(self) -> str:
        return str(getattr(catalogue.default(self.key), self.language))


KINDS = [PromptChange]
