"""Changing a contact, for the API and for nodes alike. Each function runs in its caller's transaction."""

import logging
from collections.abc import Collection, Sequence
from datetime import datetime

from domain.audiences import TAG_CHAIN_LINKS
from domain.contacts import Details, SavedContact, retagged
from domain.memory import Origin
from storage import bindings, contacts, deliveries, outbox, signals, starts
from storage.database import Scope
from tools.base import Run

log = logging.getLogger(__name__)


async def save(tx: Scope, saved: Sequence[SavedContact], now: datetime) -> None:
    # One order of locking, so that two imports cannot deadlock.
    for contact in sorted(saved, key=lambda contact: contact.id):
        await describe(tx, contact.id, contact)
        if contact.tags:
            await retag(tx, contact.id, contact.tags, (), now)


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
    gained = [tag for tag in after["tags"] if tag not in before["tags"]]
    lost = [tag for tag in before["tags"] if tag not in after["tags"]]
    on_platforms = [deliveries.retagged(contact_id, gained, lost, now)] if write_back and (gained or lost) else []
    await tx.write(contacts.saved(after), *on_platforms)
    if not gained:
        return
    links = 1 + (await bindings.links_behind(tx, by.thread_id) if by else 0)
    if links > TAG_CHAIN_LINKS:
        log.warning("Workflows of tenant %s kept tagging each other, so the chain was cut", tx.tenant_id)
        return
    for tag in gained:
        await signals.send_to_contact(tx, contact_id, {"name": "tagged", "data": {"tag": tag}})
    started, bound = None, await bindings.workflow_for(tx, gained)
    # In its first turn the tagging instance has no row yet, by which `start` could know of it.
    if bound and not (by and by.workflow_id == bound):
        started = await starts.start(tx, bound, contact_id, now)
    await tx.write(bindings.chain_extended(contact_id, started, links))


async def opt_out(tx: Scope, contact_id: str) -> None:
    # The lock comes first, so that a message being queued just now is cancelled too.
    await contacts.lock(tx, contact_id)
    await tx.write(contacts.opted_out(contact_id), outbox.marketing_cancelled(contact_id))
