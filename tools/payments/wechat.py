"""WeChat Pay, API v3, for a merchant of its own rather than a service provider's."""

import secrets
from base64 import b64decode
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any, ClassVar
from urllib.parse import urlencode

import orjson
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from yarl import URL

from domain.errors import Invalid, Unauthorized
from domain.merchants import Method, WechatMerchant
from domain.outside.base import Request
from tools.outside.http import Unanswered
from tools.payments.base import (
    BEIJING,
    CURRENCY,
    SECONDS,
    Action,
    Charge,
    Device,
    Provider,
    Receipt,
    Refund,
    RefundState,
    Refused,
    is_signed,
    malformed_as,
    signed,
    within,
)

SKEW_SECONDS = 300

_TRADES = "/v3/pay/transactions"
_REFUNDS = "/v3/refund/domestic/refunds"
_REFUND_STATES: Mapping[str, RefundState] = {
    "SUCCESS": "done",
    "PROCESSING": "pending",
    "CLOSED": "failed",
    "ABNORMAL": "stuck",
}
_UNKNOWN = ("ORDER_NOT_EXIST", "RESOURCE_NOT_EXISTS")


class WechatPay(Provider[WechatMerchant]):
    SETTINGS = WechatMerchant
    PREFERRED: ClassVar[Mapping[Device, tuple[Method, ...]]] = {
        "wechat": ("jsapi", "qr"),
        "phone": ("h5", "qr"),
        "desktop": ("qr",),
    }
    ACKNOWLEDGEMENT = ""

    @property
    def merchant(self) -> str:
        return self.settings.mchid

    @property
    def methods(self) -> Collection[Method]:
        return [method for method in self.settings.methods if method != "jsapi" or self.settings.app_secret]

    async def create(self, charge: Charge) -> Action:
        order = {
            "appid": self.settings.appid,
            "mchid": self.merchant,
            "description": within(charge.subject, 127),
            "out_trade_no": charge.trade_id,
            "time_expire": charge.expires_at.astimezone(BEIJING).isoformat(timespec="seconds"),
            "notify_url": charge.notify_url,
            "amount": {"total": _fen(charge.amount), "currency": CURRENCY},
        }
        with malformed_as():
            if charge.method == "qr":
                return {"qr": (await self._call(f"{_TRADES}/native", order))["code_url"]}
            if charge.method == "h5":
                scene = {"payer_client_ip": charge.payer, "h5_info": {"type": "Wap"}}
                url = (await self._call(f"{_TRADES}/h5", order | {"scene_info": scene}))["h5_url"]
                return {"redirect": f"{url}&{urlencode({'redirect_url': charge.return_url})}"}
            made = await self._call(f"{_TRADES}/jsapi", order | {"payer": {"openid": charge.payer}})
            call = {
                "appId": self.settings.appid,
                "timeStamp": self._timestamp(),
                "nonceStr": secrets.token_hex(16),
                "package": f"prepay_id={made['prepay_id']}",
            }
        return {
            "jsapi": call | {"signType": "RSA", "paySign": signed(self.settings.private_key, _lines(*call.values()))}
        }

    def authorisation(self, return_url: str) -> str:
        """Where WeChat's own browser gets a code for the openid, with no question to the customer."""
        # WeChat matches the order of these.
        query = {"appid": self.settings.appid, "redirect_uri": return_url, "response_type": "code"}
        return f"{self.settings.authorize_url}?{urlencode(query)}&scope=snsapi_base&state=pay#wechat_redirect"

    async def openid(self, code: str) -> str:
        secret = self.settings.app_secret.get_secret_value() if self.settings.app_secret else ""
        query = {"appid": self.settings.appid, "secret": secret, "code": code, "grant_type": "authorization_code"}
        answer = await self._exchange(Request("GET", URL(self.settings.token_url), SECONDS, secret_query=query))
        with malformed_as():
            if (found := orjson.loads(answer.body)).get("errcode"):
                raise Refused(found["errcode"], found.get("errmsg"))
            return within(found["openid"], 128)

    async def query(self, trade_id: str) -> Receipt | None:
        trade = await self._find(f"{_TRADES}/out-trade-no/{trade_id}?mchid={self.merchant}")
        with malformed_as():
            return self._receipt(trade, Unanswered) if trade else None

    async def close(self, trade_id: str) -> bool:
        try:
            return await self._find(f"{_TRADES}/out-trade-no/{trade_id}/close", {"mchid": self.merchant}) is not None
        except Refused as error:
            if error.code != "ORDER_CLOSED":
                raise
            return True

    async def refund(self, refund: Refund) -> RefundState:
        amount = {"refund": _fen(refund.amount), "total": _fen(refund.paid), "currency": CURRENCY}
        body = {"out_trade_no": refund.trade_id, "out_refund_no": refund.id, "amount": amount}
        reason = within(refund.reason or "", 80)
        made = await self._call(_REFUNDS, body | ({"reason": reason} if reason else {}))
        with malformed_as():
            return _REFUND_STATES[made["status"]]

    async def refund_state(self, refund: Refund) -> RefundState | None:
        found = await self._find(f"{_REFUNDS}/{refund.id}")
        with malformed_as():
            return None if found is None else _REFUND_STATES[found["status"]]

    def read(self, headers: Mapping[str, str], body: bytes) -> Receipt | None:
        self._verify(headers, body, Unauthorized)
        with malformed_as(Invalid):
            if (notice := orjson.loads(body))["event_type"] != "TRANSACTION.SUCCESS":
                return None
            try:
                trade = decrypted(self.settings.api_v3_key.get_secret_value(), notice["resource"])
            except InvalidTag:
                raise Unauthorized("the notification does not open with api_v3_key") from None
            return self._receipt(orjson.loads(trade), Invalid)

    def _receipt(self, trade: Mapping[str, Any], error: type[Exception]) -> Receipt | None:
        # REFUND is a trade that was paid, and has since been refunded from the merchant's console.
        if trade["trade_state"] not in ("SUCCESS", "REFUND"):
            return None
        if (trade["mchid"], trade["appid"]) != (self.merchant, self.settings.appid):
            raise error("the payment is to another merchant")
        if trade["amount"].get("currency", CURRENCY) != CURRENCY:
            raise error("the payment is in another currency")
        # Not payer_total, which WeChat's own coupons reduce.
        amount = Decimal(trade["amount"]["total"]) / 100
        return Receipt(within(trade["out_trade_no"], 64), within(trade["transaction_id"], 64), amount)

    async def _find(self, path: str, body: Mapping[str, Any] | None = None) -> dict[str, Any] | None:
        try:
            return await self._call(path, body)
        except Refused as error:
            if error.code not in _UNKNOWN:
                raise
            return None

    async def _call(self, path: str, body: Mapping[str, Any] | None = None) -> dict[str, Any]:
        settings, url = self.settings, URL(self.settings.base_url.rstrip("/") + path)
        method, text = ("GET", "") if body is None else ("POST", orjson.dumps(body).decode())
        timestamp, nonce = self._timestamp(), secrets.token_hex(16)
        signature = signed(settings.private_key, _lines(method, url.raw_path_qs, timestamp, nonce, text))
        headers = {
            "Authorization": f'WECHATPAY2-SHA256-RSA2048 mchid="{self.merchant}",nonce_str="{nonce}",'
            f'timestamp="{timestamp}",serial_no="{settings.serial_no}",signature="{signature}"',
            "Wechatpay-Serial": max(settings.public_keys, key=lambda serial: serial.startswith("PUB_KEY_ID_")),
            "Accept": "application/json",
            "Content-Type": "application/json",
        }
        answer = await self._exchange(Request(method, url, SECONDS, headers, body=text.encode() or None))
        if answer.status >= 500 or answer.status == 429:
            raise Unanswered(f"it answered HTTP {answer.status}")
        # A request that it cannot attribute to the merchant is refused without a signature.
        if answer.status < 400 or "Wechatpay-Signature" in answer.headers:
            self._verify(answer.headers, answer.body, Unanswered)
        with malformed_as():
            found = dict(orjson.loads(answer.body or b"{}"))
            if answer.status >= 300:
                raise Refused(found["code"], found.get("message"))
        return found

    def _verify(self, headers: Mapping[str, str], body: bytes, error: type[Exception]) -> None:
        serial, timestamp, nonce, signature = (
            headers.get(f"Wechatpay-{name}", "") for name in ("Serial", "Timestamp", "Nonce", "Signature")
        )
        keys = {name.upper(): key for name, key in self.settings.public_keys.items()}
        if serial.upper() not in keys:
            raise error(f"the message is signed with the key `{within(serial, 64)}`, which is not in public_keys")
        message = _lines(timestamp, nonce) + body + b"\n"
        if not (timestamp.isdecimal() and is_signed(keys[serial.upper()], message, signature)):
            raise error("the signature is not WeChat Pay's; check public_keys")
        if abs(self.clock().timestamp() - int(timestamp)) >= SKEW_SECONDS:
            raise error("the message's time is over 5 minutes from this server's")

    def _timestamp(self) -> str:
        return str(int(self.clock().timestamp()))


def decrypted(key: str, resource: Mapping[str, str]) -> bytes:
    associated = (resource.get("associated_data") or "").encode()
    return AESGCM(key.encode()).decrypt(resource["nonce"].encode(), b64decode(resource["ciphertext"]), associated)


def _lines(*lines: str) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")


def _fen(amount: Decimal) -> int:
    return int(amount * 100)
