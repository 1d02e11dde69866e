import pytest

from domain.review import DIMENSIONS, PASSES, score_of
from guards.scoring import Setting, by_rule

PLAIN = {"creative": False, "replaced": False}
ASKED = Setting("运费多少？", is_question=True, sources=["满 99 元包邮，否则运费 8 元。"])


def test_a_plain_answer_has_full_marks_in_eight_dimensions():
    score = by_rule("满 99 元包邮 [1]。", ASKED, PLAIN)
    assert (score["total"], len(score["dimensions"]), score["findings"]) == (160, 8, [])


@pytest.mark.parametrize(
    ("draft", "finding", "passes"),
    [
        ("运费 8 元，爱买不买。", "rude", False),
        ("{{ name }}您好，运费 8 元。", "placeholder", False),
        ("运费多少？", "parrots", False),
        ("好的。", "filler", True),
        ("运费 8 元，", "cut_off", True),
        ("Shipping is 8 yuan below 99.", "language", True),
        ("根据知识库，**运费** 8 元。", "stiff", True),
    ],
)
def test_a_fault_costs_marks_and_only_what_is_never_right_fails_alone(draft, finding, passes):
    score = by_rule(draft, ASKED, PLAIN)
    assert (finding in score["findings"], score["total"] < 160, score["total"] >= PASSES) == (True, True, passes)


def test_a_replaced_word_caps_the_total_and_a_creative_scene_weighs_manner_more():
    full = dict.fromkeys(DIMENSIONS, 20)
    creative = {"creative": True, "replaced": False}
    assert score_of(full, [], {"creative": False, "replaced": True})["total"] == 135
    assert score_of(full, [], creative)["total"] == 160
    assert [score_of(full | {"naturalness": 0}, [], scale)["total"] for scale in (PLAIN, creative)] == [140, 130]
