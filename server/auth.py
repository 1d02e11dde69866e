"""From a request's key to who is calling. Every route but `/ok` and `/info` starts here."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import APIKeyHeader

from domain import access
from domain.access import Caller, Role
from domain.errors import Forbidden, Unauthorized
from graphs.engine import Engine
from graphs.snapshot import Snapshot
from storage import keys
from storage.database import Database, Row, Scope


@dataclass(frozen=True, slots=True)
class Member:
    """A tenant's key, and the only handle on the database that its requests get."""

    caller: Caller
    db: Scope
    engine: Engine
    config_version: int

    async def tenant(self) -> Snapshot:
        return await self.engine.services.snapshot(self.db.tenant_id, self.config_version)

    async def confirm(self) -> None:
        """For a stream that can outlast its key."""
        if self.caller.key_id and not await keys.exists(self.db, self.caller.key_id):
            raise Unauthorized("the key has been revoked")


class _Key(APIKeyHeader):
    """Looks up the key in `x-api-key` or a bearer token, and checks its role."""

    def __init__(self, roles: frozenset[Role]) -> None:
        super().__init__(name="x-api-key", scheme_name="key", description="Also accepted as a bearer token.")
        self._roles = roles

    async def find(self, request: Request) -> tuple[Engine, Row]:
        engine: Engine = request.app.state.engine
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        key = request.headers.get("x-api-key") or (token.strip() if scheme.lower() == "bearer" else "")
        if not key:
            raise Unauthorized("send a key in the x-api-key header, or as a bearer token")
        if (row := await keys.find(engine.services.db, key)) is None:
            raise Unauthorized("the key is not valid")
        if row["role"] not in self._roles:
            raise Forbidden(f"this needs the role {' or '.join(sorted(self._roles))}, and the key's is {row['role']}")
        return engine, row


class _MemberKey(_Key):
    async def __call__(self, request: Request) -> Member:  # type: ignore[override]
        engine, key = await self.find(request)
        caller = Caller(key["tenant_id"], key["role"], key["id"], key["contact_id"])
        return Member(caller, engine.services.db.scope(caller.tenant_id), engine, key["config_version"])


class _EngineKey(_Key):
    async def __call__(self, request: Request) -> Engine:  # type: ignore[override]
        return (await self.find(request))[0]


class _OwnDataKey(_Key):
    async def __call__(self, request: Request) -> Database:  # type: ignore[override]
        engine, key = await self.find(request)
        return engine.services.db if key["role"] in access.PLATFORM else engine.services.db.scope(key["tenant_id"])


Platform = Annotated[Engine, Depends(_EngineKey(access.PLATFORM))]
PlatformOrManager = Annotated[Engine, Depends(_EngineKey(access.PLATFORM | access.MANAGERS))]
# For what the platform and each tenant both keep: a tenant's key gets only its `Scope`.
OwnData = Annotated[Database, Depends(_OwnDataKey(access.PLATFORM | access.MANAGERS))]
Admin = Annotated[Member, Depends(_MemberKey(access.ADMINS))]
Manager = Annotated[Member, Depends(_MemberKey(access.MANAGERS))]
Staff = Annotated[Member, Depends(_MemberKey(access.STAFF))]
Sender = Annotated[Member, Depends(_MemberKey(access.SENDERS))]
AnyMember = Annotated[Member, Depends(_MemberKey(access.MEMBERS))]
