"""A tenant's channel on a real server, connected to its platform's double."""

from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta

from graphs.channels.dispatch import dispatch
from server.chores.channels import CREWS
from tests.channels.kit import double_for
from tests.flows import ClockedServer, FlowThread
from tests.harness import ok


async def listed(tenant, path, **params):
    """Oldest first."""
    return ok(await tenant.http.get(f"/api/{path}", params=params))["items"][::-1]


async def work(server, *lanes):
    for crew in CREWS:
        if crew.lane in lanes:
            await crew.work(server.engine, until_idle=True)


async def settle(server, **duration):
    """Move a clocked server's time on, and do all that is due, as its background jobs would."""
    if duration:
        await server.advance(**duration)
    due = """SELECT FROM channel_work JOIN channels ON id = channel_id WHERE enabled AND due_at <= %(now)s
             UNION ALL SELECT FROM timers WHERE due_at <= %(now)s"""
    for _ in range(50):
        await work(server, "pull", "hear")
        await server.advance(seconds=0)
        await dispatch(server.engine)
        await server.engine.services.db.all("DELETE FROM channel_paces")  # A pace goes by the real clock.
        await work(server, "send")
        if not await server.engine.services.db.all(due, now=server.now):
            return
    raise AssertionError("channel work keeps coming due")


class Link:
    def __init__(self, tenant, platform, made):
        self.tenant, self.server, self.platform, self.id = tenant, tenant.server, platform, made["id"]
        self.path = f"/api/channels/{self.id}"
        platform.webhook_url = tenant.server.url + made["webhook_path"]

    async def post(self, call):
        """With no call, the platform is one that is polled."""
        if call is None:
            self.server.now += timedelta(seconds=30)
            return
        status, body = await self.platform.deliver(call)
        assert (status, self.platform.is_acknowledged(body)) == (200, True), body

    async def hears(self, *calls):
        for call in calls:
            await self.post(call)
        await settle(self.server)

    async def say(self, text, customer="alice", **fields):
        """What the customer is then sent."""
        before = len(self.platform.delivered[customer])
        await self.hears(self.platform.says(customer, text, **fields))
        return self.platform.delivered[customer][before:]

    async def threads(self):
        found = await self.tenant.sdk.threads.search(metadata={"channel_id": self.id}, limit=100)
        return [FlowThread(self.tenant, each["thread_id"], "support") for each in reversed(found)]

    async def thread(self):
        (thread,) = await self.threads()
        return thread

    async def change(self, **changes):
        return ok(await self.tenant.http.patch(self.path, json=changes))

    async def statuses(self):
        return [each["status"] for each in await listed(self.tenant, "deliveries", channel_id=self.id)]


@asynccontextmanager
async def connecting():
    """Yields `connect(tenant, type)`. Its channels answer at once, unless `burst_seconds` says otherwise."""
    async with AsyncExitStack() as stack:

        async def connect(tenant, kind, *, platform=None, config=None, **settings):
            platform = platform or await stack.enter_async_context(double_for(kind))
            if isinstance(tenant.server, ClockedServer):
                platform.clock = lambda: tenant.server.now
            body = {"type": kind, "assistant_id": "support", "burst_seconds": 0} | settings
            made = await tenant.http.post("/api/channels", json=body | {"config": platform.config | (config or {})})
            link = Link(tenant, platform, ok(made))
            stack.callback(tenant.server.sql, "UPDATE channels SET enabled = false WHERE id = %s", link.id)
            return link

        yield connect
