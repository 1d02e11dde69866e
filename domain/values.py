"""How the plain JSON values of a conversation's state count as numbers, and how they compare."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from typing import Any

_DECIMAL = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,40})?")
_CODE = re.compile(r"-?0[0-9]+")
_ISO_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ].+)?")


def as_number(value: Any) -> Decimal | None:
    """The exact value of a number or a decimal string. A boolean is not a number."""
    if isinstance(value, str):
        return Decimal(value) if _DECIMAL.fullmatch(value) else None
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return None
    number = Decimal(repr(value) if isinstance(value, float) else value)
    return number if number.is_finite() else None


def as_numbers(left: Any, right: Any) -> tuple[Decimal, Decimal] | None:
    """Both as numbers, unless both are text and one is a code such as "0010"."""
    if isinstance(left, str) and isinstance(right, str) and (_CODE.fullmatch(left) or _CODE.fullmatch(right)):
        return None
    a, b = as_number(left), as_number(right)
    return None if a is None or b is None else (a, b)


def plain_number(number: Decimal) -> int | str:
    """An int when whole, and otherwise a decimal string."""
    return int(number) if number == number.to_integral_value() else f"{number:f}"


def as_moment(value: Any) -> datetime | None:
    """The time that an ISO date, or date and time, stands for."""
    try:
        return datetime.fromisoformat(value) if isinstance(value, str) and _ISO_DATE.fullmatch(value) else None
    except ValueError:
        return None


def equal(left: Any, right: Any) -> bool:
    if numbers := as_numbers(left, right):
        return numbers[0] == numbers[1]
    if isinstance(left, list | tuple) and isinstance(right, list | tuple):
        return len(left) == len(right) and all(map(equal, left, right))
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(equal(item, right[key]) for key, item in left.items())
    return isinstance(left, bool) == isinstance(right, bool) and bool(left == right)


def order(left: Any, right: Any) -> int | None:
    """-1, 0 or 1 as left is below, level with or above right. None unless both are numbers, dates or other text."""
    a: Any
    b: Any
    for read in (as_number, as_moment):
        a, b = read(left), read(right)
        if (a is None) != (b is None):
            return None
        if a is not None:
            break
    else:
        if not (isinstance(left, str) and isinstance(right, str)):
            return None
        a, b = left, right
    if isinstance(a, datetime):
        # A date stands for its whole day, and a time without a zone is on the other's clock.
        if len("2000-01-01") in (len(left), len(right)):
            a, b = a.date(), b.date()
        elif not (a.tzinfo and b.tzinfo):
            a, b = a.replace(tzinfo=None), b.replace(tzinfo=None)
    return int(a > b) - int(a < b)


def contains(whole: Any, part: Any) -> bool:
    """Whether a list has the item, a dict the key, or a text the words."""
    if isinstance(whole, list | tuple):
        return any(equal(item, part) for item in whole)
    if isinstance(whole, str | dict) and (isinstance(part, str) or as_number(part) is not None):
        return str(part) in whole
    return False


def repeated(names: Iterable[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]
