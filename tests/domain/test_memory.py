import json
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain import habits
from domain.errors import Invalid
from domain.facts import FACTS_PER_CONTACT, current, revised
from domain.tokens import as_data, tokens_in


def day(n):
    return datetime(2027, 1, 1, tzinfo=UTC) + timedelta(days=n)


def heard(facts, n, by="thread", **changes):
    return revised(facts, changes, by, day(n), 90)


def on(n, facts):
    return {fact["text"]: fact["confidence"] for fact in current(facts, day(n), 90)}


def test_a_fact_fades_at_one_rate_however_often_others_are_written():
    facts = heard([], 0, city="杭州")
    assert [on(n, facts) for n in (0, 90, 180)] == [{"杭州": 0.7}, {"杭州": 0.35}, {}]
    assert on(90, heard(facts, 45, pet="猫"))["杭州"] == 0.35


def test_a_repeat_renews_a_fact_and_a_correction_replaces_it():
    facts = heard(heard([], 0, city="杭州"), 0, City="杭州")
    assert on(0, facts) == {"杭州": 0.85}
    assert on(150, heard(facts, 150, city="杭州")) == {"杭州": 0.7}
    assert on(1, heard(facts, 1, city="苏州")) == {"苏州": 0.7}
    assert heard(facts, 1, city=None) == []


def test_the_weakest_facts_make_room_but_never_staffs():
    facts = heard(heard([], 0, None, name="安姐"), 0, old="旧")
    many = {f"t{n}": f"f{n}" for n in range(FACTS_PER_CONTACT)}
    kept = on(1, heard(facts, 1, **many, name=None))
    assert (len(kept), kept["安姐"], "旧" in kept) == (FACTS_PER_CONTACT, 1, False)
    assert on(9999, facts) == {"安姐": 1}
    with pytest.raises(Invalid, match="at most 30 facts"):
        heard(facts, 1, None, **many)


def test_habits_need_a_few_messages_and_follow_a_change():
    counts = habits.counted({}, ["你好"], 9, "zh")
    assert habits.described(counts) == {}
    for text, hour, language in (("在吗", 9, "zh"), ("is it in stock 😀 " * 20, 22, "en")):
        for _ in range(60):
            counts = habits.counted(counts, [text] * 10, hour, "zh")
        assert (habits.described(counts)["language"], habits.described(counts)["active_hours"]) == (language, [hour])
    assert (habits.described(counts)["message_length"], habits.described(counts)["uses_emoji"]) == ("long", True)


def test_a_chinese_character_costs_what_four_letters_do():
    assert [tokens_in(text) for text in ("", "运费多少", "how much is it, then", "订单 A-1024")] == [0, 4, 5, 4]


@settings(derandomize=True)
@given(st.lists(st.sampled_from(["<", "/", " ", "\\", "memory", ">", "\n", '"', "5"])).map("".join))
def test_quoted_text_reads_back_the_same_and_holds_no_tag(text):
    quoted = as_data(text)
    assert json.loads(quoted) == text
    assert not any(tag in quoted for tag in ("</", "<memory", "\n"))
