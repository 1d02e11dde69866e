"""The features, running them, and their figures as Markdown."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from pathlib import Path

from evals.bench.bridge import ALLOWED
from evals.bench.features import building, channels, commands, importing, pages, records, turns
from evals.bench.features.trial import Cost, Feature, Site, Trial
from evals.rig import Lobster, model_at, new_keys
from storage.cluster import Cluster
from storage.database import connect

FEATURES = [
    each for group in (importing, building, records, turns, channels, commands, pages) for each in group.FEATURES
]
HEADER = (
    "| Feature | Through | Usual size | Step | Time, ms | At 10× | CPU, ms | At 10× | Stall, ms |\n" + "|---" * 9 + "|"
)


@asynccontextmanager
async def started(folder: Path, model: str) -> AsyncIterator[Site]:
    """Default settings, but that the bridge's far side may be on this machine."""
    settings = new_keys() | model_at(model) | ALLOWED
    with Cluster(folder) as url:
        async with Lobster(folder, settings) as lobster, connect(url, prepare=False) as db:
            yield Site(lobster, folder, db)


async def measure(site: Site, feature: Feature, size: int) -> Trial:
    async with Trial.on(site) as trial:
        await feature.run(trial, size)
    return trial


def rows(feature: Feature, trials: list[Trial], *, every_step: bool) -> Iterator[str]:
    """Otherwise only the step that is slowest at the largest size. The stall is then the worst of any step."""
    last = trials[-1].costs
    for step in last if every_step else [max(last, key=lambda step: last[step].wall)]:
        costs = [trial.costs[step] for trial in trials]
        stall = max(cost.stall for cost in (costs if every_step else last.values()))
        size = f"{feature.usual:,} {feature.unit}" if feature.unit else ""
        cells = [feature.name, feature.interface, size, step, *_pair(costs, "wall"), *_pair(costs, "cpu"), _ms(stall)]
        yield f"| {' | '.join(cells)} |"


def _pair(costs: list[Cost], measure: str) -> list[str]:
    return [*(_ms(getattr(cost, measure)) for cost in costs), ""][:2]


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:,.0f}"
