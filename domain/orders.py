"""An order, as a business gives it to us."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from domain.messages import Identifier
from domain.text import fold
from domain.times import Moment

OrderStatus = Literal["unpaid", "paid", "shipped", "delivered", "cancelled", "refunded"]
Code = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=64)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


class OrderItem(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Label
    quantity: int = Field(1, ge=1, le=1_000_000)


class Order(BaseModel):
    model_config = ConfigDict(extra="forbid")

    order_no: Code
    status: OrderStatus
    contact_id: Identifier | None = None
    phone: Code | None = Field(None, description="Its last four digits let an unknown contact prove ownership.")
    items: list[OrderItem] = Field([], max_length=200)
    total: Annotated[Decimal, Field(ge=0, max_digits=14, decimal_places=2)] | None = None
    currency: str = Field("CNY", pattern=r"^[A-Z]{3}$")
    carrier: Label | None = None
    tracking_no: Code | None = None
    shipment: Label | None = Field(None, description="The latest news of the parcel.")
    placed_at: Moment | None = Field(None, description="Unset, when it was first imported.")


def order_key(number: str) -> str:
    """An order number without the case, width and hyphens that customers get wrong."""
    return "".join(filter(str.isalnum, fold(number)))
