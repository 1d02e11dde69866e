"""Changing a contact, for the API and for nodes alike. Each function runs in its caller's transaction."""

import logging
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from domain.audiences import TAG_CHAIN_LINKS
from domain.contacts import Contact, Details, SavedContact, retagged
from domain.memory import Origin
from storage import bindings, contacts, deliveries, outbox, signals, starts
from storage.database import Scope
from tools.base import Run

log = logging.getLogger(__name__)


class Revision(NamedTuple):
    """Staff's change to a contact that this transaction has locked."""

    before: Contact
    after: Contact
    fields: Collection[str]
    """Those of the profile that staff wrote."""


async def save(tx: Scope, saved: Sequence[SavedContact], now: datetime) -> None:
    locked = await contacts.lock_all(tx, [each.id for each in saved])
    revisions = {key: Revision(contact, contact, ()) for key, contact in locked.items()}
    for each in saved:
        before, after, fields = revisions[each.id]
        revisions[each.id] = Revision(before, retagged(each.laid_over(after), each.tags, ()), {*fields, *each.profile})
    await revise(tx, list(revisions.values()), now, in_bulk=len(revisions) > 1)


async def revise(tx: Scope, revisions: Sequence[Revision], now: datetime, *, in_bulk: bool = True) -> None:
    """Two statements for them all, and more only for a contact whose tags set something off."""
    await tx.write(contacts.all_described([(each.after, each.fields) for each in revisions]))
    bound, watched = await bindings.watching(tx, [each.after["id"] for each in revisions])
    for before, after, _ in revisions:
        gained, lost = _difference(before, after)
        if after["id"] in watched and (gained or lost):
            await tx.write(deliveries.retagged(after["id"], gained, lost, now))
        if gained and (after["id"] in watched or bound.intersection(gained)):
            await _set_off(tx, after["id"], gained, now, None, in_bulk=in_bulk)


async def describe(tx: Scope, contact_id: str, details: Details, origin: Origin | None = None) -> None:
    """With no origin, the details are staff's word."""
    contact = details.laid_over(await contacts.lock(tx, contact_id))
    await tx.write(contacts.described(contact, details.profile, origin))


async def retag(
    tx: Scope,
    contact_id: str,
    add: Collection[str],
    remove: Collection[str],
    now: datetime,
    by: Run | None = None,
    *,
    write_back: bool = True,
) -> None:
    """Tags that are new to the contact wake the instances that wait for one, and start the bound workflow."""
    before = await contacts.lock(tx, contact_id)
    after = retagged(before, add, remove)
    gained, lost = _difference(before, after)
    on_platforms = [deliveries.retagged(contact_id, gained, lost, now)] if write_back and (gained or lost) else []
    await tx.write(contacts.saved(after), *on_platforms)
    if gained:
        await _set_off(tx, contact_id, gained, now, by, in_bulk=False)


def _difference(before: Contact, after: Contact) -> tuple[list[str], list[str]]:
    """The tags gained, and those lost."""
    old, new = before["tags"], after["tags"]
    return [tag for tag in new if tag not in old], [tag for tag in old if tag not in new]


async def _set_off(
    tx: Scope, contact_id: str, gained: Sequence[str], now: datetime, by: Run | None, *, in_bulk: bool
) -> None:
    links = 1 + (await bindings.links_behind(tx, by.thread_id) if by else 0)
    if links > TAG_CHAIN_LINKS:
        log.warning("Workflows of tenant %s kept tagging each other, so the chain was cut", tx.tenant_id)
        return
    for tag in gained:
        await signals.send_to_contact(tx, contact_id, {"name": "tagged", "data": {"tag": tag}})
    started, bound = None, await bindings.workflow_for(tx, gained)
    # In its first turn the tagging instance has no row yet, by which `start` could know of it.
    if bound and not (by and by.workflow_id == bound):
        started = await starts.start(tx, bound, contact_id, now, in_bulk=in_bulk)
    await tx.write(bindings.chain_extended(contact_id, started, links))


async def opt_out(tx: Scope, contact_id: str) -> None:
    # The lock comes first, so that a message being queued just now is cancelled too.
    await contacts.lock(tx, contact_id)
    await tx.write(contacts.opted_out(contact_id), outbox.marketing_cancelled(contact_id))
