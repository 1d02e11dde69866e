"""Saving an import, or undoing it, one batch at a time.

A step is one short transaction that takes its work from rows. So no lock is held for long, any process can take the
next step, and a restart neither loses nor repeats one.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime
from decimal import Decimal

import orjson
from psycopg import OperationalError

from domain.catalogue import Product, dropped_prices
from domain.errors import Invalid, LobsterError
from domain.imports import Change, Item, Kind, Record, Skipped
from storage import imports, knowledge
from storage.database import Row, Scope
from storage.pages import Paging
from tools.catalogue import outdated
from tools.importing.kinds import TABLES, cause_of
from tools.importing.stores import STORES, Store

log = logging.getLogger(__name__)

OUTDATED_SHOWN = 1_000
# Autovacuum would do it too, but only after a minute.
ANALYSED_AT = (2_000, 16_000)


async def step(tx: Scope, kind: Kind, now: datetime) -> bool:
    """False when there is nothing to do, or someone else is doing it."""
    if (job := await imports.take_first(tx, kind)) is None:
        return False
    is_saving = job["status"] == "running"
    try:
        await tx.atomically(lambda tx: (_save_next if is_saving else _undo_next)(tx, job, now))
    except Exception as error:
        if isinstance(error, OperationalError) and not (error.sqlstate or "").startswith("54"):
            raise  # The database's trouble passes, unless a value is over one of its limits.
        if not isinstance(error, LobsterError):
            log.exception("The import %s failed", job["id"])
        cause = str(error) if isinstance(error, LobsterError) else "something failed inside Lobster; see its log"
        if is_saving:
            await begin_undoing(tx, job, cause)
        else:
            stopped = imports.moved(job["id"], "failed", job["counts"], f"the rollback stopped: {cause}")
            await tx.write(stopped, *([knowledge.CHANGED] if kind == "knowledge" else []))
    return True


async def begin_undoing(tx: Scope, job: Row, error: str | None) -> None:
    await tx.write(imports.batches_dropped(job["id"]), imports.moved(job["id"], "rolling_back", job["counts"], error))


async def planned(db: Scope, kind: Kind, items: Sequence[Item]) -> tuple[list[Change], list[Skipped]]:
    store = STORES[kind]
    stored, causes = await store.records.lock(db, [item["key"] for item in items]), dict(await store.clashes(db, items))

    def merge() -> list[Change]:
        changes = []
        for item in (item for item in items if item["key"] not in causes):
            before = stored.get(item["key"])
            try:
                changes.append(Change(key=item["key"], before=before, after=store.merged(before or {}, item["record"])))
            except (ValueError, Invalid) as error:
                causes[item["key"]] = cause_of(error)
        return changes

    changes = await asyncio.to_thread(merge)
    refused = (item for item in items if item["key"] in causes)
    return changes, [{**place, "cause": causes[item["key"]]} for item in refused for place in item["places"]]


def counted(changes: Sequence[Change], skipped: Sequence[Skipped]) -> Counter[str]:
    counts = Counter(map(_effect, changes))
    return counts + Counter(imported=len(changes) - counts["removed"], skipped=len(skipped))


def _effect(change: Change) -> str:
    if change["before"] == change["after"]:
        return "unchanged"
    return "added" if change["before"] is None else "removed" if change["after"] is None else "changed"


async def _save_next(tx: Scope, job: Row, now: datetime) -> None:
    kind, store = job["kind"], STORES[job["kind"]]
    if batch := await imports.take_batch(tx, job["id"]):
        items = orjson.loads(batch)
        changes, skipped = await planned(tx, kind, items)
    elif job["is_document"] and (old := await imports.passages_left_over(tx, job["id"], job["name"], 250)):
        items, skipped = [], []
        changes = [Change(key=key, before=was, after=None) for key, was in (await store.records.lock(tx, old)).items()]
    else:
        stale = await _outdated_knowledge(tx, job) if kind == "products" else []
        await tx.write(imports.moved(job["id"], "done", job["counts"], None, stale))
        await _publish(tx, kind)
        return
    await _write(tx, store, [change for change in changes if change["before"] != change["after"]], now)
    # As the database gives them back, which is what a rollback will compare with.
    saved = await store.records.lock(tx, [change["key"] for change in changes])
    changes = [_logged(change, saved.get(change["key"])) for change in changes]
    counts = Counter(job["counts"]) + counted(changes, skipped) + Counter(done=len(items))
    if items and counts["done"] in ANALYSED_AT:
        await store.records.analyse(tx)
    await tx.write(
        imports.changes_added(job["id"], kind, changes),
        imports.skips_added(job["id"], skipped),
        imports.moved(job["id"], "running", counts, None),
    )


def _logged(change: Change, after: Record | None) -> Change:
    return {**change, "before": None, "after": None} if change["before"] == after else {**change, "after": after}


async def _undo_next(tx: Scope, job: Row, now: datetime) -> None:
    store = STORES[job["kind"]]
    if not (logged := await imports.take_changes(tx, job["id"], TABLES[job["kind"]].batch)):
        await tx.write(
            imports.moved(job["id"], "failed" if job["error"] else "rolled_back", job["counts"], job["error"])
        )
        await _publish(tx, job["kind"])
        return
    made = [row for row in logged if row["before"] != row["after"]]
    stored = await store.records.lock(tx, [row["key"] for row in made])
    # What has been edited since is newer than both, and stays.
    untouched = [row for row in made if stored.get(row["key"]) == row["after"]]
    await _write(tx, store, [Change(key=r["key"], before=r["after"], after=r["before"]) for r in untouched], now)
    counts = Counter(job["counts"]) + Counter(undone=len(untouched), kept=len(made) - len(untouched))
    await tx.write(imports.moved(job["id"], "rolling_back", counts, job["error"]))


async def _write(tx: Scope, store: Store, changes: Sequence[Change], now: datetime) -> None:
    if gone := [change["key"] for change in changes if change["after"] is None]:
        await store.records.delete(tx, gone)
    if changes:
        await store.save(tx, changes, now)


async def _publish(tx: Scope, kind: Kind) -> None:
    """Only at the end, so that the search index is built once."""
    if kind == "knowledge":
        await tx.write(knowledge.CHANGED)


async def _outdated_knowledge(db: Scope, job: Row) -> list[Row]:
    dropped: dict[str, set[Decimal]] = {}
    cursor = None
    while job["counts"].get("changed"):
        found = await imports.changes(db, job["id"], Paging(TABLES["products"].batch, cursor))
        dropped |= await asyncio.to_thread(_dropped, found["items"])
        if not (cursor := found["next"] and int(found["next"])):
            break
    entries = await knowledge.everything(db) if any(dropped.values()) else []
    return (await asyncio.to_thread(outdated, entries, dropped))[:OUTDATED_SHOWN]


def _dropped(changes: Sequence[Row]) -> Mapping[str, set[Decimal]]:
    return {c["key"]: dropped_prices(Product(**c["before"]), Product(**c["after"])) for c in changes if c["before"]}
