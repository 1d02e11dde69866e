"""Finding what a reply asserts with nothing to back it. The wording looked for is in claims.yaml."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, lru_cache
from itertools import combinations
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

import yaml

from domain.numerals import value_of
from domain.state import Act
from domain.text import fold

FigureKind = Literal["price", "discount", "number", "link"]

REACH = 120  # characters from a claim within which a word can still soften it
FEW = 8  # with more prices than this to choose from, some pair adds up to almost anything


@dataclass(frozen=True)
class Evidence:
    sources: Sequence[str] = ()  # trusted: tool results as JSON, knowledge entries, the tenant's persona
    customer: Sequence[str] = ()  # backs an order number or a quantity, never a price, discount or link
    done: frozenset[Act] = frozenset()
    citations: int = 0  # how many numbered sources there are


@dataclass(frozen=True)
class Claim:
    kind: Act | FigureKind | Literal["citation"]
    text: str  # the words that make the claim, folded


class _Figure(NamedTuple):
    kind: FigureKind
    value: Decimal | str  # an amount, the share of a price left to pay, or a code or address in one spelling
    currency: str = ""  # empty when not said


class _Mentions(NamedTuple):
    figures: frozenset[_Figure]
    quantities: frozenset[Decimal]
    sums: frozenset[Decimal]  # of all the prices in each text

    def has(self, figure: _Figure) -> bool:
        currencies = [figure.currency] if figure.currency else _table()["currencies"]
        return any(figure._replace(currency=currency) in self.figures for currency in ("", *currencies))


def unsupported(reply: str, evidence: Evidence) -> list[Claim]:
    """The claims in the reply that the evidence does not back, each once."""
    text = _plain(reply)
    return list(dict.fromkeys([*_acts(text, evidence), *_figures(text, evidence), *_citations(text, evidence)]))


def _plain(text: str) -> str:
    return re.sub(r"(?<=\d)\*(?=\d)", "×", fold(text)).replace("*", "").replace("’", "'").replace("it's ", "it is ")


@cache
def _table() -> Any:
    table = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
    table["signs"] = {sign: currency for currency, signs in table["currencies"].items() for sign in signs.split()}
    table["words"]["sign"] = [re.escape(sign) for sign in table["signs"]]
    return table


@cache
def _pattern(name: str, act: Act | None = None) -> re.Pattern[str]:
    words = _table()["words"] | _table()["acts"].get(act, {})

    def expand(name: str) -> str:
        choices = words[name] if isinstance(words[name], str) else "|".join(words[name])
        return "(?:" + re.sub(r"(?<!\?P)<(\w+)>", lambda match: expand(match[1]), choices) + ")"

    return re.compile(expand(name))


def _acts(text: str, evidence: Evidence) -> Iterator[Claim]:
    for act in get_args(Act):
        if act not in evidence.done and _pattern("cue", act).search(text):
            for sentence in _pattern("sentence").findall(text):
                yield from (Claim(act, words) for words in _assertions(act, sentence, evidence))


def _assertions(act: Act, sentence: str, evidence: Evidence) -> Iterator[str]:
    # A condition governs what will happen anywhere in its sentence, but what has happened only in its own clause.
    conditional = _pattern("condition").search(sentence)
    ahead = "promised" if _table()["acts"][act].get("promise") else "imminent"
    for clause in map(str.strip, _pattern("clause_end").split(sentence)):
        if not _pattern("cue", act).search(clause) or _pattern("question").search(clause):
            continue
        for form in ["done"] if conditional else ["done", ahead]:
            for match in _pattern(form, act).finditer(clause):
                before = clause[max(0, match.start() - REACH) : match.start()]
                if not (
                    (conditional and _pattern("future").search(match[0]))
                    or _pattern("condition").search(before + match[0][0])
                    or _pattern("doubt").search(before)
                    or _pattern("described").match(clause, match.end())
                ):
                    if not _is_policy(clause, evidence):
                        yield match[0].strip()
                    return


def _is_policy(clause: str, evidence: Evidence) -> bool:
    words = _pattern("citation").sub("", clause).strip("。.!; ")
    general = len(words) >= 8 and not _pattern("personal").search(words)
    return general and any(words in fold(source) for source in evidence.sources)


def _citations(text: str, evidence: Evidence) -> Iterator[Claim]:
    for match in _pattern("citation").finditer(text):
        if not all(1 <= int(number) <= evidence.citations for number in re.findall(r"\d+", match[1])):
            yield Claim("citation", match[0])


def _figures(text: str, evidence: Evidence) -> Iterator[Claim]:
    stated = _stated(text)
    if not stated:
        return
    trusted, typed = _merged(evidence.sources), _merged(evidence.customer)
    pending = [(figure, match) for figure, match in stated if not trusted.has(figure)]
    shown = _amounts((figure for figure, _ in stated if trusted.has(figure)), "price")
    tries = 4 * FEW
    for figure, match in pending:
        if typed.has(figure) and _is_echo(figure, match):
            continue
        if figure.kind == "price" and (tries := tries - 1) >= 0 and _computable(figure, shown, text, trusted, evidence):
            shown += _amounts([figure], "price")
        else:
            yield Claim(figure.kind, match[0].strip())


def _is_echo(figure: _Figure, match: re.Match[str]) -> bool:
    """Whether the reply gives the customer's own figure back as theirs, or turns it down."""
    before = _pattern("clause_edge").split(match.string[max(0, match.start() - REACH) : match.start()])[-1]
    after = _pattern("clause_edge").split(match.string[match.end() : match.end() + REACH])[0]
    clause = before + match[0] + after
    theirs = figure.kind != "link" and _pattern("theirs").search(clause)
    return figure.kind == "number" or bool(theirs or _pattern("refusal").search(clause))


def _computable(figure: _Figure, shown: list[Decimal], text: str, trusted: _Mentions, evidence: Evidence) -> bool:
    """Whether a multiple, sum, difference or discount of trusted prices, or of those already shown, gives this one."""
    said = _quantities(text)
    asked = _quantities(fold("\n".join(evidence.customer)))
    counts = {*said[:FEW], *asked[-FEW:], *sorted(trusted.quantities)[:FEW], Decimal(1)}
    if _pattern("yearly").search(text):
        counts.add(Decimal(12))
    prices = set(_amounts(trusted.figures, "price", figure.currency))
    terms = {*shown[-FEW:], *(prices if len(prices) <= FEW else ())}
    totals = {price * count for price in prices | terms for count in counts if count}
    if said or _pattern("arithmetic").search(text):
        multiples = [(term, term * count) for term in terms for count in counts]
        totals |= {a + b for (first, a), (second, b) in combinations(multiples, 2) if first != second}
        totals |= {multiple - term for _, multiple in multiples for term in terms if multiple > term}
        totals |= {sum(some, Decimal()) for size in range(2, FEW + 1) for some in combinations(shown[-FEW:], size)}
        totals |= trusted.sums - {0}
    shares = sorted(_amounts(trusted.figures, "discount"))[:FEW]
    return figure.value in totals or any(
        (total * part * 100).to_integral_value(ROUND_HALF_UP) / 100 == figure.value
        for share in shares
        for part in (share, 1 - share)
        for total in totals
        if part
    )


def _amounts(figures: Iterable[_Figure], kind: FigureKind, currency: str = "") -> list[Decimal]:
    wanted = (one.value for one in figures if one.kind == kind and (not currency or one.currency in ("", currency)))
    return [value for value in wanted if isinstance(value, Decimal)]


def _merged(texts: Sequence[str]) -> _Mentions:
    each = [_mentions(text) for text in texts]
    return _Mentions._make(frozenset().union(*(one[field] for one in each)) for field in range(3))


@lru_cache(maxsize=256)
def _mentions(source: str) -> _Mentions:
    """Everything in a source that could back a figure. A number with no unit may be a price; 7天 may not."""
    text = _plain(re.sub(r"\\(?:u([0-9a-fA-F]{4})|[nrt])", lambda match: chr(int(match[1] or "20", 16)), source))
    stated = _stated(text)
    found = [figure for figure, _ in stated]
    found += [_Figure("link", str(link.value).partition("/")[0]) for link in found if link.kind == "link"]
    found += [
        _Figure("price", value_of(n)) for _, match in stated if match["spend"] for n in match.group("spend", "saving")
    ]
    for token in _pattern("token").findall(text):
        found += [_Figure("number", _squash(token)), _Figure("discount", _squash(token))]
    quantities: set[Decimal] = set()
    for match in _pattern("bare").finditer(_pattern("figure").sub(_blank, text)):
        value, key = value_of(match["n"]), match["key"] or ""
        if _pattern("quantity_key").search(key):
            quantities.add(value)
        elif not (match["unit"] or _pattern("other_key").search(key)) and (key or value > 10):
            found.append(_Figure("price", value / 100 if _pattern("cents_key").search(key) else value))
            if _pattern("rate_key").search(key):
                # 0.8, 0.2 and 20 are all ways to record 20% off.
                found += [
                    _Figure("discount", share) for share in ((value, 1 - value) if value < 1 else (1 - value / 100,))
                ]
    total = sum(_amounts(found, "price"), Decimal())
    return _Mentions(frozenset(found), frozenset(quantities), frozenset({total}))


def _blank(figure: re.Match[str]) -> str:
    """Hides a figure's digits from being read again, unless they are a whole JSON number such as a sum in cents."""
    return figure[0] if figure.string.endswith(('":', '": '), 0, figure.start()) else ";"


def _stated(text: str) -> list[tuple[_Figure, re.Match[str]]]:
    matches = _pattern("figure").finditer(text) if _pattern("figure_cue").search(text) else ()
    return [(figure, match) for match in matches for figure in _read(match)]


def _read(match: re.Match[str]) -> Iterator[_Figure]:
    if address := match["link"]:
        yield _Figure("link", re.sub(r"^(?:https?://)?(?:www\.)?", "", address).rstrip(".:?!/#"))
    elif code := match["email"] or match["labelled"] or match["number"] or match["coupon"]:
        yield _Figure("discount" if match["coupon"] else "number", _squash(code))
    elif match["spend"]:
        yield _Figure("discount", "-".join(f"{value_of(n):.2f}" for n in match.group("spend", "saving")))
    elif match["tenths"] or match["half"]:
        tenths = value_of(match["tenths"] or "5")
        yield _Figure("discount", tenths / (10 if tenths <= 10 else 100))
    elif off := match["off"] or match["off_zh"] or match["saved"]:
        yield _Figure("discount", 1 - value_of(off) / 100)
    elif amount := match["signed"] or match["amount"] or match["priced"]:
        value = value_of(amount) + value_of(match["dimes"] or "0") / 10
        # 块 also counts pieces, and 一块 means together.
        if match["unit"] != "块" or value >= 10 or match["dimes"]:
            currency = _table()["signs"].get(match["sign"] or match["unit"], "")
            yield from (
                _Figure("price", n, currency) for n in {value, value_of(match["low"]) if match["low"] else value}
            )


def _squash(code: str) -> str:
    return re.sub(r"^\+(?:86|1)|^1-|[ ()+_-]", "", code)


def _quantities(text: str) -> list[Decimal]:
    return [value_of(counted or bought) for counted, bought in _pattern("quantity").findall(text)]
