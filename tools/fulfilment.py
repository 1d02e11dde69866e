"""What happens to an order after it is placed. Each function takes the locked order, and is safe to repeat."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from domain.errors import Conflict
from domain.money import exact, shown
from domain.orders import order_key
from domain.payments import HOLDS_STOCK, LAPSED, MOVES, Part, Step, is_new, received
from domain.tickets import new_pack
from storage import catalogue, perks, sales, signals, tickets, timers
from storage.database import Row, Scope


async def pay(tx: Scope, order: Row, part: Part, amount: Decimal, ticket_reason: Callable[..., str]) -> None:
    """Money for an order that has lapsed is recorded and goes to staff, since its stock may be sold again by now."""
    if not is_new(part, amount, order["total"], order["deposit"], order["payments"]):
        return
    number, payments = order["order_no"], order["payments"] | {part: exact(amount)}
    sums = {"amount": amount, "balance": order["total"] - received(payments)}
    data = {"part": part, "shown": {name: shown(value, order["currency"]) for name, value in sums.items() if value}}
    if order["status"] in LAPSED:
        await tx.write(sales.changed(number, payments=payments))
        pack = new_pack("request", ticket_reason(order_no=number, amount=shown(amount, order["currency"])), [])
        await tickets.open_one(tx, order["thread_id"], order["contact_id"], pack)
        return
    status = "deposit_paid" if sums["balance"] else "paid"
    await tx.write(sales.changed(number, payments=payments, status=status), timers.chasers_stopped(order["contact_id"]))
    await _announce(tx, order, "paid", data | {"needs_confirmation": order["unconfirmed"]})


async def move(tx: Scope, order: Row, step: Step, parcel: Mapping[str, str] | None = None) -> None:
    """`parcel` has any of carrier, tracking_no and shipment, which a repeated step brings up to date."""
    starts, status, event = MOVES[step]
    number, was, parcel = order["order_no"], order["status"], parcel or {}
    is_repeat = was == status if status else not order["unconfirmed"]
    if not is_repeat:
        _require(order, step, starts)
    columns: dict[str, Any] = {"status": status} if status else {"unconfirmed": False}
    if "tracking_no" in parcel:
        columns["tracking_key"] = order_key(parcel["tracking_no"])
    await tx.write(sales.changed(number, **columns, **parcel))
    if is_repeat:
        return
    if status in LAPSED and was in HOLDS_STOCK:
        await tx.write(catalogue.returned(sales.basket_of(order)), perks.returned(order["contact_id"], number))
    paid = received(order["payments"])
    await _announce(tx, order, event, {**parcel, "shown": {"paid": shown(paid, order["currency"])} if paid else {}})


def _require(order: Row, step: Step, starts: tuple[str, ...]) -> None:
    if order["status"] not in starts:
        raise Conflict(f"to {step} an order it must be {' or '.join(starts)}, and this one is {order['status']}")
    if step in ("ship", "deliver") and order["unconfirmed"]:
        raise Conflict("confirm the order first")
    if step == "refund" and not order["payments"]:
        raise Conflict("nothing was paid on this order")


async def _announce(tx: Scope, order: Row, name: str, data: Mapping[str, Any]) -> None:
    if order["thread_id"]:
        data = {"order_no": order["order_no"], **data}
        await signals.send(tx, order["thread_id"], order["workflow_id"], {"name": name, "data": data})
