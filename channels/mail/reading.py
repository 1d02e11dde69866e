"""What a mail that has come in says, and whether a person sent it."""

import hashlib
import re
from collections.abc import Iterator
from datetime import datetime
from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart
from email.utils import parseaddr
from functools import lru_cache
from itertools import count
from typing import Any

from channels.mail.quotes import HTML_TAGS, html_text, unquoted
from domain.channels import Event, Identity, Media, Message, Party, SendFailed, media_kind

ATTACHMENTS = 10
REFERENCES = 10
SUBJECT_CHARS = 200
HEADER_CHARS = 2_000
PARTS = 200

_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")
_REPLY = re.compile(r"(re|回复|答复|回覆)\s?[:：]", re.IGNORECASE)
_FORWARD = re.compile(r"(fwd?|转发|轉寄)\s?[:：]", re.IGNORECASE)
_ROBOT = re.compile(r"(mailer-daemon|postmaster|(do[-_.]?)?not?[-_.]?reply)([-+_.][^@]*)?@")
_AUTOMATIC = {
    "auto-submitted": r"(?!no\b)",
    "precedence": r"bulk|list|junk|auto_reply",
    "return-path": r"(<\s*>)?$",
    "content-type": r"multipart/report",
    "x-auto-response-suppress": r".*\b(all|autoreply)\b",
    **dict.fromkeys(("x-autoreply", "x-autorespond", "x-failed-recipients", "list-id", "list-unsubscribe"), ""),
}
# Chinese mail programs name the small character set and write the large one.
_CHARSETS = {"gb2312": "gb18030", "gbk": "gb18030", "us-ascii": "utf-8"}


@lru_cache(maxsize=1024)
def _header(name: str, value: str) -> Any:
    return policy.default.header_factory(name, value)


# The library parses a header again each time that it looks at it, in time that grows faster than its length.
_POLICY = policy.default.clone(header_factory=lambda name, value: _header(name, value[:HEADER_CHARS]))


def parsed(raw: bytes) -> EmailMessage:
    numbers = count()

    def part(policy: Any = None) -> EmailMessage:
        if next(numbers) > PARTS:
            raise ValueError(f"The mail has more than {PARTS} parts")
        return EmailMessage(policy)

    return message_from_bytes(raw, part, policy=_POLICY)


def event(raw: bytes, own_address: str, at: datetime, place: str | None) -> Event | None:
    """`place` is where its attachments can be fetched, if they can."""
    try:
        return _event(parsed(raw), hashlib.sha256(raw).hexdigest(), own_address, at, place)
    except Exception as error:
        # On odd headers the library raises errors of every kind, and one mail must not stop the mailbox.
        raise ValueError from error


def _event(mail: EmailMessage, digest: str, own_address: str, at: datetime, place: str | None) -> Event | None:
    if bounce := _bounce(mail, at):
        return bounce
    (author,) = (each for each in mail["From"].addresses if each.domain)
    sender = author.addr_spec.lower()
    if sender == own_address or _ROBOT.match(sender) or _is_automatic(mail) or _is_forged(mail):
        return None
    subject, own_id = " ".join(str(mail["Subject"] or "").split())[:SUBJECT_CHARS], _ids(mail, "message-id")[:1]
    earlier = _ids(mail, "references") or _ids(mail, "in-reply-to")
    is_reply = bool(earlier or _REPLY.match(subject)) and not _FORWARD.match(subject)
    text = _body(mail)
    text = unquoted(text) if is_reply else f"{subject}\n\n{text}".strip()
    media = tuple(
        Media(kind=media_kind(part.get_content_type()), ref=f"{place}:{n}" if place else "", name=part.get_filename())
        for n, part in enumerate(attachments(mail)[:ATTACHMENTS])
    )
    if place is None:
        media += (Media(kind="other", name="oversized"),)
    if not (text or subject or media):
        return None
    thread = [*earlier[:1], *earlier[1:][-REFERENCES:], *own_id]
    return Message(
        # With the sender in it, nobody can silence another's mail by using its id first.
        id=hashlib.sha256(f"{sender} {own_id or digest}".encode()).hexdigest(),
        party=Party(id=sender),
        at=at,
        identity=Identity(name=author.display_name.encode(errors="surrogateescape").decode(errors="replace") or None),
        text=text or subject,
        media=media,
        reply={"subject": subject, "references": " ".join(thread)},
    )


def reply_subject(subject: str) -> str:
    return subject if _REPLY.match(subject) else f"Re: {subject}"


def _values(mail: MIMEPart, name: str) -> list[str]:
    """As written: the library's parsers fail on many headers that are found in real mail."""
    return [" ".join(str(value).split()) for key, value in mail.raw_items() if key.lower() == name]


def _ids(mail: MIMEPart, name: str) -> list[str]:
    return _MESSAGE_ID.findall(" ".join(_values(mail, name)))


def _is_automatic(mail: EmailMessage) -> bool:
    return any(re.match(sign, value.lower()) for name, sign in _AUTOMATIC.items() for value in _values(mail, name))


def _is_forged(mail: EmailMessage) -> bool:
    """Only a failure is believed, since the sender too can write this header."""
    return any(re.search(r"(^|;) ?dmarc=fail\b", value.lower()) for value in _values(mail, "authentication-results"))


def _bounce(mail: EmailMessage, at: datetime) -> SendFailed | None:
    if mail.get_content_type() != "multipart/report":
        return None
    parts = list(mail.walk())
    failed = [part for part in parts if "failed" in map(str.lower, _values(part, "action"))]
    returned = (parsed(payload(it)) if it.get_content_type() == "text/rfc822-headers" else it for it in parts[1:])
    if not (failed and (ids := [id for part in returned for id in _ids(part, "message-id")])):
        return None
    recipient = parseaddr(_values(failed[0], "final-recipient")[0].partition(";")[2])[1].lower()
    status = re.match(r"[\d.]{0,9}", "".join(_values(failed[0], "status")))
    reason = f"The mail bounced (status {status and status[0]})"
    return SendFailed(
        id=f"failed:{ids[0]}", party=Party(id=recipient), at=at, platform_id=ids[0], status="refused", reason=reason
    )


def _leaves(part: MIMEPart) -> Iterator[MIMEPart]:
    """Of alternatives, only the plain one, unless it is blank, and the files that another holds."""
    if part.get_content_maintype() != "multipart":
        yield part
        return
    choices = [list(_leaves(child)) for child in part.iter_parts()]
    best = next((it for it in choices if any(_is_text(leaf) and payload(leaf).strip() for leaf in it)), None)
    for leaves in choices:
        is_repeat = part.get_content_subtype() == "alternative" and leaves is not best
        yield from (leaf for leaf in leaves if not (is_repeat and _is_text(leaf)))


def _is_text(part: MIMEPart) -> bool:
    return part.get_content_type() in ("text/plain", "text/html") and not (part.is_attachment() or part.get_filename())


def attachments(mail: EmailMessage) -> list[MIMEPart]:
    return [part for part in _leaves(mail) if not _is_text(part)]


def payload(part: MIMEPart) -> bytes:
    """An attached mail has parts in place of bytes."""
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b"".join(bytes(inner) for inner in part.iter_parts())


def _body(mail: EmailMessage) -> str:
    parts = [part for part in _leaves(mail) if _is_text(part)]
    return "\n".join(_text(part, HTML_TAGS // len(parts)) for part in parts).replace("\r\n", "\n").strip()


def _text(part: MIMEPart, most_tags: int) -> str:
    charset = part.get_content_charset("utf-8")
    try:
        text = payload(part).decode(_CHARSETS.get(charset, charset), "replace")
    except LookupError:
        text = payload(part).decode(errors="replace")
    return html_text(text, most_tags) if part.get_content_subtype() == "html" else text
