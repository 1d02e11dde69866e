"""API keys. Only their hashes are stored."""

import hashlib
import secrets
from uuid import UUID, uuid4

from psycopg.errors import UniqueViolation

from domain.access import Role, TenantRole
from domain.errors import Conflict
from storage.database import Database, Row, Scope
from storage.pages import Paging, page

# A session has its account's role for as long as it lasts: a change of role, like disabling, deletes it.
_VALID = """SELECT k.id, k.tenant_id, k.role, k.contact_id, k.staff_id, k.expires_at, t.config_version, t.areas,
        k.role = 'agent' AND EXISTS (SELECT FROM staff WHERE id = k.staff_id AND data_scope <> 'company') AS is_narrowed
    FROM api_keys k LEFT JOIN tenants t ON t.id = k.tenant_id WHERE coalesce(k.expires_at > now(), true)"""
_KEYS = "FROM api_keys WHERE tenant_id = %(tenant)s AND staff_id IS NULL"


def new_key() -> str:
    return "lob_" + secrets.token_urlsafe(32)


def hashed(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()


async def create(db: Scope, role: TenantRole, contact_id: str | None = None) -> Row:
    key_id, key = uuid4(), new_key()
    await db.all(
        """INSERT INTO api_keys (id, tenant_id, role, contact_id, hash)
           VALUES (%(id)s, %(tenant)s, %(role)s, %(contact)s, %(hash)s) ON CONFLICT DO NOTHING""",
        id=key_id,
        role=role,
        contact=contact_id,
        hash=hashed(key),
    )
    return {"id": key_id, "api_key": key}


async def ensure(db: Database, setting: str, given: str | None, role: Role, tenant_id: UUID | None) -> str | None:
    """Keep the key that a setting stands for. Returns it only when it was generated just now."""
    key = given or new_key()
    try:
        stored = await db.one(
            """INSERT INTO api_keys (id, tenant_id, role, hash, setting)
               VALUES (%(id)s, %(tenant_id)s, %(role)s, %(hash)s, %(setting)s)
               ON CONFLICT (setting) DO UPDATE SET hash = excluded.hash WHERE %(given)s RETURNING id""",
            id=uuid4(),
            tenant_id=tenant_id,
            role=role,
            hash=hashed(key),
            setting=setting,
            given=given is not None,
        )
    except UniqueViolation:
        # A process that is starting too may have stored this very key.
        if await db.one(
            "SELECT id FROM api_keys WHERE hash = %(hash)s AND setting = %(name)s", hash=hashed(key), name=setting
        ):
            return None
        raise Conflict(f"{setting} is in use as another key; give it a value of its own") from None
    return key if stored and given is None else None


async def find(db: Database, key: str) -> Row | None:
    """A key or a session, with all that decides what it may do."""
    return await db.one(f"{_VALID} AND k.hash = %(hash)s", hash=hashed(key))


async def by_id(db: Scope, key_id: UUID) -> Row | None:
    return await db.one(f"{_VALID} AND k.tenant_id = %(tenant)s AND k.id = %(id)s", id=key_id)


async def listed(db: Scope, paging: Paging) -> Row:
    select = f"SELECT seq, id, role, contact_id, created_at {_KEYS}"
    return await page(db, select, paging)


async def revoke(db: Scope, key_id: UUID) -> None:
    await db.found("key", f"DELETE {_KEYS} AND id = %(id)s RETURNING id", id=key_id)
