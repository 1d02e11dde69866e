import pytest

from evals.bench.features.table import FEATURES, measure, rows, started
from evals.bench.features.trial import Trial, Wrong


async def test_features_are_timed_at_two_sizes_and_a_wrong_result_is_no_figure(tmp_path, model):
    moving, bridge = (next(each for each in FEATURES if name in each.name) for name in ("Move", "bridge"))
    async with started(tmp_path, model.url) as site:
        for feature, step in ((moving, "move"), (bridge, "all answered")):
            trials = [await measure(site, feature, size) for size in (1, 3)]
            (row,) = rows(feature, trials, every_step=False)
            cells = row.strip("| ").split(" | ")
            assert (cells[0], cells[3], len(cells)) == (feature.name, step, 9)
            assert all(trial.costs[step].wall > 0 for trial in trials)
        async with Trial.on(site) as trial:
            with pytest.raises(Wrong, match="600"):
                await trial.say(await trial.thread(), "出差住宿标准是多少？", "600")
