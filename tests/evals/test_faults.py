from dataclasses import replace

import pytest

from evals.faults.run import run
from evals.faults.scripts import Record, Said, script, violations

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
    reminded = replace(REFUND, reminders=("再见",))
    transcript = TRANSCRIPT + [Said("assistant", "later", "再见")] * times
    record = replace(SOUND, transcript=transcript, statuses=["success"] * 4)
    assert (violations(reminded, record) == []) is (times == 1)


@pytest.mark.filterwarnings("ignore:Request failed, attempting reconnect")
async def test_a_kill_and_two_restarts_lose_and_double_nothing(tmp_path):
    report = await run(tmp_path, conversations=24, rounds=1, seed=3)
    assert report.violations == []
    assert (report.messages, report.tickets, report.orders, report.timers) == (78, 6, 6, 6)
    assert report.interrupted > 0
