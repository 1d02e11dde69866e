from datetime import timedelta
from uuid import UUID

import pytest

from domain.experiments import Experiment, Rate, verdict
from tests.learning.desk import BETTER, HELLO, nodes, rewriting


async def started(desk, **body):
    """A test that began ten days ago."""
    experiment = await desk.post(f"{await desk.propose()}/test", **body)
    desk.server.now += timedelta(days=10)
    return experiment


async def sampled(desk, experiment, days_ago=8, **ups):
    for arm, up in ups.items():
        for thumb, count in (("up", up), ("down", 40 - up)):
            await desk.visited(count, thumb=thumb, days_ago=days_ago, arms=[f"{experiment['id']}:{arm}"])


async def checked(desk, experiment):
    return (await desk.run("experiments"))["experiments"][experiment["id"]]


async def test_a_contact_stays_in_one_arm_and_is_logged_in_it_until_the_test_stops(desk):
    experiment, contacts = await started(desk), [f"c{n}" for n in range(20)]
    told = [await desk.opening(contact) for contact in contacts]
    assert set(told) == {HELLO, BETTER}
    assert [await desk.opening(contact) for contact in contacts[:8]] == told[:8]
    await (thread := await desk.thread(chosen := contacts[told.index(BETTER)])).say("你好")
    assert (await desk.items("learning/events", thread_id=thread.id))[0]["arms"] == [f"{experiment['id']}:variant"]
    assert await desk.opening(chosen, sandbox=True) == HELLO
    await desk.configure(personalisation=False)
    assert await desk.opening(chosen) == HELLO
    await desk.configure(personalisation=True)
    await desk.post(f"experiments/{experiment['id']}/stop")
    assert (await desk.opening(chosen), (await desk.items("patches"))[0]["status"]) == (HELLO, "pending")
    await desk.refused(409, f"experiments/{experiment['id']}/stop")


@pytest.mark.parametrize("percent", [5, 30, 95])
def test_the_split_is_the_one_asked_for(percent):
    experiment = Experiment(UUID(int=1), percent, None, {("zh", "a"): "b"})
    served = [experiment.serve("a", "zh", f"c{n}", ())[0] for n in range(10_000)]
    assert served.count("b") == pytest.approx(100 * percent, abs=150)


async def test_a_persons_edit_is_served_at_once_and_ends_the_test(desk):
    experiment = await started(desk, percent=95)
    await desk.publish(nodes("店长写的。"))
    assert await desk.opening() == "店长写的。"
    await desk.run("experiments")
    assert (await desk.get(f"experiments/{experiment['id']}"))["status"] == "stopped"


@pytest.mark.parametrize(
    ("control", "variant", "status"),
    [
        ((0, 10), (10, 10), "running"),
        ((15, 30), (21, 30), "running"),
        ((4000, 10_000), (5000, 10_000), "running"),
        ((4000, 10_000), (4500, 10_000), "lost"),
        ((4000, 10_000), (5010, 10_000), "won"),
    ],
)
def test_a_winner_needs_both_a_lead_over_ten_points_and_the_evidence(control, variant, status):
    assert verdict({"positive": Rate(*control)}, {"positive": Rate(*variant)}, "positive") == status


def test_a_variant_that_gets_more_answers_and_fewer_orders_loses():
    control, variant = ({"replied": Rate(a, 500), "converted": Rate(b, 500)} for a, b in ((100, 90), (400, 10)))
    assert verdict(control, variant, "replied") == "lost"


async def test_a_winner_waits_for_its_seven_days_and_then_for_approval(desk):
    experiment = await started(desk)
    await sampled(desk, experiment, days_ago=6, control=10, variant=35)
    assert await checked(desk, experiment) == "running"
    desk.server.now += timedelta(days=1)
    assert await checked(desk, experiment) == "won"
    (patch,) = await desk.items("patches", status="pending")
    assert patch["evidence"]["experiment"]["results"]["lead"] == 0.625
    assert {await desk.opening(f"c{n}") for n in range(5)} == {HELLO}


async def test_with_auto_apply_a_winner_is_published(desk):
    await desk.configure(learning={"auto_apply": True})
    await sampled(desk, experiment := await started(desk), control=10, variant=35)
    assert (await checked(desk, experiment), await desk.opening()) == ("won", BETTER)


async def test_a_test_that_decides_nothing_ends_after_ninety_days(desk):
    experiment = await started(desk)
    desk.server.now += timedelta(days=81)
    assert await checked(desk, experiment) == "lost"


async def test_by_default_a_variant_for_poor_feedback_waits_for_a_person(model_desk, model):
    model.always("learn", rewriting(BETTER))
    await model_desk.visited(5, thumb="down", days_ago=0)
    await model_desk.visited(4, thumb="up", days_ago=0)
    assert (await model_desk.run("experiments"))["patches"] == []
    await model_desk.visited(1, thumb="down", days_ago=0)
    await model_desk.run("experiments")
    assert [patch["status"] for patch in await model_desk.items("patches")] == ["pending"]


async def test_a_harmful_variant_loses_early_and_is_followed_by_new_ones_until_three_have_lost(model_desk, model):
    desk, variants = model_desk, ["哪天来？", BETTER, "几号到？"]
    await desk.configure(learning={"auto_test": True, "variant_percent": 20})
    model.always("learn", rewriting(*variants))
    await desk.visited(60, thumb="down")
    await desk.run("experiments")
    for _ in variants:
        (experiment,) = await desk.items("experiments", status="running")
        assert experiment["percent"] == 20
        await sampled(desk, experiment, days_ago=0, control=19, variant=0)
        assert await checked(desk, experiment) == "lost"
    lost = [(patch["status"], patch["diff"][0]["after"]) for patch in await desk.items("patches")]
    assert lost == [("lost", variant) for variant in reversed(variants)]
