"""The tools that a worker can hold, by name: built in, `api:NAME` or `mcp:SERVER/TOOL`."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from domain.outside.apis import Api
from domain.outside.mcp import McpServer
from storage import integrations
from storage.database import Scope
from tools import catalogue, knowledge, orders, tickets
from tools.base import Run, Tool
from tools.gate import gated
from tools.outside import apis, mcp_tools, weather

_ALL: tuple[Tool[Any], ...] = (knowledge.TOOL, orders.TOOL, tickets.TOOL, catalogue.TOOL, weather.TOOL)

TOOLS: Mapping[str, Tool[Any]] = {tool.name: tool for tool in _ALL}


async def resolve(run: Run, names: Sequence[str]) -> dict[str, Tool[Any]]:
    """A worker's tools for this turn, by the names that a model calls them. One that no longer exists is left out."""
    found = {name: TOOLS[name] for name in names if name in TOOLS}
    for name, api in (await integrations.load(run.db, run.cipher, Api, _after(apis.PREFIX, names))).items():
        found[apis.PREFIX + name] = apis.tool(name, api)
    for name, server in (await integrations.load(run.db, run.cipher, McpServer, _servers(names))).items():
        for tool in server.tools:
            if (full_name := mcp_tools.full_name(name, tool)) in names:
                found[full_name] = mcp_tools.tool(full_name, server, tool)
    return {found[name].name: gated(found[name]) for name in names if name in found}


async def unknown_tools(db: Scope, names: Sequence[str]) -> list[str]:
    known = {*TOOLS, *(apis.PREFIX + name for name in await integrations.shown(db, Api, _after(apis.PREFIX, names)))}
    for name, server in (await integrations.shown(db, McpServer, _servers(names))).items():
        known.update(mcp_tools.full_name(name, tool) for tool in server["tools"])
    return [name for name in names if name not in known]


def _after(prefix: str, names: Collection[str]) -> set[str]:
    return {name.removeprefix(prefix) for name in names if name.startswith(prefix)}


def _servers(names: Collection[str]) -> set[str]:
    return {name.partition("/")[0] for name in _after(mcp_tools.PREFIX, names)}
