"""What is embedded of an entry, and what a query's nearest vectors say about the entries."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tools.grams import LINE, Array
from tools.lexical import Meaning
from tools.questions import Document

PIECE_CHARS = 400  # within the 512 tokens that small models take
PIECES = 150
NEIGHBOURS = 64
SMOOTHING = 0.3
LEAST_WEIGHT = 0.25
CLOSE = 0.8  # of the mean distance between the neighbours


class Neighbours(NamedTuple):
    query: Array
    digests: list[int]
    vectors: Array


def pieces(document: Document) -> list[str]:
    """Each line has a vector of its own, since one vector for a whole entry blurs its questions together."""
    cut = (line[n : n + PIECE_CHARS].strip() for line in document.lines for n in range(0, len(line), PIECE_CHARS))
    return [piece for piece in dict.fromkeys(cut) if any(map(str.isalpha, piece))][:PIECES]


def weight_of(document: Document) -> float:
    """How much its vectors count. A question's words score lower in long paragraphs, and would be drowned out."""
    sizes = [len(line.encode()) for line in document.lines if line.strip()]
    return max(LEAST_WEIGHT, min(1, LINE * len(sizes) / (sum(sizes) or 1)))


def unit(vectors: Array) -> Array:
    vectors = vectors.astype(np.float32)
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return scaled


def meaning_of(found: Neighbours, owners_of: Callable[[int], list[int]], entry_weights: Array) -> Meaning | None:
    """Kernel ridge regression writes the query as a mix of its neighbours, and each entry scores its pieces' part.

    Distances count in units of the neighbours' own spread, so a model's scale of cosines makes no difference.
    """
    owned = {n: owners for n, key in enumerate(found.digests) if (owners := owners_of(key))}
    if len(owned) < 2:
        return None
    vectors = unit(found.vectors[list(owned)])
    between, away = 1 - np.einsum("ik,jk->ij", vectors, vectors), 1 - np.einsum("ik,k->i", vectors, unit(found.query))
    spread = max(float(between.sum()) / (len(owned) * (len(owned) - 1)), 1e-3)
    weights = np.linalg.solve(np.exp(-between / spread) + SMOOTHING * np.eye(len(owned)), np.exp(-away / spread))
    scores: dict[int, float] = defaultdict(float)
    close: set[int] = set()
    for owners, weight, distance in zip(owned.values(), weights.tolist(), away.tolist(), strict=True):
        for position in owners:
            scores[position] += weight * float(entry_weights[position]) / len(owners)
        close.update(owners if distance < CLOSE * spread else ())
    return Meaning({position: min(score, 1) for position, score in scores.items() if score > 0}, close)
