"""Giving money back. A refund is stored before the provider hears of it, under a number that every retry uses."""

import logging
import secrets
from datetime import timedelta
from decimal import Decimal
from uuid import uuid4

from domain.errors import Conflict, Invalid
from domain.money import ZERO, exact, shown
from storage import sales, trades
from storage.database import Row, Scope
from tools import fulfilment
from tools.outside.http import Unanswered
from tools.payments.base import Refund, RefundState, Refused
from tools.payments.till import Till

log = logging.getLogger(__name__)

# Longer than the first try can take, so that nobody else makes one meanwhile.
FIRST_CHECK = timedelta(minutes=1)
OVERDUE_AFTER = timedelta(days=3)
REFUNDS_AN_ORDER = 50


async def refund(
    till: Till, order_no: str, request: str | None, amount: Decimal | None, reason: str | None, *, by_hand: bool
) -> None:
    """With no amount, all that is left. Raises Conflict when a provider refuses any of it."""
    key, now = request or str(uuid4()), till.clock()

    async def reserve(tx: Scope) -> list[Row]:
        order = await sales.lock(tx, order_no)
        if amount and not request:
            raise Invalid("a refund of an amount needs an `id` of your own, so that a retry does not refund it twice")
        ledger = await trades.ledger(tx, order)
        if before := [each["amount"] for each in ledger.refunds if each["request"] == key]:
            if amount not in (None, total := sum(before, ZERO)):
                raise Conflict(f"the id `{key}` is in use for a refund of {exact(total)}")
            return []
        if not ledger.received:
            raise Conflict("nothing was paid on this order")
        shares = ledger.shares(ledger.refundable if amount is None else amount)
        if amount is not None and len(ledger.refunds) >= REFUNDS_AN_ORDER:
            raise Conflict(f"an order takes {REFUNDS_AN_ORDER} partial refunds; refund all that is left")
        online = set() if by_hand else {trade["id"] for trade in ledger.trades}
        made = [
            await trades.add(
                tx,
                "refunds",
                id=f"R{order_no}{secrets.token_hex(6).upper()}",
                order_no=order_no,
                request=key,
                payment=payment,
                trade_id=payment if payment in online else None,
                amount=share,
                reason=reason,
                status="pending" if payment in online else "done",
                created_at=now,
                check_at=now + FIRST_CHECK if payment in online else None,
            )
            for payment, share in shares.items()
        ]
        if recorded := sum((each["amount"] for each in made if not each["trade_id"]), ZERO):
            await fulfilment.refunded(tx, order, recorded)
        if shares and sum(shares.values()) == ledger.refundable:
            await tx.write(trades.withdrawn(order_no))
        return [each for each in made if each["trade_id"]]

    for each in await till.db.atomically(reserve):
        await pursue(till, each, is_new=True)
    refunds = await trades.of_order(till.db, "refunds", order_no)
    if failed := [each for each in refunds if each["request"] == key and each["status"] == "failed"]:
        causes = "; ".join(f"{exact(each['amount'])} was not refunded ({each['problem']})" for each in failed)
        raise Conflict(f"{causes}. To try that again, use a new id")


async def pursue(till: Till, row: Row, *, is_new: bool = False) -> None:
    """Only a refusal of a refund that the provider has never taken frees its amount."""
    trade = await trades.get(till.db, "trades", row["trade_id"])
    wanted = Refund(
        id=row["id"], trade_id=trade["id"], amount=row["amount"], paid=trade["amount"], reason=row["reason"]
    )
    state: RefundState | None = None
    problem, is_untaken = None, is_new
    try:
        provider = await till.provider_of(trade)
        if not is_new:
            is_untaken = (state := await provider.refund_state(wanted)) is None
        state = state or await provider.refund(wanted)
        problem = {"failed": "the provider closed it", "stuck": "it cannot reach the customer's account"}.get(state)
    except (Refused, Unanswered) as error:
        log.warning("Refund %s did not go through at %s: %s", row["id"], trade["provider"], error)
        state, problem = "failed" if is_untaken and isinstance(error, Refused) else "pending", str(error)

    async def settle(tx: Scope) -> None:
        order = await sales.lock(tx, row["order_no"])
        if (current := await trades.get(tx, "refunds", row["id"]))["status"] != "pending":
            return
        is_overdue = state == "pending" and till.clock() - row["created_at"] >= OVERDUE_AFTER
        # Whoever asked for a refund that fails at once is told by the answer.
        needs_staff = not current["ticketed"] and (is_overdue or state == "stuck" or (state == "failed" and not is_new))
        ending = {"status": state, "check_at": None} if state in ("done", "failed") else {}
        ticketed = current["ticketed"] or needs_staff
        await tx.write(trades.changed("refunds", row["id"], problem=problem, ticketed=ticketed, **ending))
        if state == "done":
            await fulfilment.refunded(tx, order, row["amount"])
        elif needs_staff:
            facts = {"refund": row["id"], "amount": shown(row["amount"], order["currency"]), "problem": problem}
            await fulfilment.tell_staff(tx, till, order, "refund_trouble", failed=state == "failed", **facts)

    await till.db.atomically(settle)
