"""Dates as people say them. A period (下个月, 国庆) stands for its first day that is still to come."""

from calendar import monthrange
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from domain.goals.festivals import FESTIVALS, festival_in
from domain.goals.words import NUMERAL, ORDINALS, SMALL, THROUGH, pattern
from domain.numerals import value_of

# A form's named groups. A trailing underscore lets a pattern use a name twice.
Parts = dict[str, str]


class Outlook(NamedTuple):
    today: date
    future: bool
    near: date | None = None  # the date under discussion, whose month a lone day is in


_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = {"mon": 0, "tue": 1, "wed": 2, "thu": 3, "fri": 4, "sat": 5, "sun": 6, "日": 6, "天": 6}
_SHIFTS = {"前": -2, "去": -1, "last": -1, "明": 1, "next": 1, "后": 2}
_DAYS = {"大后天": 3, "后天": 2, "明天": 1, "明日": 1, "明早": 1, "明晚": 1, "今天": 0, "今日": 0, "今晚": 0}
_DAYS |= {"昨天": -1, "前天": -2, "day after tomorrow": 2, "tomorrow": 1, "today": 0, "tonight": 0, "yesterday": -1}
_STRETCHES = {"初": 1, "上旬": 1, "中": 15, "中旬": 15, "下旬": 21, "底": 31, "末": 31}
_STRETCHES |= {"early": 1, "beginning": 1, "start": 1, "mid": 15, "middle": 15, "late": 21, "end": 31}

# What follows a number that is not a date.
_COUNTS = (
    r" ?(?:[个位人名口大小岁天晚间张元块千万百点折%]|[kw]\b|(?:people|persons?|adults?|kids?|days?|nights?|of us)\b)"
)
_YEAR = r"(?:(?P<year>(?<!\d)(?:\d\d){1,2}|二[零〇][零〇一二三四五六七八九]{2}) ?年|(?P<years>[今明后去前])年)的? ?"
_DAY = rf"(?P<day>{SMALL})(?: ?[日号]|(?!{_COUNTS}|{NUMERAL}))"
_IN_MONTH = rf"(?:份?的? ?(?:{_DAY}|(?P<stretch>[上中下]旬|[初中底末]))|份)?"
_EN_MONTH = (
    r"\b(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_EN_DAY = rf"\b(?P<day>\d\d?|{'|'.join(ORDINALS)})(?:st|nd|rd|th)?\b"
_EN_YEAR = r"(?:,? (?:(?P<year>(?:19|20)\d\d)\b(?! ?(?:dollars|yuan|each|per))|(?P<years>next|this|last) year))?"
_EN_STRETCH = r"\b(?P<stretch>early|beginning|start|middle|mid|late|end)(?: of)?[ -]"
_EN_WEEKDAY = r"(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day|weekend)"
_WEEKDAY = r"(?P<weekday>[一二三四五六日天末1-7])(?![个位人百千万]|大[\d一两]|(?<=\d)\d)"
# 五一, 六一 and 十一 also occur in 一万五一个人 and 十一个人.
_NOT_A_NUMBER = rf"(?<![\d一二三四五六七八九百千万第双][五六十]一)(?:(?<![五六十]一)|(?!{_COUNTS})|(?=小长假))"
_SHORT_DATE = rf"(?<![\d.])(?P<month>\d\d?)[-.](?P<day>\d\d?)(?![\d.]|{_COUNTS})"
_LONE_DAY = rf"(?<![\d第])(?<!{NUMERAL})(?P<day>{SMALL}) ?(?:号(?![楼线门房院店馆厅码])|日(?![游元内后]))"


def _number(word: str) -> int:
    return ORDINALS.index(word) + 1 if word in ORDINALS else int(value_of(word))


def _shift(word: str) -> int:
    return _SHIFTS.get(word, word.count("下") - word.count("上"))


def _nearest(days: Callable[[int], date], steps: Iterable[int], start: date, future: bool) -> date:
    """The first real date on or after the start, or, looking back, on or before it."""
    for step in steps:
        with suppress(ValueError):
            day = days(step if future else -step)
            if day == start or (day > start) == future:
                return day
    raise ValueError("no such date")


def _yearly(day_in: Callable[[int], date], parts: Parts, view: Outlook) -> date:
    if "year" in parts:
        year = _number(parts["year"])
        if year < 100:
            year += 2000 if year <= view.today.year % 100 + 20 else 1900
        return day_in(year)
    if "years" in parts:
        return day_in(view.today.year + _shift(parts["years"]))
    # Nine years always hold a 29 February.
    return _nearest(lambda step: day_in(view.today.year + step), range(9), view.today, view.future)


def _in_month(year: int, month: int, parts: Parts, today: date) -> date:
    if "day" in parts:
        return date(year, month, _number(parts["day"]))
    first = _STRETCHES.get(parts.get("stretch", ""), 1)
    day = date(year, month, min(first, monthrange(year, month)[1]))
    under_way = day.replace(day=1) <= today.replace(day=1) <= day and ("stretch" not in parts or today.day < first + 10)
    return max(day, today) if under_way else day


def _months_on(start: date, months: int) -> tuple[int, int]:
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    return year, month + 1


def _calendar(parts: Parts, view: Outlook) -> date:
    name = parts["month"][:3]
    month = _MONTHS.index(name) + 1 if name in _MONTHS else _number(parts["month"])
    return _yearly(lambda year: _in_month(year, month, parts, view.today), parts, view)


def _slashed(parts: Parts, view: Outlook) -> date:
    """Month first, unless that cannot be."""
    swapped = {"month": parts["day"], "day": parts["month"]} if int(parts["month"]) > 12 else {}
    return _calendar(parts | swapped, view)


def _festival(parts: Parts, view: Outlook) -> date:
    names = next(names for names in FESTIVALS if pattern(names).fullmatch(parts["festival"]))
    return _yearly(lambda year: festival_in(names, year), parts, view)


def _new_year_day(parts: Parts, view: Outlook) -> date:
    names = next(names for names in FESTIVALS if "春节" in names)
    return _yearly(lambda year: festival_in(names, year) + timedelta(_number(parts["day"]) - 1), parts, view)


def _monthly(parts: Parts, view: Outlook) -> date:
    def day_in(months: int, start: date = view.today) -> date:
        return _in_month(*_months_on(start, months), parts, view.today)

    if "months" in parts:
        return day_in(_shift(parts["months"]))
    if view.near and "day" in parts and ((day := day_in(0, view.near)) >= view.today or not view.future):
        return day
    return _nearest(day_in, range(3), view.today, view.future)


def _weekly(parts: Parts, view: Outlook) -> date:
    today, name = view.today, parts.get("weekday", "mon")
    weekend = name in ("末", "weekend")
    weekday = 5 if weekend else _WEEKDAYS[name[:3]] if name[:3] in _WEEKDAYS else _number(name) - 1
    day = today + timedelta(weekday - today.weekday() + 7 * _shift(parts.get("weeks", "")))
    if (weekend or "weekday" not in parts) and day.isocalendar()[:2] == today.isocalendar()[:2]:
        return max(day, today)
    # 这周一 can be past, but "this Monday" is the one to come.
    if parts.get("weeks", "this") in ("this", "coming"):
        return _nearest(lambda step: day + timedelta(weeks=step), range(2), today, view.future)
    return day


def _later(parts: Parts, view: Outlook) -> date:
    count = _number(parts["count"]) or int(parts["count"] == "a")
    if parts["unit"] in ("月", "month"):
        year, month = _months_on(view.today, count)
        return date(year, month, min(view.today.day, monthrange(year, month)[1]))
    return view.today + timedelta(count * (1 if parts["unit"] in ("天", "day") else 7))


def _year_end(parts: Parts, view: Outlook) -> date:
    return _calendar(parts | {"month": "1" if parts["stretch"] == "初" else "12"}, view)


class Form(NamedTuple):
    source: str
    resolve: Callable[[Parts, Outlook], date]  # raises ValueError for a date that does not exist
    casual: bool = False  # often said of something else: 明天再说, 中山路5号


# Earlier forms take their words first.
FORMS = (
    Form(r"(?<![\w-])(?P<year>(?:19|20)\d\d)[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?![\d-])[日号]?", _calendar),
    Form(r"(?<![\w/.-])(?P<month>\d\d?)[-/.](?P<day>\d\d?)[-/.](?P<year>(?:19|20)\d\d)\b", _slashed),
    Form(rf"(?:{_YEAR})?(?:大年|正月|(?:春节|过年)的?)初(?P<day>[一二三四五六七八九十])", _new_year_day),
    Form(rf"(?:{_YEAR})?(?P<month>(?<!\d)\d\d?|十[一二三]?|[一二三四五六七八九]) ?月{_IN_MONTH}", _calendar),
    Form(rf"(?P<months>下{{1,2}}|[上这本])个?月{_IN_MONTH}", _monthly),
    Form(rf"(?:{_YEAR}|年)年?(?P<stretch>[初底末])", _year_end),
    Form(r"月(?P<stretch>[初中底末])", _monthly),
    Form(rf"{_EN_MONTH} (?:the )?{_EN_DAY}(?!{_COUNTS}|[,:]\d){_EN_YEAR}", _calendar),
    Form(rf"(?<![$.,]){_EN_DAY} (?:of )?{_EN_MONTH}(?! (?:be|go|come|join)){_EN_YEAR}", _calendar),
    Form(rf"(?:{_YEAR})?(?P<festival>{'|'.join(FESTIVALS)}){_NOT_A_NUMBER}(?: (?P<year_>20\d\d)\b)?", _festival),
    Form(
        rf"(?:{_EN_STRETCH}|\b(?:in|for|to|next|this) |^(?=\w+(?: \d{{4}})?(?u:\W)*$)){_EN_MONTH}{_EN_YEAR}", _calendar
    ),
    Form(rf"(?:{_EN_STRETCH})?\b(?P<months>next|this|last) month(?: on the {_EN_DAY})?", _monthly),
    Form(rf"{_EN_STRETCH}(?:the )?month", _monthly),
    Form(r"(?<![\w/.])(?P<month>\d\d?)/(?P<day>\d\d?)(?:/(?P<year>\d\d))?(?![\d/])[日号]?", _slashed),
    Form(rf"{_SHORT_DATE}(?:号|(?= ?(?:出发|出行|走|去|回|返)))", _calendar),
    Form(rf"(?P<weeks>下{{1,2}}|[上这本])个?(?:周|星期|礼拜)(?:{_WEEKDAY})?", _weekly),
    Form(rf"(?<!每)(?:周|星期|礼拜){_WEEKDAY}", _weekly, casual=True),
    Form(rf"\b{_EN_WEEKDAY},? (?P<weeks>next|this) week\b", _weekly),
    Form(rf"\b(?P<weeks>next|this|last|coming) (?:(?:week (?:on )?)?{_EN_WEEKDAY}|week)\b", _weekly),
    Form(rf"\b{_EN_WEEKDAY}\b", _weekly, casual=True),
    Form(rf"(?<!{NUMERAL})(?P<count>{SMALL}) ?个?(?P<unit>天|周|星期|礼拜|月)[以之]?后", _later, casual=True),
    Form(rf"\bin (?P<count>{SMALL}|a) (?P<unit>day|week|month)s?\b", _later, casual=True),
    Form(f"(?P<name>{'|'.join(_DAYS)})", lambda parts, view: view.today + timedelta(_DAYS[parts["name"]]), casual=True),
    Form(rf"{_LONE_DAY}|\bthe (?P<day_>\d\d?)(?:st|nd|rd|th)\b(?! one| option)", _monthly, casual=True),
    # The end of "May 1-5", once its start is taken.
    Form(rf"(?<=\x00){THROUGH}(?P<day>\d\d?)(?:st|nd|rd|th)?\b(?!{_COUNTS}|[:,.]\d)", _monthly, casual=True),
)
# 5.1 and 20270501 are dates only when a date was asked for.
ASKED_FORMS = (
    Form(_SHORT_DATE, _calendar, casual=True),
    Form(r"(?<![\w-])(?P<year>20\d\d)(?P<month>\d\d)(?P<day>\d\d)\b", _calendar, casual=True),
)
# Left unread, since the same words name another day in the solar calendar.
LUNAR = rf"[农阴旧]历的?(?:{SMALL}|[正腊冬])月份?[初廿]?{SMALL}?[日号]?"
