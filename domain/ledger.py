"""All the money that came in for an order, and what has gone back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from domain.errors import Conflict
from domain.money import ZERO, exact

Record = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Ledger:
    parts: Mapping[str, str]
    """The amounts that count toward the order, whoever recorded them."""
    trades: Sequence[Record]
    refunds: Sequence[Record]

    @property
    def payments(self) -> dict[str, Decimal]:
        """By trade, or by part where staff recorded it. Refunds draw on them in this order: what was not due first."""
        surplus = {trade["id"]: trade["amount"] for trade in self.trades if trade["status"] == "surplus"}
        online = {trade["part"]: trade["id"] for trade in self.trades if trade["status"] == "paid"}
        return surplus | {online.get(part, part): Decimal(amount) for part, amount in sorted(self.parts.items())}

    @property
    def received(self) -> Decimal:
        return sum(self.payments.values(), ZERO)

    @property
    def refunded(self) -> Decimal:
        return sum((refund["amount"] for refund in self.refunds if refund["status"] == "done"), ZERO)

    @property
    def refundable(self) -> Decimal:
        """A refund that may yet go through is counted as gone."""
        return self.received - sum((each["amount"] for each in self.refunds if each["status"] != "failed"), ZERO)

    @property
    def is_being_undone(self) -> bool:
        return bool(self.received) and not self.refundable

    def shares(self, amount: Decimal) -> dict[str, Decimal]:
        """What a refund takes from each payment."""
        if amount > self.refundable:
            raise Conflict(f"{exact(self.refundable)} is left to refund on this order, not {exact(amount)}")
        shares = {}
        for payment, paid in self.payments.items():
            gone = (r["amount"] for r in self.refunds if r["payment"] == payment and r["status"] != "failed")
            if share := min(amount, paid - sum(gone, ZERO)):
                shares[payment], amount = share, amount - share
        return shares
