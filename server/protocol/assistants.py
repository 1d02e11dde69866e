"""Assistants. Each is a published workflow, and is changed by publishing."""

from operator import itemgetter
from typing import Any, Literal

from fastapi import Response
from langgraph.pregel import Pregel
from pydantic import BaseModel, Field, TypeAdapter

from domain.errors import Invalid
from domain.state import Input, Values
from graphs import publishing
from graphs.compiler import Graph, compiled
from graphs.snapshot import Published
from server.auth import AnyMember, Manager, Member
from server.protocol.shapes import Metadata, Slice
from server.wire import Json, router
from storage import workflows

routes = router("/assistants", tag="assistants")

SortKey = Literal["assistant_id", "graph_id", "name", "created_at", "updated_at"]
Column = Literal[SortKey, "description", "version", "config", "context", "metadata"]

_READ_ONLY = (
    "creating, updating and deleting assistants is not supported: each is a published workflow, "
    "so make or change one with `POST /api/workflows`"
)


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


def _shown(published: Published) -> dict[str, Any]:
    return {
        "assistant_id": published.id,
        "graph_id": published.workflow.slug,
        "name": published.workflow.name,
        "description": published.workflow.description,
        "version": published.version,
        "config": {},
        "context": {},
        "metadata": {"created_by": "system"},  # Studio opens a graph's system assistant.
        "created_at": published.created_at,
        "updated_at": published.updated_at,
    }


async def _matching(member: Member, wanted: AssistantFilter) -> list[dict[str, Any]]:
    return list(filter(wanted.matches, map(_shown, (await member.tenant()).assistants)))


async def _version(member: Member, current: Published, number: int) -> dict[str, Any]:
    return _shown(Published.of(await workflows.version(member.db, current.id, number)))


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
    return Json(_shown((await member.tenant()).assistant(assistant_id)))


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
    current = (await member.tenant()).assistant(assistant_id)
    if not AssistantFilter(metadata=body.metadata).matches(_shown(current)):  # All versions have the same metadata.
        return Json([])
    numbers = range(current.version - body.offset, 0, -1)[: body.limit]
    versions = [await _version(member, current, number) for number in numbers]
    return Json([version | {"created_at": version["updated_at"]} for version in versions])


@routes.post("/{assistant_id}/latest")
async def set_latest(assistant_id: str, body: Latest, member: Manager) -> Response:
    """Roll back, by publishing this version again as a new one. The answer's `version` is the new number."""
    current = (await member.tenant()).assistant(assistant_id)
    restored = await publishing.roll_back(member.db, current.id, body.version)
    return Json(await _version(member, current, restored["version"]))


@routes.post("")
async def create_assistant(_member: Manager) -> None:
    """Not supported: publish a workflow."""
    raise Invalid(_READ_ONLY)


@routes.patch("/{assistant_id}")
@routes.delete("/{assistant_id}")
async def change_assistant(assistant_id: str, member: Manager) -> None:
    """Not supported: publish a workflow."""
    (await member.tenant()).assistant(assistant_id)
    raise Invalid(_READ_ONLY)
