"""The functions that a tenant's expression can call. Each takes time in proportion to its arguments."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import cmp_to_key, partial
from types import MappingProxyType
from typing import Any

from domain.values import as_moment, as_number, order, plain_number

MAX_TEXT = 20_000


class ExpressionError(ValueError):
    """An expression cannot be read or worked out."""


def shown(value: Any) -> str:
    """A value as an error message names it."""
    if isinstance(value, list | tuple | dict):
        return "a dict" if isinstance(value, dict) else "a list"
    return "a missing value" if value is None else f"`{text(value)[:40]}`"


def number(value: Any) -> Decimal:
    if (exact := as_number(value)) is None:
        raise ExpressionError(f"expected a number, got {shown(value)}")
    return exact


def text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if (exact := as_number(value)) is None:
        raise ExpressionError("expected text or a number; use join() for a list")
    return str(plain_number(exact))


def _whole(value: Any) -> int:
    if not isinstance(whole := plain_number(number(value)), int):
        raise ExpressionError(f"expected a whole number, got {shown(value)}")
    return whole


def _list(value: Any) -> Sequence[Any]:
    if value is not None and not isinstance(value, list | tuple):
        raise ExpressionError(f"expected a list, got {shown(value)}")
    return value or ()


def _date(value: Any) -> date:
    if (moment := as_moment(value)) is None:
        raise ExpressionError(f"expected a date such as 2027-05-01, got {shown(value)}")
    return moment.date()


def _ordered(left: Any, right: Any) -> int:
    if (sign := order(left, right)) is None:
        raise ExpressionError(f"cannot compare {shown(left)} with {shown(right)}")
    return sign


def _extreme(pick: Callable[..., Any], first: Any, *others: Any) -> Any:
    return pick((first, *others) if others else _list(first), key=cmp_to_key(_ordered), default=None)


def _join(items: Any, separator: Any = ", ") -> str:
    parts, between = [text(item) for item in _list(items)], text(separator)
    # Checked first, since the result can be the square of the input in size.
    if len(parts) * len(between) > MAX_TEXT:
        raise ExpressionError(f"join() would make more than {MAX_TEXT} characters")
    return between.join(parts)


def _pluck(items: Any, key: Any) -> list[Any]:
    name = text(key)
    return [item.get(name) if isinstance(item, dict) else None for item in _list(items)]


FUNCTIONS: Mapping[str, Callable[..., Any]] = MappingProxyType(
    {
        "len": lambda value: len(value if isinstance(value, str | dict) else _list(value)),
        "min": partial(_extreme, min),
        "max": partial(_extreme, max),
        "sum": lambda items: sum(map(number, _list(items))),
        "abs": lambda value: abs(number(value)),
        "round": lambda value, places=0: number(value).quantize(Decimal(1).scaleb(-_whole(places)), ROUND_HALF_UP),
        "int": lambda value: int(number(value)),
        "str": text,
        "lower": lambda value: text(value).lower(),
        "upper": lambda value: text(value).upper(),
        "join": _join,
        "split": lambda value, separator=None: text(value).split(text(separator) or None) if text(value) else [],
        "coalesce": lambda first, *others: next((value for value in (first, *others) if value is not None), None),
        "pluck": _pluck,
        "days_between": lambda start, end: (_date(end) - _date(start)).days,
        "add_days": lambda start, days: (_date(start) + timedelta(_whole(days))).isoformat(),
    }
)
