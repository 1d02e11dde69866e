import pytest

from evals.bench import workflows
from evals.bench.client import Server, TurnFailed


async def test_the_benchmark_times_publishes_and_turns_on_workflows_of_the_stated_sizes(either_shop):
    shop = either_shop
    timings = await workflows.measure(Server("lobster", shop.server.url, shop.key), publishes=2, turns=5)
    assert [len(times) for times in timings.values()] == [2, 2, 1, 1, 5, 5]
    for size in (8, 200):
        assert len((await shop.http.get(f"/api/workflows/bench-{size}")).json()["nodes"]) == size


async def test_a_wrong_answer_stops_the_benchmark(shop):
    await shop.configure(rules={"tenant_words": {"add": ["继续"]}})
    with pytest.raises(TurnFailed, match="the reply was"):
        await workflows.measure(Server("lobster", shop.server.url, shop.key), publishes=1, turns=1)
