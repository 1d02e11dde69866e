"""Signing in: what a password is checked against, how often it may be tried, and the sessions that it opens."""

import hashlib
from datetime import timedelta
from uuid import UUID, uuid4

import orjson

from storage import keys
from storage.database import Database, Row, Write

LIFETIME = timedelta(hours=12)
TRY_WINDOW = timedelta(minutes=15)


async def account(db: Database, tenant: str | None, username: str) -> Row | None:
    """With no tenant's slug, one of the platform's."""
    owner = "tenant_id = (SELECT id FROM tenants WHERE slug = %(slug)s)" if tenant else "tenant_id IS NULL"
    sql = f"SELECT id, tenant_id, role, password_hash FROM staff WHERE {owner} AND username = %(name)s AND NOT disabled"
    return await db.one(sql, slug=tenant, name=username)


async def names_of(db: Database, staff_id: UUID) -> tuple[str | None, str]:
    """The tenant's slug and the username."""
    sql = "SELECT slug, username FROM staff s LEFT JOIN tenants t ON t.id = s.tenant_id WHERE s.id = %(id)s"
    (row,) = await db.all(sql, id=staff_id)
    return row["slug"], row["username"]


async def begin(db: Database, verified: Row) -> Row | None:
    """None when the account was disabled, or its password changed, while the password was being checked."""
    token = keys.new_key()
    row = await db.one(
        """INSERT INTO api_keys (id, tenant_id, role, hash, staff_id, expires_at)
           SELECT %(id)s, tenant_id, role, %(hash)s, id, now() + %(lifetime)s FROM staff
           WHERE id = %(staff)s AND password_hash = %(password)s AND NOT disabled FOR SHARE
           ON CONFLICT (id) DO UPDATE SET hash = excluded.hash RETURNING expires_at""",
        id=uuid4(),
        hash=keys.hashed(token),
        lifetime=LIFETIME,
        staff=verified["id"],
        password=verified["password_hash"],
    )
    return row and {"token": token, **row}


def ended(key_id: UUID) -> Write:
    return Write("DELETE FROM api_keys WHERE id = %(id)s AND staff_id IS NOT NULL", {"id": key_id})


def all_ended(staff_id: UUID, but: UUID | None = None) -> Write:
    sql = "DELETE FROM api_keys WHERE staff_id = %(staff)s AND id IS DISTINCT FROM %(but)s"
    return Write(sql, {"staff": staff_id, "but": but})


def counter(*names: str | None) -> bytes:
    """A digest, since people type passwords into the wrong field."""
    return hashlib.sha256(orjson.dumps(names)).digest()


async def spend_try(db: Database, key: bytes) -> int:
    """How many there have been in the window, this one included. Counting first holds back parallel guesses too."""
    (row,) = await db.all(
        """INSERT INTO password_tries AS t VALUES (%(key)s, 1, now()) ON CONFLICT (key) DO UPDATE SET
               tries = CASE WHEN t.since < now() - %(window)s THEN 1 ELSE t.tries + 1 END,
               since = CASE WHEN t.since < now() - %(window)s THEN now() ELSE t.since END
           RETURNING tries""",
        key=key,
        window=TRY_WINDOW,
    )
    return int(row["tries"])


def try_returned(key: bytes) -> Write:
    return Write("UPDATE password_tries SET tries = greatest(tries - 1, 0) WHERE key = %(key)s", {"key": key})


def tries_cleared(key: bytes) -> Write:
    return Write("DELETE FROM password_tries WHERE key = %(key)s", {"key": key})


async def prune(db: Database) -> None:
    await db.write(
        Write("DELETE FROM api_keys WHERE staff_id IS NOT NULL AND expires_at < now()", {}),
        Write("DELETE FROM password_tries WHERE since < now() - %(window)s", {"window": TRY_WINDOW}),
    )
