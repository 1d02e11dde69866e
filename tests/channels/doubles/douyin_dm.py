import hashlib
import json
from collections import Counter

from aiohttp import web

from evals.doubles.base import Call, Double, new_id

APP, ACCOUNT = "tt88example", "shop-open-id"


class DouyinDmDouble(Double):
    type = "douyin_dm"
    features = frozenset(
        {"webhooks", "signed_body", "dated", "handshake", "stickers", "echoes", "sending", "tokens", "credentials"}
    )

    def __init__(self):
        super().__init__()
        self.secret = new_id()
        self._valid = None
        self._messages = {}
        self._sent = Counter()

    @property
    def config(self):
        return {"client_key": APP, "webhook_secret": self.secret, "open_id": ACCOUNT, "base_url": self.url}

    def expire_tokens(self):
        self._valid = None

    def signed(self, event, content, **fields):
        body = json.dumps({"event": event, "client_key": APP, "content": content} | fields).encode()
        return Call(body, {"X-Douyin-Signature": hashlib.sha1(self.secret.encode() + body).hexdigest()})

    def handshake(self):
        return self.signed("verify_webhook", {"challenge": 12345}), b'{"challenge": 12345}'

    def writes(self, customer, kind, age=0, to=ACCOUNT, form=dict, **fields):
        self._messages[id := f"@{new_id()}=="] = (customer, self.now())
        self._sent[customer] = 0
        ids = {
            "server_message_id": id,
            "conversation_short_id": f"@{customer}==",
            "create_time": (self.now() - age) * 1000,
        }
        users = [{"open_id": to, "nick_name": "门店"}, {"open_id": customer, "nick_name": customer}]
        content = form(ids | {"message_type": kind, "user_infos": users} | fields)
        return self.signed("im_receive_msg", content, from_user_id=customer, to_user_id=to)

    def says(self, customer, text, *, age=0):
        return self.writes(customer, "text", age, text=text)

    def sends_sticker(self, customer):
        return self.writes(customer, "emoji")

    def echoes(self, customer, text):
        return self.signed(
            "im_send_msg", {"message_type": "text", "text": text}, from_user_id=ACCOUNT, to_user_id=customer
        )

    def routes(self):
        return [web.post("/oauth/business_token/", self._token), web.post("/im/send/msg/", self._send)]

    async def _token(self, request):
        right = {"client_key": APP, "client_secret": self.secret, "open_id": ACCOUNT, "scope": "im.direct_message"}
        if await request.json() != right:
            return web.json_response({"error_code": 10013, "message": await request.text()})
        self._valid = new_id()
        self.issued.append(self._valid)
        return web.json_response({"error_code": 0, "data": {"biz_token": self._valid, "biz_expires_in": 2_592_000}})

    async def _send(self, request):
        body = await request.json()
        (customer, wrote_at), text = self._messages.get(body["msg_id"], (None, 0)), body["content"]["text"]["text"]
        faults = {
            2190008: not self._valid or request.headers.get("access-token") != self._valid,
            2190015: request.query["open_id"] != ACCOUNT,
            28003018: self.throttled,
            28001038: len(text) > 1000 or (body["scene"], body["content"]["msg_type"]) != ("im_reply_msg", 1),
            28003082: (body["to_user_id"], body["conversation_id"]) != (customer, f"@{customer}=="),
            28003081: self.now() - wrote_at >= 24 * 3600,
            28003070: self._sent[customer] >= 6,
        }
        if code := next((code for code, holds in faults.items() if holds), None):
            return web.json_response({"data": {"error_code": code}, "extra": {"error_code": code}})
        self._sent[customer] += 1
        self.reaches(customer, text)
        return web.json_response({"data": {"error_code": 0}, "extra": {"error_code": 0}, "msg_id": f"@{new_id()}=="})


DOUBLE = DouyinDmDouble
