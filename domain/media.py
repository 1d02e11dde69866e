"""Pictures, recordings and files in a message. Until a model has put one into words, a mark stands for it."""

from base64 import b64decode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal
from uuid import UUID

from domain import limits
from domain.channels import MediaKind, media_kind

Unread = Literal["unreadable", "for_a_person"]

# They are in no language, so they do not sway the language of the reply.
MARKS: dict[MediaKind, str] = {"image": "[🖼]", "voice": "[🎤]", "video": "[🎬]", "file": "[📎]", "other": "[📎]"}
_MARKS = tuple(MARKS.values())
_BLOCKS: dict[str, MediaKind] = {
    **dict.fromkeys(("image", "image_url"), "image"),
    **dict.fromkeys(("audio", "input_audio"), "voice"),
    **dict.fromkeys(("file", "text-plain"), "file"),
    "video": "video",
}


@dataclass(frozen=True, slots=True)
class Attached:
    kind: MediaKind
    name: str | None = None
    channel_id: UUID | None = None
    ref: str = field(default="", repr=False)
    """What its channel fetches it by, or with no channel, its URL."""
    mime: str | None = None
    data: bytes | None = field(default=None, repr=False)


def marked(text: str, media: Sequence[Attached]) -> str:
    return "\n".join(filter(None, [text, *(MARKS[each.kind] for each in media)]))


def has_marks(content: str) -> bool:
    return "[" in content and any(mark in content for mark in _MARKS)


def only_marks(text: str) -> bool:
    return all(line in _MARKS for line in text.split())


def in_words(sent_as: str, words: Sequence[str | None]) -> str:
    """The message with each of its closing marks replaced, where there are words for it."""
    lines = sent_as.split("\n")
    text, marks = lines[: -len(words)], lines[-len(words) :]
    return "\n".join([*text, *(said or mark for said, mark in zip(words, marks, strict=True))])


def from_block(block: Mapping[str, Any]) -> Attached:
    """A content block of LangChain's, old or new, in Python's or JavaScript's spelling, or of OpenAI's."""
    name = block.get("type")
    if not isinstance(name, str) or name not in _BLOCKS:
        raise ValueError(f"a content block's type must be one of: text, {', '.join(_BLOCKS)}")
    inner = block.get(name)
    inner = {"url": inner} if isinstance(inner, str) else inner
    nested = (each for each in (block.get("metadata"), block.get("extras"), inner) if isinstance(each, Mapping))
    fields = {key: value for each in (*nested, block) for key, value in each.items() if isinstance(value, str)}

    def first(*keys: str) -> str:
        return next((fields[key] for key in keys if fields.get(key)), "")

    source, mime = first("base64", "data", "file_data", "url"), first("mime_type", "mimeType")
    kind, file_name = _BLOCKS[name], first("filename", "name")[: limits.ID_CHARS] or None
    if source.startswith(("http://", "https://")):
        if len(source) > limits.MESSAGE_CHARS:
            raise ValueError(f"a content block's url can have at most {limits.MESSAGE_CHARS:,} characters")
        return Attached(kind, file_name, ref=source)
    if source.startswith("data:"):
        header, _, source = source.partition(",")
        mime = header.removeprefix("data:").partition(";")[0]
    try:
        data = b64decode("".join(source.split()), validate=True)
    except ValueError:
        data = b""
    mime = (mime or ("format" in fields and f"audio/{fields['format']}") or "").lower()
    if not (data and 0 < len(mime) <= limits.ID_CHARS):
        raise ValueError(f"a block of type {name} needs an http(s) `url`, or data in `base64` and its `mime_type`")
    return Attached(media_kind(mime) if kind == "file" else kind, file_name, mime=mime, data=data)
