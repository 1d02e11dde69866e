"""The callbacks, tokens and media that the WeChat doubles share."""

import base64
import hashlib
import json
import os
import secrets
import struct
from typing import Any

from aiohttp import web
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from evals.doubles.base import Call, Double, Json, new_id, signed_at

TEXT_BYTES = 2048


class Refusal(Exception):
    """Raised with an errcode."""


def encrypt(message: bytes, aes_key: str, receiver: str, random: bytes | None = None) -> str:
    key = base64.b64decode(aes_key + "=")
    plain = (random or os.urandom(16)) + struct.pack(">I", len(message)) + message + receiver.encode()
    padding = 32 - len(plain) % 32
    encryptor = Cipher(algorithms.AES(key), modes.CBC(key[:16])).encryptor()
    return base64.b64encode(encryptor.update(plain + bytes([padding]) * padding) + encryptor.finalize()).decode()


def xml(**fields: Any) -> bytes:
    def element(name: str, value: Any) -> str:
        escaped = str(value).replace("]]>", "]]]]><![CDATA[>")
        return f"<{name}>{value if isinstance(value, int) else f'<![CDATA[{escaped}]]>'}</{name}>"

    return f"<xml>{''.join(element(name, value) for name, value in fields.items())}</xml>".encode()


class WechatDouble(Double):
    features = frozenset(
        {"webhooks", "signed_body", "timestamps", "handshake", "media", "identity", "sending", "tokens", "credentials"}
    )
    token_path: str

    def __init__(self) -> None:
        super().__init__()
        self.receiver = "ww" + secrets.token_hex(8)
        self.secret, self.token = new_id(), new_id()
        self.aes_key = secrets.token_hex(22)[:43]
        self.trusts_our_address = True
        self.people: dict[str, tuple[str, str]] = {}
        self.calls: list[str] = []
        self._valid: str | None = None

    @property
    def config(self) -> Json:
        return {"secret": self.secret, "token": self.token, "aes_key": self.aes_key, "base_url": self.url}

    def knows(self, customer: str, name: str, unionid: str) -> None:
        self.people[customer] = (name, unionid)

    def expire_tokens(self) -> None:
        self._valid = None

    def signed(self, *more: Any, age: int = 0, name: str = "msg_signature") -> dict[str, str]:
        query = {"timestamp": signed_at(age), "nonce": str(secrets.randbelow(10**9))}
        return query | {name: hashlib.sha1("".join(sorted([self.token, *query.values(), *more])).encode()).hexdigest()}

    def sealed(self, message: bytes, age: int = 0) -> Call:
        ciphertext = encrypt(message, self.aes_key, self.receiver)
        body = xml(ToUserName=self.receiver, Encrypt=ciphertext)
        return Call(body, {"Content-Type": "text/xml"}, self.signed(ciphertext, age=age))

    def callback(self, age: int = 0, **fields: Any) -> Call:
        return self.sealed(xml(ToUserName=self.receiver, CreateTime=self.now(), **fields), age)

    def writes(self, customer: str, kind: str, age: int = 0, **fields: Any) -> Call:
        return self.callback(age, FromUserName=customer, MsgType=kind, MsgId=secrets.randbelow(2**63), **fields)

    def says(self, customer: str, text: str, *, age: int = 0) -> Call:
        return self.writes(customer, "text", age, Content=text)

    def sends_image(self, customer: str, data: bytes) -> Call:
        return self.writes(customer, "image", MediaId=self.keep(data))

    def handshake(self) -> tuple[Call, bytes]:
        plain = new_id().encode()
        ciphertext = encrypt(plain, self.aes_key, self.receiver)
        return Call(method="GET", query=self.signed(ciphertext) | {"echostr": ciphertext}), plain

    def is_acknowledged(self, body: bytes) -> bool:
        return body in (b"", b"success")

    def routes(self) -> list[web.RouteDef]:
        return [web.route("*", "/cgi-bin/{path:.*}", self._handle)]

    async def _handle(self, request: web.Request) -> web.Response:
        """`POST /cgi-bin/kf/send_msg` is the method `post_kf_send_msg`."""
        path = request.match_info["path"]
        if not (handler := getattr(self, f"{request.method.lower()}_{path.replace('/', '_')}", None)):
            return web.Response(status=404)
        self.calls.append(path)
        self.raw = await request.read()
        try:
            if not self.trusts_our_address:
                raise Refusal(60020)
            if path != self.token_path:
                self._admit(request.query.get("access_token"))
            answer = handler(json.loads(self.raw) if self.raw else request.query) or {}
        except Refusal as refusal:
            # It quotes all that it was sent, as a careless platform or proxy might.
            said = f"from ip: 203.0.113.7, {request.query_string} {self.raw.decode()}"
            answer = {"errcode": refusal.args[0], "errmsg": said}
        return answer if isinstance(answer, web.Response) else web.json_response({"errcode": 0} | answer)

    def _admit(self, token: str | None) -> None:
        if token is None or token != self._valid:
            raise Refusal(42001 if token in self.issued else 40014)
        if self.throttled:
            raise Refusal(45009)

    def _issue(self, receiver: str, secret: str) -> Json:
        """Each token cancels the one before, which is the strictest that any of these APIs is."""
        if (receiver, secret) != (self.receiver, self.secret):
            raise Refusal(40013 if receiver != self.receiver else 40001)
        self._valid = new_id()
        self.issued.append(self._valid)
        return {"access_token": self._valid, "expires_in": 7200}

    def get_media_get(self, query: Json) -> web.Response:
        if query["media_id"] not in self.files:
            raise Refusal(40007)
        headers = {"Content-Disposition": 'attachment; filename="a.jpg"'}
        return web.Response(body=self.files[query["media_id"]], content_type="image/jpeg", headers=headers)

    def text_of(self, body: Json) -> str:
        if len((text := body["text"]["content"]).encode()) > TEXT_BYTES:
            raise Refusal(45002)
        if not text or body.get("msgtype", "text") != "text":
            raise Refusal(44004)
        return str(text)


class CorpDouble(WechatDouble):
    token_path = "gettoken"

    def __init__(self) -> None:
        super().__init__()
        self._welcomes: dict[str, tuple[str, int]] = {}

    @property
    def config(self) -> Json:
        return super().config | {"corp_id": self.receiver}

    def get_gettoken(self, query: Json) -> Json:
        return self._issue(query["corpid"], query["corpsecret"])

    def welcome_code(self, customer: str) -> str:
        self._welcomes[code := new_id()] = (customer, self.now())
        return code

    def welcome(self, code: str, body: Json) -> None:
        """A code works once, for 20 seconds."""
        customer, made = self._welcomes.pop(code, ("", 0))
        if self.now() - made > 20:
            raise Refusal(41050)
        self.reaches(customer, self.text_of(body))
