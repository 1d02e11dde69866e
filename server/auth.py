"""From a request's key or session token to who is calling, and whether their role, areas and data scope allow it."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import APIKeyHeader

from domain import access, areas
from domain.access import Caller, Role
from domain.areas import Area, Level
from domain.errors import Forbidden, Unauthorized
from graphs.engine import Engine
from graphs.snapshot import Snapshot
from server import audit
from storage import keys, scopes
from storage.database import Database, Row, Scope

Need = tuple[Area, Level]


@dataclass(frozen=True, slots=True)
class Member:
    """A tenant's key or member of staff, and the only handle on the database that their requests get."""

    caller: Caller
    db: Scope
    engine: Engine
    config_version: int
    need: Need | None = None

    async def tenant(self) -> Snapshot:
        return await self.engine.services.snapshot(self.db.tenant_id, self.config_version)

    async def confirm(self) -> None:
        """For a stream that can outlast its key, or its role's place in the area."""
        if self.caller.key_id:
            if (key := await keys.by_id(self.db, self.caller.key_id)) is None:
                raise Unauthorized("the key has been revoked, or the session has ended")
            _require_level(key, self.need)


@dataclass(frozen=True, slots=True)
class Actor:
    """Someone of a tenant, who gets only its `Scope`, or of the platform."""

    key: Row
    db: Database
    engine: Engine
    need: Need | None


class _Key(APIKeyHeader):
    """Looks up the key in `x-api-key` or a bearer token, and checks it against the route."""

    def __init__(self, roles: frozenset[Role], level: Level | None = None) -> None:
        """With a `level`, a manager or an agent is let in by their level in the route's area, and not by role."""
        super().__init__(name="x-api-key", scheme_name="key", description="Also accepted as a bearer token.")
        self._roles, self._level = (roles | access.STAFF if level else roles), level

    async def find(self, request: Request) -> Actor:
        engine: Engine = request.app.state.engine
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        sent = request.headers.get("x-api-key") or (token.strip() if scheme.lower() == "bearer" else "")
        if not sent:
            raise Unauthorized("send a key in the x-api-key header, or as a bearer token")
        if (key := await keys.find(engine.services.db, sent)) is None:
            raise Unauthorized("the key is not valid, or the session has ended")
        if key["role"] not in self._roles:
            raise Forbidden(f"this needs the role {' or '.join(sorted(self._roles))}, and the key's is {key['role']}")
        need = (_area_of(request), self._level) if self._level and key["role"] in access.ADJUSTABLE else None
        _require_level(key, need)
        if self._roles.isdisjoint(access.CUSTOMER_FACING):
            audit.attribute(request, key)
        db = engine.services.db
        if key["is_narrowed"]:
            db = scopes.Narrowed(db.pool, tenant_id=key["tenant_id"], staff_id=key["staff_id"])
            await scopes.require(db, request.path_params)
        elif key["tenant_id"]:
            db = db.scope(key["tenant_id"])
        return Actor(key, db, engine, need)


def _area_of(request: Request) -> Area:
    route = request.scope["route"]
    return areas.area_of([route.path.removeprefix("/api/").split("/")[0], *route.tags])


def _require_level(key: Row, need: Need | None) -> None:
    if need:
        area, needed = need
        held = areas.level_of(key["role"], area, key["areas"], is_narrowed=key["is_narrowed"])
        if not areas.reaches(held, needed):
            raise Forbidden(f"this needs `{needed}` in the area `{area}`, where this {key['role']} has `{held}`")


class _ActorKey(_Key):
    async def __call__(self, request: Request) -> Actor:  # type: ignore[override]
        return await self.find(request)


class _MemberKey(_Key):
    async def __call__(self, request: Request) -> Member:  # type: ignore[override]
        actor = await self.find(request)
        key = actor.key
        assert isinstance(actor.db, Scope)
        caller = Caller(
            key["tenant_id"], key["role"], key["id"], key["contact_id"], key["staff_id"], key["is_narrowed"]
        )
        return Member(caller, actor.db, actor.engine, key["config_version"], actor.need)


class _EngineKey(_Key):
    async def __call__(self, request: Request) -> Engine:  # type: ignore[override]
        return (await self.find(request)).engine


class _OwnDataKey(_Key):
    async def __call__(self, request: Request) -> Database:  # type: ignore[override]
        return (await self.find(request)).db


Platform = Annotated[Engine, Depends(_EngineKey(access.PLATFORM))]
PlatformOrManager = Annotated[Engine, Depends(_EngineKey(access.PLATFORM, "manage"))]
# For what the platform and each tenant both keep: a tenant's key gets only its `Scope`.
OwnData = Annotated[Database, Depends(_OwnDataKey(access.PLATFORM, "manage"))]
PlatformOrAdmin = Annotated[Actor, Depends(_ActorKey(access.PLATFORM | access.ADMINS))]
Person = Annotated[Actor, Depends(_ActorKey(access.PLATFORM | access.STAFF))]
Admin = Annotated[Member, Depends(_MemberKey(access.ADMINS))]
Manager = Annotated[Member, Depends(_MemberKey(access.STAFF, "manage"))]
Staff = Annotated[Member, Depends(_MemberKey(access.STAFF, "use"))]
# Any of a tenant's staff, whatever their areas.
Colleague = Annotated[Member, Depends(_MemberKey(access.STAFF))]
Sender = Annotated[Member, Depends(_MemberKey(access.SENDERS, "manage"))]
AnyMember = Annotated[Member, Depends(_MemberKey(access.MEMBERS, "use"))]
