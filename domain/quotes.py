"""The exact price of a basket, from the catalogue and what the contact has been given."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from domain.catalogue import UNNAMED, Party, Product, Stocked, Variant
from domain.haggling import Bargain
from domain.money import LARGEST, ZERO, exact, rounded, share, shown
from domain.perks import Coupon, Gift, Perk

MOST_OF_ONE = 1_000_000


class Item(BaseModel):
    """One line of a basket. It has no price, so that it is priced afresh each time."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    sku: str
    variant: str
    fare: str = UNNAMED
    quantity: int = Field(ge=1, le=MOST_OF_ONE)


def items_for(sku: str, variant: str, party: Party) -> list[Item]:
    return [Item(sku=sku, variant=variant, fare=fare, quantity=count) for fare, count in sorted(party.items())]


def units(basket: Sequence[Item]) -> Counter[tuple[str, str]]:
    """The stock that a basket needs, by sku and variant."""
    needed: Counter[tuple[str, str]] = Counter()
    for item in basket:
        needed[item.sku, item.variant] += item.quantity
    return needed


class Unsellable(Exception):
    """A basket cannot be sold as it is. `data` fills the catalogue entry `order.unavailable`."""

    def __init__(self, reason: str, name: str = "", day: date | None = None, left: int | None = None) -> None:
        self.data = {"reason": reason, "name": name, "date": day and day.isoformat(), "left": left}


class Line(NamedTuple):
    item: Item
    product: Product
    variant: Variant

    @property
    def amount(self) -> Decimal:
        return self.variant.price(self.item.fare) * self.item.quantity


@dataclass(frozen=True, slots=True)
class Wallet:
    """What a contact holds and has not used, by the id of each grant."""

    perks: Mapping[int, Perk] = field(default_factory=dict)
    bargains: Mapping[int, Bargain] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Quote:
    lines: Sequence[Line]
    currency: str
    subtotal: Decimal
    discount: Decimal
    coupon: str | None
    gifts: Sequence[str]
    grants: Sequence[int]

    @property
    def total(self) -> Decimal:
        return self.subtotal - self.discount

    @property
    def deposit(self) -> Decimal | None:
        """What secures the order. A line with no deposit counts in full, and the discount is spread evenly."""
        due = sum((share(line.amount, line.variant.deposit_percent or Decimal(100)) for line in self.lines), ZERO)
        deposit = rounded(due * self.total / self.subtotal) if self.total else ZERO
        return deposit if 0 < deposit < self.total else None

    @property
    def needs_confirmation(self) -> bool:
        return any(line.variant.needs_confirmation for line in self.lines)

    def terms(self) -> dict[str, Any]:
        """All that the customer agrees to, as JSON. The amounts under `shown` are written for people."""
        deposit = self.deposit
        sums = {"total": self.total} | ({"discount": self.discount} if self.discount else {})
        sums |= {"deposit": deposit, "balance": self.total - deposit} if deposit else {}
        return {
            "lines": [self._described(line) for line in self.lines],
            "total": exact(self.total),
            "currency": self.currency,
            "shown": {name: shown(amount, self.currency) for name, amount in sums.items()},
            "coupon": self.coupon,
            "gifts": list(self.gifts),
            "needs_confirmation": self.needs_confirmation,
        }

    def _described(self, line: Line) -> dict[str, Any]:
        return {
            "name": line.product.title(line.variant),
            "date": line.variant.date and line.variant.date.isoformat(),
            "fare": line.item.fare,
            "quantity": line.item.quantity,
            "price": shown(line.variant.price(line.item.fare), self.currency),
            "amount": shown(line.amount, self.currency),
        }


def quote(
    basket: Sequence[Item], products: Mapping[str, Stocked], wallet: Wallet, limit: Decimal, today: date
) -> Quote:
    """Of coupons and a haggled discount only the best applies. `limit` caps the haggled one, in percent."""
    if not basket:
        raise Unsellable("empty")
    needed = units(basket)
    lines = [line_for(item, products, needed[item.sku, item.variant], today) for item in basket]
    currency, subtotal = lines[0].product.currency, sum((line.amount for line in lines), ZERO)
    if subtotal > LARGEST or any(line.product.currency != currency for line in lines):
        raise Unsellable("split")
    usable = {grant: perk for grant, perk in wallet.perks.items() if perk.applies(subtotal, currency, today)}
    savings = {grant: perk.saving(subtotal) for grant, perk in usable.items() if isinstance(perk, Coupon)}
    savings |= {grant: bargain.saving(subtotal, limit) for grant, bargain in wallet.bargains.items()}
    best = max((grant for grant in savings if savings[grant]), key=savings.__getitem__, default=None)
    gifts = {grant: perk.name for grant, perk in usable.items() if isinstance(perk, Gift)}
    if best is None:
        return Quote(lines, currency, subtotal, ZERO, None, list(gifts.values()), list(gifts))
    coupon = usable[best].name if best in usable else None
    return Quote(lines, currency, subtotal, savings[best], coupon, list(gifts.values()), [best, *gifts])


def line_for(item: Item, products: Mapping[str, Stocked], needed: int, today: date) -> Line:
    stocked = products.get(item.sku)
    if stocked is None or (variant := stocked.product.variant(item.variant)) is None:
        raise Unsellable("closed", stocked.product.name if stocked else item.sku)
    if not stocked.can_sell(variant, needed, today):
        reason = "short" if variant.is_open(today) else "closed"
        raise Unsellable(reason, stocked.product.title(variant), variant.date, stocked.left(variant))
    return Line(item, stocked.product, variant)
