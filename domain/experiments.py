"""A/B tests of wording: who gets which arm, and when one has won."""

import hashlib
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple
from uuid import UUID

from domain.text import Language

Arm = Literal["control", "variant"]
Measure = Literal["positive", "converted", "replied", "kept"]
"""Positive feedback, an order or booking, an answer, and no hand-off. More is better in each."""
ExperimentStatus = Literal["running", "won", "lost", "stopped"]

LEAD = 0.10
ERROR_RATE = 0.05
SAMPLES_AN_ARM = 30
# The spread of the differences that the test is quickest to find. Any fixed value keeps it valid.
_LIKELY_DIFFERENCE = 0.15


@dataclass(frozen=True, slots=True)
class Experiment:
    """A running test, as a turn serves it."""

    id: UUID
    percent: int
    segment: str | None
    swaps: Mapping[tuple[Language, str], str]

    def serve(self, source: str, language: Language, contact_id: str, segments: Collection[str]) -> tuple[str, str]:
        """The template to use, and the arm's label. Wording that the test did not start from takes no part."""
        if (language, source) not in self.swaps or (self.segment and self.segment not in segments):
            return source, ""
        # By the wording, so that a test that is stopped and started again moves nobody.
        digest = hashlib.sha256("\0".join([contact_id, *self.swaps.values()]).encode()).digest()
        if int.from_bytes(digest[:8]) * 100 >> 64 < self.percent:
            return self.swaps[language, source], label(self.id, "variant")
        return source, label(self.id, "control")


def label(experiment_id: UUID, arm: Arm) -> str:
    return f"{experiment_id}:{arm}"


class Rate(NamedTuple):
    hits: int
    samples: int

    @property
    def share(self) -> float:
        return self.hits / self.samples if self.samples else 0.0


def lead_bounds(control: Rate, variant: Rate) -> tuple[float, float]:
    """Bounds on the variant's true lead that hold at every look at once, however many there are.

    They are the leads that a mixture sequential probability ratio test, with a normal mixture, has not rejected.
    """
    if min(control.samples, variant.samples) < SAMPLES_AN_ARM:
        return -1.0, 1.0
    # Half a sample each way keeps a rate of 0 or 1 from looking certain.
    shares = [(hits + 0.5) / (samples + 1) for hits, samples in (control, variant)]
    pooled = (control.hits + variant.hits + 1) / (control.samples + variant.samples + 2)
    variance = max(
        pooled * (1 - pooled) * (1 / control.samples + 1 / variant.samples),
        sum(share * (1 - share) / rate.samples for share, rate in zip(shares, (control, variant), strict=True)),
    )
    growth = 1 + _LIKELY_DIFFERENCE**2 / variance
    radius = math.sqrt(variance * growth / (growth - 1) * math.log(growth / ERROR_RATE**2))
    lead = variant.share - control.share
    return max(-1.0, lead - radius), min(1.0, lead + radius)


def is_harmful(control: Mapping[Measure, Rate], variant: Mapping[Measure, Rate]) -> bool:
    """Whether the variant is surely worse by any measure."""
    return any(lead_bounds(control[each], variant[each])[1] < 0 for each in control)


def verdict(control: Mapping[Measure, Rate], variant: Mapping[Measure, Rate], measure: Measure) -> ExperimentStatus:
    """A variant loses once it cannot lead by enough, or does harm."""
    low, high = lead_bounds(control[measure], variant[measure])
    if high <= LEAD or is_harmful(control, variant):
        return "lost"
    return "won" if low > 0 and round(variant[measure].share - control[measure].share, 9) > LEAD else "running"
