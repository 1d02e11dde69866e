from evals.bench import search
from evals.bench.client import Server


async def test_the_benchmark_times_searches_that_find_their_entries_and_another_tenants_turns(rules_server):
    large, other = [Server(name, rules_server.url, (await rules_server.tenant()).key) for name in "ab"]
    figures = await search.measure(large, other, size=100, searches=8)
    assert figures.found == len(figures.searches) == len(figures.calm_turns) == 8
    assert figures.turns_while_indexing
