"""Scoring a draft by rule. Rules see form, not truth: a draft starts with full marks, and each fault takes some off."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from domain.review import DIMENSIONS, FULL_MARKS, Dimension, Scale, Score, score_of
from domain.text import Language, fold, language_of
from guards.repeats import bigrams, similarity

LONG = 600  # letters, of which an English word counts as two

_PLACEHOLDER = re.compile(
    r"\{\{?\s*[a-z_.]{3,30}\s*\}\}?|[\[<](?:insert|your|customer|company|客户|公司|此处|填写|插入)[^]>\n]{0,20}[]>](?!\()"
    r"|(?<!x)x{2,} ?(?:元|先生|女士)|lorem ipsum"
)
_RUDE = re.compile(
    r"(?:^|[,。!你给我])滚(?:[,。!吧蛋开]|$)|[你您](?:是不是|真是?|这个|个){1,2}(?:傻|蠢|笨|有病|白痴)|闭嘴|关我[屁什]么?事|爱买不买"
    r"|别烦我|买不起就?别|\b(?:shut up|go away[.!]|not my problem)"
    r"|\byou(?:'re| are) (?:an? |so )?(?:idiot|stupid|dumb|moron)"
)
_FILLER = re.compile(
    r"(?:好的?|嗯+|哦+|收到|我?(?:知道|明白|了解)了?|\b(?:ok(?:ay)?|all right|noted|i see|got it)\b|\W)+"
)
_STIFF = re.compile(
    r"综上所述|根据(?:所?提供的|上述|以上)(?:资料|信息|上下文)|知识库|\b(?:provided context|knowledge base)\b"
)
_MARKDOWN = re.compile(r"(?m)^#{1,6} |```|^\|.*\|$|\*\*\S")
_CUT_OFF = re.compile(r"(?:[,、(]|\b(?:and|the|to|of|but))\s*$")
_SENTENCE_END = re.compile(r"[。!?\n]|\. ")
_UNIT = re.compile(r"[a-z]{1,3}|\w")


class Setting(NamedTuple):
    """What a draft is scored against."""

    message: str = ""
    is_question: bool = False
    language: Language = "zh"
    sources: Sequence[str] = ()
    last_reply: str = ""
    has_logged_word: bool = False


def _parrots(text: str, setting: Setting) -> bool:
    return setting.is_question and text.endswith("?") and similarity(text, setting.message) == 1


def _has_placeholder(text: str, setting: Setting) -> bool:
    return any(all(found not in fold(source) for source in setting.sources) for found in _PLACEHOLDER.findall(text))


def _is_off_topic(text: str, setting: Setting) -> bool:
    said = bigrams(text)
    return setting.is_question and all(said.isdisjoint(bigrams(each)) for each in (setting.message, *setting.sources))


def _repeats_itself(text: str, _setting: Setting) -> bool:
    sentences = [sentence for sentence in _SENTENCE_END.split(text) if len(sentence) > 8]
    return len(set(sentences)) < len(sentences)


Fault = tuple[Callable[[str, Setting], object], Mapping[Dimension, int]]

# More than 40 marks fail a draft. Only the first three do so alone, since only they are never right.
_FAULTS: Mapping[str, Fault] = {
    "rude": (lambda text, _: _RUDE.search(text), {"professionalism": 20, "compliance": 20, "goal_alignment": 20}),
    "placeholder": (_has_placeholder, {"professionalism": 20, "completeness": 15, "naturalness": 20}),
    "parrots": (_parrots, {"relevance": 20, "completeness": 20, "goal_alignment": 20}),
    "filler": (lambda text, at: at.is_question and _FILLER.fullmatch(text), {"completeness": 12, "goal_alignment": 6}),
    "off_topic": (_is_off_topic, {"relevance": 8, "knowledge_consistency": 4}),
    "language": (lambda text, at: language_of(text, at.language) != at.language, {"relevance": 4, "naturalness": 6}),
    "cut_off": (lambda text, _: _CUT_OFF.search(text), {"completeness": 12, "professionalism": 6}),
    "repeats_itself": (_repeats_itself, {"naturalness": 8, "human_likeness": 8}),
    "same_as_last": (lambda text, at: text == fold(at.last_reply), {"human_likeness": 4}),
    "long": (lambda text, _: len(text) > LONG and len(_UNIT.findall(text)) > LONG, {"human_likeness": 6}),
    "markdown": (lambda text, _: _MARKDOWN.search(text), {"naturalness": 4}),
    "stiff": (lambda text, _: _STIFF.search(text), {"naturalness": 2, "human_likeness": 4}),
    "logged_word": (lambda _, at: at.has_logged_word, {"compliance": 4}),
}


def by_rule(draft: str, setting: Setting, scale: Scale) -> Score:
    text, marks = fold(draft), dict.fromkeys(DIMENSIONS, FULL_MARKS)
    found = [name for name, (applies, _) in _FAULTS.items() if applies(text, setting)]
    for name in found:
        for dimension, lost in _FAULTS[name][1].items():
            marks[dimension] = max(0, marks[dimension] - lost)
    return score_of(marks, found, scale)
