"""What happens to an order after it is placed. Each function takes the locked order, and is safe to repeat."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from domain.errors import Conflict
from domain.money import exact, shown
from domain.orders import order_key
from domain.payments import HOLDS_STOCK, LAPSED, MOVES, Part, Step, is_new, received
from domain.tickets import new_pack
from storage import catalogue, perks, sales, signals, tickets, timers, trades
from storage.database import Row, Scope
from tools.payments.till import Till, link_for


async def pay(tx: Scope, till: Till, order: Row, part: Part, amount: Decimal) -> None:
    """Money for an order that has lapsed is recorded and goes to staff, since its stock may be sold again by now."""
    if not is_new(part, amount, order["total"], order["deposit"], order["payments"]):
        return
    number, payments = order["order_no"], order["payments"] | {part: exact(amount)}
    sums = {"amount": amount, "balance": order["total"] - received(payments)}
    if order["status"] in LAPSED:
        await tx.write(sales.changed(number, payments=payments))
        await tell_staff(tx, till, order, "late_payment", amount=shown(amount, order["currency"]))
        return
    status = "deposit_paid" if sums["balance"] else "paid"
    await tx.write(
        sales.changed(number, payments=payments, status=status),
        timers.chasers_stopped(order["contact_id"]),
        trades.withdrawn(number),
    )
    written = {name: shown(value, order["currency"]) for name, value in sums.items() if value}
    data = {"part": part, "shown": written, "needs_confirmation": order["unconfirmed"]}
    if link := await link_for(tx, till.public_url, order | {"status": status}):
        data["link"] = link
    await _announce(tx, order, "paid", data)


async def refunded(tx: Scope, order: Row, amount: Decimal) -> None:
    """Call it once for each refund that is done. The order ends when all its money is back."""
    ledger = await trades.ledger(tx, order)
    if ledger.refunded == ledger.received and order["status"] != "refunded":
        told = {"shown": {"paid": shown(ledger.refunded, order["currency"])}, "in_parts": amount != ledger.refunded}
        await move(tx, order, "refund", told=told)
    else:
        await _announce(tx, order, "part_refunded", {"shown": {"amount": shown(amount, order["currency"])}})


async def tell_staff(tx: Scope, till: Till, order: Row, reason: str, /, **facts: Any) -> None:
    pack = new_pack("request", till.say(f"reason.{reason}", order_no=order["order_no"], **facts), [])
    await tickets.open_one(tx, order["thread_id"], order["contact_id"], pack)


async def move(
    tx: Scope, order: Row, step: Step, parcel: Mapping[str, str] | None = None, told: Mapping[str, Any] | None = None
) -> None:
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
        returned = (catalogue.returned(sales.basket_of(order)), perks.returned(order["contact_id"], number))
        await tx.write(*returned, trades.withdrawn(number))
    paid = received(order["payments"])
    told = told or {"shown": {"paid": shown(paid, order["currency"])} if paid else {}}
    await _announce(tx, order, event, {**parcel, **told})


def _require(order: Row, step: Step, starts: tuple[str, ...]) -> None:
    if order["status"] not in starts:
        raise Conflict(f"to {step} an order it must be {' or '.join(starts)}, and this one is {order['status']}")
    if step in ("ship", "deliver") and order["unconfirmed"]:
        raise Conflict("confirm the order first")


async def _announce(tx: Scope, order: Row, name: str, data: Mapping[str, Any]) -> None:
    if order["thread_id"] and order["workflow_id"]:
        data = {"order_no": order["order_no"], **data}
        await signals.send(tx, order["thread_id"], order["workflow_id"], {"name": name, "data": data})
