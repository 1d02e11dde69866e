"""Coupons and gifts, which a contact is given and their next order uses."""

from datetime import date
from decimal import Decimal
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from domain.catalogue import Count, Key
from domain.money import ZERO, Currency, Money, Percent, share
from domain.orders import Label

PerkKind = Literal["coupon", "gift"]
Refusal = Literal["not_valid", "all_gone", "had_it"]


class Perk(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    code: Key
    name: Label
    minimum_spend: Money = Field(ZERO, description="Before any discount.")
    currency: Currency = Field("CNY", description="It applies only to orders in this currency.")
    valid_from: date | None = None
    valid_until: date | None = Field(None, description="The last day to give or use it.")
    stock: Count | None = Field(None, description="How many can ever be given. Unset, it is unlimited.")
    per_contact: Count = 1

    @model_validator(mode="after")
    def _is_valid_some_day(self) -> Self:
        if self.valid_from and self.valid_until and self.valid_from > self.valid_until:
            raise ValueError("valid_from is after valid_until")
        return self

    def is_valid(self, today: date) -> bool:
        return (self.valid_from or today) <= today <= (self.valid_until or today)

    def applies(self, subtotal: Decimal, currency: str, today: date) -> bool:
        return self.is_valid(today) and currency == self.currency and subtotal >= self.minimum_spend

    def refusal(self, today: date, *, given: int, to_contact: int) -> Refusal | None:
        if not self.is_valid(today) or self.per_contact == 0:
            return "not_valid"
        if to_contact >= self.per_contact:
            return "had_it"
        return "all_gone" if self.stock is not None and given >= self.stock else None


class Gift(Perk):
    pass


class Coupon(Perk):
    amount_off: Money | None = Field(None, gt=0)
    percent_off: Percent | None = None

    @model_validator(mode="after")
    def _takes_one_thing_off(self) -> Self:
        if (self.amount_off is None) == (self.percent_off is None):
            raise ValueError("set either amount_off or percent_off")
        return self

    def saving(self, subtotal: Decimal) -> Decimal:
        return min(self.amount_off or share(subtotal, self.percent_off or ZERO), subtotal)


MODELS: dict[PerkKind, type[Perk]] = {"coupon": Coupon, "gift": Gift}
