"""The outside systems that a tenant has registered, by kind and name. Each is stored encrypted."""

from collections.abc import Collection
from typing import TypeVar

from cryptography.fernet import Fernet, InvalidToken
from psycopg.types.json import Jsonb

from domain.errors import NotFound, Unavailable
from domain.outside.base import REVEALED, Integration
from storage.database import Row, Scope
from storage.pages import Paging, page

T = TypeVar("T", bound=Integration)

_OF_KIND = "FROM integrations WHERE tenant_id = %(tenant)s AND kind = %(kind)s"


async def save(db: Scope, cipher: Fernet, name: str, integration: Integration) -> None:
    await db.all(
        """INSERT INTO integrations (tenant_id, kind, name, shown, sealed)
           VALUES (%(tenant)s, %(kind)s, %(name)s, %(shown)s, %(sealed)s)
           ON CONFLICT (tenant_id, kind, name) DO UPDATE SET shown = excluded.shown, sealed = excluded.sealed""",
        kind=integration.KIND,
        name=name,
        shown=Jsonb(integration.model_dump(mode="json")),
        sealed=cipher.encrypt(integration.model_dump_json(context=REVEALED).encode()),
    )


async def load(db: Scope, cipher: Fernet, model: type[T], names: Collection[str]) -> dict[str, T]:
    """Those of the names that exist, with their secrets."""
    rows = await _named(db, "sealed", model, names)
    try:
        return {name: model.model_validate_json(cipher.decrypt(sealed)) for name, sealed in rows.items()}
    except InvalidToken:
        raise Unavailable("LOBSTER_SECRET_KEY is not the key that this database's secrets were stored with") from None


async def get(db: Scope, cipher: Fernet, model: type[T], name: str) -> T:
    if not (found := await load(db, cipher, model, [name])):
        raise NotFound(f"no such {model.KIND}")
    return found[name]


async def shown(db: Scope, model: type[Integration], names: Collection[str]) -> dict[str, Row]:
    """Those of the names that exist, with their secrets masked."""
    return await _named(db, "shown", model, names)


async def listed(db: Scope, model: type[Integration], paging: Paging) -> Row:
    return await page(db, f"SELECT seq, name, shown AS spec {_OF_KIND}", paging, kind=model.KIND)


async def remove(db: Scope, model: type[Integration], name: str) -> None:
    await db.found(model.KIND, f"DELETE {_OF_KIND} AND name = %(name)s RETURNING name", kind=model.KIND, name=name)


async def _named(db: Scope, column: str, model: type[Integration], names: Collection[str]) -> Row:
    if not names:
        return {}
    select = f"SELECT name, {column} {_OF_KIND} AND name = ANY(%(names)s)"
    return {row["name"]: row[column] for row in await db.all(select, kind=model.KIND, names=list(map(str, names)))}
