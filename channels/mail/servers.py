"""Connections to the mail servers that a tenant names. They reach only public addresses and allowed hosts."""

import asyncio
import socket
import ssl
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache

from aiohappyeyeballs import start_connection

from channels.errors import Failure, unanswered
from domain.outside.addresses import is_public

_CAUSES = (
    (TimeoutError, "it did not answer in time"),
    (ssl.SSLError, "its TLS certificate or handshake was refused"),
    (socket.gaierror, "its host name was not found"),
    (ConnectionRefusedError, "no connection could be made"),
)


@dataclass(frozen=True, slots=True)
class Server:
    host: str
    port: int
    username: str
    password: str = field(repr=False)
    ca_certificate: str | None
    seconds: float
    allowed_hosts: Collection[str]

    async def connected(self) -> socket.socket:
        """The name is resolved once, so the address that is checked is the one that is reached."""
        try:
            async with asyncio.timeout(self.seconds):
                found = await asyncio.get_running_loop().getaddrinfo(self.host, self.port, type=socket.SOCK_STREAM)
                is_allowed = self.host in {host.strip(" []").lower() for host in self.allowed_hosts}
                if targets := [target for target in found if is_allowed or is_public(str(target[4][0]))]:
                    return await start_connection(targets, happy_eyeballs_delay=0.25)
        except (OSError, UnicodeError) as error:
            raise broken(error) from None
        raise unanswered(
            "its address is not public, and its host is not in LOBSTER_ALLOW_HOSTS", may_have_arrived=False
        )


@lru_cache(maxsize=32)
def trusting(ca_certificate: str | None) -> ssl.SSLContext:
    return ssl.create_default_context(cadata=ca_certificate)


def broken(error: BaseException, *, may_have_arrived: bool = False) -> Failure:
    causes = (cause for kind, cause in _CAUSES if isinstance(error, kind) or isinstance(error.__cause__, kind))
    return unanswered(next(causes, "its answer broke off or was malformed"), may_have_arrived=may_have_arrived)
