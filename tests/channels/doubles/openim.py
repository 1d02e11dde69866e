import json

from aiohttp import web

from evals.doubles.base import Call, Double, new_id

BOT = "assistant"


class OpenimDouble(Double):
    type = "openim"
    features = frozenset({"webhooks", "media", "stickers", "echoes", "sending", "tokens", "credentials", "blocking"})

    def __init__(self):
        super().__init__()
        self.secret, self.webhook_secret = new_id(), new_id()
        self._valid = None

    @property
    def config(self):
        return {"base_url": self.url, "secret": self.secret, "user_id": BOT, "webhook_secret": self.webhook_secret}

    def expire_tokens(self):
        self._valid = None

    def writes(self, sender, kind, content, to=BOT, command="callbackAfterSendSingleMsgCommand"):
        ends = {"sendID": sender, "recvID": to, "senderNickname": sender, "sessionType": 1, "callbackCommand": command}
        item = {
            "serverMsgID": new_id(),
            "contentType": kind,
            "content": json.dumps(content),
            "sendTime": self.now() * 1000,
        }
        return Call(json.dumps(ends | item).encode(), tail=f"{self.webhook_secret}/{command}")

    def says(self, customer, text, *, age=0):
        return self.writes(customer, 101, {"content": text})

    def sends_image(self, customer, data):
        return self.writes(customer, 102, {"sourcePicture": {"url": f"{self.url}/object/{self.keep(data)}"}})

    def sends_sticker(self, customer):
        return self.writes(customer, 115, {"index": 1})

    def echoes(self, customer, text):
        return self.writes(BOT, 101, {"content": text}, to=customer)

    def is_acknowledged(self, body):
        return json.loads(body) == {"actionCode": 0, "errCode": 0, "nextCode": 0}

    def routes(self):
        return [web.get("/object/{name}", self._object), web.post("/{path:.*}", self._handle)]

    async def _object(self, request):
        return self.file(request.match_info["name"])

    async def _handle(self, request):
        if self.throttled:  # As a gateway in front of it would.
            return web.Response(status=429, headers={"Retry-After": "5"})
        found = self._answer(request.path, await request.json(), request.headers)
        if isinstance(found, int):
            return web.json_response({"errCode": found, "errMsg": await request.text()})
        return web.json_response({"errCode": 0, "errMsg": "", "data": found})

    def _answer(self, path, body, headers):
        if not headers.get("operationID"):
            return 1001
        if path == "/auth/get_admin_token":
            if (body["secret"], body["userID"]) != (self.secret, "imAdmin"):
                return 1002 if body["secret"] != self.secret else 1001
            self._valid = new_id()
            self.issued.append(self._valid)
            return {"token": self._valid, "expireTimeSeconds": 90 * 86_400}
        if not self._valid or headers.get("token") != self._valid:
            return 1501 if headers.get("token") in self.issued else 1503
        if path == "/user/get_users_info":
            return {"usersInfo": [{"userID": id} for id in body["userIDs"] if id == BOT] or None}
        if (path, body["sendID"], body["sessionType"], body["contentType"]) != ("/msg/send_msg", BOT, 1, 101):
            return 1001
        if body["recvID"] in self.blocked:
            return 1302
        self.reaches(body["recvID"], body["content"]["content"])
        return {"serverMsgID": new_id()}


DOUBLE = OpenimDouble
