import pytest

from evals.bench.learning import fill, turn_seconds, winners
from evals.bench.shop_floor import GOOD, Floor, play, writer


@pytest.fixture
def floor(tenant, model):
    model.always("learn", writer(GOOD))
    return Floor(tenant.http, tenant.server.database, tenant.id, seed=0)


async def test_a_weak_node_is_found_tested_mended_left_alone_and_rolled_back(floor):
    story = await play(floor, crowd=30, a_day=40, days_a_check=7)
    assert (story.weak, story.verdicts, story.patches_once_mended) == (["tea"], ["won"], 0)
    assert (story.before, story.published, story.rolled_back) == (1 / 30, 18 / 30, 1 / 30)


def test_of_a_thousand_tests_of_equal_wordings_checked_nightly_few_declare_a_winner():
    assert winners(1000, lead=0) <= 50


def test_a_much_better_wording_usually_wins():
    assert winners(200, lead=0.25) >= 160


async def test_the_benchmarks_threads_differ_in_what_they_measure(floor):
    await turn_seconds(floor, 1)
    arms = floor.sql(
        "SELECT sandboxed, arms[1] <> '' FROM reply_events e JOIN threads t ON t.id = thread_id "
        "WHERE e.tenant_id = %(tenant)s"
    )
    assert arms == [(False, True)] * 21


async def test_the_benchmarks_events_have_one_weak_node(floor):
    await floor.open()
    fill(floor, 4000)
    assert [each["node"] for each in (await floor.run("evolution"))["weak"]] == ["tea"]
