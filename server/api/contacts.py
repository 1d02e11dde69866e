"""Contacts, their tags, and their consent to marketing."""

from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import Annotated
from uuid import UUID

from fastapi import Body, Depends, Query, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from domain import limits
from domain.contacts import Contact, SavedContact, Tags
from domain.errors import NotFound
from domain.messages import Identifier
from graphs import erasing
from server.auth import Manager, Staff
from server.paging import Page
from server.wire import router
from storage import contacts, identities, personal, staff
from storage.database import Row, Scope
from tools import contacts as changes

routes = router("/api/contacts", tag="contacts")


async def _existing(contact_id: str, member: Staff) -> str:
    await contacts.require(member.db, contact_id)
    return contact_id


async def _on_record(contact_id: str, member: Manager) -> str:
    """An imported order can name someone who has never written, and so is no contact yet."""
    if not await personal.has_orders(member.db, contact_id):
        await contacts.require(member.db, contact_id)
    return contact_id


Existing = Annotated[str, Depends(_existing)]
OnRecord = Annotated[str, Depends(_on_record)]
OneOrMany = Annotated[
    list[SavedContact],
    Body(max_length=limits.ROWS_PER_REQUEST),
    BeforeValidator(lambda body: [body] if isinstance(body, dict) else body),
]


class TagChange(BaseModel):
    model_config = ConfigDict(extra="forbid")

    add: Tags = ()
    remove: Tags = ()


class Merge(BaseModel):
    model_config = ConfigDict(extra="forbid")

    contact_id: Identifier = Field(description="The contact that is the same person.")


class Ownership(BaseModel):
    model_config = ConfigDict(extra="forbid")

    contact_ids: list[Identifier] = Field(max_length=limits.ROWS_PER_REQUEST)
    owner_id: UUID | None = Field(description="Null leaves them with no owner.")


@routes.put("/owner")
async def set_owner(body: Ownership, member: Manager) -> Row:
    """Give contacts to a member of staff, with their open to-dos. All are changed, or none."""

    async def change(tx: Scope) -> None:
        await staff.hold_active(tx, body.owner_id)
        if unknown := await staff.unknown_contacts(tx, body.contact_ids):
            raise NotFound(f"no such contact: `{unknown[0]}`")
        await tx.write(*staff.owner_set(body.contact_ids, body.owner_id))

    await member.db.atomically(change)
    return {"saved": len(set(body.contact_ids))}


@routes.post("")
async def save_contacts(body: OneOrMany, member: Manager) -> Row:
    """Add or update a list of contacts, or a single one. All are saved, or none."""
    now = member.engine.services.clock()
    await member.db.atomically(lambda tx: changes.save(tx, body, now))
    return {"saved": len(body)}


@routes.get("")
async def list_contacts(
    paging: Page,
    member: Staff,
    tag: str | None = None,
    segment: str | None = None,
    owner: UUID | None = None,
    q: Annotated[str | None, Query(max_length=limits.ID_CHARS)] = None,
) -> Row:
    """`q` is looked for in the id, name, phone and email.

    A segment's page can be short, or empty, and still have a `next`.
    """
    return await contacts.listed(member.db, paging, tag=tag, segment=segment, owner=owner, q=q and q.strip())


@routes.get("/{contact_id:path}/export")
async def export_contact(contact: OnRecord, member: Manager) -> StreamingResponse:
    """All that is stored about them, at one moment: a JSON object with a list for each kind of record."""
    file = TemporaryFile()  # noqa: SIM115 (it outlives this call, so that a slow download holds no connection)

    async def fill(tx: Scope) -> None:
        file.seek(0)
        file.truncate()
        await personal.export(tx, contact, file.write)

    def chunks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            yield from iter(lambda: file.read(2**16), b"")

    await member.db.atomically(fill)
    headers = {"Content-Disposition": 'attachment; filename="contact.json"', "Cache-Control": "no-store"}
    return StreamingResponse(chunks(), media_type="application/json", headers=headers)


@routes.delete("/{contact_id:path}")
async def erase_contact(contact: OnRecord, request: Request, member: Manager) -> Row:
    """Erase them everywhere, for good. Orders and payments stay, with no personal detail, under `erased_as`."""
    alias = await erasing.erase_contact(member.engine.services, member.db, contact)
    request.path_params["contact_id"] = alias  # The audit trail records the path's ids.
    return {"erased_as": alias}


# Channels choose contacts' ids, which can hold a slash.
@routes.get("/{contact_id:path}")
async def get_contact(contact: Existing, member: Staff) -> Row:
    return {**await contacts.load(member.db, contact), "owner_id": await contacts.owner_of(member.db, contact)}


@routes.post("/{contact_id:path}/tags")
async def change_tags(contact: Existing, body: TagChange, member: Staff) -> Contact:
    """A new tag sends the event `tagged`, and starts the workflow that is bound to it."""
    now = member.engine.services.clock()
    await member.db.atomically(lambda tx: changes.retag(tx, contact, body.add, body.remove, now))
    return await contacts.load(member.db, contact)


@routes.post("/{contact_id:path}/merge")
async def merge_contact(contact: Existing, body: Merge, member: Manager) -> Contact:
    """Give this contact all that is the other's, which is then gone. It cannot be undone."""

    async def merge(tx: Scope) -> None:
        await contacts.require(tx, body.contact_id)
        await identities.merge(tx, body.contact_id, contact)

    await member.db.atomically(merge)
    return await contacts.load(member.db, contact)


@routes.post("/{contact_id:path}/opt-out")
async def opt_out(contact: Existing, member: Staff) -> Contact:
    """Stop marketing on every channel, and cancel what is queued."""
    await member.db.atomically(lambda tx: changes.opt_out(tx, contact))
    return await contacts.load(member.db, contact)


@routes.post("/{contact_id:path}/opt-in")
async def opt_in(contact: Existing, member: Staff) -> Contact:
    """What was cancelled stays cancelled."""
    await member.db.write(contacts.opted_in(contact))
    return await contacts.load(member.db, contact)
