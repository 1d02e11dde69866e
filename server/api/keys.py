"""A tenant's keys."""

from typing import Self
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, model_validator

from domain.access import TenantRole
from domain.messages import Identifier
from server.auth import Admin
from server.paging import Page
from server.wire import router
from storage import keys
from storage.database import Row

routes = router("/api/keys", tag="keys")


class NewKey(BaseModel):
    model_config = ConfigDict(extra="forbid")

    role: TenantRole
    contact_id: Identifier | None = Field(None, description="The one contact that a `client` key speaks as.")

    @model_validator(mode="after")
    def _contact_needs_client(self) -> Self:
        if self.contact_id and self.role != "client":
            raise ValueError("contact_id limits only a `client` key; choose that role or leave it out")
        return self


@routes.post("")
async def add_key(body: NewKey, member: Admin) -> Row:
    """The key is shown only here."""
    return await keys.create(member.db, body.role, body.contact_id)


@routes.get("")
async def list_keys(paging: Page, member: Admin) -> Row:
    return await keys.listed(member.db, paging)


@routes.delete("/{key_id}", status_code=204)
async def revoke_key(key_id: UUID, member: Admin) -> None:
    await keys.revoke(member.db, key_id)
