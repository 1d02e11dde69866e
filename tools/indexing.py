"""Bringing a tenant's index up to date with the database."""

import asyncio
import pickle
import sys
from collections.abc import Sequence
from contextlib import suppress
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
        program = "from tools.entries import build_part; build_part()"
        async with self._processes:
            process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-c", program, stdin=asyncio.subprocess.PIPE, stdout=asyncio.subprocess.PIPE
            )
            try:
                built, _ = await process.communicate(pickle.dumps((list(map(tuple, stored)), rarity)))
            finally:
                if process.returncode is None:
                    process.kill()
        if process.returncode:
            raise RuntimeError(f"the process that indexes knowledge ended with status {process.returncode}")
        part: Part = pickle.loads(built)
        return part


def _size(stored: Sequence[Stored]) -> int:
    return sum(len(entry.json) for entry in stored)
