"""Assistants. Each is a published workflow, and its versions are the workflow's."""

from operator import itemgetter
from typing import Annotated, Any, Literal
from uuid import UUID, uuid4

from fastapi import Response
from langgraph.pregel import Pregel
from pydantic import AfterValidator, BaseModel, Field, TypeAdapter

from domain.errors import Conflict, Invalid
from domain.messages import Identifier
from domain.state import Input, Values
from domain.tenants import Name
from domain.wording import Prose
from domain.workflow import Workflow
from graphs import publishing
from graphs.compiler import Graph, compiled
from server.auth import AnyMember, Manager, Member
from server.protocol.shapes import Metadata, Slice, bounded
from server.wire import Json, router
from storage import assistants, workflows
from storage.database import Row, Scope
from storage.tenants import CONFIG_CHANGED
from storage.workflows import Label

routes = router("/assistants", tag="assistants")

SortKey = Literal["assistant_id", "graph_id", "name", "created_at", "updated_at"]
Column = Literal[SortKey, "description", "version", "config", "context", "metadata"]


def _nothing_set(settings: dict[str, Any]) -> dict[str, Any]:
    if any(settings.values()):
        raise ValueError("not supported: a workflow's document says all that it does; edit it at /api/workflows")
    return settings


_Unset = Annotated[Metadata, AfterValidator(_nothing_set)]
# Studio's forms send an empty text for a field that was left out.
_Optional = Literal[""] | None


class AssistantChange(BaseModel):
    graph_id: Identifier | None = Field(None, description="The slug of the workflow whose document is copied.")
    name: Name | _Optional = None
    description: Prose | _Optional = None
    metadata: Metadata = Field({}, description="Every key of the tenant can read it.")
    config: _Unset = {}
    context: _Unset = {}

    def naming(self, workflow: Workflow) -> Workflow:
        names = {"name": self.name or workflow.name, "description": self.description or workflow.description}
        return workflow.model_copy(update=names)


class NewAssistant(AssistantChange):
    graph_id: Identifier = Field(description="The slug of the workflow whose document is copied.")
    assistant_id: UUID | None = None
    if_exists: Literal["raise", "do_nothing"] = "raise"


class AssistantFilter(BaseModel):
    graph_id: str | None = None
    name: str | None = None
    metadata: Metadata = {}

    def matches(self, assistant: dict[str, Any]) -> bool:
        return (
            self.graph_id in (None, assistant["graph_id"])
            and (self.name or "").casefold() in assistant["name"].casefold()
            and all(assistant["metadata"].get(name) == value for name, value in self.metadata.items())
        )


class AssistantSearch(AssistantFilter, Slice):
    sort_by: SortKey = "created_at"
    sort_order: Literal["asc", "desc"] = "desc"
    select: list[Column] | None = Field(None, max_length=100)

    def selected(self, assistant: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in assistant.items() if not self.select or name in self.select}


class VersionSearch(Slice):
    metadata: Metadata = Field({})


class Latest(BaseModel):
    version: int = Field(ge=1, lt=2**31)


def _shown(assistant: Row) -> Row:
    return assistant | {"config": {}, "context": {}}


async def _matching(member: Member, wanted: AssistantFilter) -> list[Row]:
    return [_shown(each) for each in await assistants.current(member.db) if wanted.matches(each)]


async def _id(member: Member, assistant_id: str) -> UUID:
    return (await member.tenant()).assistant(assistant_id).id


async def _answer(member: Member, workflow_id: UUID) -> Response:
    return Json(_shown(await assistants.get(member.db, workflow_id)))


async def _graph(member: Member, assistant_id: str) -> Graph:
    return compiled((await member.tenant()).assistant(assistant_id)).graph


def _schemas(graph: Pregel[Any]) -> dict[str, Any]:
    values = TypeAdapter(Values).json_schema()
    return {
        "graph_id": graph.name,
        "input_schema": TypeAdapter(Input).json_schema(),
        "output_schema": values,
        "state_schema": values,
        "config_schema": None,
        "context_schema": None,
    }


@routes.post("/search")
async def search_assistants(body: AssistantSearch, member: AnyMember) -> Response:
    found, end = await _matching(member, body), body.offset + body.limit
    found.sort(key=itemgetter(body.sort_by), reverse=body.sort_order == "desc")
    page = [body.selected(assistant) for assistant in found[body.offset : end]]
    return Json(page, headers={"X-Pagination-Next": str(end)} if end < len(found) else None)


@routes.post("/count")
async def count_assistants(body: AssistantFilter, member: AnyMember) -> int:
    return len(await _matching(member, body))


@routes.get("/{assistant_id}")
async def get_assistant(assistant_id: str, member: AnyMember) -> Response:
    return await _answer(member, await _id(member, assistant_id))


@routes.get("/{assistant_id}/graph")
async def get_graph(assistant_id: str, member: Manager, xray: bool | int = False) -> dict[str, Any]:
    return (await (await _graph(member, assistant_id)).aget_graph(xray=xray)).to_json()


@routes.get("/{assistant_id}/schemas")
async def get_schemas(assistant_id: str, member: AnyMember) -> dict[str, Any]:
    return _schemas(await _graph(member, assistant_id))


@routes.get("/{assistant_id}/subgraphs")
@routes.get("/{assistant_id}/subgraphs/{namespace}")
async def get_subgraphs(
    assistant_id: str, member: Manager, namespace: str | None = None, recurse: bool = False
) -> dict[str, Any]:
    graph = await _graph(member, assistant_id)
    found = graph.get_subgraphs(namespace=namespace, recurse=recurse)
    return {name: _schemas(graph) | {"graph_id": name} for name, _ in found}


@routes.post("/{assistant_id}/versions")
async def get_versions(assistant_id: str, body: VersionSearch, member: Manager) -> Response:
    """The workflow's versions, newest first."""
    versions = await assistants.versions(member.db, await _id(member, assistant_id))
    found = list(filter(AssistantFilter(metadata=body.metadata).matches, versions))[body.offset :][: body.limit]
    return Json([_shown(version) | {"created_at": version["updated_at"]} for version in found])


@routes.post("/{assistant_id}/latest")
async def set_latest(assistant_id: str, body: Latest, member: Manager) -> Response:
    """Roll back, by publishing this version again as a new one. The answer's `version` is the new number."""
    restored = await publishing.roll_back(member.db, await _id(member, assistant_id), body.version)
    return await _answer(member, restored["assistant_id"])


@routes.post("")
async def create_assistant(body: NewAssistant, member: Manager) -> Response:
    """Publish a copy of a workflow under a slug of its own. Later edits to either leave the other as it is."""
    source, new_id = (await member.tenant()).assistant(body.graph_id).workflow, body.assistant_id or uuid4()
    workflow = body.naming(await publishing.copied(member.db, source, f"{source.slug[:30]}-{new_id.hex}"))

    async def work(tx: Scope) -> None:
        await tx.write(CONFIG_CHANGED)  # Its row lock makes publishers take turns.
        state = await assistants.id_state(tx, new_id)
        if not state["used"]:
            await workflows.publish(tx, workflow, 0, label=Label(source.slug, body.metadata), new_id=new_id)
        elif not state["exists"]:
            raise Conflict("this id was a deleted assistant's, and its conversations still name it; use another")
        elif body.assistant_id and body.if_exists == "raise":
            raise Conflict("an assistant with this id exists already")

    await member.db.atomically(work)
    return await _answer(member, new_id)


@routes.patch("/{assistant_id}")
async def update_assistant(assistant_id: str, body: AssistantChange, member: Manager) -> Response:
    """Publish the next version. Metadata is merged, and only a different `graph_id` replaces the document."""
    tenant = await member.tenant()
    published, source, copy = tenant.assistant(assistant_id), None, None
    if body.graph_id not in (None, (await assistants.get(member.db, published.id))["graph_id"]):
        source = tenant.assistant(str(body.graph_id)).workflow
        copy = await publishing.copied(member.db, source, published.workflow.slug)

    async def work(tx: Scope) -> None:
        await tx.write(CONFIG_CHANGED)
        version = (await assistants.get(tx, published.id))["version"]
        workflow = await workflows.workflow(tx, published.id, version)
        graph_id, metadata = await workflows.label_of(tx, published.id, version)
        if copy:
            workflow = copy.model_copy(update={"name": workflow.name, "description": workflow.description})
        label = Label(source.slug if source else graph_id, bounded(metadata | body.metadata))
        await workflows.publish(tx, body.naming(workflow), label=label)

    await member.db.atomically(work)
    return await _answer(member, published.id)


@routes.delete("/{assistant_id}", status_code=204)
async def delete_assistant(assistant_id: str, member: Manager, delete_threads: bool = False) -> None:
    """Its threads and orders stay. A 409 names whatever still depends on it."""
    published = (await member.tenant()).assistant(assistant_id)
    if delete_threads:
        raise Invalid("`delete_threads` is not supported: a thread can hold several assistants' turns; delete each")
    await assistants.remove(member.db, published.id, published.workflow.slug)
