"""What platforms have reported: stored before it is acknowledged, and known by its id ever after."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID, uuid5

from psycopg.types.json import Jsonb

from domain.channels import Happening
from storage.channel_work import STILL_HELD, Work
from storage.database import Database, Row, Scope, Write

_THESE = "tenant_id = %(tenant)s AND channel_id = %(channel)s AND id = ANY(%(ids)s)"


def key_of(channel_id: UUID, event: Happening) -> UUID:
    """A far side may number each conversation's messages from 1, so an id is a repeat only from the same customer."""
    return uuid5(channel_id, f"{event.party.id}\n{event.id}")


def _these(channel_id: UUID, events: Sequence[Happening]) -> Row:
    return {"channel": channel_id, "ids": [str(key_of(channel_id, event)) for event in events]}


def stored(channel_id: UUID, events: Sequence[Happening], now: datetime) -> Write:
    return Write(
        """INSERT INTO channel_events (tenant_id, channel_id, id, party, event, received_at)
           SELECT %(tenant)s, %(channel)s, (%(ids)s::text[])[n], e #>> '{party,id}', e, %(now)s
           FROM jsonb_array_elements(%(events)s) WITH ORDINALITY AS given (e, n) ORDER BY n ON CONFLICT DO NOTHING""",
        _these(channel_id, events) | {"events": Jsonb([event.model_dump(mode="json") for event in events]), "now": now},
    )


async def waiting(db: Scope, work: Work, limit: int) -> list[Row]:
    """One customer's, oldest first. There are none when the work is lost."""
    return await db.all(
        f"""SELECT event, tries, received_at FROM channel_events
            WHERE tenant_id = %(tenant)s AND channel_id = %(channel)s AND party = %(key)s AND event IS NOT NULL
                AND {STILL_HELD}
            ORDER BY seq LIMIT %(limit)s""",
        limit=limit,
        **work.params,
    )


def taken(channel_id: UUID, events: Sequence[Happening]) -> Write:
    sql = f"UPDATE channel_events SET event = NULL, party = NULL WHERE {_THESE}"
    return Write(sql, _these(channel_id, events))


def tried(channel_id: UUID, events: Sequence[Happening]) -> Write:
    sql = f"UPDATE channel_events SET tries = tries + 1 WHERE {_THESE}"
    return Write(sql, _these(channel_id, events))


async def prune(db: Database, before: datetime, limit: int) -> int:
    sql = """DELETE FROM channel_events WHERE (channel_id, id) IN (
                 SELECT channel_id, id FROM channel_events WHERE received_at < %(before)s AND event IS NULL
                 LIMIT %(limit)s FOR UPDATE SKIP LOCKED) RETURNING 1"""
    return len(await db.all(sql, before=before, limit=limit))
