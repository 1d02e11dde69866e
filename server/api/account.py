"""Signing in and out, and one's own account."""

from uuid import UUID

from fastapi import Request
from pydantic import BaseModel, ConfigDict, Field, StrictBool

from domain import areas
from domain.errors import Invalid, Unauthorized
from domain.staff import NewPassword, Password, Username
from domain.tenants import Slug
from server import audit, passwords
from server.auth import Actor, Person
from server.visitors import address_of
from server.wire import router
from storage import sessions, staff, tenants
from storage.database import Database, Row, Scope

routes = router("/api", tag="account")


class Credentials(BaseModel):
    model_config = ConfigDict(extra="forbid")

    tenant: Slug | None = Field(None, description="The tenant's slug. Leave it out for a platform account.")
    username: Username
    password: Password


class PasswordChange(BaseModel):
    model_config = ConfigDict(extra="forbid")

    current_password: Password
    new_password: NewPassword


class Presence(BaseModel):
    model_config = ConfigDict(extra="forbid")

    available: StrictBool = Field(description="Whether to be given new tickets while signed in.")


@routes.post("/sign-in")
async def sign_in(body: Credentials, request: Request) -> Row:
    """The `token` works as a key of the account's role, until `expires_at`."""
    db: Database = request.app.state.engine.services.db
    account = await passwords.verified(db, body.tenant, body.username, body.password, address_of(request))
    if not account or not (session := await sessions.begin(db, account)):
        raise Unauthorized("the tenant, username or password is wrong, or the account is disabled")
    audit.attribute(request, account | {"staff_id": account["id"]})
    return session


@routes.post("/sign-out", status_code=204)
async def sign_out(me: Person) -> None:
    _account_of(me)
    await me.engine.services.db.write(sessions.ended(me.key["id"]))


@routes.get("/me")
async def get_me(me: Person) -> Row:
    """Who is calling, and their level in each area. A key has no `staff`."""
    key, tenant = me.key, await tenants.get(me.db) if isinstance(me.db, Scope) else None
    return {
        "role": key["role"],
        "staff": key["staff_id"] and await staff.get(me.db, key["staff_id"]),
        "tenant": tenant and {name: tenant[name] for name in ("id", "slug", "name")},
        "areas": areas.levels_of(key["role"], key["areas"], is_narrowed=key["is_narrowed"]) if tenant else {},
        "expires_at": key["expires_at"],
    }


@routes.patch("/me")
async def set_presence(body: Presence, me: Person) -> Row:
    await staff.change(me.db, _account_of(me), body.model_dump())
    return await get_me(me)


@routes.post("/me/password", status_code=204)
async def change_password(body: PasswordChange, me: Person, request: Request) -> None:
    """The account's other sessions end."""
    db, staff_id = me.engine.services.db, _account_of(me)
    tenant, username = await sessions.names_of(db, staff_id)
    if not await passwords.verified(db, tenant, username, body.current_password, address_of(request)):
        raise Invalid("current_password: it is wrong")
    fields = {"password_hash": await passwords.hashed(body.new_password)}

    async def change(tx: Database) -> None:
        await staff.change(tx.scope(me.key["tenant_id"]) if tenant else tx, staff_id, fields)
        await tx.write(sessions.all_ended(staff_id, but=me.key["id"]))

    await db.atomically(change)


def _account_of(me: Actor) -> UUID:
    staff_id: UUID | None = me.key["staff_id"]
    if staff_id is None:
        raise Invalid("this is for someone who has signed in, and a key has no account")
    return staff_id
