"""The score in a customer's answer to a survey: a number, stars, or a verdict such as 非常满意."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from domain.goals.clauses import clauses
from domain.goals.words import SMALL, is_filler, pattern, says
from domain.numerals import value_of

_NUMBER = rf"(?:-?\d+(?:\.\d+)?|(?<![百千万]){SMALL})"
_UNIT = r"(?:分(?![钟期之数])|颗?星(?!期)|\b(?:stars?|points?)\b)"
# 十分满意 is "very satisfied", 五星酒店 is a hotel, and 一分没退 is about money.
_WITH_UNIT = rf"(?!十分(?![吧啊了哦])[\u3400-\u9fff]|一分[钱没不都也])({_NUMBER}) ?{_UNIT}(?!级|酒店| hotel)"
_OUT_OF = rf"({_NUMBER}) ?{_UNIT}? ?(?:/|\bout of\b) ?({_NUMBER})"
# The number in 满分5分 names the scale.
_SCALE = rf"满分是{_NUMBER}分?|(?<=满分){_NUMBER}分?"
_DENIED = r"不是|不[能会想]?[给打值到]|[给打]不了|扣|\b(?:not|never)\b|n't\b"
_AROUND = r"给|打|你们?|您|觉得|感觉|服务|这次|总体|整体|体验|必须|当然|\b(?:i'd|give|rate|you|service|overall|solid)\b"
_CORRECTS = r"不对|[说写打点]错|改[成为]|刚才|上一[题个]|\b(?:i meant|change|correction|make (?:it|that)|previous)\b"
_REQUEST = (
    r"帮我|帮忙|给我[查看发退换订]|查一?下|查查|^我[想要](?:[查问退换订买]|了解|咨询)"
    r"|^(?:please |pls )?(?:check|track|look up|send me|tell me|help me)\b|^i(?: want|'d like| need) to\b"
)

_VERY = r"(?:非常|十分|特别|超级?|相当|极其?|太|很|(?:very|really|extremely) )"
_GOOD = r"(?:满意|好|棒|赞|satisfied|happy|good|great)"
_BAD = r"(?:不满意?|不好|差劲?|糟糕?|失望|不行|(?:dis|un)satisfied|unhappy|disappointed|bad|poor)"
# How far up the scale each verdict stands, in quarters.
_VERDICTS = (
    (0, rf"{_VERY}{_BAD}|差评|最低分|糟透|差极|一点[都也]不{_GOOD}|terrible|awful|horrible"),
    (1, rf"(?:有点|比较|挺)?{_BAD}|(?:不太|不是很|不怎么|不够|not (?:very |so |that )?){_GOOD}"),
    (2, r"一般般?|还行|还可以|还好|凑合|中评|马马虎虎|so-? ?so|average|neutral"),
    (4, rf"{_VERY}(?:{_GOOD}|不错)|满分|最高分|好评|完美|[好棒]极|excellent|perfect|great|amazing|full marks"),
    (3, r"(?:比较|挺|蛮|基本|quite |pretty )?(?:满意|不错|satisfied|good)|[挺蛮]好|not bad"),
)


class Score(NamedTuple):
    value: int
    corrects: bool
    """It is meant for the question before."""
    asks: str
    """What the message also asks, as typed."""


def read_score(message: str, lowest: int, highest: int) -> Score | None:
    """None unless the message gives one whole score on this scale. A number outranks a verdict."""
    parts = clauses(message, (), None)
    stated = [pattern(_SCALE).sub(" ", part.text) for part in parts if part.mood in ("statement", "aside")]
    numbers = {number for text in stated for number in _numbers(text, highest)}
    scores = numbers or _verdicts(stated, lowest, highest)
    if len(scores) != 1 or (score := scores.pop()) not in range(lowest, highest + 1):
        return None
    asks = "".join(part.typed for part in parts if part.mood not in ("statement", "aside"))
    return Score(int(score), any(says(_CORRECTS, text) for text in stated), asks.strip())


def is_request(message: str) -> bool:
    """Whether the customer wants something done, and so is not giving an opinion."""
    return any(says(_REQUEST, part.text) and not says(r"了\W*$|谢", part.text) for part in clauses(message, (), None))


def _numbers(text: str, highest: int) -> list[Decimal]:
    if says(_DENIED, text):
        return []
    if share := pattern(_OUT_OF).search(text):
        return [_value(share[1])] if _value(share[2]) == highest and _is_bare(text.replace(share[0], " ")) else []
    numbers = pattern(_NUMBER).findall(text)
    if numbers and _is_bare(pattern(f"{_NUMBER}|{_UNIT}").sub(" ", text)):
        return [_value(number) for number in numbers]
    if stars := len(pattern("[⭐★🌟]").findall(text)):
        return [Decimal(stars)]
    return [_value(number) for number in pattern(_WITH_UNIT).findall(text)]


def _verdicts(stated: Sequence[str], lowest: int, highest: int) -> set[Decimal]:
    quarters = (
        next((n for n, words in _VERDICTS if says(words, text) and _is_bare(pattern(words).sub(" ", text))), None)
        for text in stated
    )
    return {Decimal(lowest + ((highest - lowest) * n + 2) // 4) for n in quarters if n is not None}


def _is_bare(rest: str) -> bool:
    """Whether the words around a score leave its meaning alone."""
    rest = pattern(f"{_CORRECTS}|{_AROUND}").sub(" ", rest)
    return is_filler(rest) and not says(r"[不没]|\b(?:not|never)\b|n't\b|[个位]", rest.replace("个 ", " "))


def _value(number: str) -> Decimal:
    return -value_of(number) if number.startswith("-") else value_of(number)
