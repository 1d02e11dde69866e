"""A WeChat message's content, which is laid out alike in XML and in JSON."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from domain.channels import Media, MediaKind, Message, Party, Sticker

_MEDIA: dict[str, MediaKind] = {
    "image": "image",
    "voice": "voice",
    "video": "video",
    "shortvideo": "video",
    "file": "file",
}
_WORDS = {
    "text": ("content",),
    "link": ("title", "url"),
    "location": ("name", "address", "label"),
    "miniprogram": ("title",),
}
# What an Official Account is given in place of a sticker.
_STICKERS = ("【收到不支持的消息类型，暂无法显示】", "[收到不支持的消息类型，暂无法显示]", "[Unsupported Message]")


def moment(seconds: str | int) -> datetime:
    """Out of range, `fromtimestamp` would raise an OSError, which is not taken for a malformed payload."""
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=int(seconds))


def content(kind: str, fields: Mapping[str, Any]) -> tuple[str, tuple[Media, ...]]:
    """A kind that has neither words nor a file is still a message, so that a person gets to see it."""
    if kind in _MEDIA:
        return "", (Media(kind=_MEDIA[kind], ref=fields.get("media_id", "")),)
    text = " ".join(fields[name] for name in _WORDS.get(kind, ()) if fields.get(name))
    return text, (() if text or kind == "text" else (Media(kind="other", name=kind),))


def message(id: str, party: Party, at: datetime, kind: str, fields: Mapping[str, Any]) -> Message | Sticker:
    text, media = content(kind, fields)
    if not media and text.strip() in ("", *_STICKERS):
        return Sticker(id=id, party=party, at=at)
    return Message(id=id, party=party, at=at, text=text, media=media)


def xml_message(xml: Mapping[str, str]) -> Message | Sticker:
    fields = {name.lower(): value for name, value in xml.items()} | {"media_id": xml.get("MediaId", "")}
    return message(xml["MsgId"], Party(id=xml["FromUserName"]), moment(xml["CreateTime"]), xml["MsgType"], fields)


def text_body(text: str) -> dict[str, Any]:
    return {"msgtype": "text", "text": {"content": text}}
