"""Paying for an order, having it refunded, and what the providers then hold."""

import asyncio
from decimal import Decimal

import httpx

from evals.doubles.payments import Platform, Trade
from evals.faults.checks import Money
from evals.faults.scripts import TOTAL_FEN, Purchase
from evals.faults.world import GaveUp, World

_COPIES = {"once": 1, "struck": 1, "repeated": 3, "lost": 0}
# Both providers wait this long before their second try, and go on for a day.
_REDELIVERIES = (15,) * 4
_ACKNOWLEDGE_SECONDS = 5


async def pay(world: World, purchase: Purchase, order_no: str, page: str) -> None:
    """The customer clicks twice."""
    provider, choice = world.providers[purchase.provider], {"provider": purchase.provider, "part": "full"}
    await asyncio.gather(*(world.call("POST", page, json=choice) for _ in range(2)))
    if len(payable := [trade for trade in _trades(provider, order_no) if provider.can_pay(trade)]) != 1:
        raise GaveUp(f"{len(payable)} trades could be paid")
    if purchase.notification == "struck":
        await world.striking.wait()
    trade = provider.pay(payable[0])

    async def notify(http: httpx.AsyncClient) -> bool:
        headers, body = provider.notification(trade)
        path = httpx.URL(trade.notify_url).path
        return provider.accepted(await http.post(path, headers=headers, content=body, timeout=_ACKNOWLEDGE_SECONDS))

    await asyncio.gather(*(world.redeliver(notify, _REDELIVERIES) for _ in range(_COPIES[purchase.notification])))


async def refund(world: World, purchase: Purchase, order_no: str) -> None:
    """Staff click twice, as a fault strikes."""
    if fen := purchase.refund_fen:
        await world.striking.wait()
        body = {} if fen == TOTAL_FEN else {"id": "goodwill", "amount": str(Decimal(fen) / 100)}
        await asyncio.gather(*(world.call("POST", f"/api/orders/{order_no}/refund", json=body) for _ in range(2)))


async def money(world: World, order_no: str) -> Money:
    order = await world.call("GET", f"/api/orders/{order_no}/payments")
    trades = [(provider, trade) for provider in world.providers.values() for trade in _trades(provider, order_no)]
    return Money(
        status=order["status"],
        received=int(Decimal(order["received"]) * 100),
        refunded=int(Decimal(order["refunded"]) * 100),
        charges=[trade.fen for _, trade in trades if trade.state == "paid"],
        refunds=[fen for _, trade in trades for fen in trade.refunds.values()],
        payable=sum(provider.can_pay(trade) for provider, trade in trades),
    )


def _trades(provider: Platform, order_no: str) -> list[Trade]:
    return [trade for trade in provider.trades.values() if trade.id.startswith(order_no)]
