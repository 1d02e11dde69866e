"""What a question asks, and whether an entry asks the same."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import yaml

from domain.text import fold

ALIKE = 0.5  # the share of terms that a reworded question has in common with one of the entry's lines
AGREEING = 3  # lines on a query's topic that show an entry to cover it, however it is worded

_HAN = "\u3400-\u9fff"
_WORD = re.compile(rf"[{_HAN}]+|[^\W_{_HAN}]+[+#]*")
_CODE = re.compile(r"(?<![a-z0-9])(?:(?=[a-z_-]{1,20}\d)[a-z0-9]+(?:[-_][a-z0-9]+)*|\d{6,})")
_DASH = re.compile("[\u2010-\u2013\u2212]")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:(?<=([lpr]))\1(?:ing|ed)|ing|e[ds]|[es])\b")
_NEGATION = re.compile(r"[不没未无非别]|\b(?:no|not|never|without)\b")
_NOT = re.compile(r"\b(?:cannot|(?:ca|could|do|does|did|is|are|was|wo|has|have)nt)\b")
_COUNTING = re.compile(f"多少(?![钱元天时])[{_HAN}]")  # 多少瓦 does not ask what 多少钱 does
_OWN_CASE = re.compile(r"我的|我[想要](?!知道|了解|咨询|问)|\bmy\b|\b(?:want|need|like)\b(?! to know)")


@dataclass(frozen=True)
class Document:
    title: str
    text: str
    similar: Sequence[str] = ()  # other ways to ask the question in the title

    @property
    def lines(self) -> list[str]:
        return [self.title, *self.similar, *self.text.splitlines()]

    @property
    def codes(self) -> set[str]:
        return codes_in("\n".join(self.lines))


class Question(NamedTuple):
    topic: str  # what is left without the question words
    asks: frozenset[str]  # amount, time, place and so on
    bare: bool  # a heading, which answers any sort of question on its topic

    @property
    def terms(self) -> set[str]:
        return _terms(self.topic)

    @property
    def key(self) -> str:
        """The same for every way to ask about the topic."""
        return joined(_stems(self.topic))

    @property
    def negated(self) -> bool:
        return bool(_NEGATION.search(self.topic))

    def answers(self, query: "Question") -> bool:
        return self.bare or self.asks == query.asks or (not query.asks and self.asks == {"manner"})


class Comparison:
    """A query beside one entry."""

    def __init__(self, query: Question, document: Document) -> None:
        self._query, self._asked = query, query.terms
        self._own = [words_of(line) for line in document.lines]
        self.unknown = self._asked - _terms(" ".join(self._own))
        """The query's terms that the entry never uses."""

    @cached_property
    def _lines(self) -> list[set[str]]:
        """The terms of the lines that could be the same question."""
        query = self._query
        return [line.terms for line in map(parse, self._own) if line.answers(query) and line.negated == query.negated]

    def likeness(self) -> float:
        """The greatest share of terms in common with one line."""
        asked = self._asked
        # One term that the entry never uses, such as a model or a city, can make it another question.
        if not asked or self.unknown:
            return 0
        shares = [
            (len(asked & terms) / len(asked | terms), asked <= terms or terms <= asked)
            for terms in self._lines
            if asked == terms or len(asked & terms) >= 2
        ]
        # Terms may be added or left out. A line with one swapped for another counts only if a second line agrees.
        seconded = sum(share >= ALIKE for share, _ in shares) >= 2
        return max((share for share, nested in shares if nested or seconded), default=0)

    def is_covered(self) -> bool:
        """Whether several lines are on the query's topic. It may add a word to one, but not a number."""
        if len(self.unknown) > 1 or any(not term.isalpha() for term in self.unknown):
            return False
        agreeing = [terms for terms in self._lines if terms & self._asked]
        return len(agreeing) >= AGREEING and (not self.unknown or any(terms < self._asked for terms in agreeing))


def restates(query: str, document: Document) -> bool:
    """Whether the query asks one of the document's questions, and nothing besides."""
    asked = parse(words := words_of(query))
    for line in map(words_of, (document.title, *document.similar)):
        known = parse(line)
        # "I want a refund" is on the topic of "Refund policy", but asks for an action.
        is_request = _OWN_CASE.search(words) and not _OWN_CASE.search(line) and (known.bare or not asked.asks)
        is_same = asked.terms == known.terms and known.answers(asked) and len(asked.asks) <= 1
        if joined(line) == joined(words) or (is_same and not is_request):
            return True
    return False


def words_of(text: str) -> str:
    return " ".join(_WORD.findall(_NOT.sub(" not", fold(text).replace("'", "").replace("’", ""))))


def joined(words: str) -> str:
    return re.sub(r"(?<!\d) | (?!\d)", "", words)


def codes_in(text: str) -> set[str]:
    """Product codes and model numbers, without their dashes."""
    return {re.sub("[-_]", "", code) for code in _CODE.findall(_DASH.sub("-", fold(text)))}


@cache
def _question_words() -> tuple[re.Pattern[str], dict[str, str]]:
    lists = yaml.load(Path(__file__).with_name("lexical.yaml").read_bytes(), yaml.CSafeLoader)
    roles = {word: role for role, words in (lists.pop("asking") | lists).items() for word in words.split(", ")}
    longest_first = sorted(roles, key=len, reverse=True)
    english = "|".join(word for word in longest_first if word.isascii())
    chinese = "|".join(word for word in longest_first if not word.isascii())
    return re.compile(rf"(\b(?:{english})\b|{chinese})"), roles


def parse(words: str) -> Question:
    pattern, role_of = _question_words()
    parts = pattern.split(words)
    asking = zip(parts[1::2], parts[2::2], strict=True)
    roles = {"count" if _COUNTING.match(word + after) else role_of[word] for word, after in asking} - {
        "kept",
        "heading",
    }
    topic = " ".join(part for part in parts if role_of.get(part, "kept") == "kept")
    return Question(" ".join(topic.split()), frozenset(roles - {"framing"}), not roles)


def _stems(words: str) -> str:
    return _ENDING.sub("", words)


def _terms(topic: str) -> set[str]:
    """Words, and for Chinese, which has no spaces, each pair of neighbouring characters."""
    return {
        term
        for word in _stems(topic).split()
        for term in ([word] if word[0] < "\u3400" or len(word) == 1 else map("".join, pairwise(word)))
    }
