"""The tools of a tenant's MCP servers, for workers. A turn uses the stored list, and never asks for one."""

from collections.abc import Collection
from functools import partial
from typing import Any

from pydantic import TypeAdapter, ValidationError

from domain.documents import findings, plain
from domain.errors import Invalid
from domain.outside.extraction import bounded
from domain.outside.mcp import McpAddress, McpServer, McpTool
from domain.outside.schemas import CONTACT_ID, checked_schema
from domain.state import Outcome
from domain.text import storable
from domain.workflow import ToolName
from tools.base import Run, Situation, Tool
from tools.outside.calls import Once, outcome, worker_tool
from tools.outside.http import Unanswered

PREFIX = "mcp:"
DESCRIPTION_CHARS = 2_000


def full_name(server: str, tool: str) -> str:
    return f"{PREFIX}{server}/{tool}"


async def discover(name: str, address: McpAddress, hosts: Collection[str]) -> McpServer:
    """The server, with the tools that it offers now."""
    from tools.outside.mcp_client import list_tools

    try:
        offered = await list_tools(address, hosts)
    except Unanswered as error:
        raise Invalid(f"the MCP server's tools could not be listed: {error}") from None
    tools, skipped, names = {}, {}, TypeAdapter(ToolName)
    for each in offered:
        try:
            names.validate_python(full_name(name, each.name))
            tools[each.name] = McpTool(
                description=storable(each.description or each.name)[:DESCRIPTION_CHARS],
                parameters=checked_schema(plain(each.input_schema)),
                read_only=bool(each.annotations and each.annotations.read_only_hint),
            )
        except ValidationError as error:
            skipped[storable(each.name)[:200]] = f"its name does not fit: {findings(error.errors())[0]}"
        except (ValueError, Invalid) as error:
            skipped[each.name] = str(error)
    return McpServer(url=address.url, headers=address.headers, timeout=address.timeout, tools=tools, skipped=skipped)


def tool(held_as: str, server: McpServer, name: str) -> Tool[Any]:
    offered = server.tools[name]

    async def for_worker(situation: Situation, arguments: dict[str, Any], once: Once) -> Outcome:
        if situation.run.sandboxed:
            return outcome(name, "failed", error="a sandbox calls nothing outside")
        sending = partial(_send, situation.run, server, name, arguments)
        return await (sending(None) if offered.read_only else once(sending))

    schema = offered.parameters_for_model()
    return worker_tool(held_as, offered.description, schema, for_worker, writes=not offered.read_only)


async def _send(run: Run, server: McpServer, name: str, arguments: dict[str, Any], key: str | None) -> Outcome:
    from tools.outside.mcp_client import call_tool

    if server.tools[name].takes_contact:
        arguments = arguments | {CONTACT_ID: run.contact_id}
    meta = {"lobster/contact_id": run.contact_id} | ({"lobster/idempotency_key": key} if key else {})
    try:
        succeeded, result = await call_tool(server, run.allowed_hosts, name, arguments, meta)
    except Unanswered as error:
        return outcome(name, "pending" if key and error.may_have_arrived else "failed", error=str(error))
    try:
        data = {"result" if succeeded else "error": bounded(result)}
    except ValueError as error:
        return outcome(name, "done" if succeeded and key else "failed", error=str(error))
    return outcome(name, "done" if succeeded else "failed", **data)
