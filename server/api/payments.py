"""The money on an order that Lobster made, and quotes and payment links that staff make."""

from datetime import timedelta
from typing import Annotated
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field

from domain.errors import Conflict, Invalid
from domain.messages import Identifier
from domain.money import Money, exact
from domain.orders import Code, Label
from domain.payments import Part
from domain.quotes import Item, Quote, Unsellable
from domain.times import Duration
from server.auth import Manager, Member, Staff
from server.tills import till_of
from server.wire import router
from storage import catalogue, contacts, orders, sales, threads, trades
from storage.database import Row, Scope
from tools import checkout, fulfilment
from tools.payments import refunding
from tools.payments.till import link_for

routes = router("/api", tag="payments")

_TRADE = ("id", "provider", "method", "part", "status", "reference", "created_at", "paid_at")
_REFUND = ("id", "request", "trade_id", "status", "reason", "problem", "created_at")
_UNSELLABLE = {
    "empty": "there are no items",
    "closed": "`{name}` is not on sale",
    "short": "`{name}` has only {left} left",
    "split": "these items are in different currencies, or too dear for one order",
}


class Payment(BaseModel):
    model_config = ConfigDict(extra="forbid")

    amount: Money
    part: Part = "full"


class RefundRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    amount: Annotated[Money, Field(gt=0)] | None = Field(None, description="Unset, all that is left.")
    id: Code | None = Field(None, description="Needed with `amount`. A repeat of it refunds nothing more.")
    reason: Label | None = Field(None, description="The provider shows it to the customer.")
    by_hand: bool = Field(False, description="The money has gone back some other way, so ask no provider.")


class Basket(BaseModel):
    model_config = ConfigDict(extra="forbid")

    contact_id: Identifier
    items: list[Item] = Field(max_length=50)


class Sale(Basket):
    total: Money = Field(description="As it was quoted. If the price has changed since, no order is made.")
    thread_id: UUID | None = Field(None, description="A thread of the contact's, to be told of payment and expiry.")
    pay_within: Duration = timedelta(days=1)


@routes.post("/quotes")
async def make_quote(body: Basket, member: Staff) -> Row:
    """Today's price for this contact, with their coupons. It holds no stock."""
    await contacts.require(member.db, body.contact_id)
    return (await _quote(member.db, await _buyer(member, body), body)).terms()


@routes.post("/payment-links")
async def make_payment_link(body: Sale, member: Staff) -> Row:
    """Place the order. With no provider its `link` is null. A repeat answers the same order while it is unpaid."""
    await contacts.require(member.db, body.contact_id)
    buyer = await _buyer(member, body)

    async def place(tx: Scope) -> Row:
        workflow_id = None
        if body.thread_id:
            thread = await threads.lock(tx, member.caller, body.thread_id)
            if thread["sandboxed"] or thread["contact_id"] != body.contact_id:
                raise Invalid("thread_id must be a live thread of this contact")
            workflow_id = await sales.workflow_of(tx, body.thread_id)
        await catalogue.get(tx, {item.sku for item in body.items}, lock=True)
        order = sales.same(await sales.unpaid_by(tx, body.contact_id), body.items)
        if order and order["total"] == body.total:
            return order
        quote = await _quote(tx, buyer, body, lock=True)
        if quote.total != body.total:
            raise Conflict(f"the total is now {exact(quote.total)}, not {exact(body.total)}")
        return await checkout.ordered(tx, buyer, quote, body.thread_id, workflow_id, body.pay_within)

    return await get_payments((await member.db.atomically(place))["order_no"], member)


@routes.get("/orders/{order_id}/payments")
async def get_payments(order_id: str, member: Staff) -> Row:
    """The order with its payment link, its trades at providers, and its refunds."""

    async def read(tx: Scope) -> Row:
        order = await sales.lock(tx, order_id)
        ledger = await trades.ledger(tx, order)
        return await orders.get(tx, order_id) | {
            "link": await link_for(tx, member.engine.services.public_url, order),
            "received": exact(ledger.received),
            "refunded": exact(ledger.refunded),
            "refundable": exact(ledger.refundable),
            **{
                name: [{field: row[field] for field in fields} | {"amount": exact(row["amount"])} for row in rows]
                for name, rows, fields in (("trades", ledger.trades, _TRADE), ("refunds", ledger.refunds, _REFUND))
            },
        }

    return await member.db.atomically(read)


@routes.post("/orders/{order_id}/pay")
async def pay_order(order_id: str, body: Payment, member: Staff) -> Row:
    """Record money that has arrived some other way. The amount must be the part's, and a repeat counts once."""
    till = await till_of(member.engine.services, member.db.tenant_id)

    async def pay(tx: Scope) -> None:
        await fulfilment.pay(tx, till, await sales.lock(tx, order_id), body.part, body.amount)

    await member.db.atomically(pay)
    return await _told(order_id, member)


@routes.post("/orders/{order_id}/refund")
async def refund_order(order_id: str, body: RefundRequest, member: Manager) -> Row:
    """What was paid at a provider goes back the same way. What staff recorded is only recorded as paid back."""
    till = await till_of(member.engine.services, member.db.tenant_id)
    await refunding.refund(till, order_id, body.id, body.amount, body.reason, by_hand=body.by_hand)
    return await _told(order_id, member)


async def _told(order_no: str, member: Member) -> Row:
    order = await get_payments(order_no, member)
    if order["thread_id"]:
        member.engine.wake(member.db, order["thread_id"])
    return order


async def _buyer(member: Member, basket: Basket) -> checkout.Customer:
    settings = (await member.tenant()).settings
    now = member.engine.services.clock().astimezone(settings.zone)
    return checkout.Customer(basket.contact_id, now, settings)


async def _quote(db: Scope, buyer: checkout.Customer, basket: Basket, *, lock: bool = False) -> Quote:
    try:
        return await checkout.priced(db, buyer, basket.items, lock=lock)
    except Unsellable as problem:
        raise Conflict(_UNSELLABLE[str(problem.data["reason"])].format(**problem.data)) from None
