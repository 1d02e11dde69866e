"""Where each kind of import is saved. Records are written whole, so that saving an earlier one undoes a change."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import TypeVar

from pydantic import BaseModel

from domain.catalogue import Product
from domain.contacts import retagged
from domain.imports import Change, Item, Kind, Record
from domain.orders import Order
from domain.words import SensitiveWord
from storage import catalogue, contacts, knowledge, orders, records, transcripts, words
from storage.database import Scope
from tools import contacts as contact_changes
from tools.importing import merging
from tools.importing.kinds import as_key

Model = TypeVar("Model", bound=BaseModel)

_NOBODY: Record = {"name": None, "phone": None, "email": None, "tags": [], "profile": {}, "opted_out": False}


async def _no_clashes(_db: Scope, _items: Sequence[Item]) -> Mapping[str, str]:
    return {}


@dataclass(frozen=True, slots=True)
class Store:
    records: records.Records
    merged: Callable[[Record, Record], Record]
    save: Callable[[Scope, Sequence[Change], datetime], Awaitable[None]]
    """It is given the deletions too, once they are made."""
    clashes: Callable[[Scope, Sequence[Item]], Awaitable[Mapping[str, str]]] = _no_clashes
    """By key, why an item may not be saved."""


def _saved(changes: Sequence[Change]) -> list[Record]:
    return [change["after"] for change in changes if change["after"]]


async def _save_entries(tx: Scope, changes: Sequence[Change], _now: datetime) -> None:
    await tx.write(knowledge.upserted(_saved(changes)))


async def _save_transcripts(tx: Scope, changes: Sequence[Change], _now: datetime) -> None:
    await tx.write(transcripts.saved(_saved(changes)))


async def _save_as(
    model: type[Model],
    save: Callable[[Scope, Sequence[Model]], Awaitable[object]],
    tx: Scope,
    changes: Sequence[Change],
    _now: datetime,
) -> None:
    await save(tx, await asyncio.to_thread(lambda: list(map(model.model_validate, _saved(changes)))))


async def _save_contacts(tx: Scope, changes: Sequence[Change], now: datetime) -> None:
    locked, revisions = await contacts.lock_all(tx, [change["key"] for change in changes]), []
    for change in changes:
        contact, old, new = locked[change["key"]], change["before"] or _NOBODY, change["after"] or _NOBODY
        details = {name: new[name] for name in ("name", "phone", "email", "profile")}
        written = [name for name, value in new["profile"].items() if old["profile"].get(name) != value]
        after = retagged(contact | details, new["tags"], set(old["tags"]) - set(new["tags"]))  # type: ignore[arg-type]
        revisions.append(contact_changes.Revision(contact, after, written))
        if new["opted_out"] and not contact["opted_out"]:  # Before any tag can start a campaign.
            await contact_changes.opt_out(tx, change["key"])
    await contact_changes.revise(tx, revisions, now)
    # One who has talked or opted out stays, without what the file said.
    await records.CONTACTS.delete(tx, [change["key"] for change in changes if change["after"] is None])


async def _made_here(db: Scope, items: Sequence[Item]) -> Mapping[str, str]:
    numbers = await orders.made_here(db, [item["key"] for item in items])
    return {number: orders.MADE_HERE.format(number) for number in numbers}


async def _listed_otherwise(db: Scope, items: Sequence[Item]) -> Mapping[str, str]:
    """A sku that is made from the name would put a product on sale a second time."""
    keys = {item["record"]["name"]: item["key"] for item in items if item["key"] == as_key(item["record"]["name"])}
    named = await catalogue.skus_named(db, keys) if keys else {}
    return {
        keys[name]: f"`{name}` is in the catalogue with the sku `{skus[0]}`; add a sku column"
        for name, skus in named.items()
        if keys[name] not in skus
    }


STORES: dict[Kind, Store] = {
    "knowledge": Store(records.KNOWLEDGE, merging.entry, _save_entries),
    "products": Store(records.PRODUCTS, merging.product, partial(_save_as, Product, catalogue.save), _listed_otherwise),
    "orders": Store(records.ORDERS, merging.order, partial(_save_as, Order, orders.save), _made_here),
    "contacts": Store(records.CONTACTS, merging.contact, _save_contacts),
    "sensitive-words": Store(records.WORDS, merging.word, partial(_save_as, SensitiveWord, words.save)),
    "transcripts": Store(records.TRANSCRIPTS, lambda _old, new: new, _save_transcripts),
}
