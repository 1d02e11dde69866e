"""What a business must not say: sensitive words, and compliance rules that group them under some guidance."""

import unicodedata
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple, Self

import re2
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, model_validator

from domain.text import fold

WORDS_A_LIST = 100_000
PATTERNS_A_LIST = 500
RULES_A_LIST = 100
PATTERN_BYTES = 1 << 18
# Of RE2's compiled program. A full list of the largest must still compile as one set.
PATTERN_STEPS = 1_500

LOGGED, REPLACED, DROPPED = 1, 2, 3
MASK = "***"

# Spreadsheets and forms send the number as text.
Severity = Annotated[Literal[1, 2, 3], BeforeValidator(lambda value: int(value) if value in ("1", "2", "3") else value)]
ListName = Literal["platform", "industry", "tenant"]


@lru_cache(maxsize=1 << 15)
def plain_char(char: str) -> str:
    """One character folded, and without accents. Folding them one by one keeps each one's place in a text."""
    return "".join(c for c in unicodedata.normalize("NFKD", fold(char)) if unicodedata.category(c) not in ("Mn", "Cf"))


def plain_pattern(source: str) -> str:
    """The pattern for folded text. A full-width bracket stays a literal."""
    return "(?i)" + "".join(char if char.isascii() else re2.escape(plain_char(char)) for char in source)


def pattern_of(source: str) -> Any:
    options = re2.Options()
    options.log_errors, options.max_mem = False, PATTERN_BYTES
    try:
        pattern = re2.compile(plain_pattern(source), options)
    except re2.error as error:
        raise ValueError(f"`{source}` is not an RE2 pattern: {error.args[0].decode(errors='replace')}") from None
    if pattern.programsize > PATTERN_STEPS:
        raise ValueError(f"`{source}` is too large a pattern; use smaller repeat counts or character classes")
    return pattern


class SensitiveWord(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    word: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=400)]
    severity: Severity = Field(description="1 is logged, 2 replaced, 3 dropped with a hand-off.")
    replacement: str | None = Field(None, max_length=200, description="For severity 2. Unset, it is `***`.")
    is_regex: bool = Field(False, description="Read `word` as an RE2 pattern.")

    @model_validator(mode="after")
    def _can_be_found(self) -> Self:
        if not "".join(map(plain_char, self.word)).strip():
            raise ValueError("the word has no visible character")
        if self.is_regex and pattern_of(self.word).search(""):
            raise ValueError(f"`{self.word}` matches empty text, and so every reply")
        return self


class ComplianceRule(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
    guidance: Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)] = Field(
        "", description="Given to the model that drafts a reply, and to the judge."
    )
    words: tuple[SensitiveWord, ...] = Field((), max_length=200, description="What breaks the rule, checked in code.")
    allow_denials: bool = Field(False, description='Let its words pass when they are denied: "we cannot guarantee…".')

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.guidance or self.words):
            raise ValueError("a rule needs `guidance`, `words` or both")
        return self


class Hit(NamedTuple):
    word: str
    severity: int
    list: ListName
    rule: str | None
    found: str
    """As the text spelled it."""
    kept: bool = False
    """It is part of a number, a price or a link, which stays as it is."""


class Screened(NamedTuple):
    text: str
    """With words of severity 2 replaced, and those of severity 3 masked."""
    hits: tuple[Hit, ...] = ()

    @property
    def severity(self) -> int:
        return max((hit.severity for hit in self.hits if not hit.kept), default=0)
