"""Rounds as figures, and figures as a table."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from rich.table import Table

from evals.bench.rounds import Series

NOTE = "The model is scripted: this measures the servers' speed, not the quality of answers."
_EXAMPLES = 3


@dataclass(frozen=True)
class Figures:
    """One server in one mode. The counts of wrong and failed turns include the warm-up."""

    turns_per_second: float
    by_round: list[float]
    wait_p50_ms: float | None
    wait_p95_ms: float | None
    right: int
    wrong: int
    failed: int
    examples: list[str]


@dataclass(frozen=True)
class Comparison:
    """A ratio above 1 favours Lobster: its rate over the peer's, and the peer's wait over its own."""

    lobster: Figures
    peer: Figures
    ratios: dict[str, float | None]

    @property
    def clean(self) -> bool:
        return not (self.lobster.examples or self.peer.examples)


def compare(series: Mapping[str, Series]) -> Comparison:
    lobster, peer = figures_of(series["lobster"]), figures_of(series["peer"])
    ratios = {
        "turns_per_second": _ratio(lobster.turns_per_second, peer.turns_per_second),
        "wait_p50": _ratio(peer.wait_p50_ms, lobster.wait_p50_ms),
        "wait_p95": _ratio(peer.wait_p95_ms, lobster.wait_p95_ms),
    }
    return Comparison(lobster, peer, ratios)


def table(mode: str, comparison: Comparison) -> Table:
    shown = Table(f"runs/{mode}", "turns/s", "range", "p50 ms", "p95 ms", "right", "wrong", "failed", box=None)
    for name, own in (("lobster", comparison.lobster), ("peer", comparison.peer)):
        rates = f"{own.turns_per_second:.1f}", f"{min(own.by_round):.1f}-{max(own.by_round):.1f}"
        waits = (_number("{:.0f}", wait) for wait in (own.wait_p50_ms, own.wait_p95_ms))
        shown.add_row(name, *rates, *waits, str(own.right), str(own.wrong), str(own.failed))
    rate, p50, p95 = (_number("{:.2f}x", ratio) for ratio in comparison.ratios.values())
    shown.add_row("speed-up", rate, "", p50, p95)
    return shown


def figures_of(series: Series) -> Figures:
    rates = [len(one.waits) / one.seconds for one in series.rounds]
    waits = sorted(1000 * wait for one in series.rounds for wait in one.waits)
    wrong = [text for one in (series.warm_up, *series.rounds) for text in one.wrong]
    failed = [text for one in (series.warm_up, *series.rounds) for text in one.failed]
    p50, p95 = _percentile(waits, 50), _percentile(waits, 95)
    examples = list(dict.fromkeys(failed + wrong))[:_EXAMPLES]
    return Figures(median(rates), rates, p50, p95, len(waits), len(wrong), len(failed), examples)


def _percentile(ordered: Sequence[float], percent: int) -> float | None:
    """By nearest rank, so that the figure is a wait that happened."""
    return ordered[math.ceil(len(ordered) * percent / 100) - 1] if ordered else None


def _ratio(over: float | None, under: float | None) -> float | None:
    return over / under if over is not None and under else None


def _number(form: str, value: float | None) -> str:
    return "-" if value is None else form.format(value)
