"""Importing as the API and the command line ask for it: preview, start, follow and roll back."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from uuid import UUID, uuid4
from weakref import WeakValueDictionary

import orjson

from domain.errors import Conflict, Overloaded
from domain.imports import COUNTS, SHOWN_SKIPS, UNFINISHED, WAITING_PER_TENANT, Kind, Skipped, Task
from domain.times import Clock
from storage import imports
from storage.database import Database, Row, Scope
from storage.pages import Paging
from tools.importing import process, steps
from tools.importing.kinds import TABLES

# However many tenants import at once, turns keep most of the processor and of the pool's connections.
AT_ONCE = 2
SAMPLE_RECORDS = 5
_BUSY = f"{WAITING_PER_TENANT} imports are under way already; wait for one to end"

Contents = Callable[[], Awaitable[bytes]]


class Importer:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._readers, self._writers = asyncio.Semaphore(AT_ONCE), asyncio.Semaphore(AT_ONCE)
        self._waiting = Counter[UUID]()
        self._turns = WeakValueDictionary[UUID, asyncio.Lock]()

    @asynccontextmanager
    async def _read(self, db: Scope, task: Task, contents: Contents) -> AsyncIterator[process.Read]:
        """One file of a tenant at a time. The others wait on disk."""
        if self._waiting[db.tenant_id] >= WAITING_PER_TENANT:
            raise Overloaded(_BUSY)
        self._waiting[db.tenant_id] += 1
        try:
            async with self._turns.setdefault(db.tenant_id, asyncio.Lock()), self._readers:
                yield await process.read(task, await contents())
        finally:
            self._waiting -= Counter([db.tenant_id])

    async def preview(self, db: Scope, task: Task, contents: Contents) -> Row:
        async with self._read(db, task.model_copy(update={"preview": True}), contents) as read:
            counts, sample = Counter(skipped=read.about["skipped"]), list[Row | None]()
            shown: list[Skipped] = orjson.loads(read.skips[0]) if read.skips else []
            for batch in read.items:
                changes, skipped = await steps.planned(db, task.kind, orjson.loads(batch))
                counts += steps.counted(changes, skipped)
                sample, shown = sample or [each["after"] for each in changes], (shown + skipped)[:SHOWN_SKIPS]
        table = TABLES[task.kind]
        return {name: counts[name] for name in ("imported", "skipped", "added", "changed", "unchanged")} | {
            "fields": list(table.readers),
            "required": table.needs,
            "sheets": read.about["sheets"],
            "records": sample[:SAMPLE_RECORDS],
            "skipped_rows": shown[:SHOWN_SKIPS],
        }

    async def start(self, db: Scope, task: Task, contents: Contents) -> Row:
        """Read the whole file, and queue what it holds. Once this returns, it will be saved."""
        import_id = uuid4()

        async def queue(read: process.Read, tx: Scope) -> None:
            if len(await imports.hold_queue(tx, task.kind)) >= WAITING_PER_TENANT:
                raise Overloaded(_BUSY)
            counts = {name: read.about[name] for name in ("total", "skipped")}
            if await imports.create(tx, import_id, task, read.about, counts):
                for batch in read.items:
                    await tx.write(imports.batch_added(import_id, batch))
                for batch in read.skips:
                    await tx.write(imports.skips_added(import_id, orjson.loads(batch)))

        async with self._read(db, task, contents) as read:
            await db.atomically(partial(queue, read))
        return summary(await imports.get(db, import_id))

    async def follow(self, db: Scope, import_id: UUID) -> AsyncIterator[Row]:
        """Its progress until it ends. The caller takes steps too, so it needs no other process."""
        while (job := await imports.get(db, import_id))["status"] in UNFINISHED:
            yield summary(job)
            async with self._writers:
                stepped = await _step(db, job["kind"], self._clock)
            if not stepped:
                await asyncio.sleep(0.05)


async def _step(db: Scope, kind: Kind, clock: Clock) -> bool:
    return await db.atomically(lambda tx: steps.step(tx, kind, clock()))


async def work_off(db: Database, clock: Clock) -> None:
    """Tenants take turns, a step each."""
    while any([await _step(db.scope(queue["tenant_id"]), queue["kind"], clock) for queue in await imports.queues(db)]):
        pass


async def roll_back(db: Scope, import_id: UUID) -> Row:
    """Queue the undoing of an import, finished or not. Asking again changes nothing."""
    kind = (await imports.get(db, import_id))["kind"]

    async def queue(tx: Scope) -> Row:
        others = [other["version"] for other in await imports.hold_queue(tx, kind) if other["id"] != import_id]
        job = await imports.get(tx, import_id, lock=True)
        if job["status"] in ("rolling_back", "rolled_back"):
            return summary(job)
        if job["status"] != "running" and others:
            raise Conflict(f"version {max(others)} is under way; wait for it to end")
        if later := await imports.built_on(tx, job):
            raise Conflict(f"version {later} imported some of the same records since; roll it back first")
        await steps.begin_undoing(tx, job, None)
        return summary(job)

    return await db.atomically(queue)


def summary(job: Row) -> Row:
    counts = {name: job["counts"].get(name, 0) for name in COUNTS}
    return {name: value for name, value in job.items() if name != "counts"} | counts


async def report(db: Scope, import_id: UUID) -> Row:
    job = summary(await imports.get(db, import_id))
    return job | {"skipped_rows": (await imports.skips(db, import_id, Paging(SHOWN_SKIPS, None)))["items"]}
