"""WeChat Pay and Alipay as servers on 127.0.0.1, with their rules on signatures, amounts and repeats.

They share no code with the providers. `pay` is what the customer does, and `notify` tells the merchant of it.
"""

import json
import re
import secrets
from abc import ABC, abstractmethod
from base64 import b64decode, b64encode
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache
from typing import Any, Self
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

import httpx
from aiohttp import web
from aiohttp.test_utils import TestServer
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat
from yarl import URL

from domain.times import Clock
from evals.doubles.base import Json
from evals.doubles.mishaps import Mishap, answered

CHINA = ZoneInfo("Asia/Shanghai")


@cache
def key(_owner: str) -> rsa.RSAPrivateKey:
    return rsa.generate_private_key(65537, 2048)


def private_pem(owner: str) -> str:
    return key(owner).private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()


def public_pem(owner: str) -> str:
    return key(owner).public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()


def bare(pem: str) -> str:
    return "".join(pem.splitlines()[1:-1])


def sign(owner: str, text: str) -> str:
    return b64encode(key(owner).sign(text.encode(), padding.PKCS1v15(), hashes.SHA256())).decode()


def is_by(owner: str, text: str, signature: str) -> bool:
    try:
        key(owner).public_key().verify(b64decode(signature), text.encode(), padding.PKCS1v15(), hashes.SHA256())
    except InvalidSignature:
        return False
    return True


class No(Exception):
    pass


def require(condition: object, *refusal: object) -> None:
    if not condition:
        raise No(*refusal)


@dataclass
class Trade:
    id: str
    fen: int
    method: str
    terms: Json
    notify_url: str
    expires_at: datetime
    state: str = "open"
    refunds: dict[str, int] = field(default_factory=dict)


class Platform(ABC):
    name: str

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.trades: dict[str, Trade] = {}
        self.calls: list[str] = []
        self.signer = "platform"
        self.fault: Mishap | None = None
        self.luck: Callable[[], Mishap | None] = lambda: self.fault
        """Asked at each request."""
        self.has_funds = True

    @abstractmethod
    def settings(self, **changes: Any) -> Json: ...

    @abstractmethod
    async def handle(self, request: web.Request) -> web.Response: ...

    @abstractmethod
    def notification(self, trade: Trade) -> tuple[dict[str, str], bytes]: ...

    @abstractmethod
    def accepted(self, response: httpx.Response) -> bool: ...

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Self]:
        async def handle(request: web.Request) -> web.StreamResponse:
            return await answered(request, self.handle, self.luck())

        app = web.Application()
        app.router.add_route("*", "/{path:.*}", handle)
        async with TestServer(app, host="127.0.0.1") as server:
            self.url = f"http://127.0.0.1:{server.port}"
            yield self

    @property
    def last(self) -> Trade:
        return [*self.trades.values()][-1]

    @property
    def refunded(self) -> Decimal:
        return Decimal(sum(sum(trade.refunds.values()) for trade in self.trades.values())) / 100

    def can_pay(self, trade: Trade) -> bool:
        return trade.state in ("open", "unscanned") and self.clock() < trade.expires_at

    def pay(self, trade: Trade | None = None) -> Trade:
        trade = trade or self.last
        assert self.can_pay(trade)
        trade.state = "paid"
        return trade

    async def notify(self, trade: Trade | None = None, url: str | None = None, **changes: Any) -> httpx.Response:
        trade = trade or self.last
        headers, body = self.notification(trade, **changes)
        async with httpx.AsyncClient(trust_env=False, verify=False) as http:
            return await http.post(url or trade.notify_url, headers=headers, content=body)

    def place(self, trade: Trade, *clash: object) -> Trade:
        known = self.trades.setdefault(trade.id, trade)
        require(known.terms == trade.terms and known.state in ("open", "unscanned"), *clash)
        return known

    def give_back(
        self, trade: Trade, number: str, fen: int, too_much: tuple[object, ...], poor: tuple[object, ...]
    ) -> bool:
        """False for a repeat."""
        if number in trade.refunds:
            require(trade.refunds[number] == fen, *too_much)
            return False
        require(0 < fen <= trade.fen - sum(trade.refunds.values()), *too_much)
        require(self.has_funds, *poor)
        trade.refunds[number] = fen
        return True


class Wechat(Platform):
    name = "wechat_pay"
    MCHID, APPID, SERIAL, KEY_ID = "1900000001", "wx0000000000000001", "5157F09EFDC096DE", "PUB_KEY_ID_0119000000012"
    V3_KEY, APP_SECRET, OPENID = "0123456789abcdefghijklmnopqrstuv", "app-s3cret", "oCustomer_1"

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self.codes, self.referrers = set[str](), list[str | None]()
        # What a refund comes to. Its first answer is always PROCESSING.
        self.refund_status = "SUCCESS"

    def settings(self, **changes: Any) -> Json:
        return {
            "mchid": self.MCHID,
            "appid": self.APPID,
            "serial_no": self.SERIAL,
            "private_key": private_pem("merchant"),
            "api_v3_key": self.V3_KEY,
            "public_keys": {self.KEY_ID: public_pem("platform")},
            "app_secret": self.APP_SECRET,
            "base_url": self.url,
            "authorize_url": f"{self.url}/connect/oauth2/authorize",
            "token_url": f"{self.url}/sns/oauth2/access_token",
        } | changes

    def accepted(self, response: httpx.Response) -> bool:
        return response.status_code in (200, 204)

    def headers(
        self, body: str, signer: str | None = None, age: timedelta = timedelta(), serial: str | None = None
    ) -> dict[str, str]:
        timestamp, nonce = str(int((self.clock() - age).timestamp())), secrets.token_hex(16)
        signature = sign(signer or self.signer, f"{timestamp}\n{nonce}\n{body}\n")
        named = {"Timestamp": timestamp, "Nonce": nonce, "Serial": serial or self.KEY_ID, "Signature": signature}
        named["Signature-Type"] = "WECHATPAY2-SHA256-RSA2048"
        return {f"Wechatpay-{name}": value for name, value in named.items()}

    def described(self, trade: Trade) -> Json:
        state = {"open": "NOTPAY", "closed": "CLOSED", "paid": "REFUND" if trade.refunds else "SUCCESS"}[trade.state]
        found: Json = {"mchid": self.MCHID, "appid": self.APPID, "out_trade_no": trade.id, "trade_state": state}
        amount = {"total": trade.fen, "payer_total": trade.fen - 1, "currency": "CNY"}
        return found | ({"transaction_id": f"42{trade.id}", "amount": amount} if trade.state == "paid" else {})

    def notification(
        self,
        trade: Trade,
        fen: int | None = None,
        merchant: str | None = None,
        app: str | None = None,
        id: str | None = None,
        is_payment: bool = True,
        **signing: Any,
    ) -> tuple[dict[str, str], bytes]:
        found: Json = self.described(trade) | {"mchid": merchant or self.MCHID, "appid": app or self.APPID}
        found |= {"out_trade_no": id or trade.id, "amount": found["amount"] | {"total": fen or trade.fen}}
        nonce = secrets.token_hex(6)
        sealed = AESGCM(self.V3_KEY.encode()).encrypt(nonce.encode(), json.dumps(found).encode(), b"transaction")
        resource = {"ciphertext": b64encode(sealed).decode(), "nonce": nonce, "associated_data": "transaction"}
        resource |= {"algorithm": "AEAD_AES_256_GCM", "original_type": "transaction"}
        event = "TRANSACTION.SUCCESS" if is_payment else "REFUND.SUCCESS"
        notice = {"id": secrets.token_hex(), "event_type": event, "resource_type": "encrypt-resource"}
        body = json.dumps(notice | {"summary": "支付成功", "resource": resource})
        return self.headers(body, **signing), body.encode()

    def accepts_jsapi(self, call: Json) -> bool:
        text = "".join(f"{call[name]}\n" for name in ("appId", "timeStamp", "nonceStr", "package"))
        is_ours = (call["appId"], call["signType"], call["package"]) == (
            self.APPID,
            "RSA",
            f"prepay_id=wx{self.last.id}",
        )
        return is_ours and isinstance(call["timeStamp"], str) and is_by("merchant", text, call["paySign"])

    async def handle(self, request: web.Request) -> web.Response:
        if not request.path.startswith("/v3/"):
            return self.browse(request)
        body = await request.text()
        scheme, _, rest = request.headers.get("Authorization", "").partition(" ")
        auth = dict(re.findall(r'(\w+)="([^"]*)"', rest))
        text = f"{request.method}\n{request.raw_path}\n{auth['timestamp']}\n{auth['nonce_str']}\n{body}\n"
        is_known = (scheme, auth["mchid"], auth["serial_no"]) == ("WECHATPAY2-SHA256-RSA2048", self.MCHID, self.SERIAL)
        is_fresh = abs(self.clock().timestamp() - int(auth["timestamp"])) < 300
        if not (is_known and is_fresh and is_by("merchant", text, auth["signature"])):
            return web.json_response({"code": "SIGN_ERROR", "message": "签名错误"}, status=401)
        self.calls.append(request.path)
        try:
            require("User-Agent" in request.headers and "Accept" in request.headers, 400, "INVALID_REQUEST")
            answer = self.answer(request, json.loads(body or "{}"))
            status, text = (200, json.dumps(answer)) if answer else (204, "")
        except No as no:
            status, text = no.args[0], json.dumps({"code": no.args[1], "message": "不行"}, ensure_ascii=False)
        return web.Response(status=status, text=text, content_type="application/json", headers=self.headers(text))

    def answer(self, request: web.Request, body: Json) -> Json | None:
        match request.method, request.path.split("/")[2:]:
            case "POST", ["pay", "transactions", ("native" | "h5" | "jsapi") as method]:
                return self.create(method, body)
            case verb, ["pay", "transactions", "out-trade-no", number, *close]:
                require((verb, close) in (("GET", []), ("POST", ["close"])), 405, "INVALID_REQUEST")
                require((body or request.query).get("mchid") == self.MCHID, 400, "PARAM_ERROR")
                require(number in self.trades, 404, "ORDER_NOT_EXIST")
                trade = self.trades[number]
                if not close:
                    return self.described(trade)
                require(trade.state != "paid", 400, "ORDERPAID")
                trade.state = "closed"
                return None
            case "POST", ["refund", "domestic", "refunds"]:
                require(body["out_trade_no"] in self.trades, 404, "RESOURCE_NOT_EXISTS")
                trade, amount = self.trades[body["out_trade_no"]], body["amount"]
                require(trade.state == "paid", 404, "RESOURCE_NOT_EXISTS")
                require(re.fullmatch(r"[\w|*@-]{1,64}", body["out_refund_no"], re.ASCII), 400, "PARAM_ERROR")
                require(
                    type(amount["refund"]) is int and len(body.get("reason", "").encode()) <= 80, 400, "PARAM_ERROR"
                )
                require((amount["total"], amount["currency"]) == (trade.fen, "CNY"), 400, "INVALID_REQUEST")
                self.give_back(
                    trade, body["out_refund_no"], amount["refund"], (400, "INVALID_REQUEST"), (403, "NOT_ENOUGH")
                )
                return {"status": "PROCESSING"}
            case "GET", ["refund", "domestic", "refunds", number]:
                require(any(number in trade.refunds for trade in self.trades.values()), 404, "RESOURCE_NOT_EXISTS")
                return {"status": self.refund_status}
        raise No(404, "NOT_FOUND")

    def create(self, method: str, body: Json) -> Json:
        number, fen, scene = body["out_trade_no"], body["amount"]["total"], body.get("scene_info", {})
        expires_at = datetime.strptime(body["time_expire"], "%Y-%m-%dT%H:%M:%S%z")
        rules = [
            (body["mchid"], body["appid"]) == (self.MCHID, self.APPID),
            re.fullmatch(r"[\w|*-]{6,32}", number, re.ASCII),
            type(fen) is int and fen > 0,
            0 < len(body["description"].encode()) <= 127 and max(body["description"]) <= "\uffff",
            not URL(body["notify_url"]).query_string,
            expires_at >= self.clock() + timedelta(minutes=1),
            method != "jsapi" or body["payer"]["openid"] == self.OPENID,
            method != "h5" or (scene["payer_client_ip"] and scene["h5_info"]["type"]),
        ]
        require(all(rules), 400, "PARAM_ERROR")
        trade = Trade(number, fen, method, body | {"method": method}, body["notify_url"], expires_at)
        self.place(trade, 403, "OUT_TRADE_NO_USED")
        return {
            "native": {"code_url": f"weixin://wxpay/bizpayurl?pr={number}"},
            "h5": {"h5_url": f"{self.url}/checkmweb?prepay_id=wx{number}&package=1"},
            "jsapi": {"prepay_id": f"wx{number}"},
        }[method]

    def browse(self, request: web.Request) -> web.Response:
        query = request.query
        if request.path == "/checkmweb":
            self.referrers.append(request.headers.get("Referer"))
            if not self.referrers[-1]:
                return web.Response(text="商家参数格式有误")
            self.pay(self.trades[query["prepay_id"].removeprefix("wx")])
            return web.Response(status=302, headers={"Location": query["redirect_url"]})
        if request.path == "/connect/oauth2/authorize":
            assert [*query] == ["appid", "redirect_uri", "response_type", "scope", "state"]
            assert (query["appid"], query["scope"]) == (self.APPID, "snsapi_base")
            self.codes.add(code := secrets.token_hex(16))
            back = URL(query["redirect_uri"]).update_query(code=code, state=query["state"])
            return web.Response(status=302, headers={"Location": str(back)})
        if (query["appid"], query["secret"], query["grant_type"]) != (
            self.APPID,
            self.APP_SECRET,
            "authorization_code",
        ):
            return web.json_response({"errcode": 40125, "errmsg": "invalid appsecret"})
        if query["code"] not in self.codes:
            return web.json_response({"errcode": 40029, "errmsg": "invalid code"})
        self.codes.remove(query["code"])
        return web.json_response({"access_token": "t", "openid": self.OPENID, "scope": "snsapi_base"})


def joined(fields: Json) -> str:
    return "&".join(f"{name}={fields[name]}" for name in sorted(fields))


class Alipay(Platform):
    name = "alipay"
    APP_ID, SELLER = "2021000000000001", "2088000000000001"

    def settings(self, **changes: Any) -> Json:
        return {
            "app_id": self.APP_ID,
            "seller_id": self.SELLER,
            "private_key": bare(private_pem("merchant")),
            "public_key": bare(public_pem("platform")),
            "base_url": f"{self.url}/gateway.do",
        } | changes

    def accepted(self, response: httpx.Response) -> bool:
        return response.text == "success"

    def described(self, trade: Trade) -> Json:
        is_undone = sum(trade.refunds.values()) == trade.fen
        state = {"open": "WAIT_BUYER_PAY", "paid": "TRADE_SUCCESS"}.get(trade.state)
        return {
            "out_trade_no": trade.id,
            "trade_no": f"2027{trade.id}",
            "trade_status": "TRADE_CLOSED" if is_undone or not state else state,
            "total_amount": f"{Decimal(trade.fen) / 100:.2f}",
            "buyer_pay_amount": "0.01",
        }

    def notification(
        self,
        trade: Trade,
        fen: int | None = None,
        merchant: str | None = None,
        app: str | None = None,
        id: str | None = None,
        is_payment: bool = True,
        signer: str | None = None,
        age: timedelta = timedelta(),
    ) -> tuple[dict[str, str], bytes]:
        fields = self.described(trade) | {
            "app_id": app or self.APP_ID,
            "seller_id": merchant or self.SELLER,
            "out_trade_no": id or trade.id,
            "total_amount": f"{Decimal(fen or trade.fen) / 100:.2f}",
            "notify_time": f"{(self.clock() - age).astimezone(CHINA):%Y-%m-%d %H:%M:%S}",
            "subject": trade.terms["subject"],
            "fund_bill_list": '[{"amount":"0.01","fundChannel":"A+B %"}]',
        }
        fields |= {} if is_payment else {"trade_status": "TRADE_CLOSED"}
        fields |= {"sign": sign(signer or self.signer, joined(fields)), "sign_type": "RSA2"}
        return {"Content-Type": "application/x-www-form-urlencoded; charset=utf-8"}, urlencode(fields).encode()

    async def handle(self, request: web.Request) -> web.Response:
        fields: Json = {**request.query, **await request.post()}
        signature, method = fields.pop("sign"), fields["method"]
        self.calls.append(method)
        try:
            require(fields["app_id"] == self.APP_ID, "40002", "isv.invalid-app-id")
            require(request.query["charset"] == "utf-8", "40002", "isv.invalid-charset")
            require(fields["sign_type"] == "RSA2", "40002", "isv.invalid-signature-type")
            require(is_by("merchant", joined(fields), signature), "40002", "isv.invalid-signature")
            require(abs(self.clock() - self.moment(fields["timestamp"])).days == 0, "40002", "isv.invalid-timestamp")
            content = json.loads(fields["biz_content"])
            if method == "alipay.trade.wap.pay":
                require(content["product_code"] == "QUICK_WAP_WAY", "40004", "ACQ.ACCESS_FORBIDDEN")
                self.pay(self.create("wap", content, fields))
                return web.Response(status=302, headers={"Location": f"{fields['return_url']}?total_amount=0.01"})
            result = {"code": "10000", "msg": "Success", **self.answer(method, content, fields)}
        except No as no:
            result = {"code": no.args[0], "msg": "Business Failed", "sub_code": no.args[1], "sub_msg": "不行"}
        # Alipay escapes slashes, so a client that writes the object out again checks other bytes than were signed.
        text = json.dumps(result, ensure_ascii=False, separators=(",", ":")).replace("/", r"\/")
        signed = "" if result.get("sub_code") == "isv.invalid-app-id" else f',"sign":"{sign(self.signer, text)}"'
        return web.Response(text=f'{{"{method.replace(".", "_")}_response":{text}{signed}}}')

    def moment(self, text: str) -> datetime:
        return datetime.strptime(text, "%Y-%m-%d %H:%M:%S").replace(tzinfo=CHINA)

    def fen(self, text: str) -> int:
        require(re.fullmatch(r"\d{1,9}(\.\d\d?)?", text) and Decimal(text), "40004", "ACQ.INVALID_PARAMETER")
        return int(Decimal(text) * 100)

    def create(self, method: str, content: Json, fields: Json) -> Trade:
        number, expires_at = content["out_trade_no"], self.moment(content["time_expire"])
        rules = [
            re.fullmatch(r"\w{1,64}", number, re.ASCII),
            re.fullmatch(r"[^/=&]{1,256}", content["subject"]),
            content.get("seller_id", self.SELLER) == self.SELLER,
            expires_at >= self.clock() + timedelta(minutes=1),
        ]
        require(all(rules), "40004", "ACQ.INVALID_PARAMETER")
        fen = self.fen(content["total_amount"])
        trade = Trade(number, fen, method, content, fields["notify_url"], expires_at, "unscanned")
        return self.place(trade, "40004", "ACQ.CONTEXT_INCONSISTENT")

    def answer(self, method: str, content: Json, fields: Json) -> Json:
        if method == "alipay.trade.precreate":
            return {"qr_code": f"https://qr.alipay.example/{self.create('precreate', content, fields).id}"}
        if not (trade := self.trades.get(content["out_trade_no"])) or trade.state == "unscanned":
            raise No("40004", "ACQ.TRADE_NOT_EXIST")
        if method == "alipay.trade.query":
            return self.described(trade)
        if method == "alipay.trade.close":
            require(trade.state == "open", "40004", "ACQ.TRADE_STATUS_ERROR")
            trade.state = "closed"
            return {"out_trade_no": trade.id}
        if method == "alipay.trade.fastpay.refund.query":
            return {"refund_status": "REFUND_SUCCESS"} if content["out_request_no"] in trade.refunds else {}
        require(method == "alipay.trade.refund", "40002", "isv.invalid-method")
        require(trade.state == "paid", "40004", "ACQ.TRADE_STATUS_ERROR")
        refusals = ("40004", "ACQ.REFUND_AMT_NOT_EQUAL_TOTAL"), ("40004", "ACQ.SELLER_BALANCE_NOT_ENOUGH")
        is_new = self.give_back(trade, content["out_request_no"], self.fen(content["refund_amount"]), *refusals)
        return {"fund_change": "Y" if is_new else "N"}
