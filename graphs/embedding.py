"""Giving new and edited knowledge its vectors, between turns."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from uuid import UUID

import numpy as np

from domain.models import Usage
from graphs.services import Services
from llm.embeddings import BATCH, Embedder
from llm.exchange import ModelFailure
from storage import embeddings, usage
from storage.database import Scope
from tools.entries import Entries
from tools.grams import digest
from tools.meaning import pieces, unit
from tools.vectors import NO_THREAD, STORED, as_digests

log = logging.getLogger(__name__)

SLICE = 500  # texts of one tenant, before the next tenant's turn
AT_ONCE = 4
PATIENCE = 20  # seconds that a save or an import waits for its vectors
PAUSE = 10
OVER_BUDGET_PAUSE = 300


async def embed_knowledge(services: Services) -> None:
    """A slice for each tenant in turn, until none lacks vectors."""
    if services.vectors:
        while await _take_slice(services, services.vectors.embedder):
            pass


async def make_searchable(services: Services, tenant_id: UUID) -> None:
    """After a change, wait until it can be found: by wording, and by meaning unless that takes too long."""
    tenant, db = await services.snapshot(tenant_id), services.db.scope(tenant_id)
    await services.indexes.get(tenant_id, tenant.knowledge_version)
    if (vectors := services.vectors) is None:
        return
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while await embeddings.is_coming(db, vectors.embedder.spec.model, tenant.knowledge_version):
                if not await _take_slice(services, vectors.embedder, tenant_id):
                    await asyncio.sleep(0.1)
            await vectors.load(tenant_id, tenant.knowledge_version)


async def _take_slice(services: Services, embedder: Embedder, only: UUID | None = None) -> bool:
    """False when there was nothing to take, or the model failed."""
    model = embedder.spec.model
    if not (taken := await embeddings.take_tenant(services.db, model, only)):
        return False
    db, version, pause = services.db.scope(taken["tenant_id"]), 0, PAUSE
    try:
        tenant = await services.snapshot(db.tenant_id)
        if await services.has_budget(tenant):
            is_done = await _embed_slice(db, embedder, await services.indexes.get(tenant.id, tenant.knowledge_version))
            version, pause = tenant.knowledge_version if is_done else 0, 0
        else:
            pause = OVER_BUDGET_PAUSE
    except ModelFailure as failure:
        log.warning("Knowledge waits for its vectors, since the embedding model failed: %s", failure)
        return False
    except asyncio.CancelledError:
        pause = 0
        raise
    finally:
        await db.write(embeddings.released(model, version=version, pause=pause))
    return True


async def _embed_slice(db: Scope, embedder: Embedder, entries: Entries) -> bool:
    """Whether nothing is left to do."""
    model, wanted = embedder.spec.model, entries.digests()
    held = as_digests(await embeddings.digests(db, model, searchable=False))
    missing, unused = await asyncio.to_thread(lambda: (np.setdiff1d(wanted, held), np.setdiff1d(held, wanted)))
    await db.write(embeddings.set_aside(model, unused[: 20 * SLICE].tolist()))
    keys = missing[:SLICE].tolist()
    keys = sorted(set(keys) - await embeddings.take_up(db, model, keys))
    room = asyncio.Semaphore(AT_ONCE)
    failures: list[ModelFailure] = []

    async def embed(batch: list[int]) -> None:
        async with room:
            if failures:
                return
            used: list[Usage] = []
            try:
                found = await _vectors(embedder, {key: _text(entries, key) for key in batch}, used.append)
            except ModelFailure as failure:
                failures.append(failure)
            else:
                await db.write(embeddings.saved(model, found), usage.recorded(NO_THREAD, used))

    await asyncio.gather(*(embed(keys[start : start + BATCH]) for start in range(0, len(keys), BATCH)))
    if failures:
        raise failures[0]
    return len(missing) <= SLICE and len(unused) <= 20 * SLICE


def _text(entries: Entries, key: int) -> str:
    return next(piece for piece in pieces(entries[entries.owners(key)[0]]) if digest(piece) == key)


async def _vectors(
    embedder: Embedder, texts: Mapping[int, str], meter: Callable[[Usage], None]
) -> dict[int, bytes | None]:
    """A text that the provider refuses gets none, so that it does not hold back the rest."""
    try:
        vectors = unit(await embedder.embed(list(texts.values()), meter)).astype(STORED)
        return {key: vector.tobytes() for key, vector in zip(texts, vectors, strict=True)}
    except ModelFailure as failure:
        if failure.outage:
            raise
    if len(texts) == 1:
        await embedder.embed(["ok"], meter)  # If this fails too, the fault is not the text's.
        return dict.fromkeys(texts)
    found: dict[int, bytes | None] = {}
    for key, text in texts.items():
        found |= await _vectors(embedder, {key: text}, meter)
    return found
