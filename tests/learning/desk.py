"""A tenant with a small workflow to learn about."""

from datetime import timedelta
from uuid import UUID, uuid4

from domain.learning import ReplyEvent
from storage import reply_events
from storage.database import Write
from tests.flows import Shop, say
from tests.harness import ok

HELLO, BETTER = "请报上日期。", "您想哪天来？"
LISTEN = {"id": "listen", "type": "wait", "reply": True}


def nodes(hello=HELLO, bye="再会。"):
    return [say("hello", hello), LISTEN, say("bye", bye)]


def wording(text=BETTER, node="hello", **more):
    return {"workflow": "flow", "node": node, "wording": {"text": text}, **more}


class Desk(Shop):
    @classmethod
    async def opened(cls, shop):
        desk = cls(shop.server, shop.key, shop.id)
        await desk.configure(latency_mode="fast")
        desk.assistant_id = (await desk.publish(nodes()))["assistant_id"]
        return desk

    async def get(self, path, **params):
        return ok(await self.http.get(f"/api/{path}", params=params))

    async def items(self, path, **params):
        return (await self.get(path, **params))["items"]

    async def post(self, path, **body):
        return ok(await self.http.post(f"/api/{path}", json=body))

    async def refused(self, status, path, **body):
        response = await self.http.post(f"/api/{path}", json=body)
        assert response.status_code == status, response.text
        return response.json()["detail"]

    async def propose(self, change=None, kind="wording"):
        """The new patch's path."""
        return f"patches/{(await self.post('patches', kind=kind, change=change or wording()))['id']}"

    async def opening(self, contact="demo", text="你好", **metadata):
        """The first line that a new thread is told."""
        return (await (await self.thread(contact, **metadata)).say(text)).reply.splitlines()[0]

    async def run(self, job):
        run = await self.post(f"learning/jobs/{job}/run")
        assert run["status"] == "done", run
        return run["result"]

    async def visited(
        self, count, node="hello", *, days_ago=8, then="replied", after=60, thumb=None, orders=None, **event
    ):
        """Log visits by new contacts. `then` is the outcome of their answer, `after` seconds later, if they gave one.

        They order `orders` days after the visit.
        """
        db, at = self.server.engine.services.db.scope(UUID(self.id)), self.server.now - timedelta(days=days_ago)
        usual = {"workflow_id": UUID(self.assistant_id), "version": 1, "heard": True, "awaits": True, "route": None}
        usual |= {"stage": "discover", "segments": [], "outcome": "replied", "nodes": [node], "arms": [""]}
        for _ in range(count):
            who = {"thread_id": uuid4(), "contact_id": uuid4().hex}
            first = usual | who | event | {"turn": 1, "at": at, "message_id": "m"}
            writes = [Write(_THREAD, who), reply_events.logged(ReplyEvent(**first))]
            if then:
                answer = {"turn": 2, "at": at + timedelta(seconds=after), "outcome": then, "nodes": [], "arms": []}
                writes.append(reply_events.logged(ReplyEvent(**first | answer)))
            if thumb:
                writes.append(Write(_THUMB, who | {"is_up": thumb == "up", "at": at}))
            if orders:
                writes.append(Write(_ORDER, who | {"at": at + timedelta(days=orders)}))
            await db.write(*writes)

    async def health(self, node="hello", segment=None):
        nodes = await self.items("learning/workflows/flow/nodes")
        return next(each for each in nodes if (each["node"], each["segment"]) == (node, segment))


def rewriting(*texts, best=1):
    """A step for the scene `learn`."""
    return lambda call: {"best": best} if '"candidates"' in call.user else {"rewrites": [{"text": t} for t in texts]}


_THREAD = """INSERT INTO threads (tenant_id, id, contact_id, sandboxed, metadata)
             VALUES (%(tenant)s, %(thread_id)s, %(contact_id)s, false, '{}')"""
_THUMB = """INSERT INTO thumbs (tenant_id, thread_id, message_id, is_up, at)
            VALUES (%(tenant)s, %(thread_id)s, 'm', %(is_up)s, %(at)s)"""
_ORDER = """INSERT INTO orders (tenant_id, order_no, order_key, status, contact_id, items, currency, placed_at)
            VALUES (%(tenant)s, %(contact_id)s, %(contact_id)s, 'paid', %(contact_id)s, '[]', 'CNY', %(at)s)"""
