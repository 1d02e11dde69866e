import itertools
import json
from typing import Any

from aiohttp import web

from evals.doubles.base import Call, Double, Json, new_id, utf16_units


class TelegramDouble(Double):
    type = "telegram"
    id_form = "{number}"
    features = frozenset({"webhooks", "media", "stickers", "sending", "credentials", "blocking"})

    def __init__(self) -> None:
        super().__init__()
        self.token, self.secret_token = f"123456:{new_id()}", new_id()
        self._numbers = itertools.count(1)
        self._chats = set[str]()

    @property
    def config(self) -> Json:
        return {"token": self.token, "secret_token": self.secret_token, "base_url": self.url}

    def update(self, customer: str, kind: str = "message", chat_type: str = "private", **fields: Any) -> Call:
        self._chats.add(id := self.address(customer))
        people = {"chat": {"id": int(id), "type": chat_type}, "from": {"id": int(id), "first_name": customer}}
        item = {"message_id": next(self._numbers), "date": self.now()} | people | fields
        body = json.dumps({"update_id": next(self._numbers), kind: item}).encode()
        return Call(body, {"X-Telegram-Bot-Api-Secret-Token": self.secret_token})

    def says(self, customer: str, text: str, *, age: int = 0) -> Call:
        return self.update(customer, text=text)

    def sends_image(self, customer: str, data: bytes) -> Call:
        sizes = [{"file_id": self.keep(b"small"), "width": 90}, {"file_id": self.keep(data), "width": 1280}]
        return self.update(customer, photo=sizes)

    def sends_sticker(self, customer: str) -> Call:
        return self.update(customer, sticker={"file_id": new_id()})

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/bot{token}/{method}", self._method),
            web.get("/file/bot{token}/photos/{name}.jpg", self._file),
        ]

    async def _method(self, request: web.Request) -> web.Response:
        def error(code: int, **more: Any) -> web.Response:
            return web.json_response({"ok": False, "error_code": code, "description": request.path} | more, status=code)

        body, method = await request.json(), request.match_info["method"]
        if request.match_info["token"] != self.token:
            return error(401)
        if self.throttled:
            return error(429, parameters={"retry_after": 7})
        if method == "getFile" and body["file_id"] in self.files:
            return web.json_response({"ok": True, "result": {"file_path": f"photos/{body['file_id']}.jpg"}})
        if method == "sendMessage" and 0 < utf16_units(body["text"]) <= 4096 and str(body["chat_id"]) in self._chats:
            if (customer := self.customer_at(body["chat_id"])) in self.blocked:
                return error(403)
            self.reaches(customer, body["text"])
            return web.json_response({"ok": True, "result": {"message_id": next(self._numbers)}})
        return web.json_response({"ok": True, "result": {"id": 123456}}) if method == "getMe" else error(400)

    async def _file(self, request: web.Request) -> web.Response:
        if request.match_info["token"] != self.token:
            return web.Response(status=404)
        return web.Response(body=self.files[request.match_info["name"]])


DOUBLE = TelegramDouble
