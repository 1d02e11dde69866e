"""Nodes that sell."""

from collections.abc import Collection
from datetime import timedelta
from decimal import Decimal
from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from domain.catalogue import Key
from domain.conditions import Condition
from domain.expressions import Expression
from domain.money import Percent
from domain.nodes.base import AmountGoalRef, DateGoalRef, MultiRound, Node, PartyGoalRef, Sets
from domain.orders import Label, OrderStatus
from domain.times import Duration
from domain.wording import Template, Text


class Dealing(MultiRound):
    """Running out of rounds is a setback here, since nothing was bought, given or booked."""

    IS_ACTION = True

    def exits(self) -> Collection[str]:
        return self.EXITS

    def setbacks(self) -> Collection[str]:
        return (*super().setbacks(), "exhausted")


class Recommend(Node):
    """Lists what is on sale, nearest the date first, with the exact total for the party."""

    SETBACKS = ("none",)
    IS_ACTION = True

    type: Literal["recommend"]
    date: DateGoalRef | None = None
    party: PartyGoalRef | None = None
    budget: AmountGoalRef | None = Field(None, description="Per person.")
    tags: tuple[Label, ...] = Field((), max_length=20, description="Only products that have all of these.")
    query: Template | None = Field(None, description="Only products that share words with this.")
    limit: int = Field(3, ge=1, le=10)
    save_as: Sets | None = Field(None, description="Gets the chosen product's sku, which is the best one's at first.")
    options_as: Sets | None = Field(None, description="Gets the list, for the `options` of a later node.")
    tell_none: bool = Field(True, description="Say so when there is nothing. Off, the node after `none` speaks.")


class Choosing(Dealing):
    product: Expression | None = Field(None, description="A sku.")
    options: Expression | None = Field(
        None, description="A list that `recommend` saved, for the customer to pick from."
    )
    date: DateGoalRef | None = Field(None, description="The variant is the nearest on or after it.")
    quantity: Expression | None = None


class Cart(Choosing):
    """Changes or shows a cart. With no `product` or `quantity`, it reads them from the customer's message."""

    SETBACKS = ("not_found", "sold_out")

    type: Literal["cart"]
    action: Literal["add", "remove", "set", "show", "clear"] = "add"
    variable: Sets = Field("cart", validate_default=True, description="Holds the cart.")


class OrderSuccess(Choosing):
    """Quotes, places the order once the customer confirms, and waits for it to be paid."""

    EXITS = ("paid",)
    SETBACKS = ("expired", "sold_out")

    type: Literal["order_success"]
    party: PartyGoalRef | None = None
    cart: Expression | None = Field(None, description="A cart's variable, in place of a product.")
    pay_within: Duration = Field(timedelta(days=1), description="An unpaid order holds its stock for this long.")
    save_as: Sets | None = Field(None, description="Gets `order_no`, `total` and, with a provider, `link`.")

    @model_validator(mode="after")
    def _orders_one_thing(self) -> Self:
        if not (self.cart or self.product or self.options):
            raise ValueError("it orders nothing; set product, options or cart")
        if self.cart and (self.product or self.options or self.date or self.party or self.quantity):
            raise ValueError("cart takes no product, options, date, party or quantity; remove one side")
        if self.party and self.quantity:
            raise ValueError("set party or quantity, not both")
        return self


class Coupon(Dealing):
    """Gives a coupon, or a haggled discount within the tenant's limit, for the contact's next order."""

    EXITS = ("given",)
    SETBACKS = ("refused",)

    type: Literal["coupon"]
    code: Key | None = None
    haggle: bool = Field(False, description="Grant what the customer asks for, up to `max_discount_percent`.")
    step: Percent = Field(Decimal(2), description="The percent added when they haggle and name no figure.")
    valid_for: Duration = Field(timedelta(days=7), description="How long a haggled discount stands.")

    @model_validator(mode="after")
    def _gives_one_thing(self) -> Self:
        if self.haggle == bool(self.code):
            raise ValueError("set either code or `haggle: true`")
        return self


class Gift(Dealing):
    """Sets a gift aside, to go with the contact's next order."""

    EXITS = ("given",)
    SETBACKS = ("refused",)

    type: Literal["gift"]
    code: Key


class Logistics(Node):
    """Tells the customer where an order stands, and leaves by its status."""

    EXITS = get_args(OrderStatus)
    SETBACKS = ("not_found",)
    IS_ACTION = True

    type: Literal["logistics"]
    order: Expression | None = Field(None, description="Its number. Unset, the one in the message, or else the latest.")
    save_as: Sets | None = Field(None, description="Gets the order.")


class Repurchase(Node):
    """Reminds the contact of their last paid order, once, when it is old enough."""

    EXITS = ("reminded", "not_due")
    IS_ACTION = True

    type: Literal["repurchase"]
    after: Duration = timedelta(days=30)
    text: Text | None = Field(None, description="In place of the catalogue's wording.")
    save_as: Sets | None = Field(None, description="Gets `order_no`, `names`, `days` and the first item's `sku`.")


class Appointment(Dealing):
    """Offers free slots, and books the one that the customer picks by number, or by date and time."""

    EXITS = ("booked",)
    SETBACKS = ("none",)

    type: Literal["appointment"]
    service: Label | None = Field(None, description="Only this service's slots.")
    date: DateGoalRef | None = Field(None, description="Offer slots from this day on.")
    limit: int = Field(5, ge=1, le=10)
    save_as: Sets | None = Field(None, description="Gets `booking_id`, `service`, `date` and `time`.")
    tell_none: bool = Field(True, description="Say so when no time is free. Off, the node after `none` speaks.")
    unless: Condition | None = Field(None, description="While it holds, nothing is booked: it leaves by `declined`.")

    def setbacks(self) -> Collection[str]:
        return (*super().setbacks(), *(["declined"] if self.unless else []))


TYPES: tuple[type[Node], ...] = (Recommend, Cart, Coupon, Gift, OrderSuccess, Logistics, Repurchase, Appointment)
