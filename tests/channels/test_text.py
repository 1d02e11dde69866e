import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from channels.rendering import plain
from channels.splitting import Limit, split

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)
LINK, FAMILY, FLAG = "https://a.example/p_1?x=1,2&y=3.", "👨‍👩‍👧", "🇨🇳"
UNITS = st.sampled_from(["bytes", "utf16", "characters"])
PIECES = ["退", "好的。", "，", "word", ". ", " ", "\n", "\n\n", "😀", "e\u0301", FAMILY, FLAG, LINK + "。"]


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("## 行程\n\n- **第一天**：昆明\n* 第二天\n\n---\n> 注意", "行程\n\n• 第一天：昆明\n• 第二天\n\n注意"),
        ("**价格：**100元，共**2**人", "价格：100元，共2人"),
        ("It is *very* __good__, ***really*** ~~bad~~", "It is very good, really bad"),
        ("请看[订单](https://a.example/o_1_2)再付款", "请看订单 https://a.example/o_1_2 再付款"),
        ("[https://a.example](https://a.example)", "https://a.example"),
        ("**[Pay](https://a.example/a_(b))** now", "Pay https://a.example/a_(b) now"),
        ("![图](https://a.example/1.png) <https://a.example/2>", "图 https://a.example/1.png https://a.example/2"),
        ("**https://a.example/__x__/a*b**", "https://a.example/__x__/a*b"),
        ("Use `a_*b*_c`:\n```sh\n# ls *\n```", "Use a_*b*_c:\n# ls *"),
        ("| 房型 | 价格 |\n|---|--:|\n| 双床 | 300 |", "房型 | 价格\n双床 | 300"),
        (r"5 \* 3", "5 * 3"),
    ],
)
def test_markdown_becomes_plain_text(markdown, text):
    assert plain(markdown) == text


@pytest.mark.parametrize(
    "text",
    [
        "尺寸 30*40*50，长*宽*高，2 * 3 * 4",
        "138****1234 或 139****5678，138**12 或 139**34",
        "收件人张**，寄件人李**。",
        "order_id_1 和 a_b@c.example",
        "七天内可退[1][2]，见[1](第三条)",
        "1. 先付款\n2. 再发货\n#1 -5°C\n>500 包邮",
        "3~5 天，好的~~谢谢~~",
    ],
)
def test_what_only_looks_like_markdown_is_kept(text):
    assert plain(text) == text


@seeded
@given(st.lists(st.sampled_from([*"*_`#[]()<>|\\~-\n 好a\x00\ud800", "**", "```", "https://a"])).map("".join))
def test_any_markup_renders_to_storable_text_with_its_words(text):
    rendered = plain(text)
    assert b"\x00" not in rendered.encode()
    assert "```" in text or rendered.count("好") == text.count("好")


def test_wecoms_limit_falls_between_characters():
    assert split("退" * 682 + "😀好", Limit(2048, "bytes")) == ["退" * 682, "😀好"]


@pytest.mark.parametrize(("unit", "parts"), [("bytes", 4), ("utf16", 2), ("characters", 1)])
def test_each_platform_counts_in_its_own_unit(unit, parts):
    assert len(split("😀" * 4, Limit(4, unit))) == parts


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("一二三四五六。七，八九十", ["一二三四五六。", "七，八九十"]),
        ("一二三四五\n六。七八九十", ["一二三四五", "六。七八九十"]),
        ("好。一二三四五六七八九十", ["好。一二三四五六七八", "九十"]),
        ("It is 3.50 today", ["It is 3.50", "today"]),
    ],
)
def test_the_cut_is_at_the_best_boundary_that_leaves_a_full_part(text, parts):
    assert split(text, Limit(10, "characters")) == parts


def test_a_link_keeps_its_chinese_path_and_sheds_words_that_cannot_fit():
    limit = Limit(30, "characters")
    assert split("好" * 10 + "https://a.example/云南六日游", limit)[1] == "https://a.example/云南六日游"
    assert split("https://a.example/1" + "好" * 20, limit)[0] == "https://a.example/1" + "好" * 11


@seeded
@given(st.lists(st.sampled_from(PIECES), min_size=20, max_size=80).map("".join), st.integers(40, 90), UNITS)
def test_no_link_or_emoji_is_cut(text, most, unit):
    parts = split(text, Limit(most, unit))
    for whole in (LINK, FAMILY, FLAG, "e\u0301"):
        assert sum(part.count(whole) for part in parts) == text.count(whole)


@seeded
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join), st.integers(4, 40), UNITS)
def test_parts_fit_and_lose_only_white_space(text, most, unit):
    parts = split(text, limit := Limit(most, unit))
    assert all(0 < limit.size(part) <= most for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())
