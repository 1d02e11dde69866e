"""What the queue needs to know of a kind of patch."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, ValidationError

from domain.documents import findings
from domain.errors import Invalid, NotFound
from domain.tenants import Slug
from domain.workflow import Workflow
from graphs import publishing
from graphs.snapshot import Published, Snapshot
from storage import workflows
from storage.database import Row, Scope

Value = dict[str, Any]
"""The part of production that a patch touches, as JSON by field. A field that is not there is None."""


class Change(BaseModel):
    """Publishing writes `revised(before)`, and rolling back writes `before`, each only over the expected value."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    KIND: ClassVar[str]

    @property
    @abstractmethod
    def target(self) -> str:
        """What it changes, such as `node:travel/welcome`. A target has one open patch at a time."""

    @abstractmethod
    async def read(self, db: Scope) -> Value:
        """Raises NotFound when the target is gone."""

    @abstractmethod
    def revised(self, before: Value) -> Value: ...

    @abstractmethod
    def texts(self, before: Value) -> Iterable[str]:
        """The wording that it brings in, for the word lists and compliance rules."""

    @abstractmethod
    async def preview(self, db: Scope, tenant: Snapshot, value: Value) -> Snapshot:
        """The configuration as it would be, for the scenarios to run on. Raises Invalid if it is not fit."""

    @abstractmethod
    async def write(self, tx: Scope, value: Value) -> Row:
        """Answers with what it published, such as a version. The queue has moved the configuration's version."""


class WorkflowChange(Change):
    """A change to a document, which is published as its next version. Copies of sub-workflows stay as they are."""

    workflow: Slug

    @abstractmethod
    def taken(self, document: Row) -> Value: ...

    @abstractmethod
    def put(self, document: Row, value: Value) -> None: ...

    async def read(self, db: Scope) -> Value:
        return self.taken(await self._document(db))

    async def preview(self, db: Scope, tenant: Snapshot, value: Value) -> Snapshot:
        old = tenant.assistant(self.workflow)
        row = {"id": old.id, "version": old.version + 1, "created_at": old.created_at, "updated_at": old.updated_at}
        new = Published.of(row | {"document": (await self._checked(db, value)).document()})
        return replace(tenant, assistants=[new if each is old else each for each in tenant.assistants])

    async def write(self, tx: Scope, value: Value) -> Row:
        return await workflows.publish(tx, await self._checked(tx, value))

    async def _document(self, db: Scope) -> Row:
        if (document := (await workflows.documents(db, [self.workflow])).get(self.workflow)) is None:
            raise NotFound(f"there is no workflow `{self.workflow}`")
        return document

    async def _checked(self, db: Scope, value: Value) -> Workflow:
        self.put(document := await self._document(db), value)
        try:
            workflow = Workflow.model_validate(document)
        except ValidationError as error:
            raise Invalid("; ".join(findings(error.errors()))) from None
        return await publishing.copied(db, workflow, workflow.slug)
