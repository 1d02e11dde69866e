"""A tenant with a small workflow to learn about."""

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
