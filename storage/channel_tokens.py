"""Platforms' access tokens, encrypted. No connection is held while one is fetched."""

from uuid import UUID

from storage.database import Database, Row

# Longer than any channel's time-out.
HOLD_SECONDS = 35


async def read(db: Database, key: str) -> bytes | None:
    row = await db.one("SELECT sealed FROM channel_tokens WHERE key = %(key)s", key=key)
    return row["sealed"] if row else None


async def hold(db: Database, key: str, holder: UUID) -> Row | None:
    """The stored token, as `sealed`. None while another holds it."""
    return await db.one(
        f"""INSERT INTO channel_tokens AS t (key, holder, held_until)
            VALUES (%(key)s, %(holder)s, now() + interval '{HOLD_SECONDS} seconds')
            ON CONFLICT (key) DO UPDATE SET holder = excluded.holder, held_until = excluded.held_until
            WHERE t.holder IS NULL OR t.holder = excluded.holder OR t.held_until < now() RETURNING sealed""",
        key=key,
        holder=holder,
    )


async def release(db: Database, key: str, holder: UUID, sealed: bytes | None) -> None:
    await db.all(
        """UPDATE channel_tokens SET holder = NULL, sealed = coalesce(%(sealed)s, sealed)
           WHERE key = %(key)s AND holder = %(holder)s""",
        key=key,
        holder=holder,
        sealed=sealed,
    )
