"""TF-IDF over character n-grams. Everything is held in arrays, which are small and pass quickly between processes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from math import log, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

LINE_SHARE = 0.25  # of a score comes from the entry's best line, the rest from the whole entry
FRAMING = 0.5  # the weight of question words beside the topic's
RELATED = 0.1  # a hit has this share of the query's topic, or some of it and this score
POSTINGS = 300_000  # the most that one search reads; the commonest grams, which say least, are left out
LINE = 200  # bytes; a longer line is a paragraph, and counts only as part of its entry
BATCH = 500  # lines hashed at a time, which bounds the memory that building takes
BLOCK = 2**16

_FIRST_HAN = 0x3400
_SQUARES = np.square(np.arange(256) / 255)
_MIX = np.uint32(2654435761)

Array = NDArray[Any]


def digest(text: str) -> int:
    """63 bits, so that it fits a signed integer everywhere."""
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest()) >> 1


class Lookup:
    """The positions that have each digest."""

    def __init__(self, texts: Iterable[tuple[str, int]]) -> None:
        pairs = np.array([(digest(text), position) for text, position in texts], np.int64).reshape(-1, 2)
        order = pairs[:, 0].argsort(kind="stable")
        self.digests, self._positions = pairs[order, 0], pairs[order, 1].astype(np.int32)
        self.nbytes: int = self.digests.nbytes + self._positions.nbytes

    def __getitem__(self, key: int) -> Array:
        positions: Array = self._positions[self.digests.searchsorted(key) : self.digests.searchsorted(key, "right")]
        return positions

    def among(self, wanted: Array) -> Array:
        """The digests of the positions that `wanted` marks."""
        digests: Array = self.digests[wanted[self._positions]]
        return digests


class Rarity(NamedTuple):
    """How much each gram says."""

    grams: Array
    idf: Array
    unseen: float

    def of(self, grams: Array) -> Array:
        if not len(self.grams):
            return np.full(len(grams), self.unseen, np.float32)
        places = self.grams[:-1].searchsorted(grams)
        return np.where(self.grams[places] == grams, self.idf[places], self.unseen)


class Postings:
    """A sparse matrix by column. Rows come in blocks, so that a row's number takes two bytes and not four."""

    def __init__(self, matrix: Any) -> None:
        self._blocks = matrix.shape[0] // BLOCK + 1
        self._weights, self._rows = matrix.data, (matrix.indices % BLOCK).astype(np.uint16)
        counts = [np.diff(matrix[block * BLOCK : (block + 1) * BLOCK].indptr) for block in range(self._blocks)]
        self._starts = np.append(0, np.column_stack(counts).cumsum()).astype(np.int32)
        """Of each block of each column."""
        self.nbytes: int = self._weights.nbytes + self._rows.nbytes + self._starts.nbytes

    def sizes(self, columns: Array) -> Array:
        sizes: Array = self._starts[(columns + 1) * self._blocks] - self._starts[columns * self._blocks]
        return sizes

    def of(self, columns: Array) -> tuple[Array, Array]:
        """The row and the weight of each cell, column after column."""
        firsts = columns * self._blocks
        spans = [slice(0, 0), *map(slice, self._starts[firsts].tolist(), self._starts[firsts + self._blocks].tolist())]
        rows = np.concatenate([self._rows[span] for span in spans], dtype=np.intp)
        if self._blocks > 1:
            sizes = np.diff(self._starts[firsts[:, None] + np.arange(self._blocks + 1)]).ravel()
            rows += np.repeat(np.tile(np.arange(self._blocks) * BLOCK, len(columns)), sizes)
        return rows, np.concatenate([self._weights[span] for span in spans])


class Grams:
    """TF-IDF vectors of the entries and of their lines, stored by gram."""

    def __init__(self, entries: list[list[str]], rarity: Rarity | None = None) -> None:
        """With another index's `rarity`, scores can be compared with that index's."""
        self._size = len(entries)
        lines = [(owner, line) for owner, own in enumerate(entries) for line in own if len(line.encode()) <= LINE]
        self._owners = np.array([owner for owner, _ in lines], int)
        wholes = _count([" ".join(own) for own in entries])
        batches = wholes + _count([line for _, line in lines])
        self._grams = np.unique_counts(np.concatenate([grams for grams, _ in batches])).values
        frequency = np.zeros(len(self._grams), np.float32)
        for grams, counts in wholes:
            frequency[np.searchsorted(self._grams, grams)] += np.bincount(counts.indices, minlength=len(grams))
        own = Rarity(self._grams, np.log((1 + self._size) / (1 + frequency)) + 1, log(1 + self._size) + 1)
        self.rarity = rarity or own
        idf = self.rarity.of(self._grams)
        for grams, counts in batches:
            counts.resize(counts.shape[0], len(self._grams))
            counts.indices = np.searchsorted(self._grams, grams).astype(np.int32)[counts.indices]
            counts.data = (1 + np.log(counts.data)) * idf[counts.indices]
            counts.data /= np.repeat(np.sqrt(counts.power(2).sum(axis=1)), np.diff(counts.indptr))
            # A byte for each weight. Its root is kept, so that the small weights of a long text keep their precision.
            counts.data = np.maximum(np.rint(255 * np.sqrt(counts.data)), 1).astype(np.uint8)
        rows = sparse.vstack([counts for _, counts in batches])
        del wholes, batches  # or three copies would be held at once
        self._postings = Postings(rows.tocsc())
        self.nbytes: int = sum(part.nbytes for part in (self._postings, self._owners, self._grams, idf))

    def scores(self, words: str, topic: str) -> Array:
        """Each entry's score, which is 0 if it is unrelated to the topic."""
        if not len(self._grams):
            return np.zeros(self._size)
        hashes, owners = _hash([words, topic])
        counts = Counter(hashes[owners == 0].tolist())
        topical = set(hashes[owners == 1].tolist())
        grams, on_topic = np.array(list(counts), np.uint32), np.array([gram in topical for gram in counts], bool)
        columns = self._grams[:-1].searchsorted(grams)
        known = self._grams[columns] == grams
        # Grams that no entry has still count in the norm, or any query would look like its one known word.
        weights = (1 + np.log(list(counts.values()))) * self.rarity.of(grams)
        weights[~on_topic] *= FRAMING
        shares = on_topic * weights / (on_topic @ weights or 1)
        weights /= sqrt(weights @ weights)
        sizes = self._postings.sizes(columns)
        read = known.nonzero()[0][sizes[known].argsort()]
        read = read[sizes[read].cumsum() - sizes[read] < POSTINGS]
        (rows, cells), sizes, height = self._postings.of(columns[read]), sizes[read], self._size + len(self._owners)
        cosines = np.bincount(rows, _SQUARES[cells] * weights[read].repeat(sizes), height)
        best_line = np.zeros(self._size)
        np.maximum.at(best_line, self._owners, cosines[self._size :])
        scores = (1 - LINE_SHARE) * cosines[: self._size] + LINE_SHARE * best_line
        covered = np.bincount(rows, shares[read].repeat(sizes), height)[: self._size]
        related = (covered >= RELATED) | ((covered > 0) & (scores >= RELATED))
        return np.where(related, np.minimum(scores, 0.99), 0)


def _hash(lines: Sequence[str]) -> tuple[Array, Array]:
    """The hash and line number of each gram: one or two Chinese characters, or three or four of any other."""
    points = np.frombuffer("".join(f" {line} \n" for line in lines).encode("utf-32-le"), np.uint32)
    line_numbers = np.cumsum(points == ord("\n"), dtype=np.int32)
    han = points >= _FIRST_HAN
    letter = ~han & (points != ord("\n"))
    two = points[:-1] * _MIX + points[1:]
    three, three_letters = two[:-1] * _MIX + points[2:], letter[:-2] & letter[1:-1] & letter[2:]
    four = three[:-1] * _MIX + points[3:]
    grams = [(points, han), (two, han[:-1] & han[1:]), (three, three_letters), (four, three_letters[:-1] & letter[3:])]
    return (
        np.concatenate([hashes[whole] for hashes, whole in grams]),
        np.concatenate([line_numbers[: len(whole)][whole] for _, whole in grams]),
    )


def _count(lines: list[str]) -> list[tuple[Array, Any]]:
    """For each batch of lines, the sorted hashes of its grams and a sparse matrix of how often each line has each."""
    batches = []
    for start in range(0, len(lines) or 1, BATCH):
        hashes, owners = _hash(batch := lines[start : start + BATCH])
        grams, columns = np.unique(hashes, return_inverse=True)
        cells = np.ones(len(hashes), np.float32), (owners, columns.astype(np.int32))
        batches.append((grams, sparse.csr_array(cells, (len(batch), len(grams))).copy()))
    return batches
