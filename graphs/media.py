"""Putting a turn's pictures and voice notes into words, before the graph reads its messages."""

import asyncio
import logging
from collections.abc import Sequence
from itertools import groupby
from uuid import UUID

from yarl import URL

from channels.base import File
from channels.errors import Failure, reading_answer
from channels.exchange import fetched
from domain import limits
from domain.channels import Media
from domain.errors import NotFound, TooLarge
from domain.media import Attached, has_marks, in_words
from domain.messages import Message, after
from domain.models import Scene
from domain.outside.base import Request
from domain.state import Memory
from domain.text import language_of
from graphs.channels import lines
from graphs.perception import perceive
from graphs.services import Services
from graphs.turn import Turn
from llm.media import AUDIO_BYTES, IMAGE_BYTES
from storage import media
from storage.database import Row

log = logging.getLogger(__name__)

FETCH_SECONDS = 15
AT_ONCE = 3

_READERS: dict[str, tuple[Scene, int]] = {"image": ("vision", IMAGE_BYTES), "voice": ("transcribe", AUDIO_BYTES)}


async def read_media(turn: Turn, window: list[Message], memory: Memory) -> list[Message]:
    """The window, with words in place of marks. They are stored at once, so a dropped draft does not pay again."""
    unread = [message for message in after(window, memory.get("read_to")) if message["type"] == "human"]
    marked = [message["id"] for message in unread if has_marks(message["content"])]
    if not marked or turn.giving_up or not (rows := await media.of_messages(turn.db, turn.thread_id, marked)):
        return window
    typed = "\n".join(message["content"] for message in unread)
    turn.language = language_of(typed, memory.get("language", turn.settings.language))
    new = [row for row in rows if row["kind"] in _READERS and row["text"] is None]
    for start in range(0, min(len(new), limits.MEDIA_PER_TURN), AT_ONCE):
        await asyncio.gather(*(_read(turn, row) for row in new[: limits.MEDIA_PER_TURN][start : start + AT_ONCE]))
    if any(row["kind"] not in _READERS for row in rows):
        turn.unread = "for_a_person"
    elif not all(row["text"] for row in rows):
        turn.unread = "unreadable"
    contents = {id: _content(turn, list(own)) for id, own in groupby(rows, lambda row: row["message_id"])}
    if new:
        await turn.db.write(
            *(media.read(turn.thread_id, row["id"], row["text"] or "") for row in new),
            *(media.reworded(turn.thread_id, id, content) for id, content in contents.items()),
        )
    return [{**message, "content": contents.get(message["id"], message["content"])} for message in window]


async def _read(turn: Turn, row: Row) -> None:
    scene, limit = _READERS[row["kind"]]
    if not turn.chain(scene):
        return
    try:
        file = await fetch(turn.services, turn.tenant.id, await media.get(turn.db, turn.thread_id, row["id"]), limit)
    except (Failure, TooLarge, NotFound) as error:
        log.warning("The %s in thread %s could not be fetched: %s", row["kind"], turn.thread_id, error)
    else:
        row["text"] = await perceive(turn, row["kind"], file.mime, file.data)


def _content(turn: Turn, rows: Sequence[Row]) -> str:
    def words(row: Row) -> str | None:
        if row["text"] and row["kind"] == "image":
            return turn.tenant.prompts.render("media.image", turn.language, brand=turn.brand, description=row["text"])
        return str(row["text"] or "")

    return in_words(rows[0]["sent_as"], [words(row) for row in rows])[: limits.MESSAGE_CHARS]


async def fetch(services: Services, tenant_id: UUID, attached: Attached, limit: int) -> File:
    if attached.data is not None:
        return File(attached.data, attached.mime or "")
    if attached.channel_id:
        line = await lines.load(services, tenant_id, attached.channel_id)
        return await line.channel.download(Media(kind=attached.kind, ref=attached.ref, name=attached.name), limit)
    with reading_answer():
        request = Request("GET", URL(attached.ref, encoded=attached.ref.isascii()), FETCH_SECONDS)
    answer = await fetched(lines.wiring(services).http, request, limit)
    return File(answer.body, answer.mime)
