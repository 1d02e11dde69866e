"""Finding knowledge entries by their wording: TF-IDF over character n-grams, with no model."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import yaml
from numpy.typing import NDArray
from scipy import sparse

from domain.text import fold

LINE_SHARE = 0.25  # of a score comes from the entry's best line, the rest from the whole entry
RELATED = 0.05  # the least score of a hit
CLEAR_LEAD = 1.25  # how many times the runner-up's score a reworded question needs to be confident
CLOSE_WORDING = 0.6  # the share of a line's terms that such a question must have
POSTINGS = 300_000  # the most that one search reads; the commonest grams, which say least, are left out
BATCH = 2_000  # lines hashed at a time, which bounds the memory that building takes

_HAN = "\u3400-\u9fff"
_WORD = re.compile(rf"[{_HAN}]+|[^\W_{_HAN}]+[+#]*")
_CODE = re.compile(r"(?<![a-z0-9])(?:[a-z][a-z0-9]*(?:[-_][a-z0-9]+)*|\d{6,})")
_DIGITS = re.compile(r"\d+")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ing|ed|es|e|s)$")
_NEGATION = re.compile(r"[不没未无非别]|\b(?:no|not|never|without|cannot|(?:ca|do|does|did|is|was|wo|has|have)nt)\b")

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

    def answers(self, query: "_Question") -> bool:
        return self.bare or self.asks == query.asks or (query.bare and self.asks == {"manner"})


class LexicalIndex:
    """An index that never changes: build another when the documents do."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents = tuple(documents)
        self._wordings: dict[str, list[int]] = defaultdict(list)
        self._topics: dict[str, list[tuple[int, str]]] = defaultdict(list)
        codes: dict[str, list[int]] = defaultdict(list)
        lines: list[str] = []
        starts = [0]
        for position, document in enumerate(self._documents):
            questions, body = _lines(document)
            for question in filter(None, questions):
                self._wordings[_joined(question)].append(position)
                self._topics[_joined(_parse(question).topic)].append((position, question))
            for code in _codes("\n".join([document.title, *document.similar, document.text])):
                codes[code].append(position)
                codes[_family(code)].append(position)
            lines += questions + body
            starts.append(len(lines))
        self._codes = dict(codes)
        self._owners = np.repeat(np.arange(len(documents)), np.diff(starts))
        self._grams, by_line = _count(lines)
        by_entry = (
            sparse.csr_array(
                (np.ones(len(lines), np.float32), np.arange(len(lines)), starts), (len(documents), len(lines))
            )
            @ by_line
        )
        self._idf = self._rarity(np.bincount(by_entry.indices, minlength=len(self._grams)))
        self._postings = sparse.vstack([_weigh(by_entry, self._idf), _weigh(by_line, self._idf)]).tocsc()

    def search(self, query: str, limit: int) -> Ranking:
        words = _words(query)
        if not words or not len(self._grams):
            return Ranking([], False)
        question = _parse(words)
        scores = self._scores(words, question.topic)
        self._favour_codes(scores, _codes(query))
        named = set(self._wordings.get(_joined(words), ())) or self._on_topic(question)
        scores[list(named)] = 1.0
        best = np.flatnonzero(scores >= RELATED)
        if len(best) > (wanted := max(limit, 2)):
            best = best[scores[best] >= np.partition(scores[best], -wanted)[-wanted]]
        best = best[np.argsort(-scores[best], kind="stable")[:wanted]]
        hits = list(zip(best.tolist(), scores[best].tolist(), strict=True))
        confident = len(named) == 1 if named else self._rewords(question, hits)
        return Ranking(hits[: max(limit, 0)], confident and limit > 0)

    def _rarity(self, entries_with_gram: Array) -> Array:
        return np.asarray(np.log((1 + len(self._documents)) / (1 + entries_with_gram)) + 1, np.float32)

    def _scores(self, words: str, topic: str) -> Array:
        grams, counts = np.unique(_hash([words])[0], return_counts=True)
        columns = np.searchsorted(self._grams, grams).clip(max=len(self._grams) - 1)
        known = self._grams[columns] == grams
        # Grams that no entry has still count in the norm, or any query would look like its one known word.
        weights = (1 + np.log(counts)) * np.where(known, self._idf[columns], self._rarity(np.zeros(1)))
        weights, columns = (weights / np.linalg.norm(weights))[known], columns[known]
        sizes = self._postings.indptr[columns + 1] - self._postings.indptr[columns]
        rarest = np.argsort(sizes)
        rarest = rarest[sizes[rarest].cumsum() - sizes[rarest] < POSTINGS]
        cosines = self._postings[:, columns[rarest]] @ weights[rarest].astype(np.float32)
        entries, lines = cosines[: len(self._documents)], cosines[len(self._documents) :]
        best_line = np.zeros_like(entries)
        np.maximum.at(best_line, self._owners, lines)
        return np.asarray((1 - LINE_SHARE) * entries + LINE_SHARE * best_line, float).clip(max=0.99)

    def _favour_codes(self, scores: Array, codes: set[str]) -> None:
        """Lifts the entries that have a code of the query, and drops those that have only its siblings."""
        having = [position for code in codes for position in self._codes.get(code, ())]
        lifted = (1 + scores[having]) / 2
        for family in {_family(code) for code in codes if not code.isdigit()}:
            scores[self._codes.get(family, [])] = 0
        scores[having] = lifted

    def _on_topic(self, query: _Question) -> set[int]:
        candidates = self._topics.get(_joined(query.topic), ()) if query.topic else ()
        return {position for position, question in candidates if _parse(question).answers(query)}

    def _rewords(self, query: _Question, hits: list[tuple[int, float]]) -> bool:
        """Whether the query is a line of the clear winner, put another way and with nothing new in it."""
        if not hits or (len(hits) > 1 and hits[0][1] < CLEAR_LEAD * hits[1][1]):
            return False
        questions, body = _lines(self._documents[hits[0][0]])
        lines = [_parse(line) for line in questions + body]
        terms = [_terms(line.topic) for line in lines]
        asked = _terms(query.topic)
        return (
            bool(asked)
            and asked <= set().union(*terms)
            and any(
                len(asked & own) >= CLOSE_WORDING * len(asked | own)
                and line.answers(query)
                and bool(_NEGATION.search(line.topic)) == bool(_NEGATION.search(query.topic))
                for line, own in zip(lines, terms, strict=True)
            )
        )


def _words(text: str) -> str:
    return " ".join(_WORD.findall(fold(text).replace("'", "").replace("’", "")))


def _joined(words: str) -> str:
    return re.sub(r"(?<!\d) | (?!\d)", "", words)


def _lines(document: Document) -> tuple[list[str], list[str]]:
    questions = [_words(question) for question in (document.title, *document.similar)]
    return questions, [words for line in document.text.splitlines() if (words := _words(line))]


def _codes(text: str) -> set[str]:
    codes = (re.sub("[-_]", "", code) for code in _CODE.findall(fold(text)) if _DIGITS.search(code))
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
    return _Question(
        " ".join(_ENDING.sub("", word) for word in topic.split()), frozenset(roles - {"framing"}), not roles
    )


def _terms(topic: str) -> set[str]:
    """Words, and for Chinese, which has no spaces, each pair of neighbouring characters."""
    return {
        term
        for word in topic.split()
        for term in ([word] if word[0] < "\u3400" or len(word) == 1 else map("".join, pairwise(word)))
    }


def _hash(lines: Iterable[str]) -> tuple[Array, Array]:
    """The hash and line number of each gram: one or two Chinese characters, or two to four letters of a word."""
    text = "".join(f" {line} \n" for line in lines)
    points = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    line_numbers = np.cumsum(points == 10, dtype=np.int32)
    han = points >= 0x3400
    # A gram's width counts a Chinese character twice. A line break is too wide for any gram.
    widths = 1 + han + 4 * (points == 10)
    running, width = points, widths
    hashes, owners = [points[han]], [line_numbers[han]]
    for size in (2, 3, 4):
        running = running[:-1] * np.uint32(2654435761) + points[size - 1 :]
        width = width[:-1] + widths[size - 1 :]
        fits = width <= 4
        hashes.append(running[fits])
        owners.append(line_numbers[: len(fits)][fits])
    return np.concatenate(hashes), np.concatenate(owners)


def _count(lines: list[str]) -> tuple[Array, Any]:
    """The sorted hashes of all grams, and a sparse matrix of how often each line has each."""
    hashes, owners = _hash(lines)
    grams, columns = np.unique(hashes, return_inverse=True)
    return grams, sparse.csr_array((np.ones(len(hashes), np.float32), (owners, columns)), (len(lines), len(grams)))


def _weigh(counts: Any, idf: Array) -> Any:
    """Turns counts, in place, into TF-IDF rows of unit length."""
    counts.data = (1 + np.log(counts.data)) * idf[counts.indices]
    counts.data /= np.repeat(np.sqrt(counts.power(2).sum(axis=1)), np.diff(counts.indptr))
    return counts
