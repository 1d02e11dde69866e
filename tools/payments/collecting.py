"""Opening a trade for a customer, and finding out what became of it."""

import asyncio
import logging
import secrets
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from domain.errors import Conflict, Invalid, Overloaded
from domain.ledger import Ledger
from domain.merchants import Method, ProviderName
from domain.money import exact, shown
from domain.payments import OPEN, Part, due
from storage import sales, trades
from storage.database import Row, Scope
from tools import fulfilment
from tools.outside.http import Unanswered
from tools.payments.base import CURRENCY, Action, Charge, Provider, Receipt, Refused
from tools.payments.till import Till, page_of

log = logging.getLogger(__name__)

LIFE = timedelta(minutes=30)
SHORTEST_LIFE = timedelta(minutes=2)
# WeChat's H5 address lasts five minutes.
FRESH = timedelta(minutes=4)
FIRST_CHECK = timedelta(seconds=10)
GIVEN_UP_AFTER = timedelta(days=1)
TRADES_AN_HOUR = 20

_UNSETTLED = ("open", "closing")


def payable(order: Row, ledger: Ledger, now: datetime) -> dict[Part, Decimal]:
    """What the order's page takes now. A balance has no deadline."""
    is_late = order["status"] == "unpaid" and order["expires_at"] <= now
    if order["status"] not in OPEN or order["currency"] != CURRENCY or is_late or ledger.is_being_undone:
        return {}
    return due(order["total"], order["deposit"], order["payments"])


async def begin(till: Till, order: Row, name: ProviderName, method: Method, part: Part, payer: str | None) -> Action:
    """A second click gets the same trade. Any other closes the earlier ones first, so that only one can be paid."""
    provider, now = await till.provider(name), till.clock()
    wanted = {"provider": name, "merchant": provider.merchant, "method": method, "part": part, "payer": payer}
    new_id = f"{order['order_no']}{secrets.token_hex(6).upper()}"

    async def choose(tx: Scope) -> tuple[Row, list[Row]]:
        current = await sales.lock(tx, order["order_no"])
        ledger = await trades.ledger(tx, current)
        if (amount := payable(current, ledger, now).get(part)) is None:
            raise Conflict("this is no longer due")
        earlier = [dict(trade) for trade in ledger.trades if trade["status"] == "open"]
        if same := [t for t in earlier if wanted.items() <= t.items() and now < _stale_at(t)]:
            return same[0], []
        if sum(now - trade["created_at"] < timedelta(hours=1) for trade in ledger.trades) >= TRADES_AN_HOUR:
            raise Overloaded(f"an order can be tried {TRADES_AN_HOUR} times an hour")
        end = min(now + LIFE, current["expires_at"]) if current["status"] == "unpaid" else now + LIFE
        times = {"created_at": now, "expires_at": max(end, now + SHORTEST_LIFE), "check_at": now + FIRST_CHECK}
        await tx.write(trades.withdrawn(order["order_no"]))
        trade = await trades.add(tx, "trades", id=new_id, order_no=order["order_no"], amount=amount, **wanted, **times)
        return trade, [each | {"status": "closing"} for each in earlier]

    trade, replaced = await till.db.atomically(choose)
    await asyncio.gather(*(check(till, each) for each in replaced))
    charge = Charge(
        trade_id=trade["id"],
        method=method,
        amount=trade["amount"],
        subject=till.say("pay.subject", order_no=order["order_no"], item=order["items"][0]["name"], part=part),
        expires_at=trade["expires_at"],
        notify_url=till.notify_url(name),
        return_url=page_of(till.public_url, order),
        payer=payer,
    )
    action: Action = trade["action"] or await provider.create(charge)
    # One of those just replaced may have turned out to be paid.
    if not await trades.show(till.db, trade["id"], action):
        raise Conflict("this is no longer due")
    return action


def _stale_at(trade: Row) -> datetime:
    stale_at: datetime = min(trade["created_at"] + FRESH, trade["expires_at"])
    return stale_at


async def receive(till: Till, name: ProviderName, provider: Provider[Any], receipt: Receipt) -> Row:
    """Count a payment once, however often it is reported. Returns the order as it was."""
    known = await trades.get(till.db, "trades", receipt.trade_id)
    if (known["provider"], known["merchant"]) != (name, provider.merchant):
        raise Invalid("the payment is to another merchant")
    if receipt.amount != known["amount"]:
        raise Invalid(f"the trade is for {exact(known['amount'])}, and the payment is not")

    async def count(tx: Scope) -> Row:
        order = await sales.lock(tx, known["order_no"])
        if (await trades.get(tx, "trades", known["id"]))["paid_at"]:
            return order
        part, amount = known["part"], known["amount"]
        is_due = due(order["total"], order["deposit"], order["payments"]).get(part) == amount
        counts = is_due and not (await trades.ledger(tx, order)).is_being_undone
        paid = {"reference": receipt.reference, "paid_at": till.clock()}
        await tx.write(trades.ended(known["id"], "paid" if counts else "surplus", **paid))
        if counts:
            await fulfilment.pay(tx, till, order, part, amount)
        else:
            await fulfilment.tell_staff(tx, till, order, "surplus_payment", **_described(known))
        return order

    return await till.db.atomically(count)


async def check(till: Till, trade: Row) -> None:
    """Ask whether an unsettled trade was paid, and close it at the provider when it no longer should be."""
    now = till.clock()
    is_over = now >= trade["expires_at"]
    if trade["action"] is None:  # Nobody was given a way to pay it.
        if trade["status"] == "closing" or now >= _stale_at(trade):
            await _end(till, trade, "closed")
        return
    try:
        provider = await till.provider_of(trade)
        if receipt := await provider.query(trade["id"]):
            await receive(till, trade["provider"], provider, receipt)
        elif (is_over or trade["status"] == "closing") and (await provider.close(trade["id"]) or is_over):
            await _end(till, trade, "closed")
    except (Refused, Unanswered, Invalid) as error:
        log.warning("Trade %s could not be checked with %s: %s", trade["id"], trade["provider"], error)
        if now >= trade["expires_at"] + GIVEN_UP_AFTER:
            await _end(till, trade, "unknown")


async def _end(till: Till, trade: Row, status: str) -> None:
    async def end(tx: Scope) -> None:
        order = await sales.lock(tx, trade["order_no"])
        current = await trades.get(tx, "trades", trade["id"])
        if current["status"] in _UNSETTLED and bool(current["action"]) == bool(trade["action"]):
            await tx.write(trades.ended(trade["id"], status))
            if status == "unknown":
                await fulfilment.tell_staff(tx, till, order, "unknown_payment", **_described(trade))

    await till.db.atomically(end)


def _described(trade: Row) -> dict[str, str]:
    return {"trade": trade["id"], "provider": trade["provider"], "amount": shown(trade["amount"], CURRENCY)}
