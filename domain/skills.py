"""A skill is advice on how to talk in one kind of situation. This decides which ones a draft is given."""

import re
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from domain.text import fold

SKILLS = 100
SUMMARIES = 3
SUMMARY_CHARS = 120
EXCERPT_CHARS = 500
TEXT_CHARS = 2_000

_Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
Cue = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=30)]


class Skill(BaseModel):
    """It applies where every condition that it has is met."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    summary: str = Field(min_length=1, max_length=SUMMARY_CHARS, description="When to do what, in one sentence.")
    text: str = Field(min_length=1, max_length=TEXT_CHARS, description="How to do it, most important first.")
    cues: tuple[Cue, ...] = Field((), max_length=20, description="The customer's message has one of these.")
    stages: tuple[_Word, ...] = Field((), max_length=20, description="The conversation is in one of these.")
    segments: tuple[_Word, ...] = Field((), max_length=20, description="The contact is in one of these.")

    @property
    def wording(self) -> list[str]:
        """What a model is shown."""
        return [self.summary, self.text]

    @cached_property
    def folded_cues(self) -> list[str]:
        return [fold(cue) for cue in self.cues]


def has_phrase(text: str, phrase: str) -> bool:
    """Both are folded. `tea` is not in `team`."""
    return phrase in text and bool(re.search(whole(phrase), text))


def whole(phrase: str) -> str:
    """A pattern for it that does not match part of a Latin word."""
    before, after = (edge.isascii() and edge.isalnum() for edge in (phrase[:1], phrase[-1:]))
    return f"{'(?<![a-z0-9])' * before}{re.escape(phrase)}{'(?![a-z0-9])' * after}"


def fitting(skills: Mapping[str, Skill], message: str, stage: str, segments: Collection[str]) -> list[str]:
    """The names of the best few, the most particular first. Of equals, the first listed."""
    said, fits = fold(message), {}
    for name, skill in skills.items():
        cues = sum(has_phrase(said, cue) for cue in skill.folded_cues)
        in_stage, in_segment = stage in skill.stages, any(each in segments for each in skill.segments)
        if (cues or not skill.cues) and (in_stage or not skill.stages) and (in_segment or not skill.segments):
            fits[name] = (cues, in_stage + in_segment)
    return sorted(fits, key=fits.__getitem__, reverse=True)[:SUMMARIES]


def advice(skills: Mapping[str, Skill], message: str, stage: str, segments: Collection[str]) -> list[dict[str, str]]:
    """Their summaries, and then an excerpt of the best."""
    chosen = [skills[name] for name in fitting(skills, message, stage, segments)]
    return [{"summary": each.summary} for each in chosen] + [{"excerpt": excerpt(each.text)} for each in chosen[:1]]


def excerpt(text: str) -> str:
    """Whole sentences where there are any: half of one can say the opposite."""
    if len(text) <= EXCERPT_CHARS:
        return text
    sentences = re.match(r".*(?:[。！？!?\n]|\.(?=\s))", text[:EXCERPT_CHARS], re.DOTALL)
    return sentences[0].strip() if sentences else text[:EXCERPT_CHARS]
