import asyncio

import pytest

from tests.commerce import LISTEN, crowd, tasks
from tests.harness import ok

TIMES = {"past": "02-28T10:00", "a": "03-02T10:00", "b": "03-02T15:00", "c": "03-03T15:00", "d": "03-09T09:30"}
SLOTS = [{"code": code, "service": "试听课", "starts_at": f"2027-{at}:00+08:00"} for code, at in TIMES.items()]
BOOK = {"type": "appointment", "limit": 3}


@pytest.fixture
async def school(shop):
    ok(await shop.http.post("/api/slots", json=SLOTS))
    await shop.publish([{"id": "book", **BOOK}])
    return shop


async def bookings(shop):
    return [booking for booking in ok(await shop.http.get("/api/bookings"))["items"] if booking["status"] == "booked"]


@pytest.mark.parametrize(
    ("answers", "slot"),
    [
        (["2"], "b"),
        (["第三个"], "c"),
        (["明天下午三点"], "b"),
        (["上午十点"], "a"),
        (["March 9 at 9:30am"], "d"),
        (["3月9日", "1"], "d"),
        (["下午三点", "3月3日下午三点"], "c"),
        (["后天上午十点我有空", "2月30日上午十点", "明天不行，后天上午十点", "1"], "c"),
        (["明天晚上八点", "第一个"], "a"),
    ],
)
async def test_a_slot_is_picked_by_number_or_by_date_and_time(school, answers, slot):
    thread = await school.thread()
    assert "1. 2027-03-02 10:00 试听课" in (await thread.say("你好")).reply
    for answer in answers:
        assert await bookings(school) == []
        values = await thread.say(answer)
    assert [booking["slot"] for booking in await bookings(school)] == [slot]
    assert TIMES[slot][6:] in values.reply


async def test_a_side_task_books_the_time_that_its_own_message_gives(school):
    await school.publish([LISTEN], **tasks(book=("预约", BOOK)))
    assert (await (await school.thread()).say("预约明天下午三点")).reply == "已为您预约 2027-03-02 15:00 的试听课。"


async def test_only_one_of_several_customers_gets_the_last_place(school):
    threads = await crowd(school, "你好")
    replies = await asyncio.gather(*(thread.say("1") for thread in threads))
    assert sorted("刚被约走" in values.reply for values in replies) == [False, True, True, True]
    assert len(await bookings(school)) == 1


async def test_a_booked_slot_cannot_be_moved_until_staff_cancel_the_booking(school):
    (thread,) = await crowd(school, "你好", "1", size=1)
    for change in ({"capacity": 0}, {"starts_at": "2027-03-05T10:00:00Z"}):
        assert (await school.http.post("/api/slots", json=[SLOTS[1] | change])).status_code == 409
    assert (await school.http.delete("/api/slots/a")).status_code == 409
    (booking,) = await bookings(school)
    for _ in range(2):
        ok(await school.http.post(f"/api/bookings/{booking['id']}/cancel"))
    await school.server.settle()
    assert (await thread.replies())[2:] == ["您在 2027-03-02 10:00 的试听课预约已取消。"]
    assert {slot["booked"] for slot in ok(await school.http.get("/api/slots"))["items"]} == {0}
    ok(await school.http.delete("/api/slots/a"))


async def test_with_no_free_slot_it_leaves_by_none(shop):
    await shop.publish([{"id": "book", **BOOK}])
    thread = await shop.thread()
    assert "目前没有可约的时间" in (await thread.say("你好")).reply
    assert (await thread.log())[-1]["result"] == "none"
