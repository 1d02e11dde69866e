"""Speaking MCP through the guarded client. The `mcp` library is slow to import, so this module is imported on use."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import AsyncExitStack, suppress
from typing import Any, TypeVar

import aiohttp
import httpx2
from mcp import Client, MCPError, types
from mcp.client.streamable_http import streamable_http_client
from yarl import URL

from domain.outside.base import Request
from domain.outside.mcp import McpAddress
from tools.outside.http import Unanswered, chunks, opened

T = TypeVar("T")

MOST_TOOLS = 200

_NOT_RUN = (types.METHOD_NOT_FOUND, types.INVALID_PARAMS)
# aiohttp frames and decompresses the messages.
_FRAMING = ("host", "connection", "content-length", "transfer-encoding", "accept-encoding", "content-encoding")


async def list_tools(address: McpAddress, hosts: Collection[str]) -> list[types.Tool]:
    async def every_page(client: Client) -> list[types.Tool]:
        page = await client.list_tools()
        tools = list(page.tools)
        while page.next_cursor and len(tools) <= MOST_TOOLS:
            page = await client.list_tools(cursor=page.next_cursor)
            tools += page.tools
        return tools

    if len(tools := await _in_session(address, hosts, every_page)) > MOST_TOOLS:
        raise Unanswered(f"it has more than {MOST_TOOLS} tools")
    return tools


async def call_tool(
    address: McpAddress, hosts: Collection[str], name: str, arguments: dict[str, Any], meta: Any
) -> tuple[bool, Any]:
    """Whether the tool succeeded, and its structured result or else its text."""
    result = await _in_session(address, hosts, lambda client: client.call_tool(name, arguments, meta=meta))
    text = "\n".join(part.text for part in result.content if isinstance(part, types.TextContent))
    return not result.is_error, text if result.structured_content is None else result.structured_content


async def _in_session(address: McpAddress, hosts: Collection[str], work: Callable[[Client], Awaitable[T]]) -> T:
    transport = _Guarded(hosts, address.timeout)
    headers = {name: secret.get_secret_value() for name, secret in address.headers.items()}
    begun, results = False, []
    failure = Unanswered("it did not answer as an MCP server")
    try:
        async with (
            asyncio.timeout(address.timeout),
            httpx2.AsyncClient(transport=transport, headers=headers, trust_env=False) as http,
            # Checking results against their schema would list the tools again on every call.
            Client(streamable_http_client(address.url, http_client=http), validate_tool_results=False) as client,
        ):
            begun = True
            try:
                results.append(await work(client))
            except MCPError as error:
                refusal = Unanswered(f"it answered MCP error {error.code}", may_have_arrived=error.code not in _NOT_RUN)
                failure = transport.failure or refusal
    except TimeoutError:
        failure = Unanswered("it did not answer in time")
    except Exception:
        # The library's failures come in many types, inside nested groups. The transport knows the cause.
        failure = transport.failure or failure
    # A session that fails while closing has still given its result.
    if results:
        return results[0]
    raise Unanswered(str(failure), may_have_arrived=begun and failure.may_have_arrived)


class _Guarded(httpx2.AsyncBaseTransport):
    def __init__(self, hosts: Collection[str], seconds: float) -> None:
        self.hosts, self.seconds = hosts, seconds
        self.failure: Unanswered | None = None

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        headers = {name: value for name, value in request.headers.items() if name not in _FRAMING}
        ours = Request(request.method, URL(str(request.url)), self.seconds, headers, body=await request.aread() or None)
        exchange = AsyncExitStack()
        try:
            response = await exchange.enter_async_context(opened(ours, self.hosts))
        except Unanswered as error:
            raise self.noted(str(error)) from None
        if response.status in (401, 403):
            self.noted(f"it answered HTTP {response.status}; check its headers")
        kept = [(name, value) for name, value in response.raw_headers if name.decode().lower() not in _FRAMING]
        return httpx2.Response(response.status, headers=kept, stream=_Body(self, response, exchange))

    def noted(self, cause: str) -> httpx2.NetworkError:
        # One request of a session that did not arrive says nothing of the others.
        self.failure = Unanswered(cause)
        return httpx2.NetworkError(cause)


class _Body(httpx2.AsyncByteStream):
    def __init__(self, transport: _Guarded, response: aiohttp.ClientResponse, exchange: AsyncExitStack) -> None:
        self._transport, self._response, self._exchange = transport, response, exchange

    async def __aiter__(self) -> AsyncIterator[bytes]:
        try:
            async with self._exchange:
                async for chunk in chunks(self._response):
                    yield chunk
        except Unanswered as error:
            raise self._transport.noted(str(error)) from None

    async def aclose(self) -> None:
        with suppress(Unanswered):
            await self._exchange.aclose()
