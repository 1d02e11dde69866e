"""The client for URLs that tenants supply. It reaches only public addresses and the hosts that the operator allows.

The check is made where the socket is created, on the address about to be connected to. No spelling of a URL, redirect
or changing DNS answer can come between the two.
"""

import asyncio
import socket
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Any

import aiohttp
from yarl import URL

from domain.outside.addresses import is_public
from domain.outside.base import Request

RESPONSE_BYTES = 1_000_000
REDIRECTS = 5

_REDIRECTING = (301, 302, 303, 307, 308)


class Unanswered(Exception):
    """No usable answer came. The message never holds a URL or a header, which can be secret."""

    def __init__(self, cause: str, *, may_have_arrived: bool = True) -> None:
        super().__init__(cause)
        self.may_have_arrived = may_have_arrived


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    body: bytes


def _is_allowed(url: URL, allowed_hosts: Collection[str]) -> bool:
    return url.host in {host.strip(" []").lower() for host in allowed_hosts}


def is_plainly_private(url: URL, allowed_hosts: Collection[str]) -> bool:
    """Whether a call would be refused, as far as can be told without asking DNS. It is for early errors only."""
    host = url.host or ""
    is_address = ":" in host or host.replace(".", "").isdecimal()
    return not _is_allowed(url, allowed_hosts) and (host == "localhost" or (is_address and not is_public(host)))


async def fetch(request: Request, allowed_hosts: Collection[str], *, follow: bool = True) -> Response:
    """The whole answer, within the request's time. Only a GET follows redirects."""
    deadline = asyncio.get_running_loop().time() + request.seconds
    for _ in range(REDIRECTS + 1):
        async with opened(request, allowed_hosts, deadline) as response:
            location = response.headers.get("Location")
            if not (follow and request.method == "GET" and response.status in _REDIRECTING and location):
                return Response(response.status, b"".join([chunk async for chunk in chunks(response)]))
            request = request.redirected(location)
    raise Unanswered(f"it redirected more than {REDIRECTS} times")


@asynccontextmanager
async def opened(
    request: Request, allowed_hosts: Collection[str], deadline: float | None = None
) -> AsyncIterator[aiohttp.ClientResponse]:
    """One exchange, on a connection of its own: nothing is shared between tenants, and nothing is sent twice."""
    if request.url.scheme not in ("http", "https"):
        raise Unanswered("only http and https can be reached", may_have_arrived=False)
    gate = _Gate(_is_allowed(request.url, allowed_hosts))
    trace = aiohttp.TraceConfig()
    trace.on_connection_create_end.append(gate.note_connection)
    seconds = request.seconds if deadline is None else max(deadline - asyncio.get_running_loop().time(), 0.001)
    with gate.explaining():
        async with (
            aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(socket_factory=gate.open_socket),
                timeout=aiohttp.ClientTimeout(total=seconds),
                trace_configs=[trace],
                trust_env=False,
            ) as session,
            session.request(
                request.method,
                request.url,
                params=request.secret_query,
                headers=request.headers,
                data=request.body,
                allow_redirects=False,
            ) as response,
        ):
            yield response


async def chunks(response: aiohttp.ClientResponse) -> AsyncIterator[bytes]:
    """The body, counted after decompression, which aiohttp does only as fast as it is read."""
    size = 0
    async for chunk in response.content.iter_any():
        if (size := size + len(chunk)) > RESPONSE_BYTES:
            raise Unanswered(f"the answer is larger than {RESPONSE_BYTES:,} bytes")
        yield chunk


@dataclass(slots=True)
class _Gate:
    host_is_allowed: bool
    refused: bool = False
    connected: bool = False

    def open_socket(self, target: aiohttp.AddrInfoType) -> socket.socket:
        family, kind, protocol, _, address = target
        if self.connected:
            # aiohttp would repeat a PUT or a DELETE whose connection was dropped.
            raise ConnectionAbortedError
        if not (self.host_is_allowed or is_public(str(address[0]))):
            self.refused = True
            raise PermissionError
        return socket.socket(family, kind, protocol)

    async def note_connection(self, *_: Any) -> None:
        self.connected = True

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise Unanswered(self._cause(error), may_have_arrived=self.connected) from None

    def _cause(self, error: Exception) -> str:
        if self.refused and not self.connected:
            return "its address is not public, and its host is not in LOBSTER_ALLOW_HOSTS"
        causes = (
            (TimeoutError, "it did not answer in time"),
            (aiohttp.ClientSSLError, "its TLS certificate or handshake was refused"),
            (aiohttp.ClientConnectorDNSError, "its host name was not found"),
            (ValueError, "its URL, or one that it redirects to, is not valid"),
        )
        otherwise = "its answer broke off or was malformed" if self.connected else "no connection could be made"
        return next((cause for kind, cause in causes if isinstance(error, kind)), otherwise)
