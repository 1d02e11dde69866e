"""Tenants, as the platform manages them."""

from uuid import UUID, uuid4

from pydantic import BaseModel, ConfigDict

from domain.staff import NewPassword, Username
from domain.tenants import Name, Slug, TenantLimits
from server import passwords
from server.auth import Platform
from server.paging import Page
from server.provision import create_tenant
from server.wire import router
from storage import keys, staff, tenants
from storage.database import Row, Scope

routes = router("/api/tenants", tag="tenants")


class NewTenant(BaseModel):
    model_config = ConfigDict(extra="forbid")

    slug: Slug
    name: Name
    industry: Name | None = None


class NewAdmin(BaseModel):
    model_config = ConfigDict(extra="forbid")

    username: Username
    name: Name
    password: NewPassword


@routes.post("")
async def add_tenant(body: NewTenant, engine: Platform) -> Row:
    """Create a tenant with the `support` workflow. Its admin key is shown only here."""

    async def create(tx: Scope) -> Row:
        await create_tenant(tx, body.slug, body.name, body.industry)
        return await keys.create(tx, "admin") | {"id": tx.tenant_id}

    return await engine.services.db.scope(uuid4()).atomically(create)


@routes.get("")
async def list_tenants(paging: Page, engine: Platform, q: Name | None = None) -> Row:
    """`q` is part of a name or slug."""
    return await tenants.listed(engine.services.db, paging, q or "")


@routes.put("/{tenant_id}/limits")
async def set_limits(tenant_id: UUID, body: TenantLimits, engine: Platform) -> Row:
    return await tenants.set_limits(engine.services.db.scope(tenant_id), body)


@routes.post("/{tenant_id}/keys")
async def add_admin_key(tenant_id: UUID, engine: Platform) -> Row:
    """A new admin key, for a tenant that has lost its own."""
    db = engine.services.db.scope(tenant_id)
    await tenants.get(db)
    return await keys.create(db, "admin")


@routes.post("/{tenant_id}/admins")
async def add_admin(tenant_id: UUID, body: NewAdmin, engine: Platform) -> Row:
    """An account with which the tenant's admin signs in to the console."""
    db = engine.services.db.scope(tenant_id)
    await tenants.get(db)
    hashed = await passwords.hashed(body.password)
    fields = {"role": "admin", "data_scope": "company", "available": False, "password_hash": hashed}
    return await staff.create(db, body.model_dump(exclude={"password"}) | fields)
