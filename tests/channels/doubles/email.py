"""A mail provider: SMTP with TLS and with STARTTLS, and as much of IMAP as a reader needs, by NetEase's rules."""

import asyncio
import re
import shlex
import ssl
from contextlib import suppress
from datetime import datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from functools import cache

import trustme
from aiosmtpd.smtp import SMTP, AuthResult
from yarl import URL

from evals.doubles.base import Double, new_id

MAILBOX = "help@shop.example"


@cache
def certificates():
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    return authority.cert_pem.bytes().decode(), context


class EmailDouble(Double):
    type = "email"
    id_form = "{name}@customer.example"
    features = frozenset({"media", "echoes", "sending", "credentials", "blocking"})

    def __init__(self):
        super().__init__()
        self.password = new_id()
        self.validity, self.last_uid = 1, 100
        self.inbox = self.files
        """Each mail's time and bytes, by UID."""
        self.sent = []
        self.logins = 0
        self.ports = {}

    @property
    def config(self):
        hosts = {"smtp_host": "127.0.0.1", "smtp_port": self.ports["tls"], "imap_host": "127.0.0.1"}
        login = {"address": MAILBOX, "password": self.password, "ca_certificate": certificates()[0]}
        return hosts | login | {"imap_port": self.ports["imap"]}

    def moved_to(self, url):
        return dict.fromkeys(("smtp_port", "imap_port"), URL(url).port)

    def mail(self, customer, text, **headers):
        mail = EmailMessage()
        usual = {
            "From": f"{customer} <{self.address(customer)}>",
            "To": MAILBOX,
            "Message_ID": f"<{new_id()}@c.example>",
        }
        for name, value in (usual | headers).items():
            if value is not None:
                mail[name.replace("_", "-")] = value
        mail.set_content(text)
        return mail

    def arrives(self, mail):
        self.last_uid += 2
        self.inbox[self.last_uid] = (
            self.clock(),
            mail if isinstance(mail, bytes) else mail.as_bytes(policy=policy.SMTP),
        )

    def says(self, customer, text, *, age=0, **headers):
        self.arrives(self.mail(customer, text, **headers))

    def sends_image(self, customer, data):
        mail = self.mail(customer, "")
        mail.add_attachment(data, "image", "jpeg", filename="照片.jpg")
        self.arrives(mail)

    def echoes(self, customer, text):
        self.says(customer, text, From=MAILBOX)

    def renumber(self):
        self.validity, self.last_uid, mails = self.validity + 1, len(self.inbox), list(self.inbox.values())
        self.inbox.clear()
        self.inbox.update(enumerate(mails, 1))

    async def handle_MAIL(self, _server, _session, envelope, address, _options):
        if self.down or self.throttled:
            return "451 4.7.1 Try again later"
        envelope.mail_from = address
        return "250 OK" if address == MAILBOX else "553 Not your address"

    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        if self.customer_at(address) in self.blocked:
            return "550 5.1.1 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _server, _session, envelope):
        if not envelope.content.isascii():
            return "554 8-bit data was not announced"
        self.sent.append(mail := message_from_bytes(envelope.content, policy=policy.default))
        for address in envelope.rcpt_tos:
            self.reaches(self.customer_at(address), mail.get_content())
        await self._answering.wait()
        return "250 Queued"

    def _smtp(self, **options):
        def authenticator(_server, _session, _envelope, _mechanism, login):
            self.logins += 1
            return AuthResult(success=tuple(login) == (MAILBOX.encode(), self.password.encode()), handled=False)

        options = {"auth_require_tls": False} | options
        return lambda: _SignedIn(self, hostname="mail.example", authenticator=authenticator, **options)

    async def _imap(self, reader, writer):
        state = set()
        with suppress(OSError):
            writer.write(b"* BYE Down\r\n" if self.down else b"* OK Ready\r\n")
            while not self.down and "out" not in state and (line := await reader.readline()):
                tag, _, command = line.decode().strip().partition(" ")
                data, result = self._command(command, state)
                await self._answering.wait()
                writer.write(data + f"{tag} {result}\r\n".encode())
                await writer.drain()
        writer.close()

    def _command(self, command, state):
        match shlex.split(command):
            case ["CAPABILITY"]:
                return b"* CAPABILITY IMAP4rev1 ID\r\n", "OK Done"
            case ["LOGIN", user, password]:
                if (user, password) != (MAILBOX, self.password):
                    return b"", f"NO [AUTHENTICATIONFAILED] {password}"
                state.add("in")
                return b"", "OK Done"
            case ["ID", *_] if "in" in state:
                state.add("named")
                return b'* ID ("name" "double")\r\n', "OK Done"
            case ["EXAMINE", folder] if "in" in state:
                if folder != "INBOX" or "named" not in state:
                    return b"", "NO Unsafe login, or no such folder"
                state.add("open")
                return (
                    f"* {len(self.inbox)} EXISTS\r\n* OK [UIDVALIDITY {self.validity}]\r\n".encode(),
                    "OK [READ-ONLY] Done",
                )
            case ["UID", "SEARCH", key, value] if "open" in state:
                return f"* SEARCH {' '.join(map(str, self._search(key, value)))}".strip().encode() + b"\r\n", "OK Done"
            case ["UID", "FETCH", uid, "(INTERNALDATE", body] if "open" in state:
                return self._fetch(int(uid), int(re.fullmatch(r"BODY\.PEEK\[\]<0\.(\d+)>\)", body)[1])), "OK Done"
            case ["LOGOUT"]:
                state.add("out")
                return b"* BYE Done\r\n", "OK Done"
        return b"", "BAD Not allowed here"

    def _search(self, key, value):
        if key == "SINCE":
            day = datetime.strptime(f"{value} +0000", "%d-%b-%Y %z")
            return [uid for uid, (at, _) in self.inbox.items() if at >= day]
        return [uid for uid in self.inbox if uid >= int(value.removesuffix(":*"))] or list(self.inbox)[-1:]

    def _fetch(self, uid, most):
        if uid not in self.inbox:
            return b""
        at, raw = self.inbox[uid]
        head = f'* 1 FETCH (UID {uid} INTERNALDATE "{at:%d-%b-%Y %H:%M:%S %z}" BODY[]<0> {{{len(raw[:most])}}}\r\n'
        return head.encode() + raw[:most] + b")\r\n"

    async def __aenter__(self):
        loop, context, local = asyncio.get_running_loop(), certificates()[1], ("127.0.0.1", 0)
        self._servers = {
            "tls": await loop.create_server(self._smtp(), *local, ssl=context),
            "starttls": await loop.create_server(self._smtp(tls_context=context, auth_require_tls=True), *local),
            "clear": await loop.create_server(self._smtp(), *local),
            "imap": await asyncio.start_server(self._imap, *local, ssl=context),
        }
        self.ports = {name: server.sockets[0].getsockname()[1] for name, server in self._servers.items()}
        return self

    async def __aexit__(self, *_):
        self.slow(False)
        for server in self._servers.values():
            server.close()


class _SignedIn(SMTP):
    """aiosmtpd's own `auth_required` does not know a connection that had TLS from its start."""

    async def smtp_MAIL(self, arg):
        await (super().smtp_MAIL(arg) if self.session.authenticated else self.push("530 Sign in first"))


DOUBLE = EmailDouble
