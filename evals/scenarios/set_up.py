"""Putting a scenario's own data into a rehearsal."""

from collections.abc import Sequence
from datetime import tzinfo

from domain.contacts import retagged
from domain.perks import Perk, PerkKind
from domain.scenarios import SetUp
from storage import appointments, catalogue, contacts, knowledge, orders, perks, rehearsal
from storage.database import Scope


def replaced_by(setup: SetUp) -> list[str]:
    return [name for name in ("products", "slots", "knowledge") if getattr(setup, name) is not None]


async def furnish(db: Scope, setup: SetUp, contact_id: str, zone: tzinfo) -> None:
    if setup.products:
        await catalogue.save(db, setup.products)
    if setup.slots:
        await appointments.save(db, setup.slots)
    if setup.orders:
        await orders.save(db, [o.model_copy(update={"contact_id": o.contact_id or contact_id}) for o in setup.orders])
    if setup.knowledge:
        await db.write(knowledge.upserted([e.model_dump() | {"expires_at": e.ends(zone)} for e in setup.knowledge]))
    await _replace_perks(db, "coupon", setup.coupons)
    await _replace_perks(db, "gift", setup.gifts)
    if setup.contact.model_fields_set:
        contact = setup.contact.laid_over(await contacts.lock(db, contact_id))
        await db.write(contacts.saved(retagged(contact, setup.contact.tags, ())))


async def _replace_perks(db: Scope, kind: PerkKind, given: Sequence[Perk] | None) -> None:
    if given is not None:
        await rehearsal.remove_perks(db, kind)
        await perks.save(db, kind, given)
