"""Chats: one customer on one channel, with their contact, their thread and the state of their window."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from psycopg.types.json import Jsonb

from domain.channels import Happening, Party
from storage.database import Row, Scope, Write, assigned
from storage.instances import LIVE

_ONE = "tenant_id = %(tenant)s AND channel_id = %(channel)s AND party = %(party)s"
_WAITING = (
    "SELECT FROM channel_events e WHERE (e.channel_id, e.party) = (c.channel_id, c.party) AND e.event IS NOT NULL"
)
_COLUMNS = f"""channel_id, party, account, contact_id, thread_id, reachable, identified, opened_at, reply, sent,
    with_staff, staff_id, tags, EXISTS ({_WAITING} AND e.event ->> 'kind' IN ('message', 'sticker')) AS has_news"""
_OF_THREAD = "tenant_id = %(tenant)s AND thread_id = %(thread)s"
_UNANSWERED = f"""(SELECT count(*) FROM messages WHERE {_OF_THREAD} AND author = 'customer' AND turn > coalesce(
    (SELECT turn FROM runs WHERE {_OF_THREAD} AND status = 'success' ORDER BY turn DESC LIMIT 1), 0))"""


@dataclass(frozen=True, slots=True)
class Chat:
    channel_id: UUID
    party: str
    account: str | None
    contact_id: str
    thread_id: UUID | None
    reachable: bool
    identified: bool
    opened_at: datetime | None
    reply: dict[str, str]
    sent: int
    with_staff: bool
    staff_id: str | None
    tags: list[str] | None
    has_news: bool
    """They have written again, and it is not yet taken in."""

    @property
    def to(self) -> Party:
        return Party(id=self.party, account=self.account)


async def find(db: Scope, channel_id: UUID, party: str) -> Chat | None:
    row = await db.one(f"SELECT {_COLUMNS} FROM chats c WHERE {_ONE}", channel=channel_id, party=party)
    return Chat(**row) if row else None


async def has_one(db: Scope, thread_id: UUID) -> bool:
    return await db.one(f"SELECT 1 FROM chats WHERE {_OF_THREAD}", thread=thread_id) is not None


async def of_contact(db: Scope, contact_id: str) -> list[Chat]:
    """The one in which they wrote last comes first."""
    select = f"""SELECT {_COLUMNS} FROM chats c WHERE tenant_id = %(tenant)s AND contact_id = %(contact)s
                 ORDER BY reachable DESC, opened_at DESC NULLS LAST, thread_id, channel_id"""
    return [Chat(**row) for row in await db.all(select, contact=contact_id)]


async def meet(tx: Scope, channel_id: UUID, party: Party, contact_id: str, *, identified: bool) -> Chat:
    (row,) = await tx.all(
        f"""INSERT INTO chats AS c (tenant_id, channel_id, party, account, contact_id, identified)
            VALUES (%(tenant)s, %(channel)s, %(party)s, %(account)s, %(contact)s, %(identified)s)
            ON CONFLICT (channel_id, party) DO UPDATE SET identified = c.identified OR excluded.identified
            RETURNING {_COLUMNS}""",
        channel=channel_id,
        party=party.id,
        account=party.account,
        contact=contact_id,
        identified=identified,
    )
    return Chat(**row)


async def give_thread(tx: Scope, chat: Chat, *, reachable: bool) -> UUID:
    """For a chat that has none, whose contact is locked.

    A thread that the business opened for the contact, and that no channel can speak on, moves here with its workflows.
    """
    (row,) = await tx.all(
        f"""WITH idle AS (
                SELECT id FROM threads t
                WHERE tenant_id = %(tenant)s AND contact_id = %(contact)s AND key_id IS NULL AND NOT sandboxed
                    AND NOT EXISTS (SELECT FROM chats WHERE (tenant_id, thread_id) = (t.tenant_id, t.id) AND reachable)
                    AND (on_channel OR (
                        EXISTS (SELECT FROM instances WHERE (tenant_id, thread_id) = (t.tenant_id, t.id) AND {LIVE})
                        AND NOT EXISTS (SELECT FROM messages
                                        WHERE (tenant_id, thread_id) = (t.tenant_id, t.id) AND author = 'customer')))
                ORDER BY created_at DESC LIMIT 1
            ), left_behind AS (
                UPDATE chats SET thread_id = NULL WHERE tenant_id = %(tenant)s AND thread_id = (TABLE idle))
            INSERT INTO threads AS t (tenant_id, id, contact_id, sandboxed, on_channel, metadata)
            SELECT %(tenant)s, coalesce((TABLE idle), %(new)s), %(contact)s, false, true,
                jsonb_build_object('contact_id', %(contact)s::text, 'channel', type, 'channel_id', id)
            FROM channels WHERE id = %(channel)s
            ON CONFLICT (tenant_id, id) DO UPDATE SET on_channel = true, metadata = t.metadata || excluded.metadata,
                lease_token = NULL, lease_until = NULL
            RETURNING id""",
        contact=chat.contact_id,
        channel=chat.channel_id,
        new=uuid4(),
    )
    await tx.write(changed(chat, thread_id=row["id"], reachable=reachable or chat.reachable))
    thread_id: UUID = row["id"]
    return thread_id


def changed(chat: Chat, **values: Any) -> Write:
    return _changed(chat.channel_id, chat.party, assigned(values), **values)


def wrote(chat: Chat, event: Happening, at: datetime) -> Write:
    """The customer's message renews the window."""
    return _changed(
        chat.channel_id,
        chat.party,
        """reachable = true, account = coalesce(%(account)s, account), opened_at = greatest(opened_at, %(at)s),
           sent = 0, reply = coalesce(nullif(%(reply)s, '{}'::jsonb), reply)""",
        account=event.party.account,
        at=at,
        reply=Jsonb(event.reply),
    )


def counted(channel_id: UUID, party: str) -> Write:
    return _changed(channel_id, party, "sent = sent + 1")


def tags_written(chat: Chat, add: list[str], remove: list[str]) -> Write:
    """So that the platform's report of our own change is no news."""
    assignment = "tags = ARRAY(SELECT unnest(tags || %(add)s::text[]) EXCEPT SELECT unnest(%(remove)s::text[]))"
    return _changed(chat.channel_id, chat.party, assignment, add=add, remove=remove)


def _changed(channel_id: UUID, party: str, assignments: str, **params: Any) -> Write:
    return Write(f"UPDATE chats SET {assignments} WHERE {_ONE}", {"channel": channel_id, "party": party, **params})


async def standing(db: Scope, thread_id: UUID, contact_id: str) -> Row:
    """How many messages are `unanswered`, and the `workflow_id` that is to answer.

    That is the live instance that moved last, or else the workflow that the contact's tags are bound to, if any.
    """
    (row,) = await db.all(
        f"""SELECT {_UNANSWERED} AS unanswered, coalesce(
                (SELECT workflow_id FROM instances WHERE {_OF_THREAD} AND {LIVE} ORDER BY updated_at DESC LIMIT 1),
                (SELECT workflow_id FROM bindings b JOIN contacts c USING (tenant_id)
                 WHERE tenant_id = %(tenant)s AND c.id = %(contact)s AND b.tags && c.tags
                 ORDER BY priority DESC, b.seq LIMIT 1)) AS workflow_id""",
        thread=thread_id,
        contact=contact_id,
    )
    return row


async def is_overtaken(tx: Scope, thread_id: UUID, most: int) -> bool:
    """Whether a newer message is waiting to be taken in, and fewer than `most` are unanswered."""
    sql = f"""SELECT FROM chats c JOIN channels ON id = channel_id
              WHERE c.tenant_id = %(tenant)s AND thread_id = %(thread)s AND enabled
                  AND EXISTS ({_WAITING} AND e.event ->> 'kind' = 'message') AND {_UNANSWERED} < %(most)s"""
    return bool(await tx.all(sql, thread=thread_id, most=most))
