"""Contacts, their tags, and their consent to marketing."""

from typing import Annotated

from fastapi import Body, Depends
from pydantic import BaseModel, BeforeValidator, ConfigDict

from domain import limits
from domain.contacts import Contact, SavedContact, Tags
from server.auth import Manager, Staff
from server.paging import Page
from server.wire import router
from storage import contacts
from storage.database import Row
from tools import contacts as changes

routes = router("/api/contacts", tag="contacts")


async def _existing(contact_id: str, member: Staff) -> str:
    await contacts.require(member.db, contact_id)
    return contact_id


Existing = Annotated[str, Depends(_existing)]
OneOrMany = Annotated[
    list[SavedContact],
    Body(max_length=limits.ROWS_PER_REQUEST),
    BeforeValidator(lambda body: [body] if isinstance(body, dict) else body),
]


class TagChange(BaseModel):
    model_config = ConfigDict(extra="forbid")

    add: Tags = ()
    remove: Tags = ()


@routes.post("")
async def save_contacts(body: OneOrMany, member: Manager) -> Row:
    """Add or update a list of contacts, or a single one. All are saved, or none."""
    now = member.engine.services.clock()
    await member.db.atomically(lambda tx: changes.save(tx, body, now))
    return {"saved": len(body)}


@routes.get("")
async def list_contacts(paging: Page, member: Staff, tag: str | None = None, segment: str | None = None) -> Row:
    """A segment's page can be short, or empty, and still have a `next`."""
    return await contacts.listed(member.db, paging, tag=tag, segment=segment)


# Channels choose contacts' ids, which can hold a slash.
@routes.get("/{contact_id:path}")
async def get_contact(contact: Existing, member: Staff) -> Contact:
    return await contacts.load(member.db, contact)


@routes.post("/{contact_id:path}/tags")
async def change_tags(contact: Existing, body: TagChange, member: Staff) -> Contact:
    """A new tag sends the event `tagged`, and starts the workflow that is bound to it."""
    now = member.engine.services.clock()
    await member.db.atomically(lambda tx: changes.retag(tx, contact, body.add, body.remove, now))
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
