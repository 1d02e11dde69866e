import json
from datetime import date, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from domain.goals import GoalSpec, coerce, read_choice, read_goals, read_time

TODAY = date(2027, 1, 6)  # a Wednesday
DATE = GoalSpec(name="date", type="date")
PARTY = GoalSpec(name="party", type="party", maximum=50)
BUDGET = GoalSpec(name="budget", type="money", per="party")
PLACE = GoalSpec(name="place", type="choice", choices={"云南": ["大理", "Yunnan"], "海南": ["三亚"], "西藏": []})
PHONE = GoalSpec(name="phone", type="phone")
EMAIL = GoalSpec(name="email", type="email")
ROOMS = GoalSpec(name="rooms", type="integer", cues=["间", "房间", "room"])
INSURED = GoalSpec(name="insured", type="boolean", cues=["保险", "insurance"])
NOTE = GoalSpec(name="note", type="text")
GOALS = [DATE, PARTY, BUDGET, PLACE, PHONE, EMAIL, ROOMS, INSURED, NOTE]
KNOWN = {"date": "2027-05-01", "party": 2, "budget": 5000, "place": "云南"}


def read(text, asked=None, known=None, goals=GOALS, **more):
    return read_goals(text, goals, asked=asked, known=known or {}, today=TODAY, **more)


def each(table):
    return [(text, expected) for texts, expected in table.items() for text in texts.split("|")]


DATES = {
    "5月1号|五一|五月一日|５月１日|5 月 1 日|5.1|20270501|5/1|5-1"
    "|五一小长假|勞動節|5月初|5月份|May 1|1st of May|in May": "2027-05-01",
    "5月1日可以吗|5月1日到5日|5月1-5日|May 1-5|5月1日出发，5月5日回来"
    "|5月5日回来，5月1日出发|how about May 1st?": "2027-05-01",
    "国庆|十一|十月一|国庆节期间": "2027-10-01",
    "春节|过年的时候|Chinese New Year": "2027-02-06",
    "大年初三": "2027-02-08",
    "明年春节": "2028-01-26",
    "中秋": "2027-09-15",
    "下周六|下个礼拜六|下周末|next Saturday|Saturday next week": "2027-01-16",
    "周六|这周六|周末|3天后|大后天|this weekend|in three days|on Saturday": "2027-01-09",
    "周一|下周|下周一|this Monday|next week": "2027-01-11",
    "next Friday|15号|月中|the 15th": "2027-01-15",
    "月底|这个月底|1月底|end of the month": "2027-01-31",
    "下个月|下月初|next month|February": "2027-02-01",
    "下个月底|end of February": "2027-02-28",
    "明年三月|2028年3月|March 2028": "2028-03-01",
    "2027/3/5|2027-03-05|27年3月5日|二〇二七年三月五日|March 5th|March 5, 2027|Mar. 5|5 March|3/5/2027": "2027-03-05",
    "1月5日": "2028-01-05",
    "2月29日": "2028-02-29",
    "今天|1月|这周|today": "2027-01-06",
    "明天|明天下午三点|我想明天去看看|tomorrow": "2027-01-07",
    "年底|12月31日|31/12": "2027-12-31",
}


@pytest.mark.parametrize(("text", "expected"), each(DATES))
def test_a_date_is_read_as_people_say_it(text, expected):
    assert read(text, "date").values == {"date": expected}


PARTIES = {
    "我们俩|我们夫妻两个|两个人|2人|两位|2|两个|俩人|我和老婆|我跟我妈"
    "|两口子|my wife and I|me and my husband|two of us|a couple": {"adult": 2},
    "三个人|一家三口|我们仨|两三个人|2-3人|我和爸妈|我和两个朋友|我们三个|family of three|we are 3|three": {"adult": 3},
    "就我一个人|就我自己|就我自己吧|一个人|just me": {"adult": 1},
    "就我跟老王|就我和我表哥|我和小李一起去": {"adult": 2},
    "我和老婆还有小王": {"adult": 3},
    "十一|十一个人": {"adult": 11},
    "两大一小|2大1小|我和老婆带一个孩子|两个大人，一个小孩|大人2个小孩1个|三个人，其中一个小孩|两个人带一个5岁的孩子": {
        "adult": 2,
        "child": 1,
    },
    "三个人，两大一小|两大一小，一共三个人|我和老婆带孩子"
    "|两大一小，孩子5岁|two adults and a kid|3 people including 1 child": {
        "adult": 2,
        "child": 1,
    },
    "我带两个孩子|me and 2 kids": {"adult": 1, "child": 2},
    "两个大人两个老人一个婴儿": {"adult": 2, "senior": 2, "infant": 1},
}


@pytest.mark.parametrize(("text", "fares"), each(PARTIES))
def test_a_party_is_counted_by_fare_type(text, fares):
    reading = read(text, "party")
    assert (reading.values, reading.parties) == ({"party": sum(fares.values())}, {"party": fares})


SUMS = {
    "五千|5k|5000|5千|3000-5000|3千到5千|人均5000左右|五千一个人"
    "|五千块钱一个人|一个人五千|5000/人|不超过5000块|一共两万|20000 in total": 5000,
    "five thousand|between $3000 and $5000|5000够吗|5000差不多能接受|RMB5000": 5000,
    "1万2|1.2万|一万二|1w2|1万2千|12,000": 12000,
    "一万五|一万五一个人": 15000,
    "三四千": 4000,
    "$1,200|twelve hundred dollars": 1200,
    "一共一万": 2500,
    "12.5元|12块5|一共50": "12.50",
}


@pytest.mark.parametrize(("text", "expected"), each(SUMS))
def test_money_is_exact_and_per_head(text, expected):
    assert read(text, "budget", {"party": 4}).values == {"budget": expected}


def test_a_sum_for_everyone_waits_until_the_heads_are_known():
    assert read("一共一万", "budget").values == {}
    assert read("一共一万，三个人", "budget").values == {"budget": "3333.33", "party": 3}


@pytest.mark.parametrize("asked", [None, "date", "party", "budget"])
@pytest.mark.parametrize(
    "text",
    [
        *(
            "5月1日出发三个人预算五千",
            "预算五千三个人五一走",
            "五一三个人五千",
            "5月1日，3人，5000",
            "5月1号 3个人 预算 5000",
        ),
        *(
            "一共三个人，一共一万五，5月1日",
            "3 people on May 1st with a budget of $5,000",
            "五一三个人玩5天4晚，人均5k",
        ),
    ],
)
def test_one_sentence_can_answer_several_goals(text, asked):
    reading = read(text, asked)
    assert (reading.values, reading.rest) == ({"date": "2027-05-01", "party": 3, "budget": 5000}, "")


CORRECTIONS = {
    "不对，是三个人|不是两个人，是三个|不是两个人是三个人"
    "|不对，是三个|两个人改成三个人|两个人，哦不对，三个人|再加一个人": {"party": 3},
    "no, three people|not two, three|3 people instead of 2 people|one more person|算了，还是三个人吧|人数改成3": {
        "party": 3
    },
    "改成5月3日|改成3号|不是5月1日，是3号|5月1日不行，5月3日吧|能改到5月3日吗|change from May 1 to May 3": {
        "date": "2027-05-03"
    },
    "预算改成8000|不是五千是八千|不对，八千|actually make it 8k": {"budget": 8000},
    "预算再加1000|预算多1000": {"budget": 6000},
    "另外改成4个人|also make it 4 people|actually more than 4 people": {"party": 4},
    "不去云南了，去海南|换成三亚": {"place": "海南"},
}


@pytest.mark.parametrize("asked", ["phone", "insured", "note"])
@pytest.mark.parametrize(("text", "expected"), each(CORRECTIONS))
def test_a_correction_changes_only_what_it_names(text, expected, asked):
    assert read(text, asked, KNOWN).values == expected


@pytest.mark.parametrize(
    ("text", "fares"),
    each(
        {
            "再加一个小孩|还有一个孩子|add a child|孩子是两个": {"adult": 2, "child": 2},
            "少一个大人|一个大人不去了": {"adult": 1, "child": 1},
            "不是一个孩子，是三个": {"adult": 2, "child": 3},
            "其中两个是小孩": {"adult": 1, "child": 2},
            "再加上我妈": {"adult": 3, "child": 1},
            "改成四个人": {"adult": 4},
        }
    ),
)
def test_a_party_changes_from_what_is_known(text, fares):
    assert read(text, None, {"party": 3}, parties={"party": {"adult": 2, "child": 1}}).parties == {"party": fares}


@pytest.mark.parametrize("asked", ["date", "party", "budget", "place"])
@pytest.mark.parametrize("known", [{}, KNOWN])
@pytest.mark.parametrize(
    "text",
    [
        *(
            "5岁",
            "孩子5岁",
            "5天4晚",
            "A-1024",
            "订单号20270501",
            "下午3点",
            "等一下",
            "预算一般",
            "我上次花了五千",
            "地铁5号线",
        ),
        *(
            "500元的住宿标准是什么意思？",
            "5月1日你们上班吗",
            "明天再说",
            "今天天气不错",
            "我和老婆商量一下",
            "5月1日不行",
        ),
        *("一个小孩要门票吗", "May I ask something", "I may go", "my wife likes beaches", "云南冷不冷", "千万别太累"),
        *("农历八月十五", "酒店换成500元的", "sorry I have 3 questions", "我自己再看看", "就我所知不便宜"),
    ],
)
def test_what_is_about_something_else_changes_nothing(text, known, asked):
    reading = read(text, asked, known)
    assert (reading.values, reading.rejected, reading.rest) == ({}, {}, text)


@pytest.mark.parametrize(("text", "asked"), [("3", "date"), ("5000", None), ("三亚", "party"), ("要", "date")])
def test_a_bare_answer_is_only_for_the_asked_goal(text, asked):
    assert read(text, asked).values == {}


@pytest.mark.parametrize(
    ("text", "asked", "reason"),
    [
        ("2月30日", "date", "invalid"),
        ("13月1日", "date", "invalid"),
        ("2051年春节", "date", "invalid"),
        ("昨天", "date", "past"),
        ("2026年5月1日", "date", "past"),
        ("0个人", "party", "range"),
        ("-3", "party", "range"),
        ("一百个人", "party", "range"),
        ("2.5个人", "party", "invalid"),
        ("-500元", "budget", "range"),
        ("1380013800", "phone", "invalid"),
        ("li@example", "email", "invalid"),
    ],
)
def test_an_unacceptable_value_is_rejected_with_the_reason(text, asked, reason):
    reading = read(text, asked)
    assert (reading.values, reading.parties, reading.rejected) == ({}, {}, {asked: reason})


@pytest.mark.parametrize(
    ("text", "asked", "expected"),
    [
        ("13800138000", "budget", {"phone": "13800138000"}),
        ("电话+86 138-0013-8000", None, {"phone": "13800138000"}),
        ("+1 (415) 555-0132", "phone", {"phone": "+14155550132"}),
        ("邮箱是Li.5@Example.com。", None, {"email": "li.5@example.com"}),
        ("我想去大理", None, {"place": "云南"}),
        ("第二个", "place", {"place": "海南"}),
        ("3", "place", {"place": "西藏"}),
        ("云南或者海南", "place", {}),
        ("三个人两间房不要保险", None, {"party": 3, "rooms": 2, "insured": False}),
        ("2 rooms with insurance", None, {"rooms": 2, "insured": True}),
        ("保险就不用了", None, {"insured": False}),
        ("I don't need any insurance", None, {"insured": False}),
        ("保险公司太多了", None, {}),
        ("要的", "insured", {"insured": True}),
        ("不用了，谢谢", "insured", {"insured": False}),
        ("好的，不需要", "insured", {"insured": False}),
        ("不知道", "insured", {}),
        ("中山路5号，放門口", "note", {"note": "中山路5号，放門口"}),
        ("张三，13800138000", "note", {"note": "张三", "phone": "13800138000"}),
        ("运费多少", "note", {}),
        ("张三", "date", {}),
    ],
)
def test_the_other_types_are_read(text, asked, expected):
    assert read(text, asked).values == expected


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("两个人，含早餐吗？", "含早餐吗？"),
        ("两个人 有优惠吗", "有优惠吗"),
        ("两个人多少钱", "两个人多少钱"),
        ("好的，两个人", ""),
    ],
)
def test_a_question_beside_an_answer_is_left_to_be_answered(text, rest):
    reading = read(text, "party")
    assert (reading.values, reading.rest) == ({"party": 2}, rest)


@pytest.mark.parametrize(
    "text", ["5月1日出发5月5日返回", "返回5月5日出发5月1日", "5月5日返回，5月1日出发", "5月1日到5日", "May 1-5"]
)
def test_cues_and_order_tell_two_dates_apart(text):
    goals = [GoalSpec(name="out", type="date", cues=["出发"]), GoalSpec(name="back", type="date", cues=["返回"])]
    assert read(text, "back", goals=goals).values == {"out": "2027-05-01", "back": "2027-05-05"}


def test_a_long_message_answers_only_a_text_goal():
    text = "两个人，" * 300 + "谢谢"
    assert read(text, "party").values == {}
    assert read(text, "note").values == {"note": text}


def test_a_goal_that_allows_the_past_looks_back():
    goals = [GoalSpec(name="bought", type="date", future=False)]
    assert read("12月20日", "bought", goals=goals).values == {"bought": "2026-12-20"}


@pytest.mark.parametrize(
    ("goal", "values", "expected"),
    [
        (PARTY, ["3", 3.0, 3, "两大一小"], 3),
        (PARTY, [0, 51, 2.5, True, None, [3], "many", float("nan"), 10**400], None),
        (BUDGET, ["5000元", "5,000", 5000.0], 5000),
        (BUDGET, [12.5, "12.50"], "12.50"),
        (DATE, ["2027-05-01", "2027-05-01T09:00:00", "五一"], "2027-05-01"),
        (DATE, ["2026-05-01", "2027-02-30", 5], None),
        (PLACE, ["云南", "yunnan"], "云南"),
        (PLACE, ["火星", 1], None),
        (INSURED, [False, "false", "no"], False),
        (PHONE, [13800138000], "13800138000"),
        (NOTE, [" ", "null", {}], None),
    ],
)
def test_a_proposed_value_is_stored_only_if_the_goal_accepts_it(goal, values, expected):
    assert [coerce(goal, value, TODAY) for value in values] == [expected] * len(values)


@pytest.mark.parametrize(
    ("settings_", "message"),
    [
        ({"type": "choice"}, "needs `choices`"),
        ({"type": "date", "per": "party"}, "only a money goal"),
        ({"type": "text", "maximum": 3}, "only integer"),
        ({"type": "party", "maximum": 0}, "above the maximum"),
    ],
)
def test_a_goal_with_settings_that_cannot_work_is_refused(settings_, message):
    with pytest.raises(ValidationError, match=message):
        GoalSpec(name="goal", **settings_)


TIMES = {
    "下午三点半|15:30|3:30 PM|三点半|下午3点30分|half past three|不是两点，是三点半": time(15, 30),
    "at 9:30am|at 9:30": time(9, 30),
    "at 9pm": time(21),
    "3pm|15:00|明天下午3点两个人|at 3|3 in the afternoon": time(15),
    "上午十点一刻|10:15": time(10, 15),
    "晚上八点|8 o'clock tonight": time(20),
    "中午|中午12点|12pm|noon": time(12),
    "12am|晚上12点": time(0),
    "25:00|10:75|便宜一点|5月1日|三个人": None,
}


@pytest.mark.parametrize(("text", "expected"), each(TIMES))
def test_a_time_of_day_is_read(text, expected):
    assert read_time(text) == expected


PICKS = {
    "第一个|1|the first one|大理那个|云南大理5日游": 0,
    "第二个|2|选2吧|②|option 2|倒数第二个|丽江|7日的|不要第一个，要第二个": 1,
    "the last one|最后一个|海南|beach please": 2,
    "云南|4|第五个|0|两个人|2个|不要第二个|大理和海南|第一个还是第二个|最后再问一下|好的|": None,
}


@pytest.mark.parametrize(("text", "expected"), each(PICKS))
def test_an_item_is_picked_by_its_place_or_its_own_words(text, expected):
    assert read_choice(text, ["云南大理5日游", "云南丽江7日游", "海南 Beach Week"]) == expected


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(0, 360), st.integers(1, 50), st.integers(100, 99_999), st.sampled_from(["", " ", "，"]), st.data())
def test_answers_are_read_in_any_order(days, heads, budget, separator, data):
    day = TODAY + timedelta(days)
    parts = data.draw(st.permutations([f"{day.month}月{day.day}日", f"{heads}个人", f"预算{budget}元"]))
    assert read(separator.join(parts)).values == {"date": day.isoformat(), "party": heads, "budget": budget}


PIECES = [
    *"0139一两五十千万月日号个人大小点元块周年第，-./: k$?",
    "不是",
    "改成",
    "再加",
    "孩子",
    "预算",
    "一共",
    "may ",
    "next ",
    "云南",
    "下",
]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=20),
    st.sampled_from(GOALS),
    st.sampled_from([{}, KNOWN]),
)
def test_any_message_gives_only_values_that_their_goals_accept(text, asked, known):
    reading = read(text, asked.name, known)
    assert json.loads(json.dumps(reading.values)) == reading.values
    for goal in GOALS:
        if goal.name in reading.values and goal is not NOTE:
            assert coerce(goal, reading.values[goal.name], TODAY) == reading.values[goal.name]
    assert all(sum(fares.values()) == reading.values[name] for name, fares in reading.parties.items())
    assert read_choice(text, ["云南", "海南"]) in (None, 0, 1)
    assert isinstance(read_time(text), time | None)


@pytest.mark.parametrize("text", ["就要这个，两把", "就要这个，三条", "来两条", "要2把"])
def test_a_quantity_is_no_place_in_the_list(text):
    assert read_choice(text, ["台灯", "水壶", "毛巾"]) is None
