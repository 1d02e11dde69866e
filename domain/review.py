"""A reply's eight scores, and a tenant's say in review."""

from collections.abc import Mapping
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

Dimension = Literal[
    "relevance",
    "professionalism",
    "completeness",
    "naturalness",
    "compliance",
    "knowledge_consistency",
    "goal_alignment",
    "human_likeness",
]
DIMENSIONS: tuple[Dimension, ...] = get_args(Dimension)

FULL_MARKS = 20
PASSES = 120
WORTH_LEARNING = 136
WITH_A_REPLACED_WORD = 135
RECENT_MESSAGES = 5

# They add up to eight, so that every total is out of 160.
_CREATIVE: Mapping[Dimension, float] = {
    "professionalism": 0.75,
    "completeness": 0.5,
    "naturalness": 1.5,
    "knowledge_consistency": 0.5,
    "goal_alignment": 1.25,
    "human_likeness": 1.5,
}


class Score(TypedDict):
    total: int
    dimensions: dict[Dimension, int]
    findings: list[str]
    """The names of the rules that took marks off, or the judge's remark."""


class Scale(TypedDict):
    """How a reply's dimensions make its total."""

    creative: bool
    replaced: bool


def score_of(dimensions: dict[Dimension, int], findings: list[str], scale: Scale) -> Score:
    weights = _CREATIVE if scale["creative"] else {}
    total = int(sum(marks * weights.get(name, 1) for name, marks in dimensions.items()))
    capped = min(total, WITH_A_REPLACED_WORD) if scale["replaced"] else total
    return {"total": capped, "dimensions": dimensions, "findings": findings}


class ReviewPolicy(BaseModel):
    model_config = ConfigDict(extra="forbid")

    judged_percent: int = Field(5, ge=0, le=100, description="Of ordinary `balanced` replies, judged after sending.")
    repeat_similarity: float = Field(0.7, ge=0, le=1, description="Outreach more like a recent message is reworded.")
    repeat_hours: float = Field(
        2, ge=0, le=24 * 365, description="If it cannot be, it is skipped for this long after that message."
    )
