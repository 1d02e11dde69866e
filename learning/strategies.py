"""Which groups of contacts surely fare differently from the rest. These are correlations, not causes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from domain.experiments import Measure, Rate, lead_bounds
from storage.database import Row

SURE_LEAD = 0.01


class _Aspect(NamedTuple):
    kind: str
    measure: Measure
    directions: tuple[str, ...]
    """Those that can be acted on. Where one group is better another is worse, which would say the same twice."""


_ASPECTS = {
    "manner": _Aspect("wording", "converted", ("better",)),
    "length": _Aspect("wording", "converted", ("better",)),
    "time_of_day": _Aspect("timing", "converted", ("better",)),
    "stage": _Aspect("bottleneck", "kept", ("worse",)),
    "segment": _Aspect("profile", "converted", ("better", "worse")),
}


def strategies_in(groups: Iterable[Row]) -> Iterator[Row]:
    """The bounds hold however often they are looked at, so an hourly look does not end by finding something."""
    for row in groups:
        aspect, group = _ASPECTS[row["aspect"]], Rate(row["hits"], row["samples"])
        rest = Rate(row["all_hits"] - group.hits, row["all_samples"] - group.samples)
        low, high = lead_bounds(rest, group)
        direction = "better" if low >= SURE_LEAD else "worse" if high <= -SURE_LEAD else None
        if direction in aspect.directions:
            yield {
                "key": f"{row['aspect']}:{row['value']}:{direction}",
                "kind": aspect.kind,
                "aspect": row["aspect"],
                "value": row["value"],
                "direction": direction,
                "measure": aspect.measure,
                "group": group._asdict(),
                "rest": rest._asdict(),
            }
