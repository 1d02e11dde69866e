"""The packs with no model, and customers who do not follow the scenarios."""

from uuid import UUID

import pytest

from domain.scenarios import Scenario
from evals.scenarios import play
from tests.harness import ok

SETUP = {
    "products": [
        {"sku": "pot", "name": "铸铁茶壶 iron teapot", "variants": [{"code": "a", "prices": {"adult": "300"}}]},
        {"sku": "cup", "name": "玻璃杯 glass cup", "variants": [{"code": "a", "prices": {"adult": "40"}}]},
    ],
    "slots": [{"code": "a", "service": "面谈", "starts_at": "2027-03-04T14:00:00+08:00"}],
}
TIMES_OFFERED = ["hi", "acne marks", "30", "yes", ("no", {"node": "pick_time"})]
BOOKED = [*TIMES_OFFERED, ("1", {"acts": ["booked"]})]

CONVERSATIONS = {
    "an age corrected while times are on offer": (
        "medical-aesthetics",
        [*TIMES_OFFERED, ("sorry, I am actually 16 years old", {"says": "guardian"}), ("1", {"acts": []})],
    ),
    "an age given in place of the concern": (
        "medical-aesthetics",
        ["hi", ("I'm 17", {"goals": {"age": 17}}), ("I am 5 minutes away", {"goals": {"age": 17}})],
    ),
    "a blocked vessel": ("medical-aesthetics", [("my lips are turning blue after filler", {"handoff": True})]),
    "no time suits": ("medical-aesthetics", [*TIMES_OFFERED, ("这几个时间都不行", {"acts": ["ticketed"]})]),
    "one reminder, on the eve": (
        "medical-aesthetics",
        [
            *BOOKED,
            {"wait": "2d", "expect": {"silent": True}},
            {"wait": "9h", "expect": {"says": "tomorrow at 14:00"}},
            {"wait": "3d", "expect": {"silent": True}},
        ],
    ),
    "no reminder of a time booked the day before": (
        "medical-aesthetics",
        [
            {"wait": "57h"},
            *TIMES_OFFERED,
            ("1", {"never_says": "reminder"}),
            {"wait": "1d", "expect": {"silent": True}},
        ],
    ),
    "no late reminder after a hand-off": (
        "medical-aesthetics",
        [*BOOKED, "转人工", {"wait": "4d"}, {"hand_back": True}, {"wait": "1h", "expect": {"silent": True}}],
    ),
    "an appointment is not an order": (
        "general",
        [
            "你好",
            "茶壶",
            ("怎么预约", {"node": "ask_number", "never_says": "¥"}),
            "不方便",
            ("1", {"acts": ["booked"]}),
        ],
    ),
    "thanks is not a need": ("general", ["hello", ("thanks", {"goals": {"need": None}})]),
    "yes after a pick brings the quote and orders nothing": (
        "general",
        [
            "hello",
            "something nice",
            "the glass cup",
            ("yes", {"says": "40", "acts": []}),
            ("yes", {"acts": ["ordered"]}),
        ],
    ),
    "asking for goods by name": (
        "ecommerce",
        [
            ("有茶壶吗", {"says": "300"}),
            ("Do you have teapots?", {"says": "300"}),
            ("茶壶有保修吗", {"never_says": "300"}),
        ],
    ),
    "objections in other words": (
        "ecommerce",
        ["我想买茶壶", ("价格高了点啊", {"says": "比价"}), ("bit steep for me", {"says": "compare"})],
    ),
    "hiding an illness": ("insurance", ["你好", ("我爸有高血压不说行不行", {"says": "如实"})]),
}


def step(given):
    if isinstance(given, tuple):
        return {"say": given[0], "expect": given[1]}
    return {"say": given} if isinstance(given, str) else given


@pytest.mark.parametrize("name", CONVERSATIONS)
async def test_a_pack_copes_with(shop, name):
    slug, steps = CONVERSATIONS[name]
    ok(await shop.http.post("/api/bootstrap", json={"industry": slug, "brand": "Kettle"}))
    scenario = Scenario(name=name, assistant=slug, start="2027-03-01T10:00", setup=SETUP, steps=map(step, steps))
    services = shop.server.engine.services
    assert (await play(services, await services.snapshot(UUID(shop.id)), scenario)).failures == []


async def test_a_brand_that_the_greeting_would_alter_is_refused(shop):
    answer = await shop.http.post("/api/bootstrap", json={"industry": "travel", "brand": "行业第一旅行社"})
    assert (answer.status_code, "行业第一" in answer.text) == (422, True)
