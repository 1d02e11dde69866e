"""From a customer's address on a channel to their contact, chat and thread."""

import logging
import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from pydantic import TypeAdapter, ValidationError

from channels.errors import Failure
from domain.channels import Happening, Identity
from domain.contacts import TAGS_PER_CONTACT, WECOM_ID, Contact, Details, Tag
from graphs.channels.lines import Line
from storage import chats, contacts, identities, staff
from storage.chats import Chat
from storage.database import Scope
from tools.contacts import retag

log = logging.getLogger(__name__)

_TAG = TypeAdapter[str](Tag)


async def chat_of(line: Line, event: Happening, *, with_thread: bool, asked: Identity | None = None) -> Chat:
    """The platform is asked who they are until it has once answered. Its silence never holds up a reply."""
    chat = await chats.find(line.db, line.id, event.party.id)
    told = event.identity or Identity()
    is_known = chat and chat.identified and not (asked or told.unionid or told.phone)
    if chat and is_known and (chat.thread_id or not with_thread):
        return chat
    if not (asked or (chat and chat.identified)):
        try:
            asked = await line.channel.identify(event.party)
        except Failure as failure:
            log.warning("Channel %s could not say who a customer is: %s", line.id, failure)
            asked = Identity() if failure.status == "refused" else None
    identity = told.model_copy(update=asked.model_dump(exclude_none=True) if asked else {})

    async def meet(tx: Scope) -> Chat:
        names = {"unionid": identity.unionid, "phone": re.sub(r"[^\d+]", "", identity.phone or "")}
        own_id = chat.contact_id if chat else line.contact_id(event.party.id)
        contact_id = await identities.join(tx, own_id, {k: v for k, v in names.items() if v}, leads=not line.realm)
        if details := _details(line, event, identity):
            before = await contacts.lock(tx, contact_id)
            if (after := _filled(before, details)) != before:
                await tx.write(contacts.saved(after))
        met = await chats.meet(tx, line.id, event.party, contact_id, identified=asked is not None)
        if with_thread and met.thread_id is None:
            return replace(met, thread_id=await chats.give_thread(tx, met, reachable=True), reachable=True)
        return met

    return await line.db.atomically(meet)


def _details(line: Line, event: Happening, identity: Identity) -> dict[str, str]:
    given = {"name": identity.name, "phone": identity.phone, "email": event.party.id if line.type == "email" else None}
    details = {WECOM_ID: event.party.id} if line.realm.startswith("wecom") else {}
    for column, value in given.items():
        with suppress(ValidationError):
            details |= Details(**{column: value}).model_dump(include={column}, exclude_none=True)
    return details


def _filled(contact: Contact, details: dict[str, str]) -> Contact:
    """A platform only fills gaps: staff know better than a nickname."""
    profile = {name: details[name] for name in details.keys() & {WECOM_ID}} | contact["profile"]
    gaps = {name: value for name, value in details.items() if contact.get(name, "") is None}
    return contact | gaps | {"profile": profile}  # type: ignore[return-value]


async def take_tags(tx: Scope, chat: Chat, identity: Identity, now: datetime) -> None:
    """Only what has changed on the platform changes here, so tags that it never had are left alone."""
    if identity.tags is None:
        return
    held, seen = await contacts.lock(tx, chat.contact_id), set(chat.tags or ())
    tags = set()
    for name in identity.tags:
        with suppress(ValidationError):
            tags.add(_TAG.validate_python(name))
    remove = seen - tags
    room = TAGS_PER_CONTACT - len(set(held["tags"]) - remove)
    await tx.write(
        chats.changed(chat, tags=sorted(tags), staff_id=next(iter(identity.staff_ids), None)),
        staff.owner_found(chat.contact_id, identity.staff_ids),
    )
    await retag(tx, chat.contact_id, sorted(tags - seen - set(held["tags"]))[:room], remove, now, write_back=False)
