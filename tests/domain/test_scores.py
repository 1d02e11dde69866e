import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.scores import is_request, read_score

SCORES = {
    5: "5|５|5分|五分|满分|给你们打满分！|非常满意|十分满意|很滿意|五星好评|⭐⭐⭐⭐⭐|5/5"
    "|five stars|Very satisfied|必须给个5分|5分，不能再多了",
    4: "4|4分吧|四颗星|我给4分，物流有点慢|满意|挺好的|不错|4 out of 5"
    "|I'd give it a 4|not bad|★★★★☆|很满意，4分|不是5分，是4分",
    3: "三|一般|还行吧|满分5分我给3分|满分5分，3分吧|so-so|3.0",
    2: "两分|不满意|不太满意|不是很满意|not very happy|not great|2 points",
    1: "1|一分|一星|非常不满意|太差了|一点都不满意|terrible",
}


@pytest.mark.parametrize(("text", "score"), [(t, score) for score, texts in SCORES.items() for t in texts.split("|")])
def test_a_score_is_read_however_it_is_put(text, score):
    assert read_score(text, 1, 5).value == score


@pytest.mark.parametrize(
    "text",
    [
        *(
            "0",
            "6",
            "10分",
            "100分",
            "-1",
            "4.5",
            "3或4",
            "3到4分",
            "3-4分",
            "8/10",
            "给不了5分",
            "不给满分",
            "不给好评",
            "扣1分",
        ),
        *(
            "等了5分钟",
            "我们3个人",
            "3个",
            "订单A-1024",
            "5月3日",
            "我住的是五星酒店",
            "一分钱没退",
            "星期三",
            "你好",
            "好的",
            "",
        ),
        *("满分是几分？", "5分是最高吗", "你满意吗", "I have 2 kids", "满分是5分", "十分感谢"),
    ],
)
def test_what_is_not_one_whole_score_on_the_scale_is_no_score(text):
    assert read_score(text, 1, 5) is None


def test_verdicts_follow_the_scale():
    texts = ("非常不满意", "一般", "满意", "满分", "十分", "0")
    assert [read_score(text, 0, 10).value for text in texts] == [0, 5, 8, 10, 10, 0]


def test_a_question_beside_a_score_is_kept_and_a_correction_is_marked():
    assert read_score("5分，什么时候发货？", 1, 5) == (5, False, "什么时候发货？")
    assert read_score("不对，是4分", 1, 5) == read_score("I meant 4", 1, 5) == (4, True, "")


def test_a_request_is_told_from_an_opinion():
    assert all(map(is_request, ["帮我查一下订单A-1024", "我想退货", "please check my order"]))
    assert not any(map(is_request, ["希望发货快一点", "客服很快帮我解决了", "faster shipping"]))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("0159五十两万分星满意不很/-.，？ ⭐outfnie\0", max_size=14) | st.text(max_size=20), st.integers(2, 10))
def test_any_text_gives_a_score_on_the_scale_or_none(text, highest):
    score = read_score(text, 1, highest)
    assert score is None or 1 <= score.value <= highest
