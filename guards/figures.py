"""Reading the prices, discounts, codes, links and periods in a text, by the wording in claims.yaml."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from itertools import chain
from typing import Any, Literal, NamedTuple

from domain.numerals import value_of
from domain.text import fold
from guards.phrases import load_data

FigureKind = Literal["price", "discount", "number", "link", "period"]

DAY = 24 * 60
LAST_DAY = 31  # a number up to this may be a date or a step

_YEARS = frozenset(range(2020, 2040))
_TIMES = re.compile(r"\*(?<=\d\*)(?=\d)")
_BANKERS = re.compile("[壹贰叁肆伍陆柒捌玖拾佰仟万零]{2,}")
_EVERYDAY = str.maketrans("壹贰叁肆伍陆柒捌玖拾佰仟", "一二三四五六七八九十百千")
_CODE_PADDING = re.compile(r"^\+(?:86|1)|^1-|[ ()+_-]")


class Figure(NamedTuple):
    kind: FigureKind
    value: Decimal | str  # an amount, the share of a price left to pay, minutes, or a code or address in one spelling
    currency: str = ""  # empty when not said


class Mentions(NamedTuple):
    figures: frozenset[Figure]
    quantities: frozenset[Decimal]

    def has(self, figure: Figure) -> bool:
        currencies = [figure.currency] if figure.currency else table()["currencies"]
        return any(figure._replace(currency=currency) in self.figures for currency in ("", *currencies))


def plain(text: str) -> str:
    text = _BANKERS.sub(lambda match: match[0].translate(_EVERYDAY), fold(text))
    return (
        _TIMES.sub("×", text)
        .replace("*", "")
        .replace("’", "'")
        .replace("'s been", " has been")
        .replace("it's ", "it is ")
    )


@cache
def table() -> Any:
    data = load_data("claims.yaml")
    data["signs"] = {sign: currency for currency, signs in data["currencies"].items() for sign in signs.split()}
    data["words"]["sign"] = [re.escape(sign) for sign in data["signs"]]
    return data


@cache
def pattern(name: str, act: str = "") -> re.Pattern[str]:
    return re.compile(_source(name, act))


def _source(name: str, act: str = "") -> str:
    words = table()["words"] | table()["acts"].get(act, {})

    def expand(name: str) -> str:
        choices = words[name] if isinstance(words[name], str) else "|".join(words[name])
        return "(?:" + re.sub(r"(?<!\?P)<(\w+)>", lambda match: expand(match[1]), choices) + ")"

    return expand(name)


@cache
def scanner(name: str) -> re.Pattern[str]:
    """A long pattern, for trying at every place in a text: one test rules out the places where no choice can begin.

    Each choice must begin with a digit, a whole word, or a character that the pattern spells out.
    """
    source = _source(name)
    spelled = re.escape("".join(sorted({*re.sub("[a-zA-Z ,:]", "", source)})))
    return re.compile(rf"(?=[\d{spelled}]|(?<![a-z])[a-z]){source}")


def amounts(figures: Iterable[Figure], kind: FigureKind, currency: str = "") -> list[Decimal]:
    wanted = (one.value for one in figures if one.kind == kind and (not currency or one.currency in ("", currency)))
    return [value for value in wanted if isinstance(value, Decimal)]


def merged(texts: Sequence[str]) -> Mentions:
    each = [_mentions(text) for text in texts]
    return Mentions._make(frozenset().union(*(one[field] for one in each)) for field in range(2))


@lru_cache(maxsize=256)
def _mentions(source: str) -> Mentions:
    """Everything in a source that could back a figure. A number with no unit may be a price; 7天 may not."""
    text = _unescaped(source)
    stated = figures_in(text)
    found = [figure for figure, _ in (*stated, *periods_in(text))]
    found += [Figure("link", str(link.value).partition("/")[0]) for link in found if link.kind == "link"]
    found += [
        Figure("price", value_of(n)) for _, match in stated if match["spend"] for n in match.group("spend", "saving")
    ]
    for token in map(_squash, {*pattern("token").findall(text)}):
        found += [Figure("number", token), Figure("discount", token)]
    quantities: set[Decimal] = set()
    for match in scanner("bare").finditer(_without_figures(text)):
        value, key = value_of(match["n"]), match["key"] or ""
        if pattern("quantity_key").search(key):
            quantities.add(value)
        elif not (match["unit"] or pattern("other_key").search(key)) and (key or value > 10):
            if "percent" not in key:
                found.append(Figure("price", value / 100 if pattern("cents_key").search(key) else value))
            if pattern("rate_key").search(key):
                # 0.8, 0.2 and 20 are all ways to record 20% off.
                found += [
                    Figure("discount", share) for share in ((value, 1 - value) if value < 1 else (1 - value / 100,))
                ]
    return Mentions(frozenset(found), frozenset(quantities))


def _unescaped(source: str) -> str:
    return plain(re.sub(r"\\(?:u([0-9a-fA-F]{4})|[nrt])", lambda match: chr(int(match[1] or "20", 16)), source))


def strays_in(text: str) -> Iterator[tuple[Figure, re.Match[str]]]:
    """The percentages, and the numbers with no unit, that are part of no other figure: 沙发现在 2980."""
    taken: set[int] | None = None
    for match in scanner("stray").finditer(text):
        value = value_of(match["stray"])
        is_price = len(match["stray"]) > 1 and value > LAST_DAY and value not in _YEARS
        if not (value != 100 if match["percent"] else is_price):
            continue
        if taken is None:
            others = chain(_figure_matches(text), scanner("period").finditer(text))
            taken = {at for other in others for at in range(*other.span())}
        if match.start() not in taken:
            yield Figure("discount" if match["percent"] else "price", value), match


@lru_cache(maxsize=256)
def numbers_in(source: str) -> frozenset[Decimal]:
    """Every number, whatever it counts, and the percentages that a share or a discount could be put as."""
    text = _unescaped(source)
    numbers = {*map(value_of, (*scanner("n").findall(text), *re.findall(r"\d{1,15}", text)))}
    shares = [*amounts(_mentions(source).figures, "discount"), *(number for number in numbers if number < 1)]
    return frozenset({*numbers, *(100 * part for share in shares for part in (share, 1 - share))})


def fares_in(text: str) -> Iterator[tuple[str, Decimal, str]]:
    """Each price that is said to be for one fare: the fare, the amount and the words."""
    for match in pattern("fared").finditer(text):
        if prices := amounts(_mentions(match["fields"] or match["lead"] or match["trail"] or "").figures, "price"):
            # A line of a tool result also holds its subtotal.
            yield _fare(match["key"] or match["after"] or match["before"]), min(prices), match[0]


def _fare(word: str) -> str:
    word = {"大": "大人", "小": "小孩"}.get(word, word)
    return str(next(fare for fare in table()["fares"] if pattern(fare).fullmatch(word)))


def party_in(text: str) -> dict[str, Decimal]:
    """How many people of each fare the text speaks of."""
    return {_fare(match["fare"]): value_of(match["heads"]) for match in pattern("party").finditer(text)}


@lru_cache(maxsize=256)
def price_lists(source: str) -> tuple[frozenset[tuple[str, Decimal]], ...]:
    """The fares and their prices, for each line or JSON list of a source."""
    parts = pattern("price_list_end").split(_unescaped(source))
    return tuple(filter(None, (frozenset((fare, price) for fare, price, _ in fares_in(part)) for part in parts)))


def without_fares(source: str) -> str:
    return pattern("fared").sub(";", _unescaped(source))


def _without_figures(text: str) -> str:
    """Hides a figure's digits from being read again, unless they are a whole JSON number such as a sum in cents."""
    hidden = [match.span() for match in _figure_matches(text) if not text.endswith(('":', '": '), 0, match.start())]
    edges = [0, *chain.from_iterable(hidden), len(text)]
    return ";".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def figures_in(text: str) -> tuple[tuple[Figure, re.Match[str]], ...]:
    return tuple((figure, match) for match in _figure_matches(text) for figure in _read(match))


@lru_cache(maxsize=64)  # Several checks read the same reply and sources, one after the other.
def _figure_matches(text: str) -> tuple[re.Match[str], ...]:
    return tuple(scanner("figure").finditer(text)) if pattern("figure_cue").search(text) else ()


def _read(match: re.Match[str]) -> Iterator[Figure]:
    if address := match["link"]:
        yield Figure("link", re.sub(r"^(?:https?://)?(?:www\.)?", "", address).rstrip(".:?!/#"))
    elif code := match["email"] or match["labelled"] or match["number"] or match["handle"]:
        yield Figure("number", _squash(code))
    elif code := match["coupon"] or match["password"]:
        yield Figure("discount", _squash(code))
    elif match["spend"]:
        yield Figure("discount", "-".join(f"{value_of(n):.2f}" for n in match.group("spend", "saving")))
    elif match["bonus"]:
        yield Figure("discount", "+".join(f"{value_of(n):.0f}" for n in match.group("bought", "bonus")))
    elif match["tenths"] or match["half"]:
        tenths = value_of(match["tenths"] or "5")
        yield Figure("discount", tenths / (10 if tenths <= 10 else 100))
    elif match["free"]:
        yield Figure("discount", Decimal())
    elif off := match["off"] or match["off_zh"] or match["saved"]:
        yield Figure("discount", 1 - value_of(off) / 100)
    elif amount := next(
        filter(None, match.group("signed", "amount", "priced", "cut", "cut_en", "offered", "accepted")), ""
    ):
        value = value_of(amount) + value_of(match["dimes"] or "0") / 10
        # 块 also counts pieces, and 一块 means together.
        if match["unit"] != "块" or value >= 10 or match["dimes"]:
            currency = table()["signs"].get(match["sign"] or match["unit"], "")
            yield from (
                Figure("price", n, currency) for n in {value, value_of(match["low"]) if match["low"] else value}
            )


def _squash(code: str) -> str:
    return _CODE_PADDING.sub("", code)


def quantities_in(text: str) -> list[Decimal]:
    return [value_of(counted or bought) for counted, bought in pattern("quantity").findall(text)]


def periods_in(text: str) -> Iterator[tuple[Figure, re.Match[str]]]:
    """Each length of time in minutes, so that a week is 7 days. A range gives both its ends."""
    for match in scanner("period").finditer(text):
        if match["forever"]:
            yield Figure("period", "forever"), match
            continue
        unit = match["span"] or match["span_key"]
        minutes = next(length for name, length in table()["minutes"].items() if pattern(name).fullmatch(unit))
        half = Decimal("0.5") if match["halved"] or match["and_half"] or match["half_more"] else 0
        count = match["length"] or match["length_value"] or ("0" if match["halved"] else "1")
        for number in filter(None, (match["shortest"], count)):
            length = (value_of(number) + half) * minutes
            # A year is both 12 months and 365 days.
            yield (
                Figure("period", length / 365 * 360 if minutes == DAY and length % (365 * DAY) == 0 else length),
                match,
            )
