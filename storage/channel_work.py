"""The work that channels have waiting. Each piece is held by one process at a time, which keeps it in order."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Literal
from uuid import UUID

from storage.database import Database, Row, Write

Lane = Literal["hear", "send", "pull"]
HOLD_SECONDS = 15

_EXPIRY = f"now() + interval '{HOLD_SECONDS} seconds'"
_HELD = "channel_id = %(channel)s AND lane = %(lane)s AND key = %(key)s AND token = %(token)s"
STILL_HELD = f"EXISTS (SELECT FROM channel_work WHERE {_HELD})"
_PACED = "FROM channel_work WHERE channel_id = c.id AND token IS NULL AND rank > 0 AND due_at <= %(now)s"
ROOM = f"enabled::int * (ceil(2 * pace) - (SELECT count(*) FROM (SELECT {_PACED} LIMIT ceil(2 * pace)) waiting))::int"
"""How much more outreach the channel `c` could send in the next two seconds."""
_TAKEN = f"""UPDATE channel_work SET token = gen_random_uuid(), held_until = {_EXPIRY}, due_at = NULL
             WHERE (channel_id, lane, key) IN (TABLE chosen) RETURNING tenant_id, channel_id, lane, key, token"""


@dataclass(frozen=True, slots=True)
class Work:
    tenant_id: UUID
    channel_id: UUID
    lane: Lane
    key: str
    """A customer's id on the channel, or the name of a stream."""
    token: UUID

    @property
    def params(self) -> dict[str, object]:
        return {"channel": self.channel_id, "lane": self.lane, "key": self.key, "token": self.token}


def due(channel_id: UUID, lane: Lane, times: Mapping[str, datetime]) -> Write:
    """By key. Work that is due sooner already stays so."""
    return Write(
        """INSERT INTO channel_work AS w (tenant_id, channel_id, lane, key, due_at)
           SELECT %(tenant)s, %(channel)s, %(lane)s, * FROM unnest(%(keys)s::text[], %(times)s::timestamptz[])
           ON CONFLICT (channel_id, lane, key) DO UPDATE SET due_at = least(w.due_at, excluded.due_at)""",
        {"channel": channel_id, "lane": lane, "keys": sorted(times), "times": [times[key] for key in sorted(times)]},
    )


async def take(db: Database, lane: Lane, now: datetime, limit: int, but: Collection[UUID]) -> list[Work]:
    """The longest due, of any enabled channel but these. Outreach is not among it."""
    rows = await db.all(
        f"""WITH chosen AS MATERIALIZED (
                SELECT channel_id, lane, key FROM channel_work w
                WHERE lane = %(lane)s AND token IS NULL AND rank = 0 AND due_at <= %(now)s
                    AND channel_id <> ALL(%(but)s::uuid[]) AND (SELECT enabled FROM channels WHERE id = w.channel_id)
                ORDER BY due_at LIMIT %(limit)s FOR UPDATE SKIP LOCKED)
            {_TAKEN}""",
        lane=lane,
        now=now,
        limit=limit,
        but=list(but),
    )
    return [Work(**row) for row in rows]


async def take_paced(db: Database, lane: Lane, now: datetime, limit: int, but: Collection[UUID]) -> list[Work]:
    """Outreach, as far as each channel's pace allows, in all processes together. A pause saves up a second's worth."""
    ready = await db.all(
        f"""SELECT id, pace FROM channels c LEFT JOIN channel_paces ON channel_id = id,
                LATERAL (SELECT {_PACED} ORDER BY rank, due_at LIMIT 1) waiting
            WHERE enabled AND id <> ALL(%(but)s::uuid[])
                AND coalesce(used_to + interval '1 second' / pace <= now(), true)
            ORDER BY used_to NULLS FIRST""",
        now=now,
        but=list(but),
    )
    taken: list[Work] = []
    for channel in ready:
        if room := limit - len(taken):
            taken += await db.atomically(partial(_take_allowed, channel, lane, now, room))
    return taken


async def _take_allowed(channel: Row, lane: Lane, now: datetime, limit: int, tx: Database) -> list[Work]:
    (unused,) = await tx.all(
        """INSERT INTO channel_paces AS p VALUES (%(id)s, now() - %(saved)s) ON CONFLICT (channel_id)
           DO UPDATE SET used_to = greatest(p.used_to, excluded.used_to) RETURNING now() - used_to AS time""",
        id=channel["id"],
        saved=max(timedelta(seconds=1), gap := timedelta(seconds=1 / channel["pace"])),
    )
    rows = await tx.all(
        f"""WITH chosen AS MATERIALIZED (
                SELECT channel_id, lane, key FROM channel_work
                WHERE channel_id = %(id)s AND lane = %(lane)s AND token IS NULL AND rank > 0 AND due_at <= %(now)s
                ORDER BY rank, due_at LIMIT %(limit)s FOR UPDATE SKIP LOCKED
            ), used AS (
                UPDATE channel_paces SET used_to = used_to + %(gap)s * (SELECT count(*) FROM chosen)
                WHERE channel_id = %(id)s)
            {_TAKEN}""",
        id=channel["id"],
        lane=lane,
        now=now,
        gap=gap,
        limit=max(0, min(limit, unused["time"] // gap)),
    )
    return [Work(**row) for row in rows]


async def renew(db: Database, held: Collection[Work]) -> None:
    await db.all(
        f"UPDATE channel_work SET held_until = {_EXPIRY} WHERE token = ANY(%(tokens)s) AND token IS NOT NULL",
        tokens=[work.token for work in held],
    )


async def finish(db: Database, work: Work, again: datetime | None) -> None:
    if again or not await db.one(
        f"DELETE FROM channel_work WHERE {_HELD} AND due_at IS NULL RETURNING 1", **work.params
    ):
        await db.all(
            f"""UPDATE channel_work SET token = NULL, held_until = NULL, due_at = least(due_at, %(again)s::timestamptz)
                WHERE {_HELD}""",
            again=again,
            **work.params,
        )


async def free_abandoned(db: Database, now: datetime) -> None:
    await db.all(
        """UPDATE channel_work SET token = NULL, held_until = NULL, due_at = %(now)s
           WHERE token IS NOT NULL AND held_until < now()""",
        now=now,
    )
