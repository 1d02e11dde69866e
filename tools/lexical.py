"""Finding knowledge entries by their wording: TF-IDF over character n-grams, with no model."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import log, sqrt
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import yaml
from numpy.typing import NDArray
from scipy import sparse

from domain.text import fold

LINE_SHARE = 0.25  # of a score comes from the entry's best line, the rest from the whole entry
FRAMING = 0.5  # the weight of question words beside the topic's
RELATED = 0.1  # a hit has this share of the query's topic, or some of it and this score
CLEAR_LEAD = 1.25  # how many times the runner-up's score a reworded question needs to be confident
ALIKE = 0.5  # the share of terms that it needs in common with one of the entry's lines
POSTINGS = 300_000  # the most that one search reads; the commonest grams, which say least, are left out
LINE = 200  # bytes; a longer line is a paragraph, and counts only as part of its entry
BATCH = 500  # lines hashed at a time, which bounds the memory that building takes

_HAN = "\u3400-\u9fff"
_WORD = re.compile(rf"[{_HAN}]+|[^\W_{_HAN}]+[+#]*")
_CODE = re.compile(r"(?<![a-z0-9])(?:(?=[a-z_-]{1,20}\d)[a-z0-9]+(?:[-_][a-z0-9]+)*|\d{6,})")
_DIGITS = re.compile(r"\d+")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:(?<=([lpr]))\1(?:ing|ed)|ing|e[ds]|[es])\b")
_NEGATION = re.compile(r"[不没未无非别]|\b(?:no|not|never|without)\b")
_NOT = re.compile(r"\b(?:cannot|(?:ca|could|do|does|did|is|are|was|wo|has|have)nt)\b")
_OWN_CASE = re.compile(r"我的|我[想要](?!知道|了解|咨询|问)|\bmy\b|\b(?:want|need|like)\b(?! to know)")
_MIX = np.uint32(2654435761)

Array = NDArray[Any]


@dataclass(frozen=True)
class Document:
    title: str
    text: str
    similar: Sequence[str] = ()  # other ways to ask the question in the title


@dataclass(frozen=True)
class Ranking:
    hits: list[tuple[int, float]]  # position of the document and its score from 0 to 1, best first
    confident: bool  # the first hit may be sent to a customer as it is


class _Question(NamedTuple):
    topic: str  # what is left without the question words
    asks: frozenset[str]  # amount, time, place and so on
    bare: bool  # a heading, which answers any sort of question on its topic

    @property
    def negated(self) -> bool:
        return bool(_NEGATION.search(self.topic))

    def answers(self, query: "_Question") -> bool:
        return self.bare or self.asks == query.asks or (not query.asks and self.asks == {"manner"})


class _Grams:
    """TF-IDF vectors of the entries and of their lines, stored by gram."""

    def __init__(self, entries: list[list[str]]) -> None:
        self._size = len(entries)
        lines = [(owner, line) for owner, own in enumerate(entries) for line in own if len(line.encode()) <= LINE]
        self._owners = np.array([owner for owner, _ in lines], int)
        wholes = _count([" ".join(own) for own in entries])
        batches = wholes + _count([line for _, line in lines])
        self._grams = np.unique_counts(np.concatenate([grams for grams, _ in batches])).values
        frequency = np.zeros(len(self._grams), np.float32)
        for grams, counts in wholes:
            frequency[np.searchsorted(self._grams, grams)] += np.bincount(counts.indices, minlength=len(grams))
        self._idf = np.log((1 + self._size) / (1 + frequency)) + 1
        for grams, counts in batches:
            counts.resize(counts.shape[0], len(self._grams))
            counts.indices = np.searchsorted(self._grams, grams).astype(np.int32)[counts.indices]
            counts.data = (1 + np.log(counts.data)) * self._idf[counts.indices]
            counts.data /= np.repeat(np.sqrt(counts.power(2).sum(axis=1)), np.diff(counts.indptr))
        rows = sparse.vstack([counts for _, counts in batches])
        del wholes, batches  # or three copies would be held at once
        self._postings = rows.tocsc()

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
        weights = (1 + np.log(list(counts.values()))) * np.where(known, self._idf[columns], log(1 + self._size) + 1)
        weights[~on_topic] *= FRAMING
        shares = on_topic * weights / (on_topic @ weights or 1)
        weights /= sqrt(weights @ weights)
        sizes = self._postings.indptr[columns + 1] - self._postings.indptr[columns]
        read = known.nonzero()[0][sizes[known].argsort()]
        read = read[sizes[read].cumsum() - sizes[read] < POSTINGS]
        postings = self._postings[:, columns[read]]
        cosines = postings @ weights[read].astype(np.float32)
        best_line = np.zeros(self._size, np.float32)
        np.maximum.at(best_line, self._owners, cosines[self._size :])
        scores = (1 - LINE_SHARE) * cosines[: self._size] + LINE_SHARE * best_line
        postings.data[:] = 1
        covered = (postings @ shares[read].astype(np.float32))[: self._size]
        related = (covered >= RELATED) | ((covered > 0) & (scores >= RELATED))
        return np.where(related, np.minimum(scores, 0.99), 0)


class LexicalIndex:
    """An index that never changes: build another when the documents do."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents = tuple(documents)
        self._wordings: dict[str, list[int]] = defaultdict(list)
        self._topics: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self._codes: dict[str, list[int]] = defaultdict(list)
        entries = []
        for position, document in enumerate(self._documents):
            entries.append(lines := _lines(document))
            for question in filter(None, lines[: 1 + len(document.similar)]):
                self._wordings[_joined(question)].append(position)
                self._topics[_joined(_stems(_parse(question).topic))].append((position, question))
            codes = set().union(*map(_codes, _raw_lines(document)))
            for code in codes | set(map(_family, codes)):
                self._codes[code].append(position)
        self._grams = _Grams(entries)

    def search(self, query: str, limit: int, hidden: Collection[int] = ()) -> Ranking:
        words = _words(query)
        if not words:
            return Ranking([], False)
        question = _parse(words)
        scores = self._grams.scores(words, question.topic)
        self._favour_codes(scores, _codes(query))
        scores[list(hidden)] = 0
        named = set(self._wordings.get(_joined(words), ())) - {*hidden} or self._on_topic(question) - {*hidden}
        scores[list(named)] = 1.0
        best = np.flatnonzero(scores)
        if len(best) > (wanted := max(limit, 2)):
            best = best[scores[best] >= np.partition(scores[best], -wanted)[-wanted]]
        best = best[np.argsort(-scores[best], kind="stable")[:wanted]]
        hits = list(zip(best.tolist(), scores[best].tolist(), strict=True))
        confident = len(named) == 1 if named else self._rewords(question, hits)
        return Ranking(hits[: max(limit, 0)], confident and limit > 0)

    def _favour_codes(self, scores: Array, codes: set[str]) -> None:
        """Lifts the entries that have a code of the query, and drops those that have only its siblings."""
        having = [position for code in codes for position in self._codes.get(code, ())]
        lifted = (1 + scores[having]) / 2
        for family in {_family(code) for code in codes if not code.isdigit()}:
            scores[self._codes.get(family, [])] = 0
        scores[having] = lifted

    def _on_topic(self, query: _Question) -> set[int]:
        candidates = self._topics.get(_joined(_stems(query.topic)), ()) if query.topic else ()
        return {position for position, question in candidates if _parse(question).answers(query)}

    def _rewords(self, query: _Question, hits: list[tuple[int, float]]) -> bool:
        """Whether the query is a line of the first hit, put another way."""
        likeness = self._likeness(query, hits[0][0]) if hits else 0
        if len(hits) > 1 and hits[0][1] < CLEAR_LEAD * hits[1][1]:
            # Scores this close decide nothing, unless only the winner has the very same terms.
            return likeness == 1 and self._likeness(query, hits[1][0]) < ALIKE
        return likeness >= ALIKE

    def _likeness(self, query: _Question, position: int) -> float:
        """The greatest share of terms in common with a line of the entry that could be the same question."""
        asked, own = _terms(query.topic), _lines(self._documents[position])
        # One term that the entry never uses, such as a model or a city, can make it another question.
        if not asked or not asked <= _terms(" ".join(own)):
            return 0
        lines = [(line, _terms(line.topic)) for line in map(_parse, own)]
        shares = [
            (len(asked & terms) / len(asked | terms), asked <= terms or terms <= asked)
            for line, terms in lines
            if (asked == terms or len(asked & terms) >= 2) and line.answers(query) and line.negated == query.negated
        ]
        # Terms may be added or left out. A line with one swapped for another counts only if a second line agrees.
        seconded = sum(share >= ALIKE for share, _ in shares) >= 2
        return max((share for share, nested in shares if nested or seconded), default=0)


def restates(query: str, document: Document) -> bool:
    """Whether the query asks one of the document's questions, and nothing besides."""
    words = _words(query)
    asked = _parse(words)
    for line in map(_words, (document.title, *document.similar)):
        known = _parse(line)
        # "I want a refund" is on the topic of "Refund policy", but asks for an action.
        is_request = _OWN_CASE.search(words) and not _OWN_CASE.search(line) and (known.bare or not asked.asks)
        is_same = _terms(asked.topic) == _terms(known.topic) and known.answers(asked) and len(asked.asks) <= 1
        if _joined(line) == _joined(words) or (is_same and not is_request):
            return True
    return False


def terms_in(text: str) -> set[str]:
    return _terms(_parse(_words(text)).topic)


def _words(text: str) -> str:
    return " ".join(_WORD.findall(_NOT.sub(" not", fold(text).replace("'", "").replace("’", ""))))


def _joined(words: str) -> str:
    return re.sub(r"(?<!\d) | (?!\d)", "", words)


def _raw_lines(document: Document) -> list[str]:
    return [document.title, *document.similar, *document.text.splitlines()]


def _lines(document: Document) -> list[str]:
    return [_words(line) for line in _raw_lines(document)]


def _codes(text: str) -> set[str]:
    codes = (re.sub("[-_]", "", code) for code in _CODE.findall(fold(text)))
    return {code for code in codes if len(code) >= 4}


def _family(code: str) -> str:
    return _DIGITS.sub("#", code)


@cache
def _question_words() -> tuple[re.Pattern[str], dict[str, str]]:
    lists = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
    roles = {word: role for role, words in (lists.pop("asking") | lists).items() for word in words.split(", ")}
    longest_first = sorted(roles, key=len, reverse=True)
    english = "|".join(word for word in longest_first if word.isascii())
    chinese = "|".join(word for word in longest_first if not word.isascii())
    return re.compile(rf"(\b(?:{english})\b|{chinese})"), roles


def _parse(words: str) -> _Question:
    pattern, role_of = _question_words()
    parts = pattern.split(words)
    roles = {role_of[word] for word in parts[1::2]} - {"kept", "heading"}
    topic = " ".join(part for part in parts if role_of.get(part, "kept") == "kept")
    return _Question(" ".join(topic.split()), frozenset(roles - {"framing"}), not roles)


def _stems(words: str) -> str:
    return _ENDING.sub("", words)


def _terms(topic: str) -> set[str]:
    """Words, and for Chinese, which has no spaces, each pair of neighbouring characters."""
    return {
        term
        for word in _stems(topic).split()
        for term in ([word] if word[0] < "\u3400" or len(word) == 1 else map("".join, pairwise(word)))
    }


def _hash(lines: Sequence[str]) -> tuple[Array, Array]:
    """The hash and line number of each gram: one or two Chinese characters, or three or four of any other."""
    points = np.frombuffer("".join(f" {line} \n" for line in lines).encode("utf-32-le"), np.uint32)
    line_numbers = np.cumsum(points == ord("\n"), dtype=np.int32)
    han = points >= ord(_HAN[0])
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
