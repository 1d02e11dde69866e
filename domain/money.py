"""Exact sums of money. They are Decimals in code and strings in JSON."""

from decimal import ROUND_DOWN, Decimal
from typing import Annotated

from pydantic import Field

CENT = Decimal("0.01")
ZERO = Decimal(0)
LARGEST = Decimal("999999999999.99")

Money = Annotated[Decimal, Field(ge=0, le=LARGEST, decimal_places=2)]
Percent = Annotated[Decimal, Field(gt=0, le=100, decimal_places=2)]
Currency = Annotated[str, Field(pattern=r"^[A-Z]{3}$")]

_SIGNS = {"CNY": "¥", "USD": "$", "EUR": "€", "GBP": "£"}


def rounded(amount: Decimal) -> Decimal:
    """The one rounding rule: down to the cent, so that a discount or deposit never passes its stated share."""
    return amount.quantize(CENT, ROUND_DOWN)


def share(amount: Decimal, percent: Decimal) -> Decimal:
    return rounded(amount * percent / 100)


def exact(amount: Decimal) -> str:
    """For JSON: 3999.00."""
    return f"{rounded(amount):f}"


def shown(amount: Decimal, currency: str | None = None) -> str:
    """For people: ¥3999, ¥2499.50 or CHF 20."""
    sign = _SIGNS.get(currency, f"{currency} ") if currency else ""
    return sign + exact(amount).removesuffix(".00")
