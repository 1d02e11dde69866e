"""Orders, and finding their numbers in what a customer types."""

import re
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from domain.messages import Identifier
from domain.text import fold

OrderStatus = Literal["unpaid", "paid", "shipped", "delivered", "cancelled", "refunded"]
Code = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=64)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]

_TOKEN = re.compile(r"[a-z0-9]+(?:[-_\u2010-\u2015\u2212][a-z0-9]+)*")
_NAMED = re.compile(r"(?:订单号?|单号|\border(?: (?:number|no\.?|id))?|#)\s*(?:是|为|is|:)?\s*#?\s*$")
_LAST_FOUR = re.compile(r"(?:尾号|[后末](?:四|4)位|last (?:four|4)|end(?:s|ing) (?:in|with))\D{0,30}?(\d{4})(?!\d)")
_PHONE_OR_ITS_END = re.compile(r"(?<![a-z0-9-])(?:1[3-9]\d{5})?(\d{4})(?![a-z0-9-])")
_MOBILE_OR_DATE = re.compile(r"1[3-9]\d{9}|\d{4}-\d\d?-\d\d?")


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


def order_key(number: str) -> str:
    """An order number without the case, width and hyphens that customers get wrong."""
    return "".join(filter(str.isalnum, fold(number)))


def order_numbers(text: str) -> list[str]:
    """The first few things in a message that may be order or tracking numbers."""
    folded = fold(text)
    found = []
    for match in _TOKEN.finditer(folded):
        token = match.group()
        digits = sum(map(str.isdigit, token))
        named = digits > 0 and len(token) > 2 and _NAMED.search(folded[max(0, match.start() - 20) : match.start()])
        looks_like_one = digits >= (3 if token[0].isalpha() else 6) and not _MOBILE_OR_DATE.fullmatch(token)
        if len(token) <= 64 and (named or looks_like_one):
            found.append(token.upper())
    return list(dict.fromkeys(found))[:5]


def phone_digits(text: str, *, asked: bool) -> str | None:
    """The last four digits of a phone. Bare digits count only when we have just asked for them."""
    folded = fold(text)
    if match := _LAST_FOUR.search(folded):
        return match.group(1)
    if asked and not order_numbers(text) and (match := _PHONE_OR_ITS_END.search(folded)):
        return match.group(1)
    return None
