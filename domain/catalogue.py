"""What a tenant sells, and which of it suits a customer."""

import datetime as dt
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from domain.errors import Invalid
from domain.money import ZERO, Currency, Money, Percent
from domain.orders import Label
from domain.text import fold
from domain.values import repeated

ADULT = "adult"
UNNAMED = ""
"""The fare of a plain quantity. Like any fare with no price of its own, it pays the adult one."""

Key = Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*$", max_length=64)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Party = Mapping[str, int]

_TERM = re.compile(r"[a-z0-9]{2,}|(?=([\u3400-\u9fff]{2}))|(?<![\u3400-\u9fff])[\u3400-\u9fff](?![\u3400-\u9fff])")
_COMMON = frozenset({"a", "an", "and", "for", "in", "is", "it", "of", "on", "the", "to", "with", "you", "your"})


class Variant(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    code: Key
    name: Label | None = None
    date: dt.date | None = Field(None, description="Of a departure or a class.")
    prices: dict[Key, Money] = Field(max_length=20, description="By fare type. `adult` is the ordinary price.")
    stock: Count | None = Field(None, description="All there is, with what is held or sold. Unset, it is unlimited.")
    cutoff: dt.date | None = Field(None, description="The last day to order it. Unset, its date.")
    deposit_percent: Percent | None = Field(None, lt=100)
    needs_confirmation: bool = Field(False, description="Staff must confirm an order for it.")

    @model_validator(mode="after")
    def _can_be_sold(self) -> Self:
        if ADULT not in self.prices:
            raise ValueError("prices needs `adult`, the ordinary price")
        if self.date and self.cutoff and self.cutoff > self.date:
            raise ValueError("the cutoff is after the date")
        return self

    def price(self, fare: str) -> Decimal:
        return self.prices.get(fare, self.prices[ADULT])

    def total(self, party: Party) -> Decimal:
        return sum((self.price(fare) * count for fare, count in party.items()), ZERO)

    def is_open(self, today: dt.date) -> bool:
        return today <= (self.cutoff or self.date or today)


class Product(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    sku: Key
    name: Label
    description: str = Field("", max_length=2000)
    tags: tuple[Label, ...] = Field((), max_length=50)
    currency: Currency = "CNY"
    variants: tuple[Variant, ...] = Field(min_length=1, max_length=1000)

    @model_validator(mode="after")
    def _codes_differ(self) -> Self:
        if len({variant.code for variant in self.variants}) < len(self.variants):
            raise ValueError("two variants have the same code")
        return self

    def variant(self, code: str | None) -> Variant | None:
        return next((variant for variant in self.variants if variant.code == code), None)

    def title(self, variant: Variant) -> str:
        return f"{self.name} {variant.name}" if variant.name else self.name


@dataclass(frozen=True, slots=True)
class Stocked:
    """A product, and how many of each variant orders hold or have bought."""

    product: Product
    taken: Mapping[str, int]
    relevance: int = 0

    def left(self, variant: Variant) -> int | None:
        return None if variant.stock is None else max(variant.stock - self.taken.get(variant.code, 0), 0)

    def can_sell(self, variant: Variant, count: int, today: dt.date) -> bool:
        left = self.left(variant)
        return variant.is_open(today) and (left is None or count <= left)

    def on_sale(self, count: int, today: dt.date, since: dt.date | None = None) -> list[Variant]:
        """Soonest first."""
        return [variant for variant in self.since(since) if self.can_sell(variant, count, today)]

    def since(self, day: dt.date | None) -> list[Variant]:
        later = (v for v in self.product.variants if not (day and v.date and v.date < day))
        return sorted(later, key=lambda variant: variant.date or dt.date.min)


@dataclass(frozen=True, slots=True)
class Option:
    stocked: Stocked
    variant: Variant
    total: Decimal


def shortlist(
    products: Sequence[Stocked], party: Party, today: dt.date, since: dt.date | None, budget: Decimal | None
) -> tuple[list[Option], bool]:
    """Each product's best variant, best first, and whether they are within a budget per person.

    When none is, the cheapest come first.
    """
    heads = sum(party.values())
    options = [Option(s, v, v.total(party)) for s in products for v in s.on_sale(heads, today, since)]
    within = [option for option in options if budget is None or option.total <= budget * heads]
    within.sort(key=lambda o: (-o.stocked.relevance, o.variant.date or since or today, o.total))
    best: dict[str, Option] = {}
    for option in within or sorted(options, key=lambda option: option.total):
        best.setdefault(option.stocked.product.sku, option)
    return list(best.values()), bool(within)


def dropped_prices(old: Product, new: Product) -> set[Decimal]:
    """The prices that an edit changed, or took out of the product altogether."""
    kept = {price for variant in new.variants for price in variant.prices.values()}
    return {
        price
        for variant in old.variants
        for fare, price in variant.prices.items()
        if (now.price(fare) != price if (now := new.variant(variant.code)) else price not in kept)
    }


def terms(*texts: str | None) -> list[str]:
    """What a search matches on: words, and pairs of Chinese characters."""
    found = {match[1] or match[0] for text in texts for match in _TERM.finditer(fold(text or ""))}
    return sorted({term.removesuffix("s") if len(term) > 3 else term for term in found - _COMMON})


def require_distinct(kind: str, keys: Iterable[str]) -> None:
    if twice := repeated(keys):
        raise Invalid(f"the {kind} `{twice[0]}` appears twice")
