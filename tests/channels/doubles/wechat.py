"""The callbacks, tokens and media that the WeChat doubles share."""

import base64
import hashlib
import json
import os
import secrets
import struct

from aiohttp import web
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from tests.channels.doubles.base import Call, Double, new_id, signed_at

TEXT_BYTES = 2048


class Refusal(Exception):
    """Raised with an errcode."""


def encrypt(message, aes_key, receiver, random=None):
    key = base64.b64decode(aes_key + "=")
    plain = (random or os.urandom(16)) + struct.pack(">I", len(message)) + message + receiver.encode()
    padding = 32 - len(plain) % 32
    encryptor = Cipher(algorithms.AES(key), modes.CBC(key[:16])).encryptor()
    return base64.b64encode(encryptor.update(plain + bytes([padding]) * padding) + encryptor.finalize()).decode()


def xml(**fields):
    def element(name, value):
        escaped = str(value).replace("]]>", "]]]]><![CDATA[>")
        return f"<{name}>{value if isinstance(value, int) else f'<![CDATA[{escaped}]]>'}</{name}>"

    return f"<xml>{''.join(element(name, value) for name, value in fields.items())}</xml>".encode()


class WechatDouble(Double):
    features = frozenset(
        {"webhooks", "signed_body", "timestamps", "handshake", "media", "identity", "sending", "tokens", "credentials"}
    )
    token_path = None

    def __init__(self):
        super().__init__()
        self.receiver = "ww" + secrets.token_hex(8)
        self.secret, self.token = new_id(), new_id()
        self.aes_key = secrets.token_hex(22)[:43]
        self.trusts_our_address = True
        self.people = {}
        self.calls = []
        self._valid = None

    @property
    def config(self):
        return {"secret": self.secret, "token": self.token, "aes_key": self.aes_key, "base_url": self.url}

    def knows(self, customer, name, unionid):
        self.people[customer] = (name, unionid)

    def expire_tokens(self):
        self._valid = None

    def signed(self, *more, age=0, name="msg_signature"):
        query = {"timestamp": signed_at(age), "nonce": str(secrets.randbelow(10**9))}
        return query | {name: hashlib.sha1("".join(sorted([self.token, *query.values(), *more])).encode()).hexdigest()}

    def sealed(self, message, age=0):
        ciphertext = encrypt(message, self.aes_key, self.receiver)
        body = xml(ToUserName=self.receiver, Encrypt=ciphertext)
        return Call(body, {"Content-Type": "text/xml"}, self.signed(ciphertext, age=age))

    def callback(self, age=0, **fields):
        return self.sealed(xml(ToUserName=self.receiver, CreateTime=self.now(), **fields), age)

    def writes(self, customer, kind, age=0, **fields):
        return self.callback(age, FromUserName=customer, MsgType=kind, MsgId=secrets.randbelow(2**63), **fields)

    def says(self, customer, text, *, age=0):
        return self.writes(customer, "text", age, Content=text)

    def sends_image(self, customer, data):
        return self.writes(customer, "image", MediaId=self.keep(data))

    def handshake(self):
        plain = new_id().encode()
        ciphertext = encrypt(plain, self.aes_key, self.receiver)
        return Call(method="GET", query=self.signed(ciphertext) | {"echostr": ciphertext}), plain

    def is_acknowledged(self, body):
        return body in (b"", b"success")

    def routes(self):
        return [web.route("*", "/cgi-bin/{path:.*}", self._handle)]

    async def _handle(self, request):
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

    def _admit(self, token):
        if token is None or token != self._valid:
            raise Refusal(42001 if token in self.issued else 40014)
        if self.throttled:
            raise Refusal(45009)

    def _issue(self, receiver, secret):
        """Each token cancels the one before, which is the strictest that any of these APIs is."""
        if (receiver, secret) != (self.receiver, self.secret):
            raise Refusal(40013 if receiver != self.receiver else 40001)
        self._valid = new_id()
        self.issued.append(self._valid)
        return {"access_token": self._valid, "expires_in": 7200}

    def get_media_get(self, query):
        if query["media_id"] not in self.files:
            raise Refusal(40007)
        headers = {"Content-Disposition": 'attachment; filename="a.jpg"'}
        return web.Response(body=self.files[query["media_id"]], content_type="image/jpeg", headers=headers)

    def text_of(self, body):
        if len((text := body["text"]["content"]).encode()) > TEXT_BYTES:
            raise Refusal(45002)
        if not text or body.get("msgtype", "text") != "text":
            raise Refusal(44004)
        return text


class CorpDouble(WechatDouble):
    token_path = "gettoken"

    def __init__(self):
        super().__init__()
        self._welcomes = {}

    @property
    def config(self):
        return super().config | {"corp_id": self.receiver}

    def get_gettoken(self, query):
        return self._issue(query["corpid"], query["corpsecret"])

    def welcome_code(self, customer):
        self._welcomes[code := new_id()] = (customer, self.now())
        return code

    def welcome(self, code, body):
        """A code works once, for 20 seconds."""
        customer, made = self._welcomes.pop(code, (None, 0))
        if self.now() - made > 20:
            raise Refusal(41050)
        self.reaches(customer, self.text_of(body))
