"""What is due on an order that Lobster made, and what staff can do to it next."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Literal, NamedTuple

from domain.errors import Conflict, Invalid
from domain.money import ZERO, exact

Part = Literal["full", "deposit", "balance"]
Step = Literal["confirm", "ship", "deliver", "cancel", "refund", "expire"]

OPEN = ("unpaid", "deposit_paid")
HOLDS_STOCK = (*OPEN, "paid")
LAPSED = ("expired", "cancelled", "refunded")


class Move(NamedTuple):
    starts: tuple[str, ...]
    status: str | None
    event: str


MOVES: Mapping[Step, Move] = {
    "confirm": Move(HOLDS_STOCK, None, "order_confirmed"),
    "ship": Move(("paid",), "shipped", "shipped"),
    "deliver": Move(("paid", "shipped"), "delivered", "delivered"),
    "cancel": Move(OPEN, "cancelled", "order_cancelled"),
    "refund": Move(("deposit_paid", "paid", "shipped", "delivered", "expired", "cancelled"), "refunded", "refunded"),
    "expire": Move(("unpaid",), "expired", "expired"),
}


def received(payments: Mapping[str, str]) -> Decimal:
    return sum(map(Decimal, payments.values()), ZERO)


def due(total: Decimal, deposit: Decimal | None, payments: Mapping[str, str]) -> dict[Part, Decimal]:
    """The parts of which any one can be paid next."""
    if not payments:
        return {"deposit": deposit, "full": total} if deposit else {"full": total}
    balance = total - received(payments)
    return {"balance": balance} if balance else {}


def is_new(part: Part, amount: Decimal, total: Decimal, deposit: Decimal | None, payments: Mapping[str, str]) -> bool:
    """False for a payment that is recorded already. Naming the part tells a repeated deposit from an equal balance."""
    if deposit is None and part != "full":
        raise Invalid("this order takes no deposit; record its payment as the part `full`")
    owed = {"full": total, "deposit": deposit or ZERO, "balance": total - (deposit or ZERO)}[part]
    if amount != owed:
        raise Invalid(f"the part `{part}` of this order is {exact(owed)}, not {exact(amount)}")
    if part in payments:
        return False
    if received(payments) == total:
        raise Conflict("this order is paid in full already")
    if (part == "balance") != ("deposit" in payments):
        raise Conflict("its deposit is paid, so record the `balance`" if payments else "record its `deposit` first")
    return True
