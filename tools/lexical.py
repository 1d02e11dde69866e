"""Ranking knowledge entries by their wording, and deciding whether the first may be sent as it is."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from tools.grams import Array, Grams, Lookup, Rarity, digest
from tools.questions import ALIKE, Comparison, Document, Question, codes_in, joined, parse, words_of

MEANING = 0.4  # of a score comes from vectors, when there are any
CLEAR_LEAD = 1.25  # how many times the runner-up's score a reworded question needs to be confident
FAR_LEAD = 2.0  # and a question that is like no single line,
STRONG = 0.3  # with this score;
VERY_STRONG = 0.4  # or with this score, the clear lead will do if the entry has all of its terms
NAMESAKES = 50  # entries with one topic that are worth comparing

_DIGITS = re.compile(r"\d+")
_SPACED_CODE = re.compile(r"\b([a-z]+) (\d\w*)")


@dataclass(frozen=True)
class Ranking:
    hits: list[tuple[int, float]]  # position of the document and its score from 0 to 1, best first
    confident: bool  # the first hit may be sent to a customer as it is


@dataclass(frozen=True)
class Meaning:
    """What vectors say of a query."""

    scores: Mapping[int, float]  # from 0 to 1, by position
    close: Collection[int]  # near enough to be hits with no word in common


class Segment:
    """The index of some documents. It never changes."""

    def __init__(self, documents: Sequence[Document], rarity: Rarity | None = None) -> None:
        self.size = len(documents)
        entries = [[words_of(line) for line in document.lines] for document in documents]
        questions = [(line, n) for n, d in enumerate(documents) for line in entries[n][: 1 + len(d.similar)] if line]
        self.wordings = Lookup((joined(line), n) for line, n in questions)
        self.topics = Lookup((parse(line).key, n) for line, n in questions)
        codes = [(code, n) for n, document in enumerate(documents) for code in document.codes]
        self.codes = Lookup([*codes, *((_family(code), n) for code, n in codes)])
        self.grams = Grams(entries, rarity)
        self.nbytes = sum(part.nbytes for part in (self.wordings, self.topics, self.codes, self.grams))


class LexicalIndex:
    def __init__(self, documents: Sequence[Document], segments: Sequence[Segment] | None = None) -> None:
        """`segments` are the same documents, indexed already."""
        self._documents = documents
        self._segments = segments or [Segment(documents)]
        self._starts = list(accumulate((segment.size for segment in self._segments[:-1]), initial=0))

    def search(self, query: str, limit: int, shown: Array | None = None, meaning: Meaning | None = None) -> Ranking:
        """`shown` marks the documents that may be found."""
        words = words_of(query)
        if not words or limit <= 0:
            return Ranking([], False)
        visible = np.ones(len(self._documents), bool) if shown is None else shown

        def having(lookup: Callable[[Segment], Lookup], text: str) -> Array:
            key = digest(text)
            found = np.concatenate([lookup(s)[key] + n for s, n in zip(self._segments, self._starts, strict=True)])
            positions: Array = found[visible[found]]
            return positions

        question = parse(words)
        by_words = np.concatenate([segment.grams.scores(words, question.topic) for segment in self._segments]) * visible
        # "SKU 1024" is a code if some entry writes it as one.
        spaced = {code for code in map("".join, _SPACED_CODE.findall(words)) if len(having(lambda s: s.codes, code))}
        codes = {code: having(lambda s: s.codes, code) for code in codes_in(query) | spaced}
        siblings = [having(lambda s: s.codes, family) for family in {_family(c) for c in codes if not c.isdigit()}]
        named = set(having(lambda s: s.wordings, joined(words)).tolist())
        if not named and question.topic:
            named = self._asking(question, set(having(lambda s: s.topics, question.key)[:NAMESAKES].tolist()))

        def ranked(scores: Array) -> list[tuple[int, float]]:
            scores = _favouring(list(codes.values()), siblings, scores)
            scores[list(named)] = 1.0
            return _best(scores, max(limit, 2))

        hits = ranked(by_words)
        confident = len(named) == 1 if named else self._rewords(question, hits)
        confident = confident and all(hits[0][0] in positions for positions in codes.values())
        if meaning:
            # Vectors find "activate" and "deactivate" alike, so they can take confidence away but never give it.
            first, hits = hits[:1], ranked(_fused(by_words, meaning))
            confident = confident and hits[0][0] == first[0][0]
        return Ranking(hits[:limit], confident)

    def _asking(self, query: Question, candidates: set[int]) -> set[int]:
        def asks(document: Document) -> bool:
            lines = (parse(words_of(line)) for line in (document.title, *document.similar))
            return any(line.key == query.key and line.answers(query) for line in lines)

        return {position for position in candidates if asks(self._documents[position])}

    def _rewords(self, query: Question, hits: list[tuple[int, float]]) -> bool:
        """Whether the query is what the first hit answers, put another way."""
        if not hits:
            return False
        (position, score), rival = hits[0], hits[1][1] if len(hits) > 1 else 0
        if score < CLEAR_LEAD * rival:
            return False
        first = Comparison(query, self._documents[position])
        is_strong = score >= max(STRONG, FAR_LEAD * rival) or (score >= VERY_STRONG and not first.unknown)
        return first.likeness() >= ALIKE or (is_strong and first.is_covered())


def _family(code: str) -> str:
    return _DIGITS.sub("#", code)


def _favouring(having: list[Array], siblings: list[Array], scores: Array) -> Array:
    """Puts the entries that have the query's codes above all others, and drops those that have only a sibling."""
    counts = np.zeros(len(scores))
    for positions in having:
        counts[positions] += 1
    favoured: Array = (counts + scores) / (1 + counts.max(initial=0))
    for positions in siblings:
        favoured[positions] *= counts[positions] > 0
    return favoured


def _fused(by_words: Array, meaning: Meaning) -> Array:
    scores: Array = (1 - MEANING) * by_words
    for position, score in meaning.scores.items():
        if by_words[position] or position in meaning.close:
            scores[position] += MEANING * score
    return scores


def _best(scores: Array, wanted: int) -> list[tuple[int, float]]:
    best = np.flatnonzero(scores)
    if len(best) > wanted:
        best = best[scores[best] >= np.partition(scores[best], -wanted)[-wanted]]
    best = best[np.argsort(-scores[best], kind="stable")[:wanted]]
    return list(zip(best.tolist(), scores[best].tolist(), strict=True))
