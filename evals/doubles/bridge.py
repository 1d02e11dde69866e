import base64
import hmac
import json
import os
import time
from typing import Any

from aiohttp import web

from evals.doubles.base import Call, Double, Json, new_id, signed_at


class BridgeDouble(Double):
    type = "bridge"
    features = frozenset(
        {"webhooks", "signed_body", "timestamps", "stickers", "staff", "echoes"}
        | {"media", "sending", "credentials", "blocking"}
    )

    def __init__(self, key: bytes | None = None) -> None:
        super().__init__()
        self.key = key or os.urandom(24)
        self.secret = "whsec_" + base64.b64encode(self.key).decode()
        self.received: dict[str, Json] = {}
        """Each message from Lobster, by its id."""
        self.locked = False

    @property
    def config(self) -> Json:
        return {"secret": self.secret, "callback_url": f"{self.url}/replies"}

    def _signature(self, id: str, timestamp: str, body: bytes) -> str:
        return "v1," + base64.b64encode(hmac.digest(self.key, f"{id}.{timestamp}.".encode() + body, "sha256")).decode()

    def signed(self, body: bytes, age: int = 0) -> Call:
        id, timestamp = new_id(), signed_at(age)
        signature = self._signature(id, timestamp, body)
        return Call(body, {"Webhook-Id": id, "Webhook-Timestamp": timestamp, "Webhook-Signature": signature})

    def posts(self, customer: str, age: int = 0, **fields: Any) -> Call:
        return self.signed(json.dumps({"id": new_id(), "contact_id": customer} | fields).encode(), age)

    def says(self, customer: str, text: str, *, age: int = 0, **fields: Any) -> Call:
        return self.posts(customer, age, text=text, **fields)

    def sends_image(self, customer: str, data: bytes) -> Call:
        return self.posts(customer, media=[{"type": "image", "url": f"{self.url}/moved/{self.keep(data)}"}])

    def sends_sticker(self, customer: str) -> Call:
        return self.posts(customer, media=[{"type": "sticker"}])

    def staff_says(self, customer: str, text: str, staff: str = "lin") -> Call:
        return self.says(customer, text, sender="staff", staff_id=staff)

    def echoes(self, customer: str, text: str) -> Call:
        return self.says(customer, text, sender="bot")

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/replies", self._reply),
            web.get("/moved/{name}", self._moved),
            web.get("/{name}", self._file),
        ]

    async def _reply(self, request: web.Request) -> web.Response:
        body = await request.read()
        id, timestamp, signature = (request.headers[f"webhook-{name}"] for name in ("id", "timestamp", "signature"))
        if signature != self._signature(id, timestamp, body) or abs(time.time() - int(timestamp)) > 300:
            return web.Response(status=401, text=signature)
        if self.throttled:
            return web.Response(status=429, headers={"Retry-After": "30"})
        message = json.loads(body)
        if message.get("type") == "ping" or message["id"] in self.received:
            return web.Response(status=204)
        if self.locked or message["contact_id"] in self.blocked:
            return web.Response(status=423 if self.locked else 403)
        self.received[message["id"]] = message
        self.reaches(message["contact_id"], message["text"])
        return web.Response(status=204)

    async def _moved(self, request: web.Request) -> web.Response:
        return web.Response(status=302, headers={"Location": f"/{request.match_info['name']}"})

    async def _file(self, request: web.Request) -> web.Response:
        return self.file(request.match_info["name"])


DOUBLE = BridgeDouble
