"""A query's nearest vectors, if they can be had quickly. Whatever goes wrong here, search goes on without them."""

import asyncio
import logging
import math
import time
from collections.abc import Coroutine, Hashable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar
from uuid import UUID

import numpy as np
from cachetools import LRUCache

from domain.models import Usage
from llm.breaker import Breaker
from llm.embeddings import Embedder
from llm.exchange import ModelFailure
from storage import embeddings, usage
from storage.database import Database, Scope
from tools.grams import Array
from tools.meaning import PIECE_CHARS, Neighbours, unit
from tools.vector_stores import BLOCK, MemoryStore, Store

if TYPE_CHECKING:
    from qdrant_client import AsyncQdrantClient

log = logging.getLogger(__name__)

T = TypeVar("T")

MEMORY = 256 * 2**20
PATIENCE = 1.5  # seconds for the query's vector and its neighbours
LOADING = 0.3  # seconds to wait for a store that is catching up
RECHECK = 300  # seconds, after which a store is compared with PostgreSQL again
NEVER = -math.inf  # The monotonic clock may have started only moments ago.
STORED = np.dtype("<f2")
NO_THREAD = UUID(int=0)


class Asker(NamedTuple):
    """The turn that searches."""

    thread_id: UUID
    round: str


@dataclass
class _Copy:
    """A tenant's store, and the version of its knowledge that the store has caught up with."""

    store: Store | None = None
    version: int = 0
    checked: float = NEVER
    checking: "asyncio.Task[None] | None" = None


class Vectors:
    def __init__(self, db: Database, embedder: Embedder, qdrant_url: str | None) -> None:
        self._db, self.embedder, self._qdrant_url = db, embedder, qdrant_url
        self._model = embedder.spec.model
        self._qdrant: AsyncQdrantClient | None = None
        self._breaker = Breaker()
        self._copies: LRUCache[UUID, _Copy] = LRUCache(MEMORY, _weight)
        self._queries: LRUCache[Hashable, asyncio.Task[Array]] = LRUCache(512)
        self._tasks: set[asyncio.Task[Any]] = set()

    async def near(self, tenant_id: UUID, version: int, text: str, asker: Asker | None) -> Neighbours | None:
        db, copy = self._db.scope(tenant_id), self._copies.setdefault(tenant_id, _Copy())
        if copy.version < version or time.monotonic() > copy.checked + RECHECK:
            checking = self._check(db, copy, version)
            if copy.version < version:
                await asyncio.wait([checking], timeout=max(0, copy.checked + LOADING - time.monotonic()))
        if copy.version < version or copy.store is None:
            return None
        try:
            async with self._breaker.guard():
                return await self._search(db, copy, copy.store, text.strip()[:PIECE_CHARS], asker)
        except ModelFailure:
            return None

    async def load(self, tenant_id: UUID, version: int) -> None:
        """Have the store catch up now, and not at the next search."""
        copy = self._copies.setdefault(tenant_id, _Copy())
        if copy.checking:  # It may have started before the vectors were there.
            await asyncio.wait([copy.checking])
        await asyncio.wait([self._check(self._db.scope(tenant_id), copy, version)])

    def forget_questions(self) -> None:
        """Customers' words and their vectors are kept only in this cache."""
        self._queries.clear()

    async def reach(self) -> None:
        """Raises whatever keeps the store from answering."""
        await (await self._new_store(UUID(int=0))).digests()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.embedder.close()
        if self._qdrant:
            await self._qdrant.close()

    async def _search(self, db: Scope, copy: _Copy, store: Store, text: str, asker: Asker | None) -> Neighbours:
        key = (db.tenant_id, asker or object(), text)
        if (query := self._queries.get(key)) is None:
            query = self._queries[key] = self._start(self._embed(db, text, asker.thread_id if asker else NO_THREAD))
        try:
            async with asyncio.timeout(PATIENCE):
                found = await store.nearest(await asyncio.shield(query))
        except ModelFailure as failure:
            log.warning("Search is lexical, since the embedding model failed: %s", failure)
            raise
        except Exception as error:
            log.warning("Search is lexical, since vectors failed: %s", type(error).__name__)
            copy.checked = NEVER
            raise ModelFailure("down", outage=True) from None
        if not found.digests:  # The store has been emptied.
            copy.checked = NEVER
        return found

    async def _embed(self, db: Scope, text: str, thread_id: UUID) -> Array:
        def meter(used: Usage) -> None:
            self._start(db.write(usage.recorded(thread_id, [used])))

        return unit((await self.embedder.embed([text], meter))[0])

    def _check(self, db: Scope, copy: _Copy, version: int) -> asyncio.Task[None]:
        if copy.checking is None or copy.checking.done():
            copy.checked, copy.checking = time.monotonic(), self._start(self._catch_up(db, copy, version))
        return copy.checking

    async def _catch_up(self, db: Scope, copy: _Copy, version: int) -> None:
        try:
            if (embedded := await embeddings.version(db, self._model)) < version:
                return
            store = copy.store or await self._new_store(db.tenant_id)
            # In this order, what another process adds meanwhile is never taken for a leftover.
            held = await store.digests()
            wanted = as_digests(await embeddings.digests(db, self._model, searchable=True))
            missing = wanted[~np.isin(wanted, held)].tolist()
            await store.remove(held[~np.isin(held, wanted)])
            for start in range(0, len(missing), BLOCK):
                rows = await embeddings.vectors(db, self._model, missing[start : start + BLOCK])
                vectors = np.array([np.frombuffer(row["vector"], STORED) for row in rows], np.float32)
                await store.add(np.array([row["digest"] for row in rows], np.int64), vectors)
        except Exception as error:
            log.warning("Search is lexical, since vectors could not be loaded: %s", type(error).__name__)
            return
        copy.store, copy.version = store, embedded
        self._copies.pop(db.tenant_id, None)
        self._copies[db.tenant_id] = copy

    async def _new_store(self, tenant_id: UUID) -> Store:
        if self._qdrant_url is None:
            return MemoryStore()
        qdrant = await asyncio.to_thread(import_module, "tools.qdrant")
        self._qdrant = self._qdrant or qdrant.connect(self._qdrant_url)
        store: Store = qdrant.QdrantStore(self._qdrant, self._model, tenant_id)
        return store

    def _start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return task


def as_digests(packed: bytes) -> Array:
    return np.frombuffer(packed, ">i8").astype(np.int64)


def _weight(copy: _Copy) -> int:
    return min(10_000 + (copy.store.nbytes if copy.store else 0), MEMORY // 2)
