"""Finding the values in a clause. Each reader takes its words, so no later one can read them again."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from typing import Any, Literal

from domain.goals import dates, party
from domain.goals.spec import GoalSpec, GoalType, Refused
from domain.goals.times import CLOCKS
from domain.goals.words import NUMBER, TAKEN, THROUGH, amount, any_of, is_filler, pattern, says
from domain.text import fold

# A number has no unit, a count has 个, a measure has some other unit, and noise is no goal's value.
Kind = GoalType | Literal["number", "count", "measure", "noise"]

EMAIL = r"(?<![\w.+-])[\w.+-]{1,64}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){0,4}\.[a-z]{2,24}\b"
PHONE = (
    r"(?<![\da-z-])(?:(?:(?:\+|00)?86[ -]?)?(?P<mobile>1[3-9]\d(?:[ -]?\d{4}){2})|\+[1-9](?:[ ()-]{0,2}\d){7,14}"
    r"|\(?0\d{2,3}[)-]? ?\d{7,8}|[48]00-?\d{3}-?\d{4}|\(?[2-9]\d\d[). -] ?\d{3}[. -]\d{4})(?!\d)"
)
_REFERENCE = (
    r"(?:[单编票卡证账房]号|订单|尾号|航班|\b(?:order|ticket|invoice)(?: number| no\.?"
    r"| id)?(?: is)?)[是为:# ]{0,3}[a-z-]{0,6}\d[\w-]{2,40}"
)
_CODE = r"\b(?!rmb|cny|usd|x\d\b)[a-z]{1,12}[-_#]?\d[\w-]{0,40}|#\d+|\d{10,}|\d+(?:-\d+){2,}"
# Asking for something else counts nothing.
_ANOTHER = r"[换另]一[个条款种家](?![大成小儿孩人老])|\b(?:another|other|different) one\b"
_SIGN = r"(?:[$¥€£]|\b(?:rmb|cny|usd)) ?"
_CURRENCY = r" ?多?(?:元|块钱?|人民币|美[元金]|欧元|港币|[$¥€£]|(?:rmb|cny|usd|yuan|dollars?|bucks|euros?|pounds)\b)"
_UNIT = (
    r"[ -]?(?:周岁|岁半?|个?(?:小时|星期|月)|分钟|公里|公斤|毫升|平米?|日游|星级?|号[楼线]?"
    r"|人[间房份]|[天日晚夜周年间张件台套份次楼层米斤克折%节盒瓶箱]"
    r"|(?:(?:year|yr|month)s?(?:[ -]olds?)?|yo|days?|nights?|weeks?|hours?"
    r"|minutes?|rooms?|tickets?|stars?|km|kg|ml|gb)\b)"
)
_AMOUNT = (
    rf"(?P<minus>(?<![\w\x00])-|负)?(?P<sign>{_SIGN})?"
    rf"(?:(?:{NUMBER}(?:{_CURRENCY})?{THROUGH}|(?<=between ){NUMBER} and |(?<=between \$){NUMBER} and )(?:{_SIGN})?)?"
    rf"(?P<number>{NUMBER})"
)
_LARGE = r"(?:\d\d|[百千万kw元块]|[百千万][\d二三四五六七八九]|左右|以内)"


@dataclass(frozen=True)
class Mention:
    kind: Kind
    value: Any  # for a date, a function of the outlook
    start: int
    words: str
    casual: bool = False  # counts only where the clause is clearly about it
    before: str = ""  # the words since the clause's previous mention
    after: str = ""


Reader = Callable[[re.Match[str]], tuple[Kind, Any, bool]]


def phone_number(match: re.Match[str]) -> str:
    return pattern(r"[^\d+]").sub("", match["mobile"] or match[0])


def _parts(match: re.Match[str]) -> dict[str, str]:
    return {name.rstrip("_"): words for name, words in match.groupdict().items() if words}


def _date(form: dates.Form, match: re.Match[str]) -> tuple[Kind, Any, bool]:
    after = match.string[match.end() :][:12]
    casual = form.casual and not says("^(?:[上下]午|[早晚]上)?就?(?:出发|出行|动身|去|走|入住)", after)
    returning = says("^(?:回|返|结束|退房)", after) or says(
        r"\b(?:back|return\w*) (?:on )?$", match.string[: match.start()][-16:]
    )
    return "date", partial(form.resolve, _parts(match)), casual or returning


def _group(size: int, match: re.Match[str]) -> tuple[Kind, Any, bool]:
    parts = _parts(match)
    return "party", party.group(parts, size), "who" in parts and "size" not in parts


def _amount(kind: Kind, match: re.Match[str]) -> tuple[Kind, Any, bool]:
    parts = _parts(match)
    value = amount(parts["number"]) + amount(parts.get("dimes", "0")) / Decimal(10)
    if "sign" in parts or "currency" in parts:
        kind = "money"
    return "count" if "count" in parts else kind, -value if "minus" in parts else value, False


def _constant(kind: Kind, value: Any = None) -> Reader:
    return lambda _: (kind, value, False)


def _readers(clause: str, goals: Sequence[GoalSpec], asked: GoalType | None) -> Iterator[tuple[str, Reader]]:
    wordings = [fold(word) for goal in goals for words in goal.wordings().values() for word in words]
    yield EMAIL, lambda match: ("email", match[0], False)
    yield _REFERENCE, _constant("noise")
    yield dates.LUNAR, _constant("noise")
    yield PHONE, lambda match: ("phone", phone_number(match), False)
    if asked == "email":
        yield r"(?<![\w.+-])[\w.+-]+@[\w.-]*", _constant("email", Refused("invalid"))
    if asked == "phone":
        yield r"(?<![\w-])[2-9]\d\d[2-9]\d{6}(?!\d)", lambda match: ("phone", match[0], False)
        yield r"(?<![\w-])\d{7,}", _constant("phone", Refused("invalid"))
    yield any_of(word for word in wordings if len(word) > 1 and not word.isdigit()), lambda m: ("choice", m[0], False)
    # Asked how many, 十一 is eleven and not the holiday.
    if not (asked in ("party", "integer", "money") and is_filler(clause.replace("十一", ""))):
        for form in (*dates.FORMS, *dates.ASKED_FORMS) if asked == "date" else dates.FORMS:
            yield form.source, partial(_date, form)
    yield _CODE, _constant("noise")
    yield _ANOTHER, _constant("noise")
    for clock in CLOCKS[:-1]:
        yield clock, _constant("noise")
    # In 五千一个人 and 一个人五千, "one person" is "each".
    yield (
        r"(?:(?<=\d\d)|(?<=[百千万kw元块钱])|(?<=[千万][\d二三四五六七八九])|(?<=左右))一(?:个?人|位)",
        _constant("noise"),
    )
    yield rf"(?<![我就己十])一个?人(?=(?:大概|最多)?(?={NUMBER})[^个]{{0,4}}{_LARGE})", _constant("noise")
    yield rf"(?<![千万]){_AMOUNT}(?<![千万][一二两三四五六七八九]){_UNIT}", partial(_amount, "measure")
    yield rf"(?<=[千万])(?P<number>[一二两三四五六七八九]){_UNIT}", partial(_amount, "measure")
    for source, size in party.FORMS:
        yield source, partial(_group, size)
    suffix = (
        rf"(?:(?P<currency>{_CURRENCY})(?:(?<=块)(?P<dimes>[1-9一二三四五六七八九])[毛角]?(?!\d))?"
        rf"|(?P<count> ?[个名]))?"
    )
    yield _AMOUNT + suffix, partial(_amount, "number")
    yield any_of(word for word in wordings if len(word) == 1), lambda match: ("choice", match[0], True)


def scan(clause: str, goals: Sequence[GoalSpec], asked: GoalType | None) -> tuple[list[Mention], str]:
    """A folded clause's mentions in order, and the clause with their words taken."""
    found: list[Mention] = []
    left = clause

    def take(read: Reader, match: re.Match[str]) -> str:
        kind, value, casual = read(match)
        found.append(Mention(kind, value, match.start(), match[0], casual))
        return TAKEN * len(match[0])

    for source, read in _readers(clause, goals, asked):
        left = pattern(source).sub(partial(take, read), left)
    found.sort(key=lambda mention: mention.start)
    mentions = []
    for mention in found:
        end = mention.start + len(mention.words)
        before, after = left[: mention.start].rpartition(TAKEN)[2], left[end:].partition(TAKEN)[0]
        mentions.append(replace(mention, before=before, after=after))
    return mentions, left
