from evals.bench import review


async def test_the_benchmark_times_reviews_whose_replies_it_has_checked(rules_server):
    timings = await review.measure(rules_server.database, count=200, patterns=10, replies=5)
    assert len(timings.reviews) == 5
