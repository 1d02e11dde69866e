"""Vectors on a Qdrant server. Importing its client takes a second and 80 MB, so this module is imported late."""

from contextlib import suppress
from urllib.parse import unquote, urlsplit
from uuid import UUID

import numpy as np
from qdrant_client import AsyncQdrantClient, models
from qdrant_client.http.exceptions import UnexpectedResponse

from tools.grams import Array, digest
from tools.meaning import NEIGHBOURS, Neighbours

PAGE = 1_000
UPLOAD = 50  # The client encodes them on the event loop.


def connect(url: str) -> AsyncQdrantClient:
    """The URL's password is the API key."""
    parts = urlsplit(url)
    bare = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
    key = unquote(parts.password or parts.username or "") or None
    # Without cloud_inference, the client walks through every number in search of text to embed.
    return AsyncQdrantClient(url=bare, api_key=key, timeout=30, check_compatibility=False, cloud_inference=True)


class QdrantStore:
    """One tenant's share of a model's collection. Every read filters on the tenant, and ids include it."""

    nbytes = 0

    def __init__(self, client: AsyncQdrantClient, model: str, tenant_id: UUID) -> None:
        self._client, self._collection, self._tenant = client, f"lobster_{digest(model):016x}", str(tenant_id)
        ours = models.FieldCondition(key="tenant", match=models.MatchValue(value=self._tenant))
        self._ours = models.Filter(must=[ours])
        self._has_collection = False

    async def digests(self) -> Array:
        self._has_collection = await self._client.collection_exists(self._collection)
        found, offset, more = list[int](), None, self._has_collection
        while more:
            points, offset = await self._client.scroll(
                self._collection, self._ours, limit=PAGE, offset=offset, with_payload=False
            )
            found += [_digest_in(point.id) for point in points]
            more = offset is not None
        return np.array(found, np.int64)

    async def add(self, digests: Array, vectors: Array) -> None:
        if not self._has_collection:
            await self._create(vectors.shape[1])
        for start in range(0, len(digests), UPLOAD):
            ids = self._ids(digests[start : start + UPLOAD])
            payloads = [{"tenant": self._tenant}] * len(ids)
            batch = models.Batch(ids=ids, vectors=vectors[start : start + UPLOAD].tolist(), payloads=payloads)
            await self._client.upsert(self._collection, batch)

    async def remove(self, digests: Array) -> None:
        for start in range(0, len(digests), PAGE):
            ids = self._ids(digests[start : start + PAGE])
            await self._client.delete(self._collection, models.PointIdsList(points=ids))

    async def nearest(self, query: Array) -> Neighbours:
        found = await self._client.query_points(
            self._collection,
            query.tolist(),
            query_filter=self._ours,
            limit=NEIGHBOURS,
            with_payload=False,
            with_vectors=True,
        )
        return Neighbours(query, [_digest_in(p.id) for p in found.points], np.array([p.vector for p in found.points]))

    async def _create(self, size: int) -> None:
        # Another process may get there first. If the cause is anything else, the next call fails too.
        with suppress(UnexpectedResponse):
            vectors = models.VectorParams(size=size, distance=models.Distance.COSINE)
            await self._client.create_collection(self._collection, vectors)
        by_tenant = models.KeywordIndexParams(type=models.KeywordIndexType.KEYWORD, is_tenant=True)
        await self._client.create_payload_index(self._collection, "tenant", by_tenant)
        self._has_collection = True

    def _ids(self, digests: Array) -> list[models.ExtendedPointId]:
        tenant = digest(self._tenant) << 64
        return [str(UUID(int=tenant | key)) for key in digests.tolist()]


def _digest_in(point: models.ExtendedPointId) -> int:
    return UUID(str(point)).int % 2**64
