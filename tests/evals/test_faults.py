from dataclasses import replace

import pytest

from evals.faults.checks import Money, Record, Said, violations
from evals.faults.run import run
from evals.faults.scripts import TOTAL_FEN, Purchase, script

REFUND = script(1)
REPLIES = ["工单 T-1", "还是 T-1", "满 99 元包邮"]
TRANSCRIPT = [
    said
    for n, (turn, reply) in enumerate(zip(REFUND.turns, REPLIES, strict=True))
    for said in (Said("customer", REFUND.message_id(n), turn.text), Said("assistant", f"r{n}", reply))
]
SOUND = Record(TRANSCRIPT, REPLIES, tickets=["T-1"], orders=[], statuses=["success"] * 3)


@pytest.mark.parametrize(
    ("harm", "told"),
    [
        ({"transcript": TRANSCRIPT[:-1]}, "answered once"),
        ({"transcript": [*TRANSCRIPT, TRANSCRIPT[-1]]}, "was followed by"),
        ({"transcript": TRANSCRIPT[2:4] + TRANSCRIPT[:2] + TRANSCRIPT[4:]}, "in order"),
        ({"transcript": [*TRANSCRIPT[:-1], TRANSCRIPT[1]]}, "was answered with"),
        ({"heard": REPLIES[:-1]}, "the client heard None"),
        ({"tickets": ["T-1", "T-2"]}, "2 tickets"),
        ({"tickets": ["T-2"]}, "never told of T-2"),
        ({"orders": ["O-1"]}, "1 orders"),
        ({"statuses": ["success", "success", "pending"]}, "pending"),
    ],
)
def test_the_check_notices_each_kind_of_harm(harm, told):
    assert violations(REFUND, SOUND) == []
    assert told in violations(REFUND, replace(SOUND, **harm))[0]


@pytest.mark.parametrize("times", [0, 1, 2])
def test_the_check_wants_a_reminder_exactly_once(times):
    reminded = replace(REFUND, later=("再见",))
    transcript = TRANSCRIPT + [Said("assistant", "later", "再见")] * times
    record = replace(SOUND, transcript=transcript, statuses=["success"] * 4)
    assert (violations(reminded, record) == []) is (times == 1)


@pytest.mark.parametrize(
    ("harm", "told"),
    [
        ({"heard": REPLIES[:-1]}, ["never delivered"]),
        ({"heard": [*REPLIES, REPLIES[0]]}, ["too often"]),
        ({"heard": [*REPLIES, REPLIES[0]], "resent": REPLIES[:1]}, ["too often"]),
        ({"heard": [*REPLIES[1:], REPLIES[0]]}, ["out of order"]),
        ({"heard": [*REPLIES[1:], REPLIES[0]], "resent": REPLIES[:1]}, []),
    ],
)
def test_the_check_goes_by_what_the_platform_delivered(harm, told):
    found = violations(replace(REFUND, channel="telegram"), replace(SOUND, **harm))
    assert all(words in each for words, each in zip(told, found, strict=True))


@pytest.mark.parametrize(
    "harm",
    [{}, {"charges": [TOTAL_FEN] * 2}, {"refunds": [100] * 2}, {"refunds": []}, {"payable": 1}, {"received": 0}],
)
def test_the_check_wants_one_charge_and_one_refund_on_both_sides(harm):
    money = replace(Money("paid", TOTAL_FEN, 100, [TOTAL_FEN], [100], 0), **harm)
    buying = replace(REFUND, purchase=Purchase("alipay", "once", 100))
    assert len(violations(buying, replace(SOUND, orders=["T-1"], money=money))) == len(harm)


@pytest.mark.filterwarnings("ignore:Request failed, attempting reconnect")
async def test_a_kill_and_two_restarts_lose_and_double_nothing(tmp_path):
    report = await run(tmp_path, conversations=24, rounds=1, seed=3, mishaps=False)
    assert report.violations == []
    counts = {"messages": 78, "of them on channels": 39, "tickets": 6, "timers": 6, "orders paid": 6, "refunds": 0}
    assert report.done == counts
    assert report.endured["client retries"] + report.endured["unacknowledged webhooks"] > 0
