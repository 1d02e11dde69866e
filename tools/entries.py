"""A tenant's entries in memory, in parts, so that an edit indexes only what it changed."""

import pickle
import sys
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

import numpy as np
import orjson

from tools.grams import Array, Lookup, Rarity
from tools.lexical import LexicalIndex, Segment
from tools.meaning import pieces, weight_of
from tools.questions import Document

SMALL = 100_000  # bytes of entries that take a few hundredths of a second to index
MAX_PARTS = 20
SHARERS = 20  # entries with the same piece that its vector counts for


class Stored(NamedTuple):
    """An entry as JSON, which takes a fraction of the memory that objects would."""

    stamp: int
    """It changes whenever the entry does."""
    json: bytes


class Part:
    def __init__(self, stored: Sequence[Stored], rarity: Rarity | None = None) -> None:
        rows = [orjson.loads(entry.json) for entry in stored]
        documents = list(map(document_of, rows))
        self.rows = [entry.json for entry in stored]
        self.stamps = np.array([entry.stamp for entry in stored], np.int64)
        self.sizes = np.array(list(map(len, self.rows)), np.int64)
        self.ends = np.array([np.inf if row["ends"] is None else row["ends"] for row in rows], float)
        self.has_approved = any(row["approved"] for row in rows)
        self.weights = np.array(list(map(weight_of, documents)), np.float32)
        self.segment = Segment(documents, rarity)
        self.pieces = Lookup((piece, n) for n, document in enumerate(documents) for piece in pieces(document))
        self.nbytes = int(self.sizes.sum()) + 70 * len(rows) + self.segment.nbytes + self.pieces.nbytes


class Entries(Sequence[Document]):
    """One version. Parts may still hold entries that it has replaced or removed, which are never shown."""

    def __init__(self, parts: Sequence[Part], stamps: Array) -> None:
        self.parts = parts
        self._live = [np.isin(part.stamps, stamps) for part in parts]
        self._rows = [row for part in parts for row in part.rows]
        self._ends = np.where(np.concatenate(self._live), np.concatenate([part.ends for part in parts]), -np.inf)
        self.weights = np.concatenate([part.weights for part in parts])
        self.has_approved = any(part.has_approved for part in parts)
        self.nbytes = sum(part.nbytes for part in parts)

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, position: Any) -> Any:
        return document_of(self.row(position))

    @property
    def lexical(self) -> LexicalIndex:
        return LexicalIndex(self, [part.segment for part in self.parts])

    def row(self, position: int) -> dict[str, Any]:
        return dict(orjson.loads(self._rows[position]))

    def shown(self, now: datetime) -> Array:
        return self._ends > now.timestamp()

    def digests(self) -> Array:
        """Of every piece that needs a vector."""
        return np.concatenate([part.pieces.among(live) for part, live in zip(self.parts, self._live, strict=True)])

    def owners(self, key: int, shown: Array | None = None) -> list[int]:
        start, owners = 0, []
        for part in self.parts:
            positions = part.pieces[key] + start
            owners += (positions if shown is None else positions[shown[positions]])[:SHARERS].tolist()
            start += len(part.rows)
        return owners


def reusable(parts: Sequence[Part], stamps: Array, added: int) -> tuple[list[Part], list[Stored]]:
    """The parts to keep, and the rest's entries to index again with `added` bytes of new ones.

    A part is given up only if that costs about as little as the edit itself, or if most of it has gone.
    """
    kept, again = [], []
    for part in parts:
        live = np.isin(part.stamps, stamps)
        size = part.sizes[live].sum()
        if len(parts) < MAX_PARTS and size > max(SMALL, 2 * added, part.sizes.sum() / 2):
            kept.append(part)
        else:
            again += [Stored(int(part.stamps[n]), part.rows[n]) for n in np.flatnonzero(live)]
    return kept, again


def document_of(row: dict[str, Any]) -> Document:
    return Document(row["title"], row["text"], row["similar"])


def build_part() -> None:
    """The program of the process that builds a large part."""
    entries, rarity = pickle.load(sys.stdin.buffer)
    part = Part([Stored(*entry) for entry in entries], rarity)
    part.rows = []  # The server has them, and would keep the memory of a second copy.
    pickle.dump(part, sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
