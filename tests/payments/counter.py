"""A shop that takes payments, as its customer and its staff use it."""

import re
from datetime import timedelta

from server.chores.payments import reconcile
from tests.commerce import buy, tea, tea_shop
from tests.harness import ok

PHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Mobile/15E148 Safari/604.1"
IN_WECHAT = f"{PHONE} MicroMessenger/8.0.60"


async def connect(shop, platform, **changes):
    ok(await shop.http.put(f"/api/payment-providers/{platform.name}", json=platform.settings(**changes)))


class Sale:
    def __init__(self, shop, thread, order_no, link):
        self.shop, self.thread, self.order_no, self.link = shop, thread, order_no, link
        self.customer = shop.server.http(None)

    async def begin(self, platform, part="full", agent="desktop", **fields):
        body = {"provider": platform.name, "part": part, **fields}
        return await self.customer.post(self.link, json=body, headers={"user-agent": agent})

    async def pay(self, platform, part="full"):
        ok(await self.begin(platform, part))
        trade = platform.pay()
        assert platform.accepted(await platform.notify(trade))
        return trade

    async def money(self):
        await self.shop.server.settle()
        return ok(await self.shop.http.get(f"/api/orders/{self.order_no}/payments"))

    async def status(self):
        return (await self.money())["status"]

    async def staff(self, action, **body):
        return await self.shop.http.post(f"/api/orders/{self.order_no}/{action}", json=body)

    async def told(self, words):
        await self.shop.server.settle()
        return [reply for reply in await self.thread.replies() if words in reply]

    async def tickets(self):
        return [line for ticket in await self.thread.tickets() for line in ticket["reason"].splitlines()]

    async def wait(self, **duration):
        """As the server would: the calendar may look before the providers are asked, and looks again after."""
        server = self.shop.server
        server.now += timedelta(**duration)
        await server.jobs.keep_calendar()
        await reconcile(server.engine)
        await server.advance(seconds=0)


async def sale_in(shop, product=None):
    await tea_shop(shop, product or tea("100.10"))
    thread = await shop.thread()
    order = await buy(thread)
    link = re.search(r"http\S+", (await thread.replies())[-1])
    return Sale(shop, thread, order["order_no"], link and link[0])
