"""Where one tenant's vectors are searched. PostgreSQL has the originals, so a store may be lost at any time."""

import asyncio
from typing import Protocol

import numpy as np

from tools.grams import Array
from tools.meaning import NEIGHBOURS, Neighbours

BLOCK = 500


class Store(Protocol):
    @property
    def nbytes(self) -> int:
        """What it takes of this process's memory."""

    async def digests(self) -> Array: ...

    async def add(self, digests: Array, vectors: Array) -> None: ...

    async def remove(self, digests: Array) -> None: ...

    async def nearest(self, query: Array) -> Neighbours: ...


class MemoryStore:
    """A byte for each dimension. Qdrant's local mode is many times larger and slower."""

    def __init__(self) -> None:
        self._blocks: list[tuple[Array, Array, Array]] = []  # digests, vectors and their lengths

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for block in self._blocks for array in block)

    async def digests(self) -> Array:
        return np.concatenate([np.zeros(0, np.int64), *(digests for digests, _, _ in self._blocks)])

    async def add(self, digests: Array, vectors: Array) -> None:
        small = np.rint(127 * vectors / np.maximum(abs(vectors).max(axis=1, keepdims=True), 1e-6)).astype(np.int8)
        blocks = list(self._blocks)
        if blocks and len(blocks[-1][0]) < BLOCK:
            last = blocks.pop()
            digests, small = np.concatenate([last[0], digests]), np.concatenate([last[1], small])
        self._blocks = [*blocks, (digests, small, np.maximum(np.linalg.norm(small.astype(np.float32), axis=1), 1))]

    async def remove(self, digests: Array) -> None:
        marked = ((block, ~np.isin(block[0], digests)) for block in self._blocks)
        self._blocks = [b if keep.all() else (b[0][keep], b[1][keep], b[2][keep]) for b, keep in marked if keep.any()]

    async def nearest(self, query: Array) -> Neighbours:
        return await asyncio.to_thread(_nearest, self._blocks, query)


def _nearest(blocks: list[tuple[Array, Array, Array]], query: Array) -> Neighbours:
    if not blocks:
        return Neighbours(query, [], np.zeros((0, len(query))))
    cosines = np.concatenate([np.einsum("ik,k->i", vectors, query) / lengths for _, vectors, lengths in blocks])
    best = np.argpartition(-cosines, min(NEIGHBOURS, len(cosines)) - 1)[:NEIGHBOURS]
    starts = np.cumsum([0, *(len(block[0]) for block in blocks)])
    places = [(blocks[b], n - starts[b]) for n, b in zip(best, starts.searchsorted(best, "right") - 1, strict=True)]
    return Neighbours(query, [int(block[0][n]) for block, n in places], np.array([block[1][n] for block, n in places]))
