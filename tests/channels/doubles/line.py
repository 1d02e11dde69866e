import base64
import hmac
import json
from uuid import UUID

from aiohttp import web

from evals.doubles.base import Call, Double, new_id, utf16_units

CHANNEL_ID = "1656000000"


def error(status, message=""):
    return web.json_response({"message": message}, status=status)


class LineDouble(Double):
    type = "line"
    id_form = "U{number:032x}"
    features = frozenset({"webhooks", "signed_body", "dated", "media", "stickers", "sending", "tokens", "credentials"})

    def __init__(self):
        super().__init__()
        self.secret = new_id()
        self.pushes_left = 200
        self._valid, self._keys, self._reply_tokens = set(), set(), {}

    @property
    def config(self):
        return {
            "channel_id": CHANNEL_ID,
            "channel_secret": self.secret,
            "base_url": self.url,
            "data_url": f"{self.url}/data",
        }

    def expire_tokens(self):
        self._valid.clear()

    def signed(self, *events):
        body = json.dumps({"destination": "U0", "events": events}).encode()
        return Call(
            body, {"X-Line-Signature": base64.b64encode(hmac.digest(self.secret.encode(), body, "sha256")).decode()}
        )

    def event(self, customer, kind, age=0, source="user", **fields):
        self._reply_tokens[token := new_id()] = (customer, self.now())
        common = {"type": kind, "webhookEventId": new_id(), "timestamp": (self.now() - age) * 1000, "replyToken": token}
        return common | {"source": {"type": source, "userId": self.address(customer)}} | fields

    def says(self, customer, text, *, age=0):
        return self.signed(self.event(customer, "message", age, message={"id": new_id(), "type": "text", "text": text}))

    def sends_image(self, customer, data):
        return self.signed(self.event(customer, "message", message={"id": self.keep(data), "type": "image"}))

    def sends_sticker(self, customer):
        return self.signed(self.event(customer, "message", message={"id": new_id(), "type": "sticker"}))

    def routes(self):
        return [web.post("/oauth2/v3/token", self._token), web.route("*", "/{path:.*}", self._handle)]

    async def _token(self, request):
        right = {"grant_type": "client_credentials", "client_id": CHANNEL_ID, "client_secret": self.secret}
        if dict(await request.post()) != right:
            return web.json_response({"error": "invalid_client", "error_description": await request.text()}, status=400)
        self.issued.append(token := new_id())
        self._valid.add(token)
        return web.json_response({"access_token": token, "expires_in": 900, "token_type": "Bearer"})

    async def _handle(self, request):
        if request.headers.get("Authorization", "").removeprefix("Bearer ") not in self._valid:
            return error(401)
        if self.throttled:
            return error(429, "The API rate limit has been exceeded. Try again later.")
        match request.method, request.path.split("/")[1:]:
            case "GET", ["v2", "bot", "info"]:
                return web.json_response({"userId": "U0"})
            case "GET", ["v2", "bot", "profile", id] if id in self._customers:
                return web.json_response({"displayName": self.customer_at(id)})
            case "GET", ["data", "v2", "bot", "message", id, "content"]:
                return self.file(id)
            case "POST", ["v2", "bot", "message", "push" | "reply" as way]:
                return self._send(way, await request.json(), request.headers.get("X-Line-Retry-Key"))
        return error(404)

    def _send(self, way, body, key):
        texts = [message["text"] for message in body["messages"]]
        if len(texts) > 5 or not all(0 < utf16_units(text) <= 5000 for text in texts):
            return error(400)
        if way == "reply":
            customer, made = self._reply_tokens.pop(body["replyToken"], (None, 0))
            if key or self.now() - made > 60:
                return error(400, "Invalid reply token")
        else:
            if key and UUID(key) in self._keys:
                return error(409, "The retry key is already accepted")
            if not self.pushes_left:
                return error(429, "You have reached your monthly limit.")
            self._keys.add(key and UUID(key))
            self.pushes_left -= 1
            customer = self.customer_at(body["to"])
        for text in texts:
            self.reaches(customer, text)
        return web.json_response({"sentMessages": [{"id": new_id()} for _ in texts]})


DOUBLE = LineDouble
