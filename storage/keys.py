"""API keys. Only their hashes are stored."""

import hashlib
import secrets
from uuid import UUID, uuid4

from psycopg.errors import UniqueViolation

from domain.access import Role, TenantRole
from domain.errors import Conflict, NotFound
from storage.database import Database, Row, Scope
from storage.pages import Paging, page


def _new_key() -> str:
    return "lob_" + secrets.token_urlsafe(32)


def _hash(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()


async def create(db: Scope, role: TenantRole, contact_id: str | None = None) -> Row:
    key_id, key = uuid4(), _new_key()
    await db.all(
        """INSERT INTO api_keys (id, tenant_id, role, contact_id, hash)
           VALUES (%(id)s, %(tenant)s, %(role)s, %(contact)s, %(hash)s) ON CONFLICT DO NOTHING""",
        id=key_id,
        role=role,
        contact=contact_id,
        hash=_hash(key),
    )
    return {"id": key_id, "api_key": key}


async def ensure(db: Database, setting: str, given: str | None, role: Role, tenant_id: UUID | None) -> str | None:
    """Keep the key that a setting stands for. Returns it only when it was generated just now."""
    key = given or _new_key()
    try:
        stored = await db.one(
            """INSERT INTO api_keys (id, tenant_id, role, hash, setting)
               VALUES (%(id)s, %(tenant_id)s, %(role)s, %(hash)s, %(setting)s)
               ON CONFLICT (setting) DO UPDATE SET hash = excluded.hash WHERE %(given)s RETURNING id""",
            id=uuid4(),
            tenant_id=tenant_id,
            role=role,
            hash=_hash(key),
            setting=setting,
            given=given is not None,
        )
    except UniqueViolation:
        # A process that is starting too may have stored this very key.
        if await db.one(
            "SELECT id FROM api_keys WHERE hash = %(hash)s AND setting = %(name)s", hash=_hash(key), name=setting
        ):
            return None
        raise Conflict(f"{setting} is in use as another key; give it a value of its own") from None
    return key if stored and given is None else None


async def find(db: Database, key: str) -> Row | None:
    return await db.one(
        """SELECT k.id, k.tenant_id, k.role, k.contact_id, t.config_version
           FROM api_keys k LEFT JOIN tenants t ON t.id = k.tenant_id WHERE k.hash = %(hash)s""",
        hash=_hash(key),
    )


async def exists(db: Scope, key_id: UUID) -> bool:
    return await db.one("SELECT id FROM api_keys WHERE tenant_id = %(tenant)s AND id = %(id)s", id=key_id) is not None


async def listed(db: Scope, paging: Paging) -> Row:
    select = "SELECT seq, id, role, contact_id, created_at FROM api_keys WHERE tenant_id = %(tenant)s"
    return await page(db, select, paging)


async def revoke(db: Scope, key_id: UUID) -> None:
    if not await db.one("DELETE FROM api_keys WHERE tenant_id = %(tenant)s AND id = %(id)s RETURNING id", id=key_id):
        raise NotFound("no such key")
