"""Email: sent by SMTP, and polled over IMAP. The libraries for them are imported at their first use."""

import hashlib
import re
import ssl
from datetime import UTC, date, datetime, timedelta
from email.header import Header
from email.mime.text import MIMEText
from email.utils import formataddr, formatdate
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, StringConstraints

from channels.base import Channel, Config, File, Pulled, shaped
from channels.errors import Failure, readable
from channels.mail.servers import Server, trusting
from channels.registry import ChannelType
from channels.splitting import Limit
from domain.channels import Event, Media, Message, Outbound
from domain.errors import TooLarge
from domain.outside.base import Secret

if TYPE_CHECKING:
    from channels.mail.imap import Folder, Stored

PAGE = 20
MAILS_A_DAY = 30
"""From one sender. Beyond it, they are taken for a program that answers every answer."""
SENDERS = 200
SUBJECT_CHARS = 40

_ADDRESS = r"^[A-Za-z0-9!#$%&'*+/=?^_`{|}~.-]{1,64}@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+$"
Host = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9.:-]{1,253}$", to_lower=True)]
Line = Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f\x7f]{1,200}$")]


def _certificate(pem: str) -> str:
    try:
        trusting(pem)
    except (ssl.SSLError, ValueError, TypeError):
        raise ValueError("write a certificate in PEM") from None
    return pem


class EmailConfig(Config):
    address: Annotated[str, StringConstraints(pattern=_ADDRESS, max_length=200, to_lower=True)] = Field(
        description="The mailbox's address."
    )
    name: Line | None = Field(None, description="The sender's name that customers see.")
    username: str | None = Field(None, pattern=r"^[A-Za-z0-9@._+-]{1,200}$", description="Unset, the address.")
    password: Annotated[Secret, shaped(r"[ -~]+", "a password is printable ASCII")] = Field(
        description="Usually an app password or authorisation code (授权码)."
    )
    smtp_host: Host
    smtp_port: int = Field(465, ge=1, le=65535)
    smtp_security: Literal["tls", "starttls"] | None = Field(None, description="Unset, STARTTLS on 25 and 587.")
    imap_host: Host | None = Field(None, description="Without it, the channel only sends.")
    imap_port: int = Field(993, ge=1, le=65535, description="Always TLS.")
    folder: Line = "INBOX"
    ca_certificate: Annotated[str, Field(min_length=1, max_length=20_000), AfterValidator(_certificate)] | None = Field(
        None, description="In PEM, for servers whose certificates come from a private authority."
    )

    @property
    def hosts(self) -> list[str]:
        return sorted({self.smtp_host, self.imap_host or self.smtp_host})


class Cursor(BaseModel):
    validity: int = 0
    uid: int = 0
    day: date = Field(default_factory=lambda: datetime.now(UTC).date())
    """When it last reached the folder's end. The search goes by this while there is no `uid` that the server knows."""
    counts: dict[str, int] = {}
    """Mails by day and sender, for the latest senders."""

    def counted(self, message: Message) -> Message:
        key = hashlib.sha256(f"{message.at and message.at.date()} {message.party.id}".encode()).hexdigest()[:10]
        self.counts[key] = count = self.counts.pop(key, 0) + 1
        self.counts = dict(list(self.counts.items())[-SENDERS:])
        return message.model_copy(update={"reply": message.reply | {"loop": "1"}}) if count > MAILS_A_DAY else message


class Email(Channel[EmailConfig]):
    limit = Limit(50_000, "characters")
    poll_seconds = 30
    pace = 1  # Mail providers suspend accounts that send in floods.

    @property
    def realm(self) -> str:
        return "email"

    @property
    def _domain(self) -> str:
        return self.config.address.rpartition("@")[2]

    @property
    def _starttls(self) -> bool:
        security = self.config.smtp_security
        return security == "starttls" if security else self.config.smtp_port in (25, 587)

    def _server(self, host: str, port: int) -> Server:
        config = self.config
        login = (config.username or config.address, config.password.get_secret_value())
        return Server(host, port, *login, config.ca_certificate, config.timeout, self.wiring.allowed_hosts)

    @property
    def _smtp(self) -> Server:
        return self._server(self.config.smtp_host, self.config.smtp_port)

    @property
    def _imap(self) -> Server:
        if self.config.imap_host is None:
            raise Failure("refused", "The channel has no imap_host")
        return self._server(self.config.imap_host, self.config.imap_port)

    async def streams(self) -> list[str]:
        return [self.config.folder] if self.config.imap_host else []

    async def pull(self, stream: str, cursor: str, hint: str = "") -> Pulled:
        from channels.mail.imap import visit

        place = Cursor.model_validate_json(cursor) if cursor else Cursor()
        return await visit(self._imap, stream, lambda folder: self._page(folder, place))

    def _page(self, folder: "Folder", cursor: Cursor) -> Pulled:
        from channels.mail import imap, reading

        def read(mail: "Stored") -> Event | None:
            place = f"{folder.validity}:{mail.uid}" if len(mail.raw) < imap.MAIL_BYTES else None
            event = reading.event(mail.raw, self.config.address, mail.at, place)
            return cursor.counted(event) if isinstance(event, Message) else event

        if cursor.validity != folder.validity:
            cursor.validity, cursor.uid = folder.validity, 0
        # A day more, since the server's date is in its own time zone.
        waiting = folder.after(cursor.uid) if cursor.uid else folder.since(cursor.day - timedelta(days=1))
        events: list[Event] = []
        size = 0
        for uid in waiting[:PAGE]:
            if size >= imap.MAIL_BYTES:
                break
            mails = list(folder.fetched(uid))
            size += sum(len(mail.raw) for mail in mails)
            events += readable(read, mails, "a mailbox")
            cursor.uid = uid
        if not (more := bool(waiting) and cursor.uid < waiting[-1]):
            cursor.day = datetime.now(UTC).date()
        return Pulled(events, cursor.model_dump_json(), more)

    async def _download(self, media: Media, limit: int) -> File:
        from channels.mail import imap, reading

        def attachment(folder: imap.Folder) -> File:
            validity, uid, number = map(int, media.ref.split(":"))
            for mail in folder.fetched(uid) if validity == folder.validity else ():
                part = reading.attachments(reading.parsed(mail.raw))[number]
                return File(reading.payload(part), part.get_content_type())
            raise Failure("refused", "The mail is no longer in the folder")

        file = await imap.visit(self._imap, self.config.folder, attachment)
        if len(file.data) > limit:
            raise TooLarge(f"The file is larger than {limit:,} bytes")
        return file

    async def _send(self, part: Outbound) -> str:
        from channels.mail import smtp

        if not re.fullmatch(_ADDRESS, part.to.id):
            raise Failure("refused", "The recipient is not one email address")
        if "loop" in part.reply:
            raise Failure("closed", f"More than {MAILS_A_DAY} mails came from this sender in a day; it may be a loop")
        # A retry has the same id, by which many mailboxes drop a repeat.
        id = f"<{hashlib.sha256(part.id.encode()).hexdigest()[:32]}@{self._domain[:100]}>"
        mail = self._composed(part, id)
        async with smtp.signed_in(self._smtp, self._domain, starttls=self._starttls) as client:
            await smtp.submit(client, self.config.address, part.to.id, mail)
        return id

    def _composed(self, part: Outbound, id: str) -> bytes:
        from channels.mail.reading import reply_subject

        # A part with its own subject starts a thread.
        references = [] if part.subject else part.reply.get("references", "").split()
        theirs = part.reply.get("subject")
        subject = part.subject or (reply_subject(theirs) if theirs else part.text.partition("\n")[0][:SUBJECT_CHARS])
        mail = MIMEText(part.text, "plain", "utf-8")
        headers = {
            "From": formataddr((self.config.name, self.config.address)),
            "To": part.to.id,
            # Always encoded, so that nothing in a customer's subject can be read as syntax.
            "Subject": Header(" ".join(subject.split()), "utf-8", header_name="Subject").encode(),
            "Date": formatdate(usegmt=True),
            "Message-ID": id,
            "In-Reply-To": "".join(references[-1:]),
            "References": "\n ".join(references),
            "Auto-Submitted": "auto-replied" if references else "auto-generated",
            "X-Auto-Response-Suppress": "All",
        }
        for name, value in headers.items():
            if value:
                mail[name] = value
        return mail.as_string().encode()

    async def check(self) -> None:
        from channels.mail import imap, smtp

        async with smtp.signed_in(self._smtp, self._domain, starttls=self._starttls):
            pass
        if self.config.imap_host:
            await imap.visit(self._imap, self.config.folder, lambda _: None)


TYPES = [ChannelType("email", "邮件", "Email", Email, EmailConfig)]
