"""Accounts, groups, and each role's areas. An admin manages a tenant's accounts, and the platform its own."""

from typing import get_args
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, StrictBool

from domain import areas
from domain.areas import Adjustable, Levels
from domain.errors import Conflict, Invalid
from domain.staff import AccountRole, DataScope, NewPassword, Username, WecomId
from domain.tenants import Name
from server import passwords
from server.auth import Actor, Admin, Colleague, PlatformOrAdmin
from server.paging import Page
from server.wire import router
from storage import sessions, staff, tenants
from storage.database import Database, Row, Scope

routes = router("/api", tag="staff")

# A stream goes by what its caller was when it began, so a change to any of these ends the account's sessions.
_ACCESS = ("role", "data_scope", "disabled", "password_hash")
_CLEARABLE = ("group_id", "wecom_id")


class NewAccount(BaseModel):
    model_config = ConfigDict(extra="forbid")

    username: Username
    name: Name
    role: AccountRole
    password: NewPassword
    group_id: UUID | None = None
    data_scope: DataScope = Field("own", description="It limits only an agent.")
    wecom_id: WecomId | None = Field(None, description="Their UserID in WeCom, for notices.")


class AccountChange(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name | None = None
    role: AccountRole | None = None
    password: NewPassword | None = None
    group_id: UUID | None = None
    data_scope: DataScope | None = None
    wecom_id: WecomId | None = None
    available: StrictBool | None = None
    disabled: StrictBool | None = None


class Group(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name


@routes.post("/staff")
async def add_account(body: NewAccount, me: PlatformOrAdmin) -> Row:
    return await staff.create(me.db, await _stored(me, body.model_dump()) | {"available": body.role == "agent"})


@routes.get("/staff")
async def list_accounts(paging: Page, me: PlatformOrAdmin) -> Row:
    return await staff.listed(me.db, paging)


@routes.patch("/staff/{staff_id}")
async def change_account(staff_id: UUID, body: AccountChange, me: PlatformOrAdmin) -> Row:
    """A new role, data scope or password ends the account's sessions. Disabling it also frees its open work."""
    db, before = me.engine.services.db, await staff.get(me.db, staff_id)
    sent = {
        name: it for name, it in body.model_dump(exclude_unset=True).items() if it is not None or name in _CLEARABLE
    }
    changes = {name: value for name, value in (await _stored(me, sent)).items() if value != before.get(name)}
    if staff_id == me.key["staff_id"] and changes.keys() & {"role", "disabled", "password_hash"}:
        raise Conflict("ask a colleague to change your role or disable you; change your password at /api/me/password")
    tries = sessions.counter(*await sessions.names_of(db, staff_id))

    async def change(tx: Database) -> None:
        own = tx.scope(me.db.tenant_id) if isinstance(me.db, Scope) else tx
        await staff.change(own, staff_id, changes)
        if changes.keys() & _ACCESS:
            await tx.write(sessions.all_ended(staff_id), sessions.tries_cleared(tries))
        if changes.get("disabled") and isinstance(own, Scope):
            await own.write(*staff.work_released(staff_id))

    await db.atomically(change)
    return await staff.get(me.db, staff_id)


@routes.get("/colleagues")
async def list_colleagues(paging: Page, member: Colleague) -> Row:
    """Those to whom work can be given."""
    return await staff.colleagues(member.db, paging)


@routes.post("/groups")
async def add_group(body: Group, member: Admin) -> Row:
    return await staff.add_group(member.db, body.name)


@routes.get("/groups")
async def list_groups(paging: Page, member: Colleague) -> Row:
    return await staff.groups(member.db, paging)


@routes.put("/groups/{group_id}")
async def rename_group(group_id: UUID, body: Group, member: Admin) -> Row:
    return await staff.rename_group(member.db, group_id, body.name)


@routes.delete("/groups/{group_id}", status_code=204)
async def remove_group(group_id: UUID, member: Admin) -> None:
    """Its members then have no group, and so the scope `group` reaches only their own contacts."""
    await staff.remove_group(member.db, group_id)


@routes.get("/roles")
async def get_roles(member: Admin) -> dict[Adjustable, Levels]:
    edits = (await tenants.get(member.db))["areas"]
    return {role: areas.levels_of(role, edits) for role in get_args(Adjustable)}


@routes.patch("/roles/{role}")
async def change_role(role: Adjustable, body: Levels, member: Admin) -> dict[Adjustable, Levels]:
    """Set the role's level in the areas that are sent. It applies to the next request."""
    await member.db.write(staff.areas_set(role, body))
    return await get_roles(member)


async def _stored(me: Actor, fields: Row) -> Row:
    is_platform = me.key["role"] == "platform"
    if "role" in fields and (fields["role"] == "platform") != is_platform:
        raise Invalid("role: the platform manages `platform` accounts, and a tenant's admin all others")
    if is_platform and fields.get("group_id"):
        raise Invalid("group_id: the platform has no groups")
    password = fields.pop("password", None)
    return fields | ({"password_hash": await passwords.hashed(password)} if password else {})
