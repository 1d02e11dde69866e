"""Reading a mail folder, and changing nothing in it: people may use the same mailbox."""

import asyncio
import imaplib
import socket
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import TypeVar

from imapclient import IMAPClient
from imapclient.exceptions import LoginError

from channels.errors import MALFORMED, Failure
from channels.mail.servers import Server, broken, trusting

T = TypeVar("T")

MAIL_BYTES = 15_000_000
VISIT_BYTES = 3 * MAIL_BYTES
VISIT_SECONDS = 120

# The one asynchronous IMAP client is under the GPL. These threads are apart, so slow mail servers hold up nothing else.
_THREADS = ThreadPoolExecutor(8, "imap")


@dataclass(frozen=True, slots=True)
class Stored:
    uid: int
    at: datetime
    raw: bytes = field(repr=False)
    """No more than its first `MAIL_BYTES`."""


class _Protocol(imaplib.IMAP4):
    def __init__(self, connection: socket.socket) -> None:
        self._connection, self._left = connection, VISIT_BYTES
        super().__init__()

    def _create_socket(self, timeout: float | None) -> socket.socket:
        return self._connection

    def _spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise Failure("retry", f"The IMAP server sent more than {VISIT_BYTES:,} bytes")

    def read(self, size: int) -> bytes:
        self._spend(size)
        return super().read(size)

    def readline(self) -> bytes:
        self._spend(len(line := super().readline()))
        return line


class _Client(IMAPClient):  # type: ignore[misc]
    """On a connection that has been checked, in place of one that it would open itself."""

    def __init__(self, connection: socket.socket, server: Server) -> None:
        self._connection = connection
        super().__init__(server.host, server.port, timeout=server.seconds)
        self.normalise_times = False
        self._imap.debug = 0  # It would log customers' mail.

    def _create_IMAP4(self) -> imaplib.IMAP4:
        return _Protocol(self._connection)


class Folder:
    def __init__(self, client: _Client, server: Server, name: str) -> None:
        self._client = client
        try:
            client.login(server.username, server.password)
        except LoginError as error:
            # The library calls a lost connection a failed login too.
            if isinstance(error.__context__, imaplib.IMAP4.abort) or "UNAVAILABLE" in str(error):
                raise broken(error) from None
            raise Failure("refused", "The IMAP server refused the user name or password") from None
        if client.has_capability("ID"):  # NetEase opens no folder without it.
            client.id_({"name": "Lobster"})
        try:
            self.validity = int(client.select_folder(name, readonly=True)[b"UIDVALIDITY"])
        except imaplib.IMAP4.abort:
            raise
        except imaplib.IMAP4.error:
            raise Failure("refused", "The IMAP server does not open the folder") from None

    def after(self, uid: int) -> list[int]:
        # The range holds the newest mail even when that is below its start.
        return sorted(found for found in self._client.search(["UID", f"{uid + 1}:*"]) if found > uid)

    def since(self, day: date) -> list[int]:
        return sorted(self._client.search(["SINCE", day]))

    def fetched(self, uid: int) -> Iterator[Stored]:
        """Nothing, if it has been deleted."""
        items = self._client.fetch([uid], ["INTERNALDATE", f"BODY.PEEK[]<0.{MAIL_BYTES}>"]).get(uid, {})
        for name, raw in items.items():
            if name.startswith(b"BODY[") and raw:
                yield Stored(uid, items.get(b"INTERNALDATE") or datetime.now(UTC), raw)


async def visit(server: Server, folder: str, work: Callable[[Folder], T]) -> T:
    """Signs in, and does the work in a thread."""

    def run(connection: socket.socket) -> T:
        connection.settimeout(server.seconds)
        with (
            trusting(server.ca_certificate).wrap_socket(connection, server_hostname=server.host) as secured,
            _Client(secured, server) as client,
        ):
            return work(Folder(client, server, folder))

    with await server.connected() as held:
        try:
            async with asyncio.timeout(VISIT_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(_THREADS, run, held.dup())
        except (OSError, imaplib.IMAP4.error, *MALFORMED) as error:
            raise broken(error) from None
        finally:
            # A thread cannot be cancelled, but it ends when its connection does.
            with suppress(OSError):
                held.shutdown(socket.SHUT_RDWR)
