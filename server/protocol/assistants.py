"""Assistants. Each is a published workflow, and is changed by publishing."""

from typing import Any

from fastapi import Response
from langgraph.pregel import Pregel
from pydantic import BaseModel, TypeAdapter

from domain.state import Input, Values
from graphs.compiler import Graph, compiled
from graphs.snapshot import Published
from server.auth import AnyMember, Manager, Member
from server.protocol.shapes import Metadata, Slice
from server.wire import Json, router

routes = router("/assistants", tag="assistants")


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
    pass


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
    return Json(found[body.offset : end], headers={"X-Pagination-Next": str(end)} if end < len(found) else None)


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
async def get_subgraphs(assistant_id: str, member: Manager) -> dict[str, Any]:
    graph = await _graph(member, assistant_id)
    return {name: _schemas(graph) | {"graph_id": name} for name, _ in graph.get_subgraphs()}
