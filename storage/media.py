"""The pictures, recordings and files of a thread's messages."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from uuid import UUID

from domain.media import Attached
from storage.database import Row, Scope, Write
from storage.pages import Paging, page

_OF_THREAD = "tenant_id = %(tenant)s AND thread_id = %(thread)s"
_FIELDS = [field.name for field in fields(Attached)]
_TYPES = {"channel_id": "uuid", "data": "bytea"}


def attached(thread_id: UUID, by_message: Mapping[str, Sequence[Attached]]) -> list[Write]:
    """A message that the thread has already keeps its own."""
    if not any(by_message.values()):
        return []
    rows = [
        asdict(each) | {"message_id": message_id, "place": place}
        for message_id, media in by_message.items()
        for place, each in enumerate(media)
    ]
    arrays = ", ".join(f"%({name})s::{_TYPES.get(name, 'text')}[]" for name in _FIELDS)
    sql = f"""INSERT INTO message_media (tenant_id, thread_id, message_id, place, {", ".join(_FIELDS)})
              SELECT %(tenant)s, %(thread)s, *
              FROM unnest(%(message_id)s::text[], %(place)s::integer[], {arrays}) AS given (message_id)
              WHERE NOT EXISTS (SELECT FROM messages WHERE {_OF_THREAD} AND id = given.message_id)
              ON CONFLICT (tenant_id, thread_id, message_id, place) DO UPDATE
              SET text = NULL, {", ".join(f"{name} = excluded.{name}" for name in _FIELDS)}"""
    return [Write(sql, {"thread": thread_id, **{name: [row[name] for row in rows] for name in rows[0]}})]


async def of_messages(db: Scope, thread_id: UUID, message_ids: Sequence[str]) -> list[Row]:
    """Each with its message's content `sent_as`, and without its data."""
    return await db.all(
        f"""SELECT a.id, message_id, kind, text, coalesce(sent_as, content) AS sent_as
            FROM message_media a JOIN messages m USING (tenant_id, thread_id)
            WHERE {_OF_THREAD} AND m.id = message_id AND message_id = ANY(%(ids)s) ORDER BY turn, part, place""",
        thread=thread_id,
        ids=list(message_ids),
    )


async def get(db: Scope, thread_id: UUID, media_id: UUID) -> Attached:
    select = f"SELECT {', '.join(_FIELDS)} FROM message_media WHERE {_OF_THREAD} AND id = %(id)s"
    row = await db.found("file", select, thread=thread_id, id=media_id)
    return Attached(**row)


def read(thread_id: UUID, media_id: UUID, text: str) -> Write:
    sql = f"UPDATE message_media SET text = %(text)s WHERE {_OF_THREAD} AND id = %(id)s"
    return Write(sql, {"thread": thread_id, "id": media_id, "text": text})


def reworded(thread_id: UUID, message_id: str, content: str) -> Write:
    return Write(
        f"""UPDATE messages SET sent_as = coalesce(sent_as, content), content = %(content)s
            WHERE {_OF_THREAD} AND id = %(id)s""",
        {"thread": thread_id, "id": message_id, "content": content},
    )


async def listed(db: Scope, paging: Paging, thread_id: UUID) -> Row:
    select = f"SELECT seq, id, message_id, kind, name, nullif(text, '') AS text FROM message_media WHERE {_OF_THREAD}"
    return await page(db, select, paging, thread=thread_id)
