"""Whether a true price is given for the thing that has it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import orjson

from guards.figures import amounts, figures_in, merged, pattern, plain

_NAME_KEYS = ("name", "title", "product")
# A size or a model's number, as in 40L, X2 and iPhone 15, tells products apart as a word does.
_SPELLED_TERM = re.compile(r"[a-z]+\d+|(?<!\d)\d++[a-z]+|(?<=[a-z] )\d+|[a-z]{2,}|[a-z](?= ?[\u3400-\u9fff])")


class Priced(NamedTuple):
    """A price in a source, and what the source says that it is the price of."""

    price: Decimal
    name: frozenset[str]
    context: frozenset[str]
    """The name, and all else that a reply might call it by."""
    is_record: bool
    """The name is a field, so any part of it identifies it. In prose it takes half."""


@lru_cache(maxsize=64)
def _terms(text: str) -> frozenset[str]:
    text = pattern("names_nothing").sub(" ", text)
    pairs = (a + b for run in re.findall(r"[\u3400-\u9fff]+", text) for a, b in pairwise(run))
    return frozenset((*pairs, *(term.removesuffix("s") for term in _SPELLED_TERM.findall(text))))


def _prices(text: str) -> Iterator[tuple[Decimal, str, str]]:
    """Each price, with its sentence back to the price before, and the rest of its clause. 满 99 元 prices nothing."""
    stated = [(figure.value, match) for figure, match in figures_in(text) if figure.kind == "price"]
    if not stated:
        return
    ends, starts = [0, *(m.end() for _, m in stated)], [*(m.start() for _, m in stated[1:]), len(text)]
    for (value, match), start, end in zip(stated, ends, starts, strict=False):
        before = pattern("sentence_end").split(text[start : match.start()])[-1]
        after, *beyond = pattern("clause_edge").split(text[match.end() : end])
        if start and before == text[start : match.start()]:  # The rest of the last price's clause is about that one.
            before = pattern("clause_edge").split(before, maxsplit=1)[-1]
        if isinstance(value, Decimal) and not pattern("threshold").search(before):
            yield value, before, after if beyond or end == len(text) or pattern("owner_follows").match(after) else ""


def _in_prose(text: str, title: frozenset[str]) -> Iterator[Priced]:
    for price, before, after in _prices(plain(text)):
        name = _terms(pattern("label_edge").split(before.rstrip(": "))[-1]) or _terms(before) or title
        yield Priced(price, name, title | name | _terms(f"{before} {after}"), is_record=False)


@lru_cache(maxsize=256)
def _is_price_key(key: str) -> bool:
    return bool(pattern("price_key").search(key))


def _in_json(value: Any, name: frozenset[str], key: str = "") -> Iterator[Priced]:
    if isinstance(value, dict):
        name = name.union(*(_terms(plain(value[key])) for key in _NAME_KEYS if isinstance(value.get(key), str)))
        for field, item in value.items():
            yield from _in_json(item, name, field)
    elif isinstance(value, list):
        for item in value:
            yield from _in_json(item, name, key)
    elif _is_price_key(key):
        prices = amounts(merged([orjson.dumps({key: value}).decode()]).figures, "price")
        yield from (Priced(price, name, name, is_record=True) for price in prices)
    elif isinstance(value, str):
        yield from _in_prose(value, name)


@lru_cache(maxsize=256)
def _priced(source: str) -> tuple[Priced, ...]:
    with suppress(orjson.JSONDecodeError):
        return tuple(_in_json(orjson.loads(source), frozenset()))
    return tuple(_in_prose(source, frozenset()))


def _names(said: frozenset[str], rival: Priced, owners: Sequence[Priced]) -> bool:
    """Whether the words pick out the rival, and none of those that have the price."""
    own = rival.name.difference(*(owner.context for owner in owners))
    enough = 1 if rival.is_record else max(1, len(own) / 2)
    return len(own & said) >= enough and not any((owner.context - rival.context) & said for owner in owners)


def _names_only(said: frozenset[str], rival: Priced, owners: Sequence[Priced]) -> bool:
    """An entry's title is context for all its prices, but the title alone means the thing that it names."""
    return bool(said & rival.name) and said <= rival.context and not any(said & owner.name for owner in owners)


def prices_named(text: str, message: str, sources: Sequence[str]) -> set[Decimal]:
    """The prices of the things that a plain reply names, or failing that, of those that the customer named."""
    priced = [each for source in sources for each in _priced(source)]
    named = ({each.price for each in priced if each.name & said} for said in map(_terms, (text, plain(message))))
    return next(filter(None, named), set())


def misattributed(text: str, message: str, sources: Sequence[str]) -> Iterator[Decimal]:
    """The prices that a plain reply gives for one thing, when its sources give them only for another."""
    if not (stated := dict.fromkeys(_prices(text))):
        return
    lists, whole = [_priced(source) for source in sources], _terms(text)
    for price, before, after in stated:
        owners = [each for priced in lists for each in priced if each.price == price]
        beside = (priced for priced in lists if any(each.price == price for each in priced))
        rivals = [each for priced in beside for each in priced if each.price != price]
        if not rivals or pattern("contrast").search(before):
            continue
        said = _terms(f"{before} {after}")
        # A reply that names nothing is about what the customer named.
        if not any(each.name & whole for each in (*owners, *rivals)) and not pattern("contrast").search(text):
            said, rivals = _terms(plain(message)), [rival for rival in rivals if rival.is_record]
        everything = said and whole | _terms(plain(message))
        if any(_names(said, rival, owners) or _names_only(everything, rival, owners) for rival in rivals):
            yield price
