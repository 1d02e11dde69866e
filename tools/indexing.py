"""Bringing a tenant's index up to date with the database."""

import asyncio
import pickle
import sys
from collections.abc import Sequence
from contextlib import suppress
from subprocess import PIPE, Popen
from uuid import UUID

import numpy as np

from storage import search
from storage.cache import VersionedCache
from storage.database import Database, Scope
from tools.entries import SMALL, Entries, Part, Stored, reusable
from tools.grams import Rarity

MEMORY = 256 * 2**20
IN_A_THREAD = 3 * SMALL
PROCESSES = 2
PAGE = 1_000


class Indexes:
    """The indexes of the tenants that searched most recently."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._cache = VersionedCache[Entries](MEMORY, weigh=lambda entries: entries.nbytes + 50_000)
        self._processes = asyncio.Semaphore(PROCESSES)

    async def get(self, tenant_id: UUID, version: int) -> Entries:
        earlier = self._cache.latest(tenant_id)
        return await self._cache.get(tenant_id, version, lambda: self._load(self._db.scope(tenant_id), earlier))

    async def _load(self, db: Scope, earlier: "asyncio.Task[Entries] | None") -> Entries:
        parts: Sequence[Part] = ()
        with suppress(Exception):  # Whoever asked for that version has heard of its failure.
            parts = (await asyncio.shield(earlier)).parts if earlier else ()
        seqs, stamps = np.frombuffer(await search.stamps(db), ">i8").astype(np.int64).reshape(-1, 2).T
        is_new = ~np.isin(stamps, np.concatenate([stamps[:0], *(part.stamps for part in parts)]))
        wanted, added = seqs[is_new].tolist(), list[Stored]()
        for start in range(0, len(wanted), PAGE):
            added += [Stored(**row) for row in await search.entries(db, wanted[start : start + PAGE])]
        kept, again = reusable(parts, stamps, _size(added))
        part = await self._build(again + added, kept[0].segment.grams.rarity if kept else None)
        # An entry that was edited while these were read has a newer stamp than the list's.
        return Entries([*kept, part], np.concatenate([stamps, part.stamps]))

    async def _build(self, stored: list[Stored], rarity: Rarity | None) -> Part:
        """A thread that runs Python for seconds would slow every turn, so a large part gets a process."""
        if _size(stored) <= IN_A_THREAD:
            return await asyncio.to_thread(Part, stored, rarity)
        command = [sys.executable, "-P", "-c", "from tools.entries import build_part; build_part()"]
        async with self._processes:
            process = await asyncio.to_thread(Popen, command, stdin=PIPE, stdout=PIPE)
            try:
                return await asyncio.to_thread(_exchange, process, stored, rarity)
            finally:
                process.kill()


def _exchange(process: "Popen[bytes]", stored: list[Stored], rarity: Rarity | None) -> Part:
    """The part is read straight from the pipe, so that it is never in memory twice."""
    assert process.stdin
    assert process.stdout
    with suppress(BrokenPipeError, EOFError, pickle.UnpicklingError), process:
        pickle.dump((list(map(tuple, stored)), rarity), process.stdin)
        process.stdin.close()
        part: Part = pickle.load(process.stdout)
        part.rows = [entry.json for entry in stored]
        return part
    raise RuntimeError(f"the process that indexes knowledge ended with status {process.wait()}")


def _size(stored: Sequence[Stored]) -> int:
    return sum(len(entry.json) for entry in stored)
