"""Webhooks and payment notifications, signed as their platforms sign them, so that a changed one is still read."""

import hashlib
import hmac
import json
import time
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.padding import PKCS7
from pydantic import SecretStr

from channels.base import Webhook
from channels.platforms import twilio
from channels.signed import signature_headers
from channels.wechat import crypto
from domain.documents import read_document
from tools.payments.base import signed

KEY = "k" * 32
_AES_KEY, _SIGNING = "A" * 43, "whsec_" + "A" * 32


@cache
def samples(name: str) -> Any:
    """A file of this folder, with its keys and times filled in."""
    text, now = (Path(__file__).parent / f"{name}.yaml").read_text(), int(time.time())
    values = {"KEY": KEY, "AES": _AES_KEY, "SIGNING": _SIGNING, "NOW": now, "MILLISECONDS": now * 1000}
    values |= {"BEIJING": time.strftime("%F %T", time.gmtime(now + 8 * 3600)), **_rsa()}
    for blank, value in values.items():
        text = text.replace(f"<{blank}>", str(value))
    return read_document(text.encode())


@cache
def _rsa() -> dict[str, str]:
    key, der = rsa.generate_private_key(65537, 2048), serialization.Encoding.DER
    private = key.private_bytes(der, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    public = key.public_key().public_bytes(der, serialization.PublicFormat.SubjectPublicKeyInfo)
    return {"PRIVATE": b64encode(private).decode(), "PUBLIC": b64encode(public).decode()}


def webhook(kind: str, url: str, payload: Any) -> Webhook:
    if kind in _WRAPPED:
        return _WRAPPED[kind](url, payload)
    body = json.dumps(payload).encode()
    digest = hmac.digest(KEY.encode(), body, "sha256")
    headers = signature_headers(SecretStr(_SIGNING), "id", body) | {
        "x-douyin-signature": hashlib.sha1(KEY.encode() + body).hexdigest(),
        "x-line-signature": b64encode(digest).decode(),
        "x-telegram-bot-api-secret-token": KEY,
        "x-hub-signature-256": f"sha256={digest.hex()}",
    }
    tail = f"{KEY}/callbackAfterSendSingleMsgCommand" if kind == "openim" else ""
    return Webhook("POST", f"{url}/{tail}".rstrip("/"), headers, body, tail)


def _fields(payload: Any) -> dict[str, str]:
    pairs = payload.items() if isinstance(payload, dict) else ()
    return {_sendable(name): _sendable(value) for name, value in pairs}


def _sendable(value: Any) -> str:
    return str(value).encode(errors="replace").decode()


def _twilio(url: str, payload: Any) -> Webhook:
    form = _fields(payload)
    return Webhook(
        "POST", url, {"x-twilio-signature": twilio.signature(url, form.items(), KEY)}, urlencode(form).encode()
    )


def _wechat(url: str, payload: Any) -> Webhook:
    tags = "".join(f"<{name}><![CDATA[{value}]]></{name}>" for name, value in _fields(payload).items())
    xml, key, padder = f"<xml>{tags}</xml>".encode(), b64decode(_AES_KEY + "="), PKCS7(256).padder()
    padded = padder.update(bytes(16) + len(xml).to_bytes(4) + xml + b"ours") + padder.finalize()
    sealed = b64encode(Cipher(algorithms.AES(key), modes.CBC(key[:16])).encryptor().update(padded)).decode()
    now = str(int(time.time()))
    query = urlencode({"timestamp": now, "nonce": "n", "msg_signature": crypto.signature(KEY, now, "n", sealed)})
    return Webhook("POST", f"{url}?{query}", {}, f"<xml><Encrypt>{sealed}</Encrypt></xml>".encode())


def _alipay(url: str, payload: Any) -> Webhook:
    form = _fields(payload)
    sign = _signature("&".join(f"{name}={value}" for name, value in sorted(form.items())))
    return Webhook("POST", url, {}, urlencode(form | {"sign": sign, "sign_type": "RSA2"}).encode())


def _wechat_pay(url: str, payload: Any) -> Webhook:
    sealed = AESGCM(KEY.encode()).encrypt(b"n" * 12, json.dumps(payload).encode(), b"")
    resource = {"nonce": "n" * 12, "ciphertext": b64encode(sealed).decode()}
    body, now = json.dumps({"event_type": "TRANSACTION.SUCCESS", "resource": resource}), str(int(time.time()))
    parts = {"Serial": "S", "Timestamp": now, "Nonce": "n", "Signature": _signature(f"{now}\nn\n{body}\n")}
    return Webhook("POST", url, {f"Wechatpay-{name}": value for name, value in parts.items()}, body.encode())


def _signature(message: str) -> str:
    return signed(SecretStr(_rsa()["PRIVATE"]), message.encode())


_WRAPPED: dict[str, Callable[[str, Any], Webhook]] = {
    "twilio": _twilio,
    "alipay": _alipay,
    "wechat_pay": _wechat_pay,
    **dict.fromkeys(("wechat_oa", "wecom", "wechat_kf"), _wechat),
}
