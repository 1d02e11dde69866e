"""Which nodes do badly, and for whom. Pure decisions over counts."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Literal, NamedTuple, get_args

from domain.experiments import Measure, Rate, lead_bounds
from storage.database import Row

Symptom = Literal["handoff", "conversion", "reply_rate", "dwell", "feedback"]

VISITS = 30
DWELL_TIMES = 3
DWELL_SECONDS = 120


class _Threshold(NamedTuple):
    measure: Measure
    samples: int
    percent: int
    """A node under it is weak."""


_THRESHOLDS: Mapping[Symptom, _Threshold] = {
    "handoff": _Threshold("kept", VISITS, 70),
    "conversion": _Threshold("converted", VISITS, 5),
    "reply_rate": _Threshold("replied", VISITS, 20),
    "feedback": _Threshold("positive", 10, 50),
}


@dataclass(frozen=True, slots=True)
class Counts:
    node: str
    segment: str | None
    visits: int
    rates: Mapping[Measure, Rate]
    dwell: float | None
    """The typical seconds until an answer, once there are enough answers."""

    @classmethod
    def of(cls, row: Row) -> "Counts":
        rates = {measure: Rate(*row[measure]) for measure in get_args(Measure)}
        dwell = round(row["dwell"], 1) if row["dwells"] >= VISITS else None
        return cls(row["node"], row["segment"], row["visits"], rates, dwell)

    def shown(self) -> Row:
        rates = {str(measure): rate._asdict() for measure, rate in self.rates.items()}
        return {"visits": self.visits, "dwell_seconds": self.dwell, **rates}


@dataclass(frozen=True, slots=True)
class Weak:
    counts: Counts
    symptoms: list[Symptom]

    @property
    def measure(self) -> Measure:
        """What a test of new wording is decided by."""
        return next((_THRESHOLDS[each].measure for each in self.symptoms if each in _THRESHOLDS), "replied")


def weak_ones(counts: Sequence[Counts], applies: Callable[[str], Collection[Symptom]]) -> Iterator[Weak]:
    """A segment counts only at a node that is sound as a whole, and where it surely does worse than the others."""
    wholes = {each.node: each for each in counts if each.segment is None}
    for node, whole in wholes.items():
        others = [each.dwell for each in wholes.values() if each is not whole and each.dwell is not None]
        is_slow = others and (whole.dwell or 0) > max(DWELL_SECONDS, DWELL_TIMES * median(others))
        found: list[Symptom] = [*_shortfalls(whole), "dwell"] if is_slow else _shortfalls(whole)
        if symptoms := [each for each in found if each in applies(node)]:
            yield Weak(whole, symptoms)
            continue
        for part in (each for each in counts if each.node == node and each.segment):
            if symptoms := [each for each in _shortfalls(part) if each in applies(node) and _lags(part, whole, each)]:
                yield Weak(part, symptoms)


def _shortfalls(counts: Counts) -> list[Symptom]:
    return [
        symptom
        for symptom, (measure, least, percent) in _THRESHOLDS.items()
        if (rate := counts.rates[measure]).samples >= least and 100 * rate.hits < percent * rate.samples
    ]


def _lags(part: Counts, whole: Counts, symptom: Symptom) -> bool:
    own, everyone = (each.rates[_THRESHOLDS[symptom].measure] for each in (part, whole))
    return lead_bounds(Rate(everyone.hits - own.hits, everyone.samples - own.samples), own)[1] < 0
