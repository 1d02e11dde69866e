from evals.bench import timers
from evals.bench.client import Server


async def test_the_benchmark_fills_a_database_with_timers_that_are_not_due_and_times_checked_turns(shop):
    await shop.travel()
    timers.fill(shop.server.database, 50)
    assert shop.server.sql(
        "SELECT count(*) FROM timers WHERE due_at > now() + interval '364 days' AND workflow_id = tenant_id"
    ) == [(50,)]
    timings = await timers.measure([Server(name, shop.server.url, shop.key) for name in "ab"], turns=3)
    assert [len(times) for times in timings.values()] == [3, 3]
