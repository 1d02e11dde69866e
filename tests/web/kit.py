"""A web channel, as its site and its visitors use it."""

import hmac
import time
from uuid import uuid4

from tests.harness import Thread, eventually, ok

SECRET = "0123456789abcdef" * 2


def vouched(customer, seconds=3600, secret=SECRET):
    expires = int(time.time()) + seconds
    signature = hmac.new(secret.encode(), f"{customer}:{expires}".encode(), "sha256").hexdigest()
    return {"id": customer, "expires": expires, "signature": signature}


class Site:
    @classmethod
    async def of(cls, tenant, greeting=None, **config):
        body = {"type": "web", "assistant_id": "support", "burst_seconds": 0, "greeting": greeting}
        return cls(tenant, ok(await tenant.http.post("/api/channels", json=body | {"config": config})))

    def __init__(self, tenant, made):
        self.tenant, self.id, self.snippet = tenant, made["id"], made["snippet"]

    async def call(self, path, body=None, token="", **headers):
        method, headers = "GET" if body is None else "POST", headers | {"x-visitor-token": token}
        return await self.tenant.server.http(None).request(
            method, f"/chat/{self.id}/{path}", json=body, headers=headers
        )

    async def visitor(self, **body):
        return ok(await self.call("visitors", body))["token"]

    async def history(self, token):
        return ok(await self.call("messages", token=token))["items"][::-1]

    async def say(self, token, text, **fields):
        """The reply."""
        before = len(await self.history(token))
        ok(await self.call("messages", {"id": uuid4().hex, "text": text} | fields, token))

        async def reply():
            return [each for each in (await self.history(token))[before:] if each["author"] == "assistant"]

        return (await eventually(reply))[0]

    async def change(self, **changes):
        ok(await self.tenant.http.patch(f"/api/channels/{self.id}", json=changes))

    async def thread(self):
        (found,) = await self.tenant.sdk.threads.search(metadata={"channel_id": self.id})
        return Thread(self.tenant, found["thread_id"])
